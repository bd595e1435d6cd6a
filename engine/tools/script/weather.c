/* The methods that set a world's clock and weather. */
#include "tools/script/names.h"
#include "tools/script/world.h"

static const double DEFAULT_FADE_SECONDS = 8;
static const double MAX_INTENSITY = 10;

static float read_fade(lua_State *lua, int index)
{
    double seconds = DEFAULT_FADE_SECONDS;
    squall_lua_options(lua, index, {"seconds", .amount = &seconds});
    return (float)seconds;
}

static int set_time(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    return squall_lua_check(lua, world, squall_world_set_time(world, squall_lua_time(lua, 2, "the time")));
}

static int set_date(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    return squall_lua_check(lua, world, squall_world_set_date(world, squall_lua_text(lua, 2, "the date")));
}

static int skip_hours(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    return squall_lua_check(lua, world, squall_world_skip_hours(world, squall_lua_number(lua, 2, "hours")));
}

static int set_clock_speed(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    return squall_lua_check(lua, world,
                            squall_world_set_clock_speed(world, squall_lua_amount(lua, 2, "the speed")));
}

/* Handing the weather back to the schedule hands back its intensity too. */
static int set_weather(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    lua_settop(lua, 3);
    const char *name =
        lua_isnil(lua, 2) ? NULL : squall_lua_file_name(lua, 2, SQUALL_FILE_WEATHER, "the weather");
    double seconds = DEFAULT_FADE_SECONDS;
    double intensity = -1;
    bool front = false;
    squall_lua_options(lua, 3, {"seconds", .amount = &seconds}, {"intensity", .amount = &intensity},
                       {"front", .boolean = &front});
    if (intensity > MAX_INTENSITY)
        squall_lua_fail(lua, "intensity must be from 0 to %g, not %g", MAX_INTENSITY, intensity);
    squall_lua_check(
        lua, world,
        (front ? squall_world_send_front : squall_world_set_weather)(world, name, (float)seconds));
    squall_lua_learn_weathers(lua, world);
    if (intensity >= 0 || !name)
        squall_lua_check(lua, world, squall_world_set_intensity(world, (float)intensity, (float)seconds));
    return 0;
}

static int set_intensity(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    float intensity = lua_isnoneornil(lua, 2) ? -1 : (float)squall_lua_amount(lua, 2, "intensity");
    return squall_lua_check(lua, world, squall_world_set_intensity(world, intensity, read_fade(lua, 3)));
}

static int set_wind(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    bool given = !lua_isnoneornil(lua, 2);
    squall_vec3 wind = given ? squall_lua_vec3(lua, 2, "the wind") : (squall_vec3){0};
    return squall_lua_check(lua, world,
                            squall_world_set_wind(world, given ? &wind : NULL, read_fade(lua, 3)));
}

static int strike(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    bool given = !lua_isnoneornil(lua, 2);
    squall_point foot = given ? squall_lua_point(lua, 2, "the position") : (squall_point){0};
    return squall_lua_check(lua, world, squall_world_strike(world, given ? &foot : NULL));
}

static int add_event(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    lua_settop(lua, 3);
    squall_weather_event_desc desc = squall_weather_event_desc_default();
    desc.weather = squall_lua_file_name(lua, 2, SQUALL_FILE_WEATHER, "the event's weather");
    squall_lua_options(lua, 3, {"hours_until", .integer = &desc.hours_until},
                       {"duration_hours", .integer = &desc.duration_hours},
                       {"priority", .integer = &desc.priority}, {"severity", .float_amount = &desc.severity});
    squall_lua_check(lua, world, squall_world_add_event(world, &desc));
    squall_lua_learn_weathers(lua, world);
    return 0;
}

static int add_lighting_effect(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    size_t count = squall_lua_list(lua, 2, "the gradient");
    float seconds = 1;
    squall_lua_options(lua, 3, {"seconds", .float_amount = &seconds});
    squall_color *gradient = squall_lua_room(lua, count, sizeof *gradient);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, (lua_Integer)i + 1);
        gradient[i] = squall_lua_color(lua, -1);
        lua_pop(lua, 1);
    }
    return squall_lua_check(lua, world, squall_world_add_lighting_effect(world, seconds, gradient, count));
}

const luaL_Reg squall_lua_weather_methods[] = {
    {"set_time", set_time},
    {"set_date", set_date},
    {"skip_hours", skip_hours},
    {"set_clock_speed", set_clock_speed},
    {"set_weather", set_weather},
    {"set_intensity", set_intensity},
    {"set_wind", set_wind},
    {"strike", strike},
    {"add_event", add_event},
    {"add_lighting_effect", add_lighting_effect},
    {0},
};
