#include "support/sky_rig.h"

#include "base/maths.h"
#include "base/text.h"
#include "sky/program.h"

#include <stdlib.h>
#include <string.h>

static const float NEAR = 0.1F;
static const float FAR = 5000;

/* A host's shader, with the snippet where `%s` is. It casts a ray for each pixel. */
static const char scenery_shader[] =
    "#version 330 core\n%s\n"
    "in vec2 uv; out vec4 result;\n"
    "uniform mat3 axes; uniform mat4 projection; uniform vec3 sunlight, ambient;\n"
    "uniform vec2 wall; uniform float eye_height, lowest_depth;\n"
    "void main() {\n"
    "    vec3 local = vec3((uv * 2.0 - 1.0) / vec2(projection[0][0], projection[1][1]), -1.0);\n"
    "    vec3 ray = axes * local;\n"
    "    float along = wall.x > 0.0 && uv.x < wall.y ? wall.x : eye_height / -ray.y;\n"
    "    if (along <= 0.0 || along > 4000.0) discard;\n"
    "    vec3 up = vec3(0.0, 1.0, 0.0);\n"
    "    vec3 albedo = squall_apply_snow(squall_apply_wetness(vec3(0.1, 0.17, 0.05), up), up);\n"
    "    vec3 color = albedo * (ambient + sunlight * squall_cloud_shadow(ray * along));\n"
    "    color = squall_apply_sheen(color, ray * along, up);\n"
    "    result = vec4(squall_present(squall_apply_fog(color, ray * along)), 1.0);\n"
    "    vec4 clip = projection * vec4(local * along, 1.0);\n"
    "    gl_FragDepth = (clip.z / clip.w - lowest_depth) / (1.0 - lowest_depth);\n"
    "}\n";

void sky_rig_place(squall_sun *sun, float azimuth, float elevation)
{
    sun->azimuth = azimuth;
    sun->elevation = elevation;
    sun->direction = squall_direction(azimuth, elevation);
    sun->visible = elevation > 0;
    sun->light = squall_color_scale(sun->color, sun->intensity * squall_smoothstep(-1, 8, elevation));
}

void sky_rig_set_sun(sky_rig *rig, float azimuth, float elevation)
{
    squall_frame *frame = &rig->frame;
    sky_rig_place(&rig->sun, azimuth, elevation);
    sky_rig_place(&rig->moon, azimuth + 180, -elevation);
    frame->daylight = frame->shown_daylight = squall_smoothstep(-13, 13, elevation);
    frame->dusk = frame->shown_dusk = fmaxf(1 - fabsf(elevation) / 20, 0);
    frame->sky.day = frame->daylight;
    frame->sky.stars = 1 - frame->daylight;
    frame->ambient = squall_color_mix((squall_color){0.025F, 0.04F, 0.08F},
                                      (squall_color){0.28F, 0.36F, 0.48F}, frame->daylight * frame->daylight);
    frame->fog.color = squall_color_from_srgb(
        squall_color_scale((squall_color){0.7F, 0.78F, 0.86F}, squall_mix(0.12F, 1, frame->daylight)));
}

sky_rig *sky_rig_reset(void **state)
{
    sky_rig *rig = *state;
    size_t kept = offsetof(sky_rig, frame);
    memset((char *)rig + kept, 0, sizeof *rig - kept);
    rig->host.log[0] = '\0';
    rig->sun = (squall_sun){.alpha = 1, .size = 2, .color = {1, 0.9F, 0.75F}, .intensity = 1};
    rig->moon = (squall_sun){
        .moon = true, .alpha = 1, .size = 4, .color = {0.34F, 0.46F, 1}, .intensity = 0.15F, .phase = 0.5F};
    rig->suns[0] = &rig->sun;
    rig->suns[1] = &rig->moon;
    rig->frame = (squall_frame){
        .outdoors = true,
        .brightness = 1,
        .sky.star_turn = {1, 0, 0, 0, 0.6F, -0.8F, 0, 0.8F, 0.6F},
        .fog = {.near = 60, .far = 600},
        .suns = rig->suns,
        .sun_count = 2,
    };
    sky_rig_set_sun(rig, 180, 60);
    rig->view = squall_view_default();
    rig->view.eye.y = 2;
    rig->view.width = 160;
    rig->view.height = 90;
    rig->view.quality = SQUALL_QUALITY_LOW;
    rig->field_of_view = 60;
    rig->wall_edge = 1;
    return rig;
}

int sky_rig_setup(void **state)
{
    start_gl();
    sky_rig *rig = *state = calloc(1, sizeof *rig);
    if (!rig)
        return -1;
    test_host_init(&rig->host);
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &rig->host.host;
    desc.load = squall_headless_load;
    squall_error error = {0};
    rig->gl = squall_gl_create(&desc, &error);
    if (!rig->gl || squall_device_open(&rig->device, NULL, squall_headless_load, &error) != SQUALL_OK)
        fail_msg("%s", error.message);

    squall_buffer text = {.host = &rig->device.host};
    squall_buffer_format(&text, scenery_shader, squall_gl_snippet());
    const squall_shader_file files[] = {{"scenery", text.text}, {0}};
    rig->scenery_program = squall_program_build(
        &rig->device, &(squall_program_desc){"scenery", "sky/fullscreen.vert", "scenery", NULL, files},
        &error);
    squall_buffer_free(&text);
    if (!rig->scenery_program)
        fail_msg("%s", error.message);
    rig->device.gl.GenTextures(1, &rig->depth);
    rig->device.gl.GenTextures(1, &rig->depth_copy);
    sky_rig_reset(state);
    return 0;
}

int sky_rig_teardown(void **state)
{
    sky_rig *rig = *state;
    squall_gl_destroy(rig->gl);
    assert_int_equal(rig->host.live_blocks, 0);
    free(rig);
    return 0;
}

squall_sphere sky_rig_sphere(const char *name, test_picture picture)
{
    save_picture(picture, name);
    return (squall_sphere){SQUALL_SPHERE_PICTURE, {name, scratch_path(name)}};
}

test_picture plain_picture(unsigned char red, unsigned char green, unsigned char blue)
{
    test_picture picture = new_picture(16, 8);
    for (size_t i = 0; i < (size_t)picture.width * (size_t)picture.height; i++)
        memcpy(&picture.pixels[3 * i], (unsigned char[]){red, green, blue}, 3);
    return picture;
}

static squall_basis set_matrices(sky_rig *rig)
{
    squall_view *view = &rig->view;
    squall_basis axes = squall_basis_from_rotation((squall_vec3){rig->pitch, -rig->heading, 0});
    const float turn[16] = {axes.x.x, axes.y.x, axes.z.x, 0, axes.x.y, axes.y.y, axes.z.y, 0,
                            axes.x.z, axes.y.z, axes.z.z, 0, 0,        0,        0,        1};
    memcpy(view->view, turn, sizeof turn);

    /* Depth is a + b / distance, from its value at the near plane to its value at the far one. */
    float lowest = view->zero_to_one ? 0 : -1;
    float at_near = view->reversed_depth ? 1 : lowest;
    float at_far = view->reversed_depth ? lowest : 1;
    float b = (at_near - at_far) / (1 / NEAR - (rig->infinite_far ? 0 : 1 / FAR));
    float zoom = 1 / tanf(squall_radians(rig->field_of_view / 2));
    const float projection[16] = {[0] = zoom * (float)view->height / (float)view->width,
                                  [5] = zoom,
                                  [10] = b / NEAR - at_near,
                                  [11] = -1,
                                  [14] = b};
    memcpy(view->projection, projection, sizeof projection);
    return axes;
}

static void aim_with_depth(sky_rig *rig, squall_target *target, GLuint depth)
{
    const GladGLContext *gl = &rig->device.gl;
    int width = rig->view.width;
    int height = rig->view.height;
    squall_target_aim(target, &rig->device, (squall_target_desc){width, height, GL_RGBA16F, false, false});
    gl->BindTexture(GL_TEXTURE_2D, depth);
    gl->TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, width, height, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                   NULL);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    gl->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    gl->FramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth, 0);
}

static void draw_scenery(sky_rig *rig, const squall_basis *axes)
{
    const squall_device *device = &rig->device;
    GLuint program = rig->scenery_program;
    squall_color sunlight = {0};
    for (size_t i = 0; i < rig->frame.sun_count; i++)
        sunlight = squall_color_add(
            sunlight, squall_color_scale(rig->suns[i]->light, fmaxf(rig->suns[i]->direction.y, 0)));
    device->gl.UseProgram(program);
    squall_gl_bind_snippet(rig->gl, &rig->frame, &rig->view, program, 3);
    squall_uniform_mat3(device, program, "axes", (const float *)axes);
    squall_uniform_mat4(device, program, "projection", rig->view.projection);
    squall_uniform_color(device, program, "sunlight", sunlight);
    squall_uniform_color(device, program, "ambient", rig->frame.ambient);
    squall_uniform_vec2(device, program, "wall", rig->wall_metres, rig->wall_edge);
    squall_uniform_float(device, program, "eye_height", rig->ground ? (float)rig->view.eye.y : 0);
    squall_uniform_float(device, program, "lowest_depth", rig->view.zero_to_one ? 0 : -1);
    device->gl.Enable(GL_DEPTH_TEST);
    device->gl.DepthFunc(GL_ALWAYS);
    squall_device_cover_viewport(device);
}

static void call(sky_rig *rig, void (*draw)(squall_gl *, const squall_frame *, const squall_view *))
{
    if (rig->before_squall)
        rig->before_squall(rig);
    draw(rig->gl, &rig->frame, &rig->view);
    if (rig->after_squall)
        rig->after_squall(rig);
}

test_picture sky_rig_draw(sky_rig *rig)
{
    const GladGLContext *gl = &rig->device.gl;
    int width = rig->view.width;
    int height = rig->view.height;
    squall_basis axes = set_matrices(rig);
    aim_with_depth(rig, &rig->copy, rig->depth_copy);
    aim_with_depth(rig, &rig->picture, rig->depth);
    gl->ClearColor(1, 0, 1, 1);
    gl->ClearDepth(rig->view.reversed_depth ? 0 : 1);
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    draw_scenery(rig, &axes);
    rig->view.depth_texture = rig->view.color_texture = 0;
    call(rig, squall_gl_draw_sky);

    gl->BindFramebuffer(GL_READ_FRAMEBUFFER, rig->picture.framebuffer);
    gl->BindFramebuffer(GL_DRAW_FRAMEBUFFER, rig->copy.framebuffer);
    gl->BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT,
                        GL_NEAREST);
    gl->BindFramebuffer(GL_FRAMEBUFFER, rig->picture.framebuffer);
    rig->view.depth_texture = rig->depth_copy;
    rig->view.color_texture = rig->copy.texture;
    call(rig, squall_gl_draw_effects);
    assert_int_equal(gl->GetError(), GL_NO_ERROR);
    return read_picture(width, height);
}

squall_color sky_rig_light(sky_rig *rig, test_region region)
{
    float width = (float)rig->view.width;
    float height = (float)rig->view.height;
    int columns = (int)ceilf((region.right - region.left) * width);
    int rows = (int)ceilf((region.bottom - region.top) * height);
    int count = columns * rows;
    squall_color *pixels = test_calloc((size_t)count, sizeof *pixels);
    rig->device.gl.ReadPixels((int)(region.left * width), (int)((1 - region.bottom) * height), columns, rows,
                              GL_RGB, GL_FLOAT, pixels);
    squall_color sum = {0};
    for (int i = 0; i < count; i++)
        sum = squall_color_add(sum, pixels[i]);
    test_free(pixels);
    return squall_color_scale(sum, 1 / (float)count);
}
