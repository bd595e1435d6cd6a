#include "support/sky_rig.h"

#include "base/maths.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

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
    "    vec3 grass = vec3(0.1, 0.17, 0.05), at = ray * along;\n"
    "    vec3 albedo = uv.x < 0.5 ? squall_apply_snow(squall_apply_wetness(grass, up), up)\n"
    "                             : squall_apply_snow(squall_apply_wetness(grass, at, up), at, up);\n"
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
    if (!rig->gl)
        fail_msg("%s", error.message);

    squall_host plain = squall_host_default();
    squall_buffer text = {.host = &plain};
    squall_buffer_format(&text, scenery_shader, squall_gl_snippet());
    rig->scenery_program = host_program(text.text);
    squall_buffer_free(&text);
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
    host_set_projection(view, rig->field_of_view, rig->infinite_far ? INFINITY : FAR);
    return axes;
}

static void draw_scenery(sky_rig *rig, const squall_basis *axes)
{
    const GladGLContext *gl = host_gl();
    GLuint program = rig->scenery_program;
    squall_color sunlight = {0};
    for (size_t i = 0; i < rig->frame.sun_count; i++)
        sunlight = squall_color_add(
            sunlight, squall_color_scale(rig->suns[i]->light, fmaxf(rig->suns[i]->direction.y, 0)));
    gl->UseProgram(program);
    squall_gl_bind_snippet(rig->gl, &rig->frame, &rig->view, program, 3);
#define AT(name) gl->GetUniformLocation(program, name)
    gl->UniformMatrix3fv(AT("axes"), 1, GL_FALSE, (const float *)axes);
    gl->UniformMatrix4fv(AT("projection"), 1, GL_FALSE, rig->view.projection);
    gl->Uniform3fv(AT("sunlight"), 1, (const float *)&sunlight);
    gl->Uniform3fv(AT("ambient"), 1, (const float *)&rig->frame.ambient);
    gl->Uniform2f(AT("wall"), rig->wall_metres, rig->wall_edge);
    gl->Uniform1f(AT("eye_height"), rig->ground ? (float)rig->view.eye.y : 0);
    gl->Uniform1f(AT("lowest_depth"), rig->view.zero_to_one ? 0 : -1);
    gl->Enable(GL_DEPTH_TEST);
    gl->DepthFunc(GL_ALWAYS);
    host_draw_fullscreen();
}

static void call(sky_rig *rig, void (*draw)(squall_gl *, const squall_frame *, const squall_view *))
{
    if (rig->before_squall)
        rig->before_squall();
    draw(rig->gl, &rig->frame, &rig->view);
    if (rig->after_squall)
        rig->after_squall();
}

test_picture sky_rig_draw(sky_rig *rig)
{
    const GladGLContext *gl = host_gl();
    int width = rig->view.width;
    int height = rig->view.height;
    squall_basis axes = set_matrices(rig);
    host_target_bind(&rig->copy, width, height, GL_RGBA16F);
    host_target_bind(&rig->picture, width, height, GL_RGBA16F);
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
    rig->view.depth_texture = rig->no_depth_texture ? 0 : rig->copy.depth;
    rig->view.color_texture = rig->copy.color;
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
    host_gl()->ReadPixels((int)(region.left * width), (int)((1 - region.bottom) * height), columns, rows,
                          GL_RGB, GL_FLOAT, pixels);
    squall_color sum = {0};
    for (int i = 0; i < count; i++)
        sum = squall_color_add(sum, pixels[i]);
    test_free(pixels);
    return squall_color_scale(sum, 1 / (float)count);
}
