#include "base/waves.h"

enum { SWELL_WAVES = 4, WIND_WAVES = SQUALL_MAX_WAVES - SWELL_WAVES };

static const float GRAVITY = 9.81F;
static const float HIGHEST_SEA = 12;        /* Metres of significant height. */
static const float LOWEST_SEA = 0.04F;      /* Under this there are only ripples, and from twice it, waves. */
static const float FAINTEST_SLOPE = 0.002F; /* A wave that is less steep is left out. */
static const double LONGEST_WIND_WAVE = 256;   /* Metres. */
static const double SHORTENING = 0.9057236643; /* From one to the next: seven to an octave. */
/* Each axis is this far round from the last, which is the golden section of a half turn. */
static const double TURN_COSINE = 0.3623748901, TURN_SINE = 0.9320324238;
static const struct {
    float length, degrees, share;
} swells[SWELL_WAVES] = {{71, 4, 0.5F}, {53, -9, 0.65F}, {37, 15, 0.5F}, {19, -24, 0.28F}};

/* These are in waves.glsl too, which says what they are. */
static const float MEANDER_ALONG = 0.043F, MEANDER_ACROSS = 0.127F, MEANDER_TURNS = 0.21F;
static const float CHOP = 1, SHARPENING = 0.12F;
static const float RUN_UP = 0.25F, SHOALING = 1.2F, SURF_TURNS = 1.5F, SURF_HEIGHT = 0.62F;
static const double SURF_SECONDS = 7;

/* Limited by the fetch as JONSWAP found (Hasselmann et al., 1973), or fully developed, after Pierson and
 * Moskowitz (1964). */
static float wind_sea_height(const squall_waves *waves)
{
    float speed = hypotf(waves->wind[0], waves->wind[1]);
    float height = fminf(0.0016F * speed * sqrtf(waves->fetch / GRAVITY), 0.21F * speed * speed / GRAVITY);
    return fminf(height, HIGHEST_SEA) * squall_smoothstep(LOWEST_SEA, 2 * LOWEST_SEA, height);
}

float squall_waves_height(const squall_waves *waves)
{
    return hypotf(wind_sea_height(waves), waves->swell);
}

float squall_waves_reach(const squall_waves *waves)
{
    return 1.6F * squall_waves_height(waves);
}

/* ---- The spectrum ---- */

typedef struct train_builder {
    squall_wave_train *train;
    double seconds;
    squall_point origin;
} train_builder;

/* Lists a wave that runs along an axis, or against it, by its length among the others. */
static void add_wave(const train_builder *to, double length, const double axis[2], bool against,
                     float amplitude)
{
    if (amplitude * 2 * SQUALL_PI < FAINTEST_SLOPE * length * fmin(to->train->height, 1))
        return;
    double east = axis[0] / length, south = axis[1] / length;
    double along = east * to->origin.x + south * to->origin.z,
           across = east * to->origin.z - south * to->origin.x;
    double turns = sqrt(GRAVITY / (2 * SQUALL_PI * length)) * (against ? -to->seconds : to->seconds);
    double start = 1000 * axis[0]; /* So that their crests do not all meet at the world's origin. */
    squall_wave *place = to->train->waves + to->train->count++;
    for (; place > to->train->waves && place[-1].length < length; place--)
        place[0] = place[-1];
    /* A wave's group, and so its meander, moves at half its speed. */
    *place = (squall_wave){
        (float)east,
        (float)south,
        (float)squall_wrap(start + along - turns, 1),
        (float)squall_wrap(7 * start + MEANDER_ALONG * (along - turns / 2) + MEANDER_ACROSS * across, 1),
        amplitude,
        (float)length,
        .breaking = (against ? -1.0F : 1.0F) * powf((float)length, -0.6F)};
}

/* Waves shorter than the peak's are all about as steep, and the shorter they are, the farther they stray
 * from the wind. One that lies across it has no height, and so can turn round unseen. */
static void add_wind_sea(const train_builder *to, const squall_waves *waves, float height)
{
    float speed = hypotf(waves->wind[0], waves->wind[1]);
    float peak = height * squall_mix(34, 16, squall_smoothstep(3, 16, speed));
    struct {
        double length, axis[2];
        float downwind, weight;
    } all[WIND_WAVES] = {{LONGEST_WIND_WAVE, .axis = {0.8, 0.6}}};
    float variance = 0;
    for (int i = 0; i < WIND_WAVES; i++) {
        if (i) {
            const double *last = all[i - 1].axis;
            all[i].length = all[i - 1].length * SHORTENING;
            all[i].axis[0] = last[0] * TURN_COSINE - last[1] * TURN_SINE;
            all[i].axis[1] = last[0] * TURN_SINE + last[1] * TURN_COSINE;
        }
        float size = (float)all[i].length / peak;
        all[i].downwind = (float)(all[i].axis[0] * waves->wind[0] + all[i].axis[1] * waves->wind[1]) / speed;
        float facing = fabsf(all[i].downwind);
        float spread = squall_mix(squall_smoothstep(0, 0.6F, facing), facing * facing, fminf(1.6F * size, 1));
        all[i].weight = size * spread * (1 + 1.3F * squall_smoothstep(0.1F, 0.8F, size)) *
                        (1 - squall_smoothstep(0.7F, 1.7F, size));
        variance += all[i].weight * all[i].weight / 2;
    }
    for (int i = 0; i < WIND_WAVES && variance > 0; i++)
        add_wave(to, all[i].length, all[i].axis, all[i].downwind < 0,
                 all[i].weight * height / (4 * sqrtf(variance)));
}

void squall_wave_train_init(squall_wave_train *train, const squall_waves *waves, double seconds,
                            squall_point origin)
{
    const train_builder builder = {train, seconds, origin};
    train->count = 0;
    train->height = squall_waves_height(waves);
    train->surf_phase = (float)squall_wrap(seconds / SURF_SECONDS, 1);
    float wind_sea = wind_sea_height(waves);
    if (wind_sea > 0)
        add_wind_sea(&builder, waves, wind_sea);
    for (int i = 0; i < SWELL_WAVES && waves->swell > 0; i++) {
        squall_vec3 toward = squall_direction(waves->swell_heading + swells[i].degrees, 0);
        add_wave(&builder, swells[i].length, (const double[]){toward.x, toward.z}, false,
                 swells[i].share * waves->swell / sqrtf(8));
    }
}

/* ---- The surface ---- */

/* Nearly the cosine and the sine of so many turns. */
static float cosine_of(float turns)
{
    float saw = fabsf(2 * (turns - floorf(turns)) - 1);
    return saw * saw * (6 - 4 * saw) - 1;
}

static float sine_of(float turns)
{
    float saw = 2 * (turns - floorf(turns)) - 1;
    return -4 * saw * (1 - fabsf(saw));
}

/* At the train's origin. */
static float deep_water_height(const squall_wave_train *train)
{
    float height = 0, x = 0, z = 0;
    for (const squall_wave *wave = train->waves; wave < train->waves + train->count; wave++) {
        float turns =
            wave->phase + wave->east * x + wave->south * z + MEANDER_TURNS * cosine_of(wave->meander);
        float cosine = cosine_of(turns), drawn = CHOP * wave->amplitude * wave->length * sine_of(turns);
        height += wave->amplitude * (cosine + SHARPENING * (2 * cosine * cosine - 1));
        x += wave->east * drawn;
        z += wave->south * drawn;
    }
    return height;
}

static void read_seabed(const squall_seabed *bed, squall_point place, float texel[4])
{
    const float last = SQUALL_SEABED_SIDE - 1;
    float x = squall_clamp((float)((place.x - bed->corner[0]) / bed->cell[0]), 0, last);
    float z = squall_clamp((float)((place.z - bed->corner[1]) / bed->cell[1]), 0, last);
    int column = (int)fminf(x, last - 1), row = (int)fminf(z, last - 1);
    const float(*north)[4] = &bed->texels[row][column], (*south)[4] = &bed->texels[row + 1][column];
    for (int i = 0; i < 4; i++)
        texel[i] = squall_mix(squall_mix(north[0][i], north[1][i], x - (float)column),
                              squall_mix(south[0][i], south[1][i], x - (float)column), z - (float)row);
}

double squall_waves_surface(const squall_waves *waves, double level, double seconds, squall_point place)
{
    squall_wave_train train;
    squall_wave_train_init(&train, waves, seconds, place);
    float height = deep_water_height(&train);
    if (!waves->seabed || !train.count)
        return level + height;

    float bed[4];
    read_seabed(waves->seabed, place, bed);
    float depth = fmaxf((float)(level - bed[0]) / train.height + RUN_UP, 0);
    float surf =
        (1 - squall_smoothstep(1, 4, depth)) * (1 - squall_smoothstep(0.2F, 0.5F, hypotf(bed[1], bed[2])));
    float roller = 0.5F + 0.5F * cosine_of(SURF_TURNS * sqrtf(depth + 0.05F) + train.surf_phase + bed[3]);
    height += SURF_HEIGHT * train.height * surf * (roller * roller * roller - 0.3F);
    return level + height * depth / hypotf(depth, SHOALING);
}
