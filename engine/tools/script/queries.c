/* The methods that tell a script what a world is doing: its state, samples of it, and its events. */
#include "tools/script/world.h"

#include "tools/script/names.h"
#include "tools/script/overdraw.h"

static int state(lua_State *lua)
{
    squall_lua_world *self = squall_lua_self(lua);
    squall_lua_push_json(lua, squall_world_state_since(self->world, &self->stated));
    squall_lua_guard_names(lua, "particles", SQUALL_NAME_EMITTER);
    squall_lua_guard_names(lua, "sounds", SQUALL_NAME_SOUND);
    squall_lua_guard_names(lua, "effects", SQUALL_NAME_EFFECT);
    squall_lua_guard_names(lua, "layers", SQUALL_NAME_LAYER);
    return 1;
}

static void push_light(lua_State *lua, const squall_light *light)
{
    squall_lua_push_record(lua, 0);
    squall_lua_set_point(lua, "position", light->position);
    squall_lua_set_vec3(lua, "light", (squall_vec3){light->color.r, light->color.g, light->color.b});
    squall_lua_set_number(lua, "range", light->range);
    squall_lua_set_number(lua, "cone", light->cone);
}

/* What the frame has and the state leaves out. */
static int frame(lua_State *lua)
{
    const squall_frame *now = squall_world_frame(squall_lua_self(lua)->world);
    squall_lua_push_record(lua, 0);
    squall_lua_set_number(lua, "t", now->seconds);
    squall_lua_set_number(lua, "heading", now->camera.heading);
    squall_lua_set_number(lua, "pitch", now->camera.pitch);
    squall_lua_set_number(lua, "rain", now->rain);
    squall_lua_set_number(lua, "snow", now->snow);
    squall_lua_set_number(lua, "wetness", now->wetness);
    squall_lua_set_number(lua, "snow_cover", now->snow_cover);
    squall_lua_set_number(lua, "muffle", now->muffle);
    squall_lua_set_number(lua, "reverb", now->reverb);
    squall_lua_set_boolean(lua, "paused", now->paused);
    squall_lua_set_boolean(lua, "outdoors", now->outdoors);
    squall_lua_set_boolean(lua, "lamps_lit", now->lamps_lit);
    squall_lua_set_vec3(lua, "ambient", (squall_vec3){now->ambient.r, now->ambient.g, now->ambient.b});
    lua_newtable(lua);
    for (size_t i = 0; i < now->light_count; i++) {
        push_light(lua, now->lights[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    lua_setfield(lua, -2, "lights");
    return 1;
}

static int sample(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    squall_sample found;
    squall_lua_check(lua, world,
                     squall_world_sample(world, squall_lua_point(lua, 2, "the position"), &found));
    squall_lua_push_record(lua, 0);
    squall_lua_set_boolean(lua, "sheltered", found.sheltered);
    squall_lua_set_boolean(lua, "underwater", found.underwater);
    squall_lua_set_number(lua, "precipitation", found.precipitation);
    squall_lua_set_number(lua, "temperature", found.temperature);
    squall_lua_set_number(lua, "snow", found.snow);
    squall_lua_set_number(lua, "cloud_cover", found.cloud_cover);
    squall_lua_set_number(lua, "sunlight", found.sunlight);
    squall_lua_set_number(lua, "visibility", found.visibility);
    squall_lua_set_boolean(lua, "in_cloud", found.in_cloud);
    if (isfinite(found.water_height))
        squall_lua_set_number(lua, "water_height", found.water_height);
    squall_lua_set_number(lua, "enclosure", found.enclosure);
    squall_lua_set_vec3(lua, "wind", found.wind);
    return 1;
}

/* In a snapshot's usual view. */
static int overdraw(lua_State *lua)
{
    const squall_frame *now = squall_world_frame(squall_lua_self(lua)->world);
    float *layers = squall_lua_room(lua, (size_t)SQUALL_OVERDRAW_SIDE * SQUALL_OVERDRAW_SIDE, sizeof *layers);
    float deepest = squall_overdraw_measure(&(squall_overdraw){SQUALL_OVERDRAW_SIDE, .layers = layers}, now,
                                            60, 16.0F / 9);
    squall_vm_check_time(lua);
    lua_pushnumber(lua, deepest);
    return 1;
}

static int ground(lua_State *lua)
{
    const squall_scene *scene = squall_lua_self(lua)->scene;
    double x = squall_lua_number(lua, 2, "x");
    double z = squall_lua_number(lua, 3, "z");
    double height = 0;
    if (scene && squall_scene_ground(scene, x, z, &height))
        lua_pushnumber(lua, height);
    else
        lua_pushnil(lua);
    return 1;
}

/* ---- Events ---- */

/* The listeners are one list: a type, its function, a type, its function. */
static int on(lua_State *lua)
{
    squall_lua_world *self = squall_lua_self(lua);
    squall_lua_check_name(lua, SQUALL_NAME_EVENT, squall_lua_text(lua, 2, "the event's type"));
    luaL_checktype(lua, 3, LUA_TFUNCTION);
    if (lua_getiuservalue(lua, 1, 1) == LUA_TNIL) {
        const squall_frame *now = squall_world_frame(self->world);
        if (now->event_count && now->seconds > 0)
            self->heard = now->events[now->event_count - 1]->serial;
        lua_newtable(lua);
        lua_pushvalue(lua, -1);
        lua_setiuservalue(lua, 1, 1);
    }
    for (int argument = 2; argument <= 3; argument++) {
        lua_pushvalue(lua, argument);
        lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
    }
    return 0;
}

static void push_event(lua_State *lua, const squall_event *event)
{
    squall_lua_push_record(lua, 0);
    squall_lua_set_number(lua, "t", event->seconds);
    squall_lua_set_text(lua, "type", event->type);
    squall_lua_set_text(lua, "name", event->name);
    squall_lua_set_text(lua, "sound", event->sound.name);
    if (event->flashes) {
        lua_pushinteger(lua, event->flashes);
        lua_setfield(lua, -2, "flashes");
    }
    if (event->distance > 0)
        squall_lua_set_number(lua, "distance", event->distance);
    if (event->placed)
        squall_lua_set_point(lua, "position", event->position);
    if (event->value != 0)
        squall_lua_set_number(lua, "value", event->value);
}

static void call_listeners(lua_State *lua, int listeners, int event)
{
    lua_getfield(lua, event, "type");
    lua_Integer length = (lua_Integer)lua_rawlen(lua, listeners);
    for (lua_Integer i = 1; i < length; i += 2) {
        lua_rawgeti(lua, listeners, i);
        bool wanted = squall_same_name(lua_tostring(lua, -1), lua_tostring(lua, -2));
        lua_pop(lua, 1);
        if (wanted) {
            lua_rawgeti(lua, listeners, i + 1);
            lua_pushvalue(lua, event);
            lua_call(lua, 1, 0);
        }
    }
}

void squall_lua_deliver_events(lua_State *lua)
{
    squall_lua_world *self = squall_lua_self(lua);
    int top = lua_gettop(lua);
    int listeners = top + 1;
    if (lua_getiuservalue(lua, 1, 1) != LUA_TNIL) {
        /* A listener may change the world, and with it the frame, so the events are copied first. */
        const squall_frame *now = squall_world_frame(self->world);
        for (size_t i = 0; i < now->event_count; i++) {
            if (now->events[i]->serial <= self->heard)
                continue;
            self->heard = now->events[i]->serial;
            luaL_checkstack(lua, LUA_MINSTACK, NULL);
            push_event(lua, now->events[i]);
        }
    }
    for (int event = listeners + 1, last = lua_gettop(lua); event <= last; event++) {
        call_listeners(lua, listeners, event);
        lua_settop(lua, last);
    }
    lua_settop(lua, top);
}

const luaL_Reg squall_lua_query_methods[] = {
    {"state", state},
    {"frame", frame},
    {"sample", sample},
    {"ground", ground},
    {"overdraw", overdraw},
    {"on", on},
    {0},
};
