/* Cut-outs for plants. Each is painted from the back to the front and from dark to light, and is
 * dense in the middle, so that it keeps its shape in the smallest mipmap. */
#include "materials.h"
#include "swatch.h"

enum { SIZE = 512 };

typedef struct leafage {
    const char *name;
    uint32_t dark, middle, light;
    int sprigs;
    float leaf_length, leaf_width;
} leafage;

/* Leaves to either side of a stem in turn, and one at its end. */
static void sprig(forge_swatch *swatch, const forge_mark *stem, int count, forge_mark leaf, float splay)
{
    for (int i = 1; i <= count; i++) {
        forge_mark next = leaf;
        float share = (float)i / (float)count;
        float side = i == count ? 0 : (float)(i % 2 * 2 - 1);
        float tone = forge_swatch_pick(swatch, 0.92, 1.08);
        forge_mark_point(stem, share, &next.u, &next.v);
        next.angle =
            stem->angle + 2 * stem->bend * share + side * splay * forge_swatch_pick(swatch, 0.6, 1.2);
        next.length *= forge_swatch_pick(swatch, 0.75, 1.1);
        next.root = squall_color_scale(leaf.root, tone);
        next.tip = squall_color_scale(leaf.tip, tone);
        forge_swatch_mark(swatch, next);
    }
}

/* A round spray of leaves that point out from its middle. */
static void spray(const leafage *kind)
{
    forge_swatch swatch = forge_swatch_new(SIZE, NULL);
    for (int i = 0; i < kind->sprigs; i++) {
        float front = (float)i / (float)kind->sprigs;
        float around = (float)i * 2.4F;
        float out = (0.48F - kind->leaf_length) * sqrtf(forge_swatch_pick(&swatch, 0, 1)) - 0.09F;
        forge_mark stem = {.u = 0.5F + out * sinf(around), .v = 0.5F - out * cosf(around), .length = 0.11F};
        stem.angle = around + forge_swatch_pick(&swatch, -0.7, 0.7);
        float light = 0.12F + 0.5F * front + 0.5F * out + forge_swatch_pick(&swatch, -0.12, 0.12);
        forge_mark leaf = {.brush = FORGE_BRUSH_LEAF, .length = kind->leaf_length, .width = kind->leaf_width};
        leaf.root = forge_shades(kind->dark, kind->middle, kind->light, light - 0.1F);
        leaf.tip = forge_shades(kind->dark, kind->middle, kind->light, light + 0.15F);
        sprig(&swatch, &stem, 6, leaf, 0.9F);
    }
    forge_swatch_save_cut_out(swatch, kind->name);
}

/* A bough whose root is at the bottom of the picture. */
static void conifer_bough(void)
{
    enum { TWIGS = 40 };
    forge_swatch swatch = forge_swatch_new(SIZE, NULL);
    for (int i = 0; i <= TWIGS; i++) {
        float along = 1 - (float)i / TWIGS;
        float side = i == 0 ? 0 : (float)(i % 2 * 2 - 1);
        forge_mark twig = {.brush = FORGE_BRUSH_BLADE, .u = 0.5F, .v = 0.96F - 0.72F * along, .width = 0.05F};
        twig.angle = side * (1.25F - 0.7F * along) * forge_swatch_pick(&swatch, 0.75, 1.1);
        twig.length =
            (0.17F + 0.34F * sinf(SQUALL_PI * powf(along, 0.7F))) * forge_swatch_pick(&swatch, 0.7, 1);
        twig.bend = -0.12F * side;
        twig.root = forge_rgb(0x24422e);
        twig.tip = forge_rgb(0x3c6640);
        forge_swatch_mark(&swatch, twig);
        float light = forge_swatch_pick(&swatch, 0.1, 0.5) + 0.25F * along;
        forge_mark needle = {.brush = FORGE_BRUSH_BLADE, .length = 0.05F, .width = 0.011F};
        needle.root = forge_shades(0x26482f, 0x40703f, 0x7ca050, light);
        needle.tip = forge_shades(0x26482f, 0x40703f, 0x7ca050, light + 0.3F);
        sprig(&swatch, &twig, (int)(twig.length * 130), needle, 0.7F);
    }
    forge_swatch_save_cut_out(swatch, "conifer_bough");
}

/* Its root, too, is at the bottom. */
static void palm_frond(void)
{
    enum { LEAFLETS = 56 };
    forge_swatch swatch = forge_swatch_new(SIZE / 2, NULL);
    for (int i = 0; i < LEAFLETS; i++) {
        float along = (float)i / LEAFLETS;
        float side = (float)(i % 2 * 2 - 1);
        float light = forge_swatch_pick(&swatch, 0.2, 0.6);
        forge_swatch_mark(
            &swatch, (forge_mark){FORGE_BRUSH_BLADE, 0.5F, 0.92F - 0.8F * along,
                                  .angle = side * (1.35F - 0.45F * along),
                                  .length = 0.49F * sinf(SQUALL_PI * (0.15F + 0.77F * along)),
                                  .width = 0.026F, .root = forge_shades(0x3c6830, 0x649038, 0xb0bc58, light),
                                  .tip = forge_shades(0x3c6830, 0x649038, 0xb0bc58, light + 0.35F)});
    }
    forge_swatch_mark(&swatch, (forge_mark){FORGE_BRUSH_BLADE, 0.5F, 1, .length = 0.97F, .width = 0.045F,
                                            .root = forge_rgb(0x989848), .tip = forge_rgb(0x88a848)});
    forge_swatch_save_cut_out(swatch, "palm_frond");
}

/* They hang from the top. */
static void willow_withies(void)
{
    forge_swatch swatch = forge_swatch_new(SIZE / 2, NULL);
    for (int i = 0; i < 16; i++) {
        float aside = fmodf(0.618F * (float)i, 1) - 0.5F;
        forge_mark withy = {
            .u = 0.5F + 0.55F * aside, .v = 0.01F, .angle = SQUALL_PI - 0.45F * aside, .bend = 0.2F * aside};
        withy.length = forge_swatch_pick(&swatch, 0.55, 0.93);
        forge_mark leaf = {.brush = FORGE_BRUSH_LEAF, .length = 0.055F, .width = 0.018F};
        leaf.root = forge_shades(0x587c38, 0x88a848, 0xc4cc70, (float)i / 22);
        leaf.tip = forge_shades(0x587c38, 0x88a848, 0xc4cc70, (float)i / 22 + 0.3F);
        sprig(&swatch, &withy, (int)(withy.length * 60), leaf, 0.7F);
    }
    forge_swatch_save_cut_out(swatch, "willow_withies");
}

/* A stalk that stands on `ground` within `spread` of `middle`, and leans away from it. Its root is
 * the colour of the turf, so that it seems to grow from it. */
static forge_mark stalk(forge_swatch *swatch, float middle, float ground, float spread, float height,
                        float width)
{
    float aside = forge_swatch_pick(swatch, -1, 1);
    forge_mark mark = {.brush = FORGE_BRUSH_BLADE, .u = middle + aside * spread, .v = ground, .width = width};
    mark.angle = 0.1F * aside + forge_swatch_pick(swatch, -0.08, 0.08);
    mark.length = height * forge_swatch_pick(swatch, 0.45, 1) * (1 - 0.4F * aside * aside);
    mark.bend = forge_swatch_pick(swatch, -0.16, 0.16);
    mark.root = forge_rgb(0x5a7836);
    mark.tip = forge_shades(0x60823a, 0x7c9844, 0xaaac5a, forge_swatch_pick(swatch, 0, 1));
    forge_swatch_mark(swatch, mark);
    return mark;
}

static void grass_blades(void)
{
    forge_swatch swatch = forge_swatch_new(SIZE / 2, NULL);
    for (int i = 0; i < 64; i++)
        stalk(&swatch, 0.5F, 0.995F, 0.39F, 0.97F, 0.015F);
    forge_swatch_save_cut_out(swatch, "grass_blades");
}

static void reeds(void)
{
    forge_swatch swatch = forge_swatch_new(SIZE, NULL);
    for (int i = 0; i < 46; i++) {
        bool bulrush = i % 6 == 0;
        forge_mark reed = stalk(&swatch, 0.5F, 0.998F, 0.28F, 0.97F, bulrush ? 0.011F : 0.022F);
        forge_mark head = {.angle = reed.angle + 1.7F * reed.bend, .length = 0.11F, .width = 0.03F};
        head.root = forge_rgb(0x553820);
        head.tip = forge_rgb(0x80562e);
        forge_mark_point(&reed, 0.8F, &head.u, &head.v);
        if (bulrush)
            forge_swatch_mark(&swatch, head);
    }
    forge_swatch_save_cut_out(swatch, "reeds");
}

typedef struct bloom {
    uint32_t petal, heart;
    int petals;
    float size, petal_width;
    int heads; /* Down each stalk. */
} bloom;

static void flower_head(forge_swatch *swatch, const bloom *kind, float u, float v)
{
    float turn = forge_swatch_pick(swatch, 0, SQUALL_PI);
    squall_color color = squall_color_scale(forge_rgb(kind->petal), forge_swatch_pick(swatch, 0.86, 1));
    for (int i = 0; i < kind->petals; i++) {
        float angle = turn + 2 * SQUALL_PI * (float)i / (float)kind->petals;
        forge_swatch_mark(swatch, (forge_mark){.u = u,
                                               .v = v,
                                               .angle = angle,
                                               .length = kind->size * (1 - 0.3F * fabsf(cosf(angle))),
                                               .width = kind->petal_width,
                                               .root = squall_color_scale(color, 0.85F),
                                               .tip = color});
    }
    float heart = kind->size * 0.5F;
    forge_swatch_mark(swatch, (forge_mark){.u = u,
                                           .v = v + heart / 2,
                                           .length = heart,
                                           .width = heart,
                                           .root = forge_rgb(kind->heart),
                                           .tip = forge_rgb(kind->heart)});
}

/* Four clumps, a quarter of the picture each: daisies, poppies, lupins and buttercups. */
static void flowers(void)
{
    static const bloom blooms[] = {
        {0xfaf6ea, 0xf0bc30, 10, 0.032F, 0.014F, 1},
        {0xe8482e, 0x40201c, 5, 0.033F, 0.032F, 1},
        {0x9680e4, 0xc4b0f4, 4, 0.015F, 0.015F, 9},
        {0xfad03c, 0xe09a20, 5, 0.021F, 0.018F, 1},
    };
    forge_swatch swatch = forge_swatch_new(SIZE, NULL);
    for (int quarter = 0; quarter < 4; quarter++) {
        float middle = quarter % 2 ? 0.75F : 0.25F;
        float ground = quarter / 2 ? 0.995F : 0.495F;
        for (int i = 0; i < 30; i++)
            stalk(&swatch, middle, ground, 0.16F, 0.28F, 0.018F);
        for (int i = 0; i < 13; i++) {
            forge_mark stem = stalk(&swatch, middle, ground, 0.15F, 0.45F, 0.007F);
            for (int head = 0; head < blooms[quarter].heads; head++) {
                float u;
                float v;
                forge_mark_point(&stem, 0.98F - 0.05F * (float)head, &u, &v);
                flower_head(&swatch, &blooms[quarter], u + 0.0014F * (float)(head % 2 ? head : -head), v);
            }
        }
    }
    forge_swatch_save_cut_out(swatch, "flowers");
}

void forge_materials_foliage(void)
{
    static const leafage leafages[] = {
        {"oak_leaves", 0x3a5e32, 0x62863c, 0x9cb050, 130, 0.06F, 0.034F},
        {"birch_leaves", 0x5a8430, 0x8cac3c, 0xccd060, 130, 0.046F, 0.029F},
        /* Nearly white, to be stained as blossom, as autumn or as something stranger. */
        {"pale_leaves", 0x9a9088, 0xd0c8bc, 0xfaf4ea, 135, 0.05F, 0.034F},
    };
    for (size_t i = 0; i < SQUALL_COUNT(leafages); i++)
        spray(&leafages[i]);
    conifer_bough();
    palm_frond();
    willow_withies();
    grass_blades();
    reeds();
    flowers();
}
