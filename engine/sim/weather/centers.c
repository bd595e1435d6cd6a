#include "sim/weather/centers.h"

/* It runs only under a weather that is nearly all there, so that a funnel has a cloud to come down from. */
static const float FIRST_STRENGTH = 0.6F, FULL_STRENGTH = 0.7F;
static const float CLIMB = 8;           /* Metres a second at which its foot follows the ground and roofs. */
static const float LONGEST_STRIDE = 50; /* Metres. More in one tick is a jump. */
static const float LEAST_SCALE = 0.05F, MOST_SCALE = 20;

#define NO_CELL INT64_MIN /* The weather is the whole zone's. */

squall_status squall_centers_add(squall_centers *centers, const squall_weather *weather, squall_error *error)
{
    for (int i = 0; weather->center.emitter.emitter && i < SQUALL_CENTERS_A_WEATHER; i++) {
        if (!SQUALL_RESERVE(centers->host, centers->items, centers->capacity, centers->count + 1))
            return squall_fail_memory(error);
        squall_center center = {.weather = weather};
        squall_source_desc desc = {.emitter = weather->center.emitter.emitter,
                                   .pose.basis = SQUALL_IDENTITY_BASIS,
                                   .seconds = INFINITY,
                                   .lasts = true,
                                   .seed =
                                       squall_random_stream(centers->seed, weather->header.name, i).state};
        squall_status status = squall_particles_add(centers->particles, &desc, &center.source, error);
        if (status)
            return status;
        centers->items[centers->count++] = center;
    }
    return SQUALL_OK;
}

/* The one that the cell has, or else a free one; NULL if there is none. */
static squall_center *center_for(const squall_centers *centers, const squall_weather *weather, int64_t cell)
{
    squall_center *spare = NULL;
    for (size_t i = 0; i < centers->count; i++) {
        squall_center *center = &centers->items[i];
        if (center->weather == weather && center->taken && center->cell == cell)
            return center;
        if (center->weather == weather && !center->taken && !center->claimed && !spare)
            spare = center;
    }
    return spare;
}

static void stand(squall_centers *centers, const squall_weather_view *view, const squall_cover *cover,
                  const squall_weather_traits *traits, int64_t cell, squall_point foot, float strength)
{
    const squall_weather *weather = traits->shown.weather;
    squall_center *center = center_for(centers, weather, cell);
    if (!center || center->claimed)
        return;
    double ground = squall_point_in_world(foot) ? squall_cover_height(cover, foot.x, foot.z) : -INFINITY;
    foot.y = isfinite(ground) ? ground : view->zone->sky.ground_level;
    double passed = fabs(view->seconds - centers->seconds);
    bool jumps = !center->taken || passed > 1 ||
                 hypot(foot.x - center->foot.x, foot.z - center->foot.z) > LONGEST_STRIDE;
    if (!jumps && passed > 0) /* With no time passing, it is the cover that has been replaced. */
        foot.y = center->foot.y + fmax(fmin(foot.y - center->foot.y, CLIMB * passed), -CLIMB * passed);
    *center = (squall_center){weather,
                              center->source,
                              cell,
                              true,
                              true,
                              foot,
                              squall_smoothstep(FIRST_STRENGTH, FULL_STRENGTH, strength)};

    squall_tuning tuning = SQUALL_UNTUNED;
    float room = traits->heights.cloud_base - (float)(foot.y - view->zone->sky.ground_level);
    if (weather->center.height > 0)
        tuning.scale = squall_clamp(room / weather->center.height, LEAST_SCALE, MOST_SCALE);
    (void)squall_particles_tune(centers->particles, center->source, &tuning,
                                NULL); /* Only a rate can fail. */
    squall_pose pose = {foot, squall_even_basis(tuning.scale)};
    squall_particles_move(centers->particles, center->source, &pose, jumps || passed == 0);
    squall_particles_set_amount(centers->particles, center->source, center->amount);
    if (jumps)
        squall_particles_restart(centers->particles, center->source);
}

void squall_centers_follow(squall_centers *centers, const squall_weather_view *view,
                           const squall_cover *cover)
{
    if (!centers->count)
        return;
    for (size_t i = 0; i < view->blend_count; i++) {
        const squall_weather_traits *traits = &view->weathers[i];
        if (view->weights[i] > 0)
            stand(centers, view, cover, traits, NO_CELL, traits->shown.weather->center.position,
                  view->weights[i]);
    }
    for (const squall_live_cell *cell = view->cells; cell < view->cells + view->cell_count; cell++)
        stand(centers, view, cover, &cell->traits, cell->id, (squall_point){cell->patch.x, 0, cell->patch.z},
              cell->patch.strength);
    for (squall_center *center = centers->items; center < centers->items + centers->count; center++) {
        /* A weather that fades has long since stopped it. One that goes at once takes it along. */
        if (!center->claimed && center->amount > 0) {
            squall_particles_set_amount(centers->particles, center->source, center->amount = 0);
            squall_particles_restart(centers->particles, center->source);
        }
        center->taken = center->claimed;
        center->claimed = false;
    }
    centers->seconds = view->seconds;
}
