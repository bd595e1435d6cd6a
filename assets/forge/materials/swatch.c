#include "swatch.h"

#include "base/text.h"

#include <stdlib.h>

squall_color forge_shades(uint32_t dark, uint32_t middle, uint32_t light, float share)
{
    float from_middle = squall_clamp(share * 2 - 1, -1, 1);
    return squall_color_mix(forge_rgb(middle), forge_rgb(from_middle < 0 ? dark : light), fabsf(from_middle));
}

forge_swatch forge_swatch_new(int size, forge_texel (*ground)(float u, float v))
{
    forge_swatch swatch = {forge_picture_new(size, size),
                           forge_alloc((size_t)size * (size_t)size, sizeof(float)),
                           squall_random_stream(1, "swatch", size)};
    for (int y = 0; ground && y < size; y++) {
        for (int x = 0; x < size; x++) {
            forge_texel texel = ground(((float)x + 0.5F) / (float)size, ((float)y + 0.5F) / (float)size);
            swatch.picture.pixels[y * size + x] =
                (forge_pixel){texel.color.r, texel.color.g, texel.color.b, 1};
            swatch.heights[y * size + x] = texel.height;
        }
    }
    return swatch;
}

float forge_swatch_pick(forge_swatch *swatch, double low, double high)
{
    return squall_random_between(&swatch->random, (float)low, (float)high);
}

static squall_color color_of(const forge_pixel *pixel)
{
    return (squall_color){pixel->r, pixel->g, pixel->b};
}

static float *height_at(const forge_swatch *swatch, int x, int y)
{
    return &swatch->heights[forge_picture_at(&swatch->picture, x, y) - swatch->picture.pixels];
}

forge_mark forge_swatch_anywhere(forge_swatch *swatch)
{
    forge_mark mark = {.u = forge_swatch_pick(swatch, 0, 1)};
    mark.v = forge_swatch_pick(swatch, 0, 1);
    mark.angle = forge_swatch_pick(swatch, -SQUALL_PI, SQUALL_PI);
    float size = (float)swatch->picture.width;
    mark.root = color_of(forge_picture_at(&swatch->picture, (int)(mark.u * size), (int)(mark.v * size)));
    mark.tip = mark.root;
    return mark;
}

void forge_mark_point(const forge_mark *mark, float share, float *u, float *v)
{
    float along = share * mark->length;
    float aside = mark->bend * share * along;
    *u = mark->u + sinf(mark->angle) * along + cosf(mark->angle) * aside;
    *v = mark->v - cosf(mark->angle) * along + sinf(mark->angle) * aside;
}

/* As a share of the mark's width. */
static float brush_width(forge_brush brush, float along)
{
    if (brush == FORGE_BRUSH_BLADE)
        return 1 - along * along * along;
    if (brush == FORGE_BRUSH_LEAF)
        return sinf(SQUALL_PI * powf(along, 0.8F));
    return 2 * sqrtf(along * (1 - along));
}

static void cover(forge_pixel *pixel, squall_color color, float share)
{
    float alpha = squall_mix(pixel->a, 1, share);
    color = squall_color_mix(color_of(pixel), color, share / alpha);
    *pixel = (forge_pixel){color.r, color.g, color.b, alpha};
}

void forge_swatch_mark(forge_swatch *swatch, forge_mark mark)
{
    float size = (float)swatch->picture.width;
    float sine = sinf(mark.angle);
    float cosine = cosf(mark.angle);
    float middle_u;
    float middle_v;
    forge_mark_point(&mark, 0.5F, &middle_u, &middle_v);
    int reach = (int)((mark.length * (0.5F + fabsf(mark.bend) / 2) + mark.width / 2) * size) + 2;
    for (int y = (int)(middle_v * size) - reach; y <= (int)(middle_v * size) + reach; y++) {
        for (int x = (int)(middle_u * size) - reach; x <= (int)(middle_u * size) + reach; x++) {
            float right = ((float)x + 0.5F) / size - mark.u;
            float up = mark.v - ((float)y + 0.5F) / size;
            float along = (right * sine + up * cosine) / mark.length;
            if (along <= 0 || along >= 1)
                continue;
            float aside = right * cosine - up * sine - mark.bend * along * along * mark.length;
            float half = brush_width(mark.brush, along) * mark.width / 2;
            float share = squall_clamp((half - fabsf(aside)) * size + 0.5F, 0, 1) * (1 - mark.thinning);
            if (share <= 0)
                continue;
            squall_color color = squall_color_mix(mark.root, mark.tip, along);
            if (mark.brush == FORGE_BRUSH_LEAF && aside > 0)
                color = squall_color_scale(color, 0.9F);
            cover(forge_picture_at(&swatch->picture, x, y), color, share);
            *height_at(swatch, x, y) +=
                mark.relief * sqrtf(fmaxf(half * half - aside * aside, 0)) * 2 / mark.width;
        }
    }
}

void forge_swatch_scumble(forge_swatch *swatch, int dabs, float length, float width, float spread)
{
    for (int i = 0; i < dabs; i++) {
        forge_mark dab = forge_swatch_anywhere(swatch);
        float warmth = forge_swatch_pick(swatch, -0.025, 0.025);
        dab.root = squall_color_multiply(dab.root, (squall_color){1 + warmth, 1, 1 - warmth});
        dab.root = dab.tip = squall_color_scale(dab.root, forge_swatch_pick(swatch, 0.94, 1.06));
        dab.angle *= spread / SQUALL_PI;
        dab.length = length * forge_swatch_pick(swatch, 0.5, 1.3);
        dab.width = width * forge_swatch_pick(swatch, 0.5, 1.3);
        dab.u -= sinf(dab.angle) * dab.length / 2;
        dab.v += cosf(dab.angle) * dab.length / 2;
        dab.thinning = 0.55F;
        dab.relief = 0.015F;
        forge_swatch_mark(swatch, dab);
    }
}

static void save(forge_picture picture, const char *name, const char *ending, int channels)
{
    char path[128];
    squall_format(path, sizeof path, "textures/%s%s", name, ending);
    forge_picture_save(picture, path, channels);
}

void forge_swatch_save_tile(forge_swatch swatch, const char *name, float depth)
{
    /* Half the size is plenty for relief, and a quarter of the bytes. */
    int size = swatch.picture.width / 2;
    forge_picture normals = forge_picture_new(size, size);
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            squall_vec3 normal = {0, 0, 3 / (depth * (float)size)};
            for (int i = 0; i < 2; i++) {
                normal.x +=
                    *height_at(&swatch, 2 * x - 1, 2 * y + i) - *height_at(&swatch, 2 * x + 2, 2 * y + i);
                normal.y +=
                    *height_at(&swatch, 2 * x + i, 2 * y + 2) - *height_at(&swatch, 2 * x + i, 2 * y - 1);
            }
            normal = squall_vec3_scale(squall_vec3_normalize(normal), 0.5F);
            normals.pixels[y * size + x] =
                (forge_pixel){normal.x + 0.5F, normal.y + 0.5F, normal.z + 0.5F, 1};
        }
    }
    save(normals, name, "_normal.jpg", 3);
    save(swatch.picture, name, ".jpg", 3);
    free(swatch.heights);
}

/* Gives the clear pixels of each square the mean colour of its painted ones, so that filtering
 * draws no dark fringe. */
static void bleed(forge_picture *picture, int left, int top, int size, squall_color around)
{
    squall_color sum = {0, 0, 0};
    float weight = 0;
    for (int i = 0; i < size * size; i++) {
        const forge_pixel *pixel = forge_picture_at(picture, left + i % size, top + i / size);
        sum = squall_color_add(sum, squall_color_scale(color_of(pixel), pixel->a));
        weight += pixel->a;
    }
    squall_color mean = weight > 0 ? squall_color_scale(sum, 1 / weight) : around;
    if (size == 1) {
        *forge_picture_at(picture, left, top) = (forge_pixel){mean.r, mean.g, mean.b, weight};
        return;
    }
    for (int quarter = 0; quarter < 4; quarter++)
        bleed(picture, left + quarter % 2 * size / 2, top + quarter / 2 * size / 2, size / 2, mean);
}

void forge_swatch_save_cut_out(forge_swatch swatch, const char *name)
{
    bleed(&swatch.picture, 0, 0, swatch.picture.width, (squall_color){0, 0, 0});
    save(swatch.picture, name, ".png", 4);
    free(swatch.heights);
}
