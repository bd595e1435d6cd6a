/* What a script puts into a world: actors, emitters, forces, cover and weather cells. Each is a handle that
 * keeps its world alive, and is harmless once the thing itself has gone. */
#include "tools/script/world.h"

#include "sim/zone_access.h"
#include "tools/script/names.h"

#include <string.h>

typedef struct handle {
    squall_lua_world *owner;
    squall_world *world; /* The owner's, looked up at each call, since a reload gives it another. */
    squall_actor_id actor;
    squall_emitter_id emitter;
    squall_force_id force;
    squall_area_id area;
    squall_cover_id cover;
    squall_weather_cell_id cell;
} handle;

/* For a method of the world. */
static handle *push_handle(lua_State *lua, const char *type)
{
    handle *made = lua_newuserdatauv(lua, sizeof *made, 1);
    *made = (handle){.owner = squall_lua_self(lua)};
    luaL_setmetatable(lua, type);
    lua_pushvalue(lua, 1);
    lua_setiuservalue(lua, -2, 1);
    return made;
}

static const handle *self_as(lua_State *lua, const char *type)
{
    handle *self = luaL_testudata(lua, 1, type);
    if (!self || !self->owner->world)
        squall_lua_fail(lua, "call %s %s's methods with a colon, not a dot",
                        strchr("aeiou", *type) ? "an" : "a", type);
    self->world = self->owner->world;
    return self;
}

/* ---- Actors ---- */

static int add_actor(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    squall_point position = squall_lua_point(lua, 2, "the position");
    squall_lua_check(lua, world, squall_world_add_actor(world, position, &push_handle(lua, "actor")->actor));
    return 1;
}

static int actor_move(lua_State *lua)
{
    const handle *self = self_as(lua, "actor");
    squall_point to = squall_lua_point(lua, 2, "the position");
    double seconds = 0;
    squall_lua_options(lua, 3, {"seconds", .amount = &seconds});
    return squall_lua_check(lua, self->world, squall_actor_move(self->world, self->actor, to, seconds));
}

static int actor_turn(lua_State *lua)
{
    const handle *self = self_as(lua, "actor");
    float heading = (float)squall_lua_number(lua, 2, "the heading");
    return squall_lua_check(lua, self->world, squall_actor_turn(self->world, self->actor, heading));
}

static int actor_remove(lua_State *lua)
{
    const handle *self = self_as(lua, "actor");
    return squall_lua_check(lua, self->world, squall_actor_remove(self->world, self->actor));
}

/* ---- Particles ---- */

static squall_particle_filter read_box(lua_State *lua, int index)
{
    const double far = 2 * SQUALL_WORLD_LIMIT;
    squall_particle_filter filter = {
        .boxed = lua_istable(lua, index), .min = {-far, -far, -far}, .max = {far, far, far}};
    squall_lua_options(lua, index, {"min", .point = &filter.min}, {"max", .point = &filter.max});
    if (filter.min.x > filter.max.x || filter.min.y > filter.max.y || filter.min.z > filter.max.z)
        squall_lua_fail(lua, "the box's min must not be above its max on any axis");
    return filter;
}

static bool has_any(squall_world *world, const char *name)
{
    return squall_world_particles(world, &(squall_particle_filter){.name = name}, NULL, 0) > 0;
}

static squall_particle_filter world_filter(lua_State *lua, squall_world *world)
{
    const char *name = lua_isnoneornil(lua, 2) ? NULL : squall_lua_text(lua, 2, "the emitter's name");
    squall_particle_filter filter = read_box(lua, 3);
    if (!name)
        return filter;
    /* What was spawned as "effects/puff.yaml" can be counted by the same words. */
    char path[SQUALL_PATH_BYTES];
    bool is_path = squall_file_kind_suits(SQUALL_FILE_EMITTER, name) || name != squall_path_name(name);
    if (is_path && !has_any(world, name)) {
        const squall_vm *vm = squall_vm_of(lua);
        if (squall_file_find(vm->services.host, SQUALL_FILE_EMITTER, vm->folder, name, path))
            squall_lua_learn_file(lua, path);
        squall_path_stem(path, sizeof path, name);
        name = lua_pushstring(lua, path);
    }
    if (!has_any(world, name))
        squall_lua_check_name(lua, SQUALL_NAME_EMITTER, name);
    filter.name = name;
    return filter;
}

static squall_particle_filter emitter_filter(lua_State *lua)
{
    squall_particle_filter filter = read_box(lua, 2);
    filter.emitter = self_as(lua, "emitter")->emitter;
    return filter;
}

static int push_count(lua_State *lua, squall_world *world, squall_particle_filter filter)
{
    lua_pushinteger(lua, (lua_Integer)squall_world_particles(world, &filter, NULL, 0));
    return 1;
}

static void push_particle(lua_State *lua, const squall_particle *particle)
{
    enum { KEYS = 10 };
    squall_lua_push_record(lua, KEYS);
    squall_lua_set_number(lua, "x", particle->position.x);
    squall_lua_set_number(lua, "y", particle->position.y);
    squall_lua_set_number(lua, "z", particle->position.z);
    squall_lua_set_number(lua, "age", particle->age);
    squall_lua_set_number(lua, "life", particle->life);
    squall_lua_set_number(lua, "size", particle->size);
    squall_lua_set_number(lua, "alpha", particle->alpha);
    squall_lua_set_number(lua, "angle", particle->angle);
    squall_lua_set_vec3(lua, "velocity", particle->velocity);
    squall_lua_set_color(lua, "color", particle->color);
}

static int push_particles(lua_State *lua, squall_world *world, squall_particle_filter filter)
{
    size_t count = squall_world_particles(world, &filter, NULL, 0);
    squall_particle *particles = squall_lua_room(lua, count, sizeof *particles);
    squall_world_particles(world, &filter, particles, count);
    lua_createtable(lua, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        push_particle(lua, &particles[i]);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int world_count(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    return push_count(lua, world, world_filter(lua, world));
}

static int world_particles(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    return push_particles(lua, world, world_filter(lua, world));
}

/* ---- Emitters ---- */

static squall_actor_id read_attachment(lua_State *lua, int index)
{
    const handle *actor = luaL_testudata(lua, index, "actor");
    if (!actor || actor->owner != squall_lua_self(lua))
        squall_lua_fail(lua, "attach must be an actor of this world, from world:add_actor");
    return actor->actor;
}

static int spawn(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    lua_settop(lua, 3);
    squall_spawn_desc desc = squall_spawn_desc_default();
    int attach_at = 0, tint_at = 0;
    squall_lua_options(lua, 3, {"position", .point = &desc.position}, {"rotation", .vec3 = &desc.rotation},
                       {"delay", .amount = &desc.delay}, {"seconds", .amount = &desc.seconds},
                       {"attach", .index = &attach_at}, {"rate", .float_amount = &desc.rate},
                       {"scale", .float_amount = &desc.scale}, {"tint", .index = &tint_at});
    if (tint_at)
        desc.tint = squall_lua_color(lua, tint_at);
    if (attach_at)
        desc.attach = read_attachment(lua, attach_at);
    if (lua_istable(lua, 2))
        desc.emitter_text = squall_lua_to_json(lua, 2, SQUALL_FILE_EMITTER);
    else
        desc.emitter = squall_lua_file_name(lua, 2, SQUALL_FILE_EMITTER, "the emitter");
    squall_emitter_id *id = &push_handle(lua, "emitter")->emitter;
    squall_lua_check(lua, world, squall_world_spawn(world, &desc, id));
    squall_lua_learn(lua, SQUALL_FILE_EMITTER, squall_world_emitter_description(world, *id));
    return 1;
}

static int emitter_count(lua_State *lua)
{
    squall_world *world = self_as(lua, "emitter")->world;
    return push_count(lua, world, emitter_filter(lua));
}

static int emitter_particles(lua_State *lua)
{
    squall_world *world = self_as(lua, "emitter")->world;
    return push_particles(lua, world, emitter_filter(lua));
}

static int emitter_position(lua_State *lua)
{
    const handle *self = self_as(lua, "emitter");
    squall_point position;
    if (squall_emitter_position(self->world, self->emitter, &position))
        squall_lua_push_point(lua, position);
    else
        lua_pushnil(lua);
    return 1;
}

static int emitter_alive(lua_State *lua)
{
    const handle *self = self_as(lua, "emitter");
    lua_pushboolean(lua, squall_emitter_alive(self->world, self->emitter));
    return 1;
}

static int emitter_stop(lua_State *lua)
{
    const handle *self = self_as(lua, "emitter");
    squall_emitter_stop(self->world, self->emitter);
    return 0;
}

static int emitter_set(lua_State *lua)
{
    const handle *self = self_as(lua, "emitter");
    double rate = -1, scale = -1;
    int tint_at = 0;
    squall_lua_options(lua, 2, {"rate", .amount = &rate}, {"scale", .amount = &scale},
                       {"tint", .index = &tint_at});
    if (rate >= 0)
        squall_lua_check(lua, self->world, squall_emitter_set_rate(self->world, self->emitter, (float)rate));
    if (scale >= 0)
        squall_lua_check(lua, self->world,
                         squall_emitter_set_scale(self->world, self->emitter, (float)scale));
    if (tint_at)
        squall_lua_check(lua, self->world,
                         squall_emitter_set_tint(self->world, self->emitter, squall_lua_color(lua, tint_at)));
    return 0;
}

/* A plain table, so that it will do as the box of `count` and `particles`. */
static int emitter_bounds(lua_State *lua)
{
    const handle *self = self_as(lua, "emitter");
    squall_point min, max;
    if (!squall_emitter_bounds(self->world, self->emitter, &min, &max)) {
        lua_pushnil(lua);
        return 1;
    }
    squall_lua_push_record(lua, 0);
    squall_lua_set_point(lua, "min", min);
    squall_lua_set_point(lua, "max", max);
    return 1;
}

static int emitter_stats(lua_State *lua)
{
    const handle *self = self_as(lua, "emitter");
    squall_emitter_stats stats;
    if (!squall_emitter_get_stats(self->world, self->emitter, &stats)) {
        lua_pushnil(lua);
        return 1;
    }
    const char *const keys[] = {"births", "deaths", "landings", "peak", "lost"};
    const uint64_t counts[] = {stats.births, stats.deaths, stats.landings, stats.peak, stats.lost};
    squall_lua_push_record(lua, 0);
    for (size_t i = 0; i < SQUALL_COUNT(keys); i++) {
        lua_pushinteger(lua, (lua_Integer)counts[i]);
        lua_setfield(lua, -2, keys[i]);
    }
    return 1;
}

/* ---- Forces ---- */

static int add_force(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    lua_settop(lua, 2);
    squall_force_desc desc = squall_force_desc_default();
    const char *type = squall_force_type_names[desc.type];
    int attach_at = 0;
    squall_lua_options(lua, 2, {"type", .text = &type}, {"position", .point = &desc.position},
                       {"axis", .vec3 = &desc.axis}, {"strength", .float_number = &desc.strength},
                       {"pull", .float_number = &desc.pull}, {"lift", .float_number = &desc.lift},
                       {"radius", .float_amount = &desc.radius}, {"attach", .index = &attach_at});
    int named = squall_name_index(squall_force_type_names, type);
    if (named < 0)
        squall_lua_fail(lua, "a force's type is vortex, attractor or repeller, not \"%.100s\"", type);
    desc.type = (squall_force_type)named;
    if (attach_at)
        desc.attach = read_attachment(lua, attach_at);
    squall_lua_check(lua, world, squall_world_add_force(world, &desc, &push_handle(lua, "force")->force));
    return 1;
}

static int force_move(lua_State *lua)
{
    const handle *self = self_as(lua, "force");
    squall_point position = squall_lua_point(lua, 2, "the position");
    return squall_lua_check(lua, self->world, squall_force_move(self->world, self->force, position));
}

static int force_remove(lua_State *lua)
{
    const handle *self = self_as(lua, "force");
    squall_force_remove(self->world, self->force);
    return 0;
}

/* ---- Cover ---- */

static int add_area(lua_State *lua,
                    squall_status (*add)(squall_world *, squall_point, float, float, squall_area_id *))
{
    squall_world *world = squall_lua_self(lua)->world;
    squall_point centre = squall_lua_point(lua, 2, "the position");
    double size[2];
    squall_lua_pair(lua, 3, "the size", size);
    squall_lua_check(lua, world,
                     add(world, centre, (float)size[0], (float)size[1], &push_handle(lua, "area")->area));
    return 1;
}

static int add_catch_plane(lua_State *lua)
{
    return add_area(lua, squall_world_add_catch_plane);
}

static int add_water(lua_State *lua)
{
    return add_area(lua, squall_world_add_water);
}

static int area_move(lua_State *lua)
{
    const handle *self = self_as(lua, "area");
    squall_point centre = squall_lua_point(lua, 2, "the position");
    return squall_lua_check(lua, self->world, squall_world_move_area(self->world, self->area, centre));
}

static int area_remove(lua_State *lua)
{
    const handle *self = self_as(lua, "area");
    return squall_lua_check(lua, self->world, squall_world_remove_area(self->world, self->area));
}

/* Returns them from `*origin`, or from the world's origin for NULL. */
static squall_vec3 *read_triangles(lua_State *lua, const char *what, squall_point *origin,
                                   size_t *triangle_count)
{
    size_t count = squall_lua_list(lua, 2, "the corners");
    if (count % 3)
        squall_lua_fail(lua, "%s three corners to a triangle, not %zu in all", what, count);
    squall_vec3 *corners = squall_lua_room(lua, count, sizeof *corners);
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(lua, 2, (lua_Integer)i + 1);
        squall_point corner = squall_lua_point(lua, -1, "a corner");
        if (origin && i == 0)
            *origin = corner;
        corners[i] = squall_point_from(corner, origin ? *origin : (squall_point){0});
        lua_pop(lua, 1);
    }
    *triangle_count = count / 3;
    return corners;
}

static int set_roofs(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    squall_point origin = {0};
    size_t count = 0;
    const squall_vec3 *corners = read_triangles(lua, "roofs need", &origin, &count);
    return squall_lua_check(lua, world, squall_world_set_roofs(world, origin, corners, count));
}

static int add_cover(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    size_t count = 0;
    const squall_vec3 *corners = read_triangles(lua, "cover needs", NULL, &count);
    squall_lua_check(lua, world,
                     squall_world_add_cover(world, corners, count, &push_handle(lua, "cover")->cover));
    return 1;
}

static int cover_move(lua_State *lua)
{
    const handle *self = self_as(lua, "cover");
    squall_point position = squall_lua_point(lua, 2, "the position");
    squall_vec3 rotation = {NAN, 0, 0};
    squall_lua_options(lua, 3, {"rotation", .vec3 = &rotation});
    return squall_lua_check(
        lua, self->world,
        squall_world_move_cover(self->world, self->cover, position, isnan(rotation.x) ? NULL : &rotation));
}

static int cover_remove(lua_State *lua)
{
    const handle *self = self_as(lua, "cover");
    return squall_lua_check(lua, self->world, squall_world_remove_cover(self->world, self->cover));
}

/* ---- Weather cells ---- */

static int add_weather_cell(lua_State *lua)
{
    squall_world *world = squall_lua_self(lua)->world;
    lua_settop(lua, 3);
    squall_weather_cell_desc desc = squall_weather_cell_desc_default();
    desc.weather = squall_lua_file_name(lua, 2, SQUALL_FILE_WEATHER, "the cell's weather");
    desc.radius = -1;
    squall_lua_options(lua, 3, {"position", .point = &desc.position},
                       {"radius", .float_amount = &desc.radius}, {"velocity", .vec3 = &desc.velocity},
                       {"intensity", .float_amount = &desc.intensity}, {"seconds", .amount = &desc.seconds});
    if (desc.radius < 0)
        squall_lua_fail(lua, "a weather cell needs a radius, such as { radius = 1500 }");
    squall_lua_check(lua, world,
                     squall_world_add_weather_cell(world, &desc, &push_handle(lua, "cell")->cell));
    squall_lua_learn_weathers(lua, world);
    return 1;
}

static int cell_position(lua_State *lua)
{
    const handle *self = self_as(lua, "cell");
    squall_point position;
    if (squall_weather_cell_position(self->world, self->cell, &position))
        squall_lua_push_point(lua, position);
    else
        lua_pushnil(lua);
    return 1;
}

static int cell_remove(lua_State *lua)
{
    const handle *self = self_as(lua, "cell");
    float seconds = 0;
    squall_lua_options(lua, 2, {"seconds", .float_amount = &seconds});
    return squall_lua_check(lua, self->world, squall_weather_cell_remove(self->world, self->cell, seconds));
}

const luaL_Reg squall_lua_handle_methods[] = {
    {"add_actor", add_actor},
    {"spawn", spawn},
    {"add_force", add_force},
    {"count", world_count},
    {"particles", world_particles},
    {"add_water", add_water},
    {"add_catch_plane", add_catch_plane},
    {"set_roofs", set_roofs},
    {"add_cover", add_cover},
    {"add_weather_cell", add_weather_cell},
    {0},
};

static const luaL_Reg actor_methods[] = {
    {"move", actor_move}, {"turn", actor_turn}, {"remove", actor_remove}, {0}};

static const luaL_Reg emitter_methods[] = {
    {"count", emitter_count},   {"particles", emitter_particles}, {"position", emitter_position},
    {"alive", emitter_alive},   {"stop", emitter_stop},           {"set", emitter_set},
    {"bounds", emitter_bounds}, {"stats", emitter_stats},         {0},
};

static const luaL_Reg force_methods[] = {{"move", force_move}, {"remove", force_remove}, {0}};

static const luaL_Reg area_methods[] = {{"move", area_move}, {"remove", area_remove}, {0}};

static const luaL_Reg cover_methods[] = {{"move", cover_move}, {"remove", cover_remove}, {0}};

static const luaL_Reg cell_methods[] = {{"position", cell_position}, {"remove", cell_remove}, {0}};

void squall_lua_add_handles(lua_State *lua)
{
    squall_lua_define(lua, "actor", actor_methods);
    squall_lua_define(lua, "emitter", emitter_methods);
    squall_lua_define(lua, "force", force_methods);
    squall_lua_define(lua, "area", area_methods);
    squall_lua_define(lua, "cell", cell_methods);
    squall_lua_define(lua, "cover", cover_methods);
    lua_pop(lua, 6);
}
