/* How wet and snowy the ground is around the eye, as the top band of the sky map. The map reaches to any
 * distance, and half of it lies within KNEE_METRES. It is worked out here by the simulation's own function,
 * so the two agree; where the ground is the same all around, that is a single texel. */
#include "sky/passes.h"

#include "base/assert.h"
#include "base/ground_weather.h"
#include "base/random.h"

enum { LARGEST_SIDE = 96 };

static const float KNEE_METRES = 1000;       /* As in snippet.glsl. */
static const float HIGHEST_SNOW_LINE = 6375; /* Metres, in steps of 25. */
static const float FARTHEST_METRES = 100000;

static uint8_t byte_of(float share)
{
    return (uint8_t)(squall_clamp(share, 0, 1) * UINT8_MAX + 0.5F);
}

static void write_texel(uint8_t texel[4], squall_ground ground)
{
    texel[0] = byte_of(ground.wetness);
    texel[1] = byte_of(ground.snow_cover);
    texel[2] = byte_of(ground.high_snow);
    texel[3] = byte_of(ground.snow_line / HIGHEST_SNOW_LINE);
}

static void fill(uint8_t (*texels)[4], int side, const squall_ground_weather *weather, squall_point eye)
{
    float metres[LARGEST_SIDE];
    for (int i = 0; i < side; i++) {
        float out = (float)(2 * i + 1) / (float)side - 1;
        metres[i] = KNEE_METRES * out / (1 - fabsf(out));
    }
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            write_texel(*texels++, squall_ground_at(weather, eye.x + metres[column], eye.z + metres[row]));
}

static uint64_t key_of(const squall_ground_weather *weather, squall_point eye)
{
    const double place[] = {eye.x, eye.z, weather->seconds, weather->direction[0], weather->direction[1]};
    uint64_t key = squall_hash_bytes(1, place, sizeof place);
    key = squall_hash_bytes(key, weather->strips, weather->strip_count * sizeof *weather->strips);
    key = squall_hash_bytes(key, weather->drying, weather->drying_count * sizeof *weather->drying);
    return squall_hash_bytes(key, weather->tracks, weather->track_count * sizeof *weather->tracks);
}

void squall_ground_map_update(squall_sky_context *context)
{
    const squall_frame *frame = context->frame;
    const squall_ground_weather *weather = frame->field ? frame->field->ground : NULL;
    squall_sky_resources *kept = context->resources;
    squall_point eye = context->view.eye;
    int band = context->quality->lut_height;
    SQUALL_ASSERT(band <= LARGEST_SIDE);
    context->snippet.eye_height = weather ? (float)(eye.y - frame->field->ground_level) : -FARTHEST_METRES;
    context->snippet.wet_top = weather && weather->top > 0 ? weather->top : FARTHEST_METRES;

    if (context->ground_map_unread) {
        kept->ground_key = 0; /* The sky map may have been made anew. */
        return;
    }
    uint8_t texels[LARGEST_SIDE * LARGEST_SIDE][4];
    bool even = !weather || (weather->strip_count == 1 && !weather->track_count);
    if (even)
        write_texel(texels[0],
                    weather ? weather->strips[0]
                            : (squall_ground){frame->wetness, frame->snow_cover, 0, HIGHEST_SNOW_LINE});
    uint64_t key =
        (even ? squall_hash_bytes(0, texels, sizeof *texels) : key_of(weather, eye)) + (uint64_t)band;
    if (key == kept->ground_key)
        return;
    kept->ground_key = key;
    int side = even ? 1 : band;
    if (!even)
        fill(texels, side, weather, eye);
    squall_gpu_texture_make(context->gpu, &kept->ground_texels,
                            (squall_gpu_texture_desc){.width = side, side});
    squall_gpu_texture_write(context->gpu, &kept->ground_texels, 0, 0, texels);

    squall_gpu_pass pass = squall_sky_lut_pass("wet ground", "sky/ground_map.frag", &kept->sky_map);
    pass.target.viewport = (squall_rectangle){0, 2 * band, kept->sky_map.desc.width, band};
    SQUALL_PASS_ADD(&pass, SQUALL_TEXTURE("texels", &kept->ground_texels),
                    SQUALL_FLOATS("scales", 1, 1, 1, HIGHEST_SNOW_LINE));
    squall_sky_draw(context, &pass, 1);
}
