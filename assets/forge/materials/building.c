/* What things are built of. Plaster and wood are pale and almost grey, because each mesh stains them
 * with its vertex colours: one picture is then tarred oak, new pine and a painted shutter. Grain runs
 * down the picture. */
#include "materials.h"
#include "noise.h"
#include "swatch.h"

enum { SIZE = 512 };

/* One stone, board or tile of a pattern laid in rows. */
typedef struct piece {
    float across, down;  /* Where in it we are, 0..1. */
    float width, height; /* In tiles. */
    float tag;           /* Its own number, 0..1. */
} piece;

/* Where joint `index` of `count` lies, in pieces, having strayed from its even place. */
static float joint(int index, int count, int row, float stray)
{
    return (float)index + stray * (forge_cell_random((index % count + count) % count, row, 0, 30) - 0.5F);
}

/* Which of a line of `count` pieces holds `at`, how far through it that is, and its size. */
static int find_piece(float at, int count, int row, float stray, float *through, float *size)
{
    at *= (float)count;
    int index = (int)floorf(at) - 1;
    while (joint(index + 1, count, row, stray) <= at)
        index++;
    float start = joint(index, count, row, stray);
    float length = joint(index + 1, count, row, stray) - start;
    *through = (at - start) / length;
    *size = length / (float)count;
    return (index % count + count) % count;
}

static piece bond(float u, float v, int columns, int rows, float stray)
{
    piece found;
    int row = find_piece(v, rows, -1, stray * 0.6F, &found.down, &found.height);
    float shift = (0.5F * (float)(row % 2) + stray * forge_cell_random(row, 0, 1, 31)) / (float)columns;
    int column = find_piece(u + shift, columns, row, stray, &found.across, &found.width);
    found.tag = forge_cell_random(column, row, 2, 32);
    return found;
}

/* Tiles from the nearest edge, with corners rounded to `radius`; negative outside them. */
static float inset(piece in, float radius)
{
    float x = radius - (0.5F - fabsf(in.across - 0.5F)) * in.width;
    float y = radius - (0.5F - fabsf(in.down - 0.5F)) * in.height;
    return radius - hypotf(fmaxf(x, 0), fmaxf(y, 0)) - fminf(fmaxf(x, y), 0);
}

static forge_texel plaster(float u, float v)
{
    float stain = forge_tiling_fractal(u, v, 4, 3, 5, 33);
    float trowel = forge_tiling_fractal(u, v, 9, 9, 3, 34);
    return (forge_texel){forge_shades(0xd2c6b0, 0xe9e1d0, 0xf4efe4, 0.58F + 0.4F * stain), 0.35F * trowel};
}

static forge_texel timber(float u, float v)
{
    float wander = 0.02F * forge_tiling_fractal(u, v, 4, 3, 2, 35);
    float grain = forge_tiling_fractal(u + wander, v, 26, 2, 4, 36);
    float split = squall_smoothstep(0.45F, 0.7F, forge_tiling_fractal(u + wander, v, 60, 3, 1, 37));
    return (forge_texel){forge_shades(0x8d8070, 0xc4b8a6, 0xdfd6c6, 0.56F + 0.42F * grain - 0.4F * split),
                         0.35F * grain - 0.5F * split};
}

static forge_texel planks(float u, float v)
{
    piece board = bond(v, u, 1, 8, 0.5F);
    forge_texel wood = timber(2 * u + board.tag, v + 7 * board.tag);
    float face = squall_smoothstep(0, 0.006F, inset(board, 0.004F));
    float nail = hypotf((0.5F - fabsf(board.across - 0.5F)) * board.width - 0.025F,
                        (fabsf(board.down - 0.5F) - 0.24F) * board.height);
    float shade = (0.42F + 0.58F * face) * (0.84F + 0.2F * board.tag) * (nail < 0.004F ? 0.5F : 1);
    return (forge_texel){squall_color_scale(wood.color, shade), 0.4F * wood.height + face};
}

static forge_texel masonry(float u, float v, int columns, int rows, float rounding)
{
    piece stone = bond(u + 0.009F * forge_tiling_fractal(u, v, 9, 9, 2, 38),
                       v + 0.011F * forge_tiling_fractal(u, v, 7, 7, 2, 39), columns, rows, 0.75F);
    float edge = inset(stone, rounding);
    float dome = squall_smoothstep(0, 0.024F, edge);
    float mottle = forge_tiling_fractal(u + stone.tag, v, 14, 18, 4, 40);
    squall_color face = forge_shades(0x9a948a, 0xb8aa92, 0xd0ba94, stone.tag + 0.2F * mottle);
    face = squall_color_scale(face, 0.88F + 0.14F * dome - 0.1F * stone.down + 0.09F * mottle);
    return (forge_texel){squall_color_mix(forge_rgb(0x7c705c), face, squall_smoothstep(0.002F, 0.007F, edge)),
                         dome * (0.7F + 0.4F * stone.tag) + 0.2F * mottle};
}

static forge_texel stone_wall(float u, float v)
{
    return masonry(u, v, 5, 9, 0.03F);
}

static forge_texel flagstones(float u, float v)
{
    return masonry(u, v, 3, 4, 0.016F);
}

/* Rows of round-ended tiles, each hanging over the next and shading it. */
static forge_texel shingles(float u, float v, const uint32_t shades[3], float roundness)
{
    enum { COLUMNS = 10, ROWS = 10 };
    piece tile = bond(u, v, COLUMNS, ROWS, 0.16F);
    piece above = bond(u, v - tile.down * tile.height - 0.01F, COLUMNS, ROWS, 0.16F);
    float from_middle = fabsf(2 * above.across - 1);
    float lip = roundness * (1 - powf(from_middle, 2.6F)) + 0.16F * fmodf(above.tag * 17, 1);
    bool on_above = tile.down < lip;
    piece seen = on_above ? above : tile;
    float exposed = on_above ? 1 + tile.down - lip : tile.down - lip;
    float gap = squall_smoothstep(0, 0.08F, 0.5F - fabsf(seen.across - 0.5F));
    float mottle = forge_tiling_fractal(u, v, 30, 14, 3, 41);
    float shade = (0.55F + 0.45F * squall_smoothstep(0, 0.3F, exposed)) * (0.68F + 0.32F * gap) +
                  0.12F * squall_smoothstep(0.75F, 1, exposed);
    squall_color color =
        forge_shades(shades[0], shades[1], shades[2], 0.1F + 0.8F * seen.tag + 0.2F * mottle);
    float moss = squall_smoothstep(0.3F, 0.75F, forge_tiling_fractal(u, v, 5, 5, 5, 42));
    return (forge_texel){squall_color_scale(squall_color_mix(color, forge_rgb(0x8a8a48), 0.5F * moss), shade),
                         0.7F * exposed + 0.25F * gap + 0.3F * seen.tag + 0.04F * mottle};
}

static forge_texel roof_tiles(float u, float v)
{
    return shingles(u, v, (const uint32_t[]){0x96503c, 0xba6842, 0xd28c58}, 0.36F);
}

static forge_texel slates(float u, float v)
{
    return shingles(u, v, (const uint32_t[]){0x4e5c6c, 0x66788a, 0x8896a0}, 0.1F);
}

static forge_texel thatch(float u, float v)
{
    float ragged = forge_tiling_fractal(u, v, 70, 5, 2, 43);
    float course =
        (float)squall_wrap(v * 5 + 0.3F * ragged + 0.2F * forge_tiling_fractal(u, v, 5, 5, 1, 44), 1);
    float straw = forge_tiling_fractal(u, v, 110, 6, 2, 45);
    float age = forge_tiling_fractal(u, v, 5, 3, 3, 46);
    return (forge_texel){
        forge_shades(0x76592f, 0xb8934f, 0xe2c47c, 0.34F + 0.3F * course + 0.35F * straw + 0.16F * age),
        0.5F * course + 0.25F * straw};
}

static forge_texel bark(float u, float v)
{
    float wander = 0.03F * forge_tiling_fractal(u, v, 6, 6, 2, 47);
    float ridge = squall_smoothstep(0, 0.45F, fabsf(forge_tiling_fractal(u + wander, v, 12, 2, 2, 48)));
    float flakes = forge_tiling_fractal(u, v, 24, 14, 3, 49);
    return (forge_texel){forge_shades(0x4a3c30, 0x75604a, 0x9a866a, 0.15F + 0.55F * ridge + 0.25F * flakes),
                         ridge + 0.2F * flakes};
}

static forge_texel birch_bark(float u, float v)
{
    float scar = squall_smoothstep(0.3F, 0.5F, forge_tiling_fractal(u, v, 4, 14, 4, 50));
    float paper = forge_tiling_fractal(u, v, 5, 50, 2, 51);
    return (forge_texel){forge_shades(0x3c3630, 0xc8c0b0, 0xece8dc, 0.78F + 0.3F * paper - 0.72F * scar),
                         0.1F * paper - 0.4F * scar};
}

/* Rings, each the stub of a fallen frond, that overlap like cups in a stack. */
static forge_texel palm_bark(float u, float v)
{
    float ring = (float)squall_wrap(9 * v + 0.35F * forge_tiling_fractal(u, v, 5, 9, 2, 53), 1);
    float proud = (1 - ring) * squall_smoothstep(0, 0.14F, ring);
    float fibres = forge_tiling_fractal(u, v, 48, 9, 2, 54);
    return (forge_texel){forge_shades(0x5c4834, 0x94785a, 0xc0a47c, 0.25F + 0.6F * proud + 0.25F * fibres),
                         proud + 0.15F * fibres};
}

/* One face of a crystal. Light gathers toward its tip, along its edges and in its flaws. */
static forge_pixel facet(float u, float v)
{
    float edge = squall_smoothstep(0.36F, 0.5F, fabsf(u - 0.5F));
    float flaws = forge_tiling_cells(0.25F * u, v + 0.12F * u, 6, 55).tag;
    float light = 0.22F + 0.4F * (1 - v) + 0.25F * edge + 0.13F * flaws;
    return (forge_pixel){light, light, light, 1};
}

/* Wrought iron, dented all over by the hammer, and rusting in places. */
static forge_texel iron(float u, float v)
{
    forge_cells dent = forge_tiling_cells(u, v, 14, 56);
    float scale = forge_tiling_fractal(u, v, 9, 9, 4, 57);
    float rust = squall_smoothstep(0.25F, 0.6F, forge_tiling_fractal(u, v, 5, 5, 5, 58));
    squall_color color = forge_shades(0x403e3c, 0x5c5854, 0x7c7872, 0.4F + 0.2F * dent.tag + 0.4F * scale);
    return (forge_texel){squall_color_mix(color, forge_rgb(0x64442e), 0.6F * rust),
                         dent.nearest * dent.nearest + 0.1F * scale};
}

/* A place in one whole window of leaded diamonds. */
typedef struct quarry {
    int rising, falling; /* Which diamond it is in. */
    float glass;         /* 0 on the lead. */
} quarry;

static quarry quarry_at(float u, float v)
{
    float rising = 3 * u + 2.5F * v;
    float falling = 3 * u - 2.5F * v + 3;
    float lead = fminf(fabsf(rising - roundf(rising)), fabsf(falling - roundf(falling)));
    return (quarry){(int)rising, (int)falling, squall_smoothstep(0.03F, 0.06F, lead)};
}

/* It is brightest low in the middle, where a lamp would stand. */
static forge_pixel panes(float u, float v)
{
    quarry in = quarry_at(u, v);
    float glass =
        0.9F - 0.55F * hypotf(u - 0.5F, v - 0.65F) + 0.2F * forge_cell_random(in.rising, in.falling, 0, 52);
    float light = squall_mix(0.22F, glass, in.glass);
    return (forge_pixel){light, light * (0.85F + 0.15F * glass), light * (0.7F + 0.3F * glass), 1};
}

/* Each diamond sits askew in its lead, and so mirrors another part of the sky. */
static forge_pixel pane_normals(float u, float v)
{
    quarry in = quarry_at(u, v);
    float right = 0.2F * (forge_cell_random(in.rising, in.falling, 1, 52) - 0.5F);
    float up = 0.2F * (forge_cell_random(in.rising, in.falling, 2, 52) - 0.25F) +
               0.03F * forge_tiling_fractal(u, v, 9, 9, 1, 59);
    return (forge_pixel){0.5F + 0.5F * right * in.glass, 0.5F + 0.5F * up * in.glass, 1, 1};
}

void forge_materials_building(void)
{
    static const struct {
        const char *name;
        forge_texel (*ground)(float u, float v);
        int size, dabs;
        float dab_length, dab_width, spread, depth;
    } stuffs[] = {
        {"plaster", plaster, SIZE, 1400, 0.07F, 0.035F, SQUALL_PI, 0.012F},
        {"timber", timber, SIZE / 2, 500, 0.14F, 0.012F, 0.05F, 0.012F},
        {"planks", planks, SIZE, 900, 0.05F, 0.006F, 0.03F, 0.006F},
        {"stone_wall", stone_wall, SIZE, 2500, 0.022F, 0.01F, SQUALL_PI, 0.016F},
        {"flagstones", flagstones, SIZE, 2500, 0.024F, 0.012F, SQUALL_PI, 0.008F},
        {"roof_tiles", roof_tiles, SIZE, 2000, 0.018F, 0.008F, 0.3F, 0.014F},
        {"slates", slates, SIZE, 2000, 0.018F, 0.008F, 0.3F, 0.011F},
        {"thatch", thatch, SIZE, 5000, 0.08F, 0.004F, 0.2F, 0.012F},
        {"iron", iron, SIZE / 2, 0, 0, 0, 0, 0.012F},
        {"bark", bark, SIZE / 2, 900, 0.06F, 0.014F, 0.2F, 0.02F},
        {"birch_bark", birch_bark, SIZE / 2, 0, 0, 0, 0, 0.015F},
        {"palm_bark", palm_bark, SIZE / 2, 0, 0, 0, 0, 0.025F},
    };
    for (size_t i = 0; i < SQUALL_COUNT(stuffs); i++) {
        forge_swatch swatch = forge_swatch_new(stuffs[i].size, stuffs[i].ground);
        forge_swatch_scumble(&swatch, stuffs[i].dabs, stuffs[i].dab_length, stuffs[i].dab_width,
                             stuffs[i].spread);
        forge_swatch_save_tile(swatch, stuffs[i].name, stuffs[i].depth);
    }
    forge_picture_save(forge_picture_paint(SIZE / 4, SIZE / 4, panes), "textures/panes.jpg", 3);
    forge_picture_save(forge_picture_paint(SIZE / 4, SIZE / 4, pane_normals), "textures/panes_normal.jpg", 3);
    forge_picture_save(forge_picture_paint(SIZE / 4, SIZE / 4, facet), "textures/facet.jpg", 3);
}
