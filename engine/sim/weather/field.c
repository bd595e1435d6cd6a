#include "sim/weather/field.h"

enum { FRONT_COLUMNS = 61 }; /* An odd number, so that one stands over the origin. */
static const squall_cloud_layer FRONT_CIRRUS = {1, 8000, 8600, 0};

static void add_clouds(squall_weather_column *column, const squall_weather_column *added, float share)
{
    for (int family = 0; family < SQUALL_CLOUD_FAMILIES; family++)
        squall_cloud_layer_add(&column->clouds[family], added->clouds[family], share);
    column->gloom = squall_max(column->gloom, added->gloom * share);
}

void squall_field_add_ambience(squall_field_context *context, const squall_zone *zone,
                               const squall_shown_weather *ambience, float weight)
{
    squall_weather_column own =
        squall_ambience_column(ambience->weather, ambience->strength, zone, context->night);
    add_clouds(&context->ambience, &own, weight);
}

static squall_weather_column column_of(const squall_weather_view *view, const squall_weather_traits *traits,
                                       const squall_field_context *context)
{
    squall_weather_column column = squall_column_of(&traits->shown, view->zone, context->night);
    if (!traits->shown.weather->hides_sky)
        add_clouds(&column, &context->ambience, 1 - column.clouds[SQUALL_CLOUDS_LOW].cover);
    return column;
}

/* `own` has a column for each part. */
static squall_weather_column mix_columns(const squall_weather_mix *mix, const squall_weather_column *own)
{
    squall_weather_column stages[SQUALL_STAGES] = {0};
    float totals[SQUALL_STAGES] = {0};
    for (size_t i = 0; i < mix->count; i++) {
        const squall_weather_part *part = &mix->parts[i];
        squall_weather_column ready = own[i];
        ready.precipitation *= part->readiness;
        for (int stage = 0; stage < SQUALL_STAGES; stage++) {
            /* Clouds ease in, since a tower rises by kilometres. */
            float weight = part->weights[stage];
            weight = stage == SQUALL_STAGE_DECK ? squall_mix(weight, squall_smoothstep(0, 1, weight), 0.6F)
                                                : weight;
            totals[stage] += weight;
            if (weight > 0)
                squall_column_mix(&stages[stage], &ready, weight / totals[stage]);
        }
    }
    squall_weather_column column = stages[SQUALL_STAGE_FALL];
    for (int family = 0; family < SQUALL_CLOUD_FAMILIES; family++)
        column.clouds[family] =
            stages[family == SQUALL_CLOUDS_HIGH ? SQUALL_STAGE_HIGH_CLOUD : SQUALL_STAGE_DECK].clouds[family];
    column.gloom = stages[SQUALL_STAGE_DECK].gloom;
    return column;
}

static void fill_columns(squall_field_store *store, const squall_weather_view *view,
                         const squall_field_context *context)
{
    squall_weather_field *field = &store->field;
    squall_weather_column own[SQUALL_MAX_ZONE_WEATHERS];
    for (size_t i = 0; i < view->blend_count + view->fronts->count; i++)
        own[i] = column_of(view, &view->weathers[i], context);
    bool seen = squall_sphere_is_procedural(&view->zone->sky.clouds);
    for (size_t i = 0; i < field->column_count; i++) {
        double along = field->start + (double)i * field->spacing;
        squall_weather_mix mix;
        squall_zone_mix_at(view, along * field->direction[0], along * field->direction[1], context->ago,
                           &mix);
        store->columns[i] = mix_columns(&mix, own);
        squall_cloud_layer_add(&store->columns[i].clouds[SQUALL_CLOUDS_HIGH], FRONT_CIRRUS,
                               seen ? mix.cirrus : 0);
    }
}

static void add_cell(squall_field_store *store, const squall_weather_view *view, const squall_live_cell *live,
                     const squall_field_context *context)
{
    squall_weather_cell *cell = &store->cells[store->field.cell_count];
    *cell = live->patch;
    cell->x -= live->velocity.x * context->ago;
    cell->z -= live->velocity.z * context->ago;
    cell->column = squall_column_of(&live->traits.shown, view->zone, context->night);
    cell->column.precipitation *= live->readiness;
    /* A fair cell is a gap in the clouds around it, but a wet or stormy one stands among them. */
    if (live->traits.fall > 0 || cell->column.gloom > 0) {
        squall_weather_field zone_wide = store->field;
        zone_wide.cell_count = 0;
        squall_weather_column around = squall_field_column(&zone_wide, cell->x, cell->z);
        add_clouds(&cell->column, &around, 1);
    }
    store->cell_list[store->field.cell_count++] = cell;
}

squall_weather_field *squall_field_build(squall_field_store *store, const squall_weather_view *view,
                                         const squall_field_context *context)
{
    const squall_fronts *fronts = view->fronts;
    store->field = (squall_weather_field){.ground_level = view->zone->sky.ground_level,
                                          .drift = {context->drift[0], context->drift[1]},
                                          .age = view->seconds - context->ago,
                                          .columns = store->columns,
                                          .column_count = fronts->count ? FRONT_COLUMNS : 1,
                                          .direction = {fronts->direction.x, fronts->direction.z},
                                          .spacing = 2 * SQUALL_FRONT_REACH / (FRONT_COLUMNS - 1),
                                          .start = -SQUALL_FRONT_REACH,
                                          .cells = store->cell_list};
    fill_columns(store, view, context);
    for (size_t i = 0; i < view->cell_count; i++)
        add_cell(store, view, &view->cells[i], context);
    return &store->field;
}

float squall_field_zone_cover(const squall_weather_field *field, double x, double z)
{
    squall_weather_field zone_wide = *field;
    zone_wide.cell_count = 0;
    squall_weather_column column = squall_field_column(&zone_wide, x, z);
    float open = 1;
    for (int family = 0; family < SQUALL_CLOUDS_HIGH; family++)
        open *= 1 - column.clouds[family].cover;
    return 1 - open;
}
