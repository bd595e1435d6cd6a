/* What the land is made of. These repeat hundreds of times in one view, so none has a feature much
 * larger than a tenth of its tile: the eye would find it again in every one. */
#include "materials.h"
#include "noise.h"
#include "swatch.h"

enum { SIZE = 512 };

static forge_texel turf(float u, float v)
{
    float patches = forge_tiling_fractal(u, v, 7, 7, 3, 1);
    return (forge_texel){forge_shades(0x5c7c38, 0x708e40, 0x8a9e4a, 0.5F + 0.4F * patches), 0.3F * patches};
}

static void grass(void)
{
    forge_swatch swatch = forge_swatch_new(SIZE, turf);
    for (int i = 0; i < 16000; i++) {
        forge_mark blade = forge_swatch_anywhere(&swatch);
        squall_color fresh = forge_shades(0x54783a, 0x789846, 0xaab45a, forge_swatch_pick(&swatch, 0, 1));
        blade.brush = FORGE_BRUSH_BLADE;
        blade.angle = blade.angle / 3 + 5 * forge_tiling_fractal(blade.u, blade.v, 9, 9, 1, 2);
        blade.length = forge_swatch_pick(&swatch, 0.018, 0.042);
        blade.width = 0.0055F;
        blade.bend = forge_swatch_pick(&swatch, -0.4, 0.4);
        blade.tip = squall_color_mix(blade.root, fresh, 0.65F);
        blade.root = squall_color_scale(blade.root, 0.93F);
        blade.relief = 0.12F;
        forge_swatch_mark(&swatch, blade);
    }
    forge_swatch_save_tile(swatch, "grass", 0.007F);
}

/* Each lies in a soft shadow of its own. */
static void strew_pebbles(forge_swatch *swatch, int count, float largest)
{
    for (int i = 0; i < count; i++) {
        forge_mark pebble = forge_swatch_anywhere(swatch);
        pebble.length = largest * (0.25F + 0.75F * powf(forge_swatch_pick(swatch, 0, 1), 4));
        pebble.width = pebble.length * forge_swatch_pick(swatch, 0.6, 0.9);
        forge_mark shadow = pebble;
        shadow.root = shadow.tip = squall_color_scale(pebble.root, 0.6F);
        shadow.length *= 1.15F;
        shadow.width *= 1.4F;
        shadow.thinning = 0.6F;
        forge_swatch_mark(swatch, shadow);
        squall_color stone = forge_shades(0x7d7468, 0xa89a84, 0xcdbfa4, forge_swatch_pick(swatch, 0, 1));
        pebble.root = squall_color_mix(pebble.root, stone, 0.6F);
        pebble.tip = squall_color_scale(pebble.root, 1.1F);
        pebble.relief = 0.6F * pebble.length / largest;
        forge_swatch_mark(swatch, pebble);
    }
}

static forge_texel dirt(float u, float v)
{
    float lumps = forge_tiling_fractal(u, v, 6, 6, 5, 3);
    return (forge_texel){forge_shades(0x86684a, 0xa2845c, 0xb99d72, 0.5F + 0.45F * lumps), 0.6F * lumps};
}

static forge_texel mud(float u, float v)
{
    float lumps = forge_tiling_fractal(u, v, 8, 8, 4, 4);
    return (forge_texel){forge_shades(0x58543a, 0x766a4a, 0x948660, 0.5F + 0.5F * lumps), 0.6F * lumps};
}

static forge_texel sand(float u, float v)
{
    float drift = forge_tiling_fractal(u, v, 4, 4, 2, 5);
    float ripple = sinf(2 * SQUALL_PI * (v * 13 + u * 3 + 1.1F * drift));
    float grain = forge_tiling_fractal(u, v, 128, 128, 2, 6);
    float strength = 0.6F + 0.6F * forge_tiling_fractal(u, v, 5, 5, 1, 7);
    return (forge_texel){
        forge_shades(0xb89e74, 0xd2ba8e, 0xe4d2a8, 0.5F + 0.12F * ripple * strength + 0.2F * grain),
        0.3F * ripple * strength + 0.03F * grain};
}

static forge_texel rock(float u, float v)
{
    float warp = 0.04F * forge_tiling_fractal(u, v, 5, 5, 3, 8);
    forge_cells slab = forge_tiling_cells(u + warp, 2 * v + warp, 4, 9);
    forge_cells chip = forge_tiling_cells(u - warp, v + warp, 13, 10);
    float weathering = forge_tiling_fractal(u, v, 4, 12, 5, 11);
    float crack = (1 - squall_smoothstep(0, 0.07F, slab.second - slab.nearest)) *
                  squall_smoothstep(-0.3F, 0.3F, forge_tiling_fractal(u, v, 6, 6, 1, 12));
    squall_color color =
        forge_shades(0x6c6866, 0xa09a8e, 0xc8bca6,
                     0.32F + 0.25F * slab.tag + 0.16F * chip.tag + 0.22F * weathering - 0.35F * crack);
    float lichen = squall_smoothstep(0.35F, 0.6F, forge_tiling_fractal(u, v, 9, 9, 4, 13));
    return (forge_texel){squall_color_mix(color, forge_rgb(0x9a9c62), 0.45F * lichen),
                         -0.7F * slab.nearest - 0.25F * chip.nearest + 0.15F * weathering - 0.2F * crack};
}

/* A mountain's face, for a tile of tens of metres: buttresses, split into ever smaller blocks. */
static forge_texel crag(float u, float v)
{
    float height = 0, tone = 0.5F, weight = 1;
    for (int cells = 5; cells < 100; cells = cells * 5 / 2, weight *= 0.5F) {
        float warp = 0.3F / (float)cells * forge_tiling_fractal(u, v, cells, cells, 3, 22);
        forge_cells block = forge_tiling_cells(u + warp, v - warp, cells, 23);
        float inside = block.second - block.nearest;
        height += weight * fminf(inside, 0.55F) * (0.4F + block.tag);
        tone += (1.3F - weight) * (0.16F * (block.tag - 0.5F) - 0.08F * squall_smoothstep(0.1F, 0, inside));
    }
    float weathering = forge_tiling_fractal(u, v, 9, 9, 6, 24);
    return (forge_texel){forge_shades(0x4a4c52, 0x808082, 0xacaaa4, tone + 0.12F * weathering),
                         height + 0.25F * weathering};
}

/* Broken stones of three sizes, the larger lying on the smaller. */
static forge_texel scree(float u, float v)
{
    float grit = forge_tiling_fractal(u, v, 64, 64, 3, 25);
    float tone = 0.3F + 0.3F * grit, height = 0;
    for (int cells = 72; cells > 12; cells = cells * 4 / 9) {
        float warp = 0.35F / (float)cells * forge_tiling_fractal(u, v, cells, cells, 2, 26);
        forge_cells stone = forge_tiling_cells(u + warp, v - warp, cells, 27);
        float inside = stone.second - stone.nearest;
        if (stone.tag > 0.15F + (float)cells / 100)
            continue;
        float top = squall_smoothstep(0.12F, 0.2F, inside);
        tone = squall_mix(tone * (1 - 0.6F * squall_smoothstep(0, 0.14F, inside)),
                          0.3F + 0.5F * fmodf(stone.tag * 37, 1) + 0.15F * grit, top);
        height = squall_mix(height, (0.5F + inside) * 14 / (float)cells, top);
    }
    return (forge_texel){forge_shades(0x4c4c50, 0x8c8a88, 0xbcb8b0, tone), height + 0.04F * grit};
}

static forge_texel cobbles(float u, float v)
{
    forge_cells stone = forge_tiling_cells(u + 0.006F * forge_tiling_fractal(u, v, 16, 16, 2, 14), v, 12, 15);
    float inside = stone.second - stone.nearest - 0.22F * stone.nearest * stone.nearest;
    float dome = squall_smoothstep(0, 0.4F, inside);
    float mottle = forge_tiling_fractal(u, v, 24, 24, 3, 16);
    squall_color face = forge_shades(0x85827e, 0xa19684, 0xb8a380, stone.tag + 0.2F * mottle);
    squall_color joint =
        forge_shades(0x566636, 0x6c6044, 0x7e6a4c, 0.5F + forge_tiling_fractal(u, v, 5, 5, 2, 17));
    return (forge_texel){squall_color_mix(joint, squall_color_scale(face, 0.84F + 0.2F * dome),
                                          squall_smoothstep(0.02F, 0.08F, inside)),
                         dome + 0.06F * mottle};
}

/* The bright net that ripples throw, for water that is a scrolling picture. */
static forge_pixel water(float u, float v)
{
    forge_cells net = forge_tiling_cells(u + 0.04F * forge_tiling_fractal(u, v, 6, 6, 2, 18),
                                         v + 0.04F * forge_tiling_fractal(u, v, 6, 6, 2, 19), 7, 20);
    float light = 0.3F * forge_tiling_fractal(u, v, 4, 8, 3, 21) + 0.3F + 0.75F * net.nearest * net.nearest +
                  0.2F * (1 - squall_smoothstep(0, 0.14F, net.second - net.nearest));
    squall_color color = forge_shades(0x1f5878, 0x3a86a4, 0xa4d8e0, light);
    return (forge_pixel){color.r, color.g, color.b, 1};
}

void forge_materials_ground(void)
{
    static const struct {
        const char *name;
        forge_texel (*ground)(float u, float v);
        int dabs, pebbles;
        float depth;
    } grounds[] = {
        {"dirt", dirt, 5000, 520, 0.012F},     {"mud", mud, 4000, 260, 0.012F},
        {"sand", sand, 0, 24, 0.008F},         {"rock", rock, 4000, 0, 0.045F},
        {"cobbles", cobbles, 2500, 0, 0.011F}, {"crag", crag, 0, 0, 0.075F},
        {"scree", scree, 0, 0, 0.012F},
    };
    for (size_t i = 0; i < SQUALL_COUNT(grounds); i++) {
        forge_swatch swatch = forge_swatch_new(SIZE, grounds[i].ground);
        forge_swatch_scumble(&swatch, grounds[i].dabs, 0.026F, 0.011F, SQUALL_PI);
        strew_pebbles(&swatch, grounds[i].pebbles, 0.03F);
        forge_swatch_save_tile(swatch, grounds[i].name, grounds[i].depth);
    }
    grass();
    forge_picture_save(forge_picture_paint(SIZE / 2, SIZE / 2, water), "textures/water.jpg", 3);
}
