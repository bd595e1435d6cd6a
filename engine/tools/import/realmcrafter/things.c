/* What stands in a zone: scenery, lights, collision boxes, water, emitters, sounds and portals. */
#include "tools/import/realmcrafter/convert.h"

#define LIGHT_REACH 40.0F     /* units: RealmCrafter has no light that is farther from the player */
#define FAINTEST_LIGHT 0.05F  /* Its lights fall off as range / distance for ever; ours end here. */
#define UNDERWATER_VIEW 50.0F /* units */

static void add_light(rc_project *project, const rc_mesh *marker, squall_vec3 position, squall_zone *zone)
{
    squall_placed_light *light = squall_job_append(project->job, &zone->lights, &squall_placed_light_table);
    light->position = rc_point(project, position);
    light->color = squall_color_from_srgb(marker->light_color);
    light->range = fminf(marker->light_range / FAINTEST_LIGHT, fmaxf(LIGHT_REACH, 2 * marker->light_range)) *
                   project->scale;
}

static void dress(rc_project *project, const rc_area *area, const rc_scenery *stored, squall_scenery *item)
{
    if (stored->texture == 0 && squall_rc_is_sun_picture(project, 0))
        squall_job_warn(project->job, area->path,
                        "scenery is painted with texture 0, a sun's picture, which is taken to mean none");
    else
        item->texture.name = squall_rc_texture(project, stored->texture, 0);
    squall_found_media lightmap;
    if (*stored->lightmap &&
        squall_rc_find(project, RC_TEXTURES, squall_job_text(project->job, "Lightmaps/%s", stored->lightmap),
                       &lightmap))
        item->lightmap.name = squall_media_copy_picture(project->job, lightmap);
}

/* In units. Authors gave one to houses too, to spare the computers of the time; those stay in sight. */
static float draw_range_of(const rc_scenery *stored, const squall_model *model)
{
    const float largest_to_vanish = 0.2F; /* its height, as a share of the range */
    float range = stored->draw_range == 1 ? 90 : stored->draw_range == 2 ? 250 : 0;
    return (model->bounds.max.y - model->bounds.min.y) * fabsf(stored->at.scale.y) < largest_to_vanish * range
               ? range
               : 0;
}

static void animate(rc_project *project, const rc_area *area, const rc_scenery *stored, squall_scenery *item)
{
    enum { STILL, LOOPS, BACK_AND_FORTH };
    const rc_mesh *mesh = squall_rc_mesh(project, stored->mesh);
    bool plays = mesh->is_animated && (stored->animation == LOOPS || stored->animation == BACK_AND_FORTH);
    item->back_and_forth = plays && stored->animation == BACK_AND_FORTH;
    if (mesh->model.rig && !plays)
        item->animation = "none";
    if (stored->animation != STILL && !plays)
        squall_job_warn(project->job, area->path, "%s is animated%s, and will stand still",
                        squall_path_name(mesh->name),
                        stored->animation > BACK_AND_FORTH ? " when clicked" : "");
}

static void add_scenery(rc_project *project, const rc_area *area, const rc_scenery *stored, squall_zone *zone)
{
    static const squall_collision collisions[] = {SQUALL_COLLISION_NONE, SQUALL_COLLISION_ELLIPSOID,
                                                  SQUALL_COLLISION_BOX, SQUALL_COLLISION_MESH};
    const rc_mesh *mesh = squall_rc_mesh(project, stored->mesh);
    squall_vec3 scale = squall_vec3_scale(stored->at.scale, project->scale);
    if (mesh->is_light)
        add_light(project, mesh, stored->at.position, zone);
    if (!mesh->name)
        return;
    if (!isnormal(scale.x * scale.y * scale.z)) {
        squall_job_warn(project->job, area->path, "%s is scaled to nothing, and is left out",
                        squall_path_name(mesh->name));
        return;
    }
    squall_scenery *item = squall_job_append(project->job, &zone->scenery, &squall_scenery_table);
    item->mesh.name = mesh->name;
    item->position = rc_point(project, stored->at.position);
    item->rotation = rc_rotation(stored->at.rotation);
    item->scale = scale;
    if (!mesh->is_dungeon && (size_t)stored->collision < SQUALL_COUNT(collisions))
        item->collision = collisions[stored->collision];
    item->draw_range = draw_range_of(stored, &mesh->model) * project->scale;
    /* Only marked items kept rain off, each by its bounding box. Here whatever is solid does too. */
    item->catch_rain = stored->catches_rain || item->collision != SQUALL_COLLISION_NONE;
    /* Shadows were so dear that few things are marked to cast them. */
    item->casts_shadows = stored->casts_shadows || item->collision != SQUALL_COLLISION_NONE;
    if (!mesh->is_dungeon)
        dress(project, area, stored, item);
    animate(project, area, stored, item);
}

static void add_collider(rc_project *project, const rc_placement *stored, squall_zone *zone)
{
    squall_collider *box = squall_job_append(project->job, &zone->colliders, &squall_collider_table);
    box->position = rc_point(project, stored->position);
    box->rotation = rc_rotation(stored->rotation);
    box->size = rc_size(stored->scale, 2 * project->scale);
}

static void add_water(rc_project *project, const rc_water *stored, squall_zone *zone)
{
    static const float scroll[2] = {0.0075F, -0.021F}; /* repeats a second, east and south */
    squall_zone_water *water = squall_job_append(project->job, &zone->water, &squall_water_table);
    water->position = rc_point(project, stored->centre);
    for (size_t axis = 0; axis < 2; axis++) {
        water->size[axis] = fabsf(stored->size[axis]) * project->scale;
        water->scroll[axis] = scroll[axis];
    }
    water->fog_color = squall_color_from_srgb(stored->fog_color);
    water->fog_far = UNDERWATER_VIEW * project->scale;
    water->opacity = (float)stored->opacity / 100;
    water->texture.name = squall_rc_texture(project, stored->texture, 0);
    water->tile = fabsf(stored->tile) * project->scale;
}

static void add_emitter(rc_project *project, const rc_placed_emitter *stored, squall_zone *zone)
{
    const char *file = squall_rc_emitter(project, stored->name, stored->texture);
    if (!file)
        return;
    squall_placed_emitter *emitter =
        squall_job_append(project->job, &zone->emitters, &squall_placed_emitter_table);
    emitter->emitter = (squall_link){.name = file};
    emitter->position = rc_point(project, stored->position);
    emitter->rotation = rc_rotation(stored->rotation);
}

static void add_sound(rc_project *project, const rc_sound_zone *stored, squall_zone *zone)
{
    bool music = stored->sound == RC_NO_ID;
    rc_database database = music ? RC_MUSIC : RC_SOUNDS;
    rc_media_record record;
    squall_found_media found;
    if (!squall_rc_look_up(project, database, music ? stored->music : stored->sound, &record) ||
        !squall_rc_find(project, database, record.name, &found))
        return;
    const char *file = squall_media_copy_sound(project->job, found);
    if (!file)
        return;
    squall_placed_sound *sound = squall_job_append(project->job, &zone->sounds, &squall_placed_sound_table);
    sound->sound.name = file;
    sound->position = rc_point(project, stored->centre);
    sound->radius = fabsf(stored->radius) * project->scale;
    sound->volume = (float)stored->volume / 100;
    sound->once = !music && stored->pause_seconds < 0;
    sound->has_every = !music && stored->pause_seconds > 0;
    if (sound->has_every)
        sound->every.min = sound->every.max =
            squall_media_sound_seconds(project->job, found.path) + (float)stored->pause_seconds;
}

/* The name as the far zone spells it, or NULL. */
static const char *portal_in(const rc_area *area, const char *name)
{
    for (size_t i = 0; i < area->server.portal_count; i++)
        if (squall_same_name(area->server.portals[i].name, name))
            return area->server.portals[i].name;
    return NULL;
}

static void add_portal(rc_project *project, const rc_area *area, const rc_portal *stored, squall_zone *zone)
{
    squall_portal *portal = squall_job_append(project->job, &zone->portals, &squall_portal_table);
    portal->name = stored->name;
    portal->position = rc_point(project, stored->position);
    portal->radius = fabsf(stored->radius) * project->scale;
    portal->heading = rc_heading(stored->yaw);
    const rc_area *far = squall_rc_find_area(project, stored->zone);
    if (far) {
        portal->zone.name = far->file;
        portal->to = portal_in(far, stored->to);
    } else if (*stored->zone) {
        squall_job_warn(project->job, area->path,
                        "the portal \"%s\" leads to \"%s\", which is not among the zones", stored->name,
                        stored->zone);
    }
}

void squall_rc_convert_things(rc_project *project, const rc_area *area, squall_zone *zone)
{
    const rc_zone *stored = &area->zone;
    for (size_t i = 0; i < stored->scenery.count; i++)
        add_scenery(project, area, &stored->scenery.items[i], zone);
    for (size_t i = 0; i < stored->boxes.count; i++)
        add_collider(project, &stored->boxes.items[i], zone);
    for (size_t i = 0; i < stored->water.count; i++)
        add_water(project, &stored->water.items[i], zone);
    for (size_t i = 0; i < stored->emitters.count; i++)
        add_emitter(project, &stored->emitters.items[i], zone);
    for (size_t i = 0; i < stored->sounds.count; i++)
        add_sound(project, &stored->sounds.items[i], zone);
    for (size_t i = 0; i < area->server.portal_count; i++)
        add_portal(project, area, &area->server.portals[i], zone);
}
