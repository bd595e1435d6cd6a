/* Each cascade surrounds the eye, so turning never changes it. Its centre and its sun move in steps,
 * and it is redrawn only at a step: what it holds depends on the frame alone, and not on the frames
 * before. Its texels lie on a grid that is fixed in the world, so walking makes no edge crawl. */
#include "stage/shadows.h"

#include "stage/canvas.h"

/* The centre's step, as a share of a cascade's reach. */
static const float CENTRE_STEP = 0.3F;
/* Things whose radius is under this many texels cast no shadow. */
static const float SMALLEST_TEXELS = 3;

static void make_texture(squall_shadows *shadows, const squall_take *take, int layer_count)
{
    const GladGLContext *gl = take->gl;
    int side = take->quality->shadow_side;
    squall_shadows_free(shadows, take->device);
    shadows->quality = take->quality;
    shadows->layer_count = layer_count;
    gl->GenTextures(1, &shadows->texture);
    gl->BindTexture(GL_TEXTURE_2D_ARRAY, shadows->texture);
    gl->TexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT16, side, side, layer_count, 0,
                   GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    squall_texture_set_reading(gl, GL_TEXTURE_2D_ARRAY, GL_LINEAR, GL_CLAMP_TO_EDGE);
    gl->TexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl->GenFramebuffers(1, &shadows->framebuffer);
    gl->BindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    gl->DrawBuffer(GL_NONE);
    gl->ReadBuffer(GL_NONE);
}

/* Its z points at the sun, to the nearest step. */
static squall_basis axes_toward(squall_vec3 sun, float step)
{
    float heading = roundf(squall_degrees(atan2f(sun.x, -sun.z)) / step) * step;
    float pitch = roundf(squall_degrees(asinf(squall_clamp(sun.y, -1, 1))) / step) * step;
    squall_basis axes = {.x = squall_direction(heading - 90, 0), .z = squall_direction(heading, pitch)};
    axes.y = squall_vec3_cross(axes.z, axes.x);
    return axes;
}

static squall_point onto_texels(squall_point centre, squall_vec3 axis, double texel)
{
    double along = centre.x * axis.x + centre.y * axis.y + centre.z * axis.z;
    return squall_point_add(centre, squall_vec3_scale(axis, (float)-remainder(along, texel)));
}

static void draw_layer(const squall_shadows *shadows, squall_take *take, squall_set *set, int layer,
                       const squall_lens *lens)
{
    const GladGLContext *gl = take->gl;
    gl->BindFramebuffer(GL_FRAMEBUFFER, shadows->framebuffer);
    gl->FramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, shadows->texture, 0, layer);
    gl->Viewport(0, 0, take->quality->shadow_side, take->quality->shadow_side);
    gl->DepthMask(GL_TRUE);
    gl->Clear(GL_DEPTH_BUFFER_BIT);
    gl->Enable(GL_DEPTH_TEST);
    gl->Enable(GL_DEPTH_CLAMP);
    squall_set_draw(set, take, lens);
    gl->Disable(GL_DEPTH_CLAMP);
    gl->Disable(GL_DEPTH_TEST);
    gl->DepthMask(GL_FALSE);
}

/* From metres from the eye to the map's coordinates and depth, each 0..1. */
static void set_matrix(float matrix[16], const squall_lens *lens, squall_point eye)
{
    squall_vec3 offset = squall_point_from(eye, lens->origin);
    for (int i = 0; i < 12; i++)
        matrix[i] = lens->clip[i] / 2;
    for (int row = 0; row < 3; row++)
        matrix[12 + row] =
            0.5F + matrix[row] * offset.x + matrix[4 + row] * offset.y + matrix[8 + row] * offset.z;
    matrix[15] = 1;
}

static bool same(const struct squall_shadow_layer *a, const struct squall_shadow_layer *b)
{
    return a->drawn == b->drawn && a->lamps_lit == b->lamps_lit &&
           squall_vec3_length(squall_point_from(a->centre, b->centre)) == 0 &&
           squall_vec3_length(squall_vec3_subtract(a->direction, b->direction)) == 0;
}

static void update_layer(squall_shadows *shadows, squall_take *take, squall_set *set, int layer,
                         squall_frame_block *block)
{
    int index = layer % take->quality->cascade_count;
    const squall_cascade *cascade = &take->quality->cascades[index];
    float half_side = cascade->reach * (1 + 0.87F * CENTRE_STEP);
    float texel = 2 * half_side / (float)take->quality->shadow_side;
    squall_basis axes =
        axes_toward(take->suns[layer / take->quality->cascade_count].direction, cascade->sun_step);
    squall_point centre = squall_lens_snap(take->camera.origin, cascade->reach * CENTRE_STEP);
    centre = onto_texels(onto_texels(centre, axes.x, texel), axes.y, texel);

    squall_lens lens = squall_lens_parallel(SQUALL_LENS_SHADOW, centre, &axes, half_side);
    lens.smallest = SMALLEST_TEXELS * texel;
    lens.nearest = index ? take->quality->cascades[index - 1].reach : 0;
    struct squall_shadow_layer wanted = {true, centre, axes.z, take->frame->lamps_lit};
    if (!same(&shadows->layers[layer], &wanted))
        draw_layer(shadows, take, set, layer, &lens);
    shadows->layers[layer] = wanted;
    shadows->layers[layer].drawn = !take->error.status;

    block->cascade_reach[index] = cascade->reach;
    block->cascade_texel[index] = texel;
    set_matrix(block->shadow_matrix[layer], &lens, take->camera.origin);
}

void squall_shadows_update(squall_shadows *shadows, squall_take *take, squall_set *set,
                           squall_frame_block *block)
{
    int layer_count = take->shadowed_suns * take->quality->cascade_count;
    if (!layer_count)
        return;
    take->gl->ActiveTexture(GL_TEXTURE0 + SQUALL_UNIT_SHADOW);
    if (shadows->quality != take->quality || shadows->layer_count < layer_count)
        make_texture(shadows, take, layer_count);
    take->gl->BindTexture(GL_TEXTURE_2D_ARRAY, shadows->texture);
    for (int layer = 0; layer < layer_count; layer++)
        update_layer(shadows, take, set, layer, block);
}

void squall_shadows_free(squall_shadows *shadows, const squall_device *device)
{
    device->gl.DeleteTextures(1, &shadows->texture);
    device->gl.DeleteFramebuffers(1, &shadows->framebuffer);
    *shadows = (squall_shadows){0};
}
