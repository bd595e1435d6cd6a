/* GLSL leaves some built-in functions undefined for some arguments, and Mesa forgives what other drivers
 * do not. Here every shader is compiled with versions of them that note the line of a misuse in a storage
 * buffer. A NaN in the picture would not do: the next clamp() or max() would swallow it. */
#include "support/shots.h"

#include "base/memory.h"
#include "base/text.h"
#include "support/host_gl.h"

#include <EGL/egl.h>
#include <stdlib.h>
#include <string.h>

enum { SHADER_STORAGE_BUFFER = 0x90D2 }; /* It is newer than OpenGL 3.3, as barriers are. */

/* gl_PointCoord is as NVIDIA leaves it in a compatibility context. */
static const char checks[] =
    "layout(std430) buffer Misuse { int misused_shader, misused_line; };\n"
    "void need(bool ok, int line) { if (!ok) { misused_shader = SHADER; misused_line = line; } }\n"
    "#define EACH(F) F(float) F(vec2) F(vec3) F(vec4)\n"
    "#define LEAST(T) float least(T x) { vec4 v = wide(x); return min(min(v.x, v.y), min(v.z, v.w)); }\n"
    "vec4 wide(float x) { return vec4(x); } vec4 wide(vec2 x) { return x.xyxy; }\n"
    "vec4 wide(vec3 x) { return x.xyzz; } vec4 wide(vec4 x) { return x; }\n"
    "#define CHECKS(T) "
    "T above(T x, int line) { need(least(x) > 0.0, line); return x; }"
    "T not_below(T x, int line) { need(least(x) >= 0.0, line); return x; }"
    "T not_zero(T x, int line) { need(dot(x, x) > 0.0, line); return x; }"
    "T within_one(T x, int line) { need(least(1.0 - abs(x)) >= 0.0, line); return x; }"
    "T checked_pow(T x, T y, int line) { need(least(x) >= 0.0 && least(max(x, y)) > 0.0, line); "
    "return pow(x, y); }"
    "T checked_atan(T y, T x, int line) { need(least(abs(x) + abs(y)) > 0.0, line); return atan(y, x); }\n"
    "EACH(LEAST) EACH(CHECKS)\n"
    "#define smoothstep(a, b, x) (above((b) - (a), __LINE__), smoothstep(a, b, x))\n"
    "#define clamp(x, a, b) (not_below((b) - (a), __LINE__), clamp(x, a, b))\n"
    "#define pow(x, y) checked_pow(x, y, __LINE__)\n"
    "#define atan(y, x) checked_atan(y, x, __LINE__)\n"
    "#define normalize(x) normalize(not_zero(x, __LINE__))\n"
    "#define sqrt(x) sqrt(not_below(x, __LINE__))\n"
    "#define inversesqrt(x) inversesqrt(above(x, __LINE__))\n"
    "#define log(x) log(above(x, __LINE__))\n"
    "#define log2(x) log2(above(x, __LINE__))\n"
    "#define asin(x) asin(within_one(x, __LINE__))\n"
    "#define acos(x) acos(within_one(x, __LINE__))\n"
    "#define gl_PointCoord vec2(0.0)\n";

enum { MAX_SHADERS = 1024 };

static test_host host;
static squall_host plain_host;
static squall_renderer *checked_renderer;
static squall_buffer sources[MAX_SHADERS];
static int source_count;

static void shader_source(GLuint shader, GLsizei count, const GLchar *const *parts, const GLint *lengths)
{
    squall_buffer whole = {.host = &plain_host};
    for (GLsizei i = 0; i < count; i++)
        squall_buffer_format(&whole, "%.*s", lengths ? lengths[i] : -1, parts[i]);
    GLint stage = 0;
    host_gl()->GetShaderiv(shader, GL_SHADER_TYPE, &stage);
    /* Writing to a buffer would otherwise make a shader run for the pixels that fail the depth test. */
    bool tests_early = stage == GL_FRAGMENT_SHADER && !strstr(whole.text, "discard;");

    assert_true(source_count < MAX_SHADERS);
    squall_buffer *source = &sources[source_count];
    *source = (squall_buffer){.host = &plain_host};
    squall_buffer_format(source, "#version 430 core\n#define SHADER %d\n%s%s%s", source_count++,
                         tests_early ? "layout(early_fragment_tests) in;\n" : "", checks,
                         strchr(whole.text, '\n'));
    host_gl()->ShaderSource(shader, 1, (const GLchar *[]){source->text}, NULL);
    squall_buffer_free(&whole);
}

static squall_gl_function load_checked(const char *name)
{
    return strcmp(name, "glShaderSource") == 0 ? (squall_gl_function)shader_source
                                               : squall_headless_load(name);
}

/* The line of the last misuse since the last call, or "". */
static const char *take_misuse(void)
{
    static char text[256];
    GLint noted[2];
    ((void (*)(GLbitfield))squall_headless_load("glMemoryBarrier"))(~0U);
    host_gl()->Finish();
    host_gl()->GetBufferSubData(SHADER_STORAGE_BUFFER, 0, sizeof noted, noted);
    host_gl()->BufferSubData(SHADER_STORAGE_BUFFER, 0, sizeof noted, (GLint[2]){0});
    if (!noted[1])
        return "";
    const char *line = sources[noted[0]].text;
    for (int number = 1; number < noted[1] && strchr(line, '\n'); number++)
        line = strchr(line, '\n') + 1;
    squall_format(text, sizeof text, "%.*s", (int)strcspn(line, "\n"), line);
    return text;
}

static int start(void **state)
{
    (void)state;
    start_gl();
    test_host_init(&host);
    plain_host = squall_host_default();
    GLuint buffer = 0;
    host_gl()->GenBuffers(1, &buffer);
    host_gl()->BindBufferBase(SHADER_STORAGE_BUFFER, 0, buffer);
    host_gl()->BufferData(SHADER_STORAGE_BUFFER, sizeof(GLint[2]), (GLint[2]){0}, GL_DYNAMIC_READ);
    checked_renderer = host_renderer(&host, load_checked);
    return 0;
}

static int stop(void **state)
{
    (void)state;
    squall_renderer_destroy(checked_renderer);
    for (int i = 0; i < source_count; i++)
        squall_buffer_free(&sources[i]);
    return 0;
}

typedef struct sight {
    const char *zone, *weather, *time;
    squall_point eye;
    float heading, pitch;
    squall_quality quality;
} sight;

/* The picture's sides are odd, so that the middle pixel looks exactly along the camera's axis. */
static test_picture draw(squall_renderer *renderer, sight seen)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host.host;
    desc.zone_text = seen.zone;
    desc.weather = seen.weather;
    desc.time = seen.time;
    desc.quality = SQUALL_QUALITY_LOW;
    squall_error error;
    squall_world *world = squall_world_create(&desc, &error);
    squall_scene *scene = world ? squall_scene_create(world, &error) : NULL;
    if (!scene || squall_renderer_set_scene(renderer, scene, &error))
        fail_msg("%s", error.message);
    squall_world_move_camera(world, seen.eye, seen.heading, seen.pitch);
    squall_world_update(world, 0.05);

    test_picture picture = new_picture(97, 55);
    squall_shot shot = {.width = picture.width,
                        .height = picture.height,
                        .quality = seen.quality,
                        .render_scale = 1,
                        .field_of_view = 100};
    if (squall_shot_draw(&shot, renderer, squall_world_frame(world), picture.pixels, &error))
        fail_msg("%s", error.message);
    assert_string_equal(host.log, "");
    assert_int_equal(squall_renderer_set_scene(renderer, NULL, NULL), SQUALL_OK);
    squall_scene_destroy(scene);
    squall_world_destroy(world);
    return picture;
}

static void assert_defined(sight seen)
{
    draw(checked_renderer, seen);
    const char *line = take_misuse();
    if (line[0])
        fail_msg("undefined in %s at %s, looking %g degrees up:\n%s", seen.weather, seen.time,
                 (double)seen.pitch, line);
}

static void each_misuse_is_noticed(void **state)
{
    (void)state;
    static const char *const misuses[] = {
        "smoothstep(zero, -1.0, 0.5)",
        "smoothstep(zero, 0.0, 0.5)",
        "clamp(0.5, 1.0, zero)",
        "pow(zero - 1.0, 2.0)",
        "normalize(vec3(zero)).x",
        "atan(zero, zero)",
        "sqrt(zero - 1.0)",
    };
    GLuint vertices = 0;
    host_gl()->GenVertexArrays(1, &vertices);
    squall_headless_make_screen(1, 1);
    for (size_t i = 0; i < SQUALL_COUNT(misuses); i++) {
        const char *parts[] = {"#version 330 core\nuniform float zero;\nvoid main() { gl_Position = vec4(",
                               misuses[i], "); }\n"};
        GLuint shader = host_gl()->CreateShader(GL_VERTEX_SHADER);
        GLuint program = host_gl()->CreateProgram();
        shader_source(shader, 3, parts, NULL);
        host_gl()->CompileShader(shader);
        host_gl()->AttachShader(program, shader);
        host_gl()->LinkProgram(program);
        host_gl()->UseProgram(program);
        host_gl()->BindVertexArray(vertices);
        host_gl()->DrawArrays(GL_POINTS, 0, 1);
        assert_non_null(strstr(take_misuse(), misuses[i]));
    }
}

static void the_sky_is_defined_in_every_kind_of_weather_from_the_nadir_to_the_zenith(void **state)
{
    (void)state;
    static const char *const weathers[] = {"cloudy", "storm", "fog", "urban", "desert", "moon"};
    static const char *const times[] = {"12:00", "18:00", "00:00"};
    for (size_t i = 0; i < SQUALL_COUNT(weathers) * SQUALL_COUNT(times); i++)
        for (int pitch = -90; pitch <= 90; pitch += 90)
            assert_defined((sight){"{}", weathers[i / 3], times[i % 3], {0, 2, 0}, 180, (float)pitch, 0});
    static const char cell[] = "weather: {cells: [{weather: storm, position: [0, 0, -3000], radius: 1500}]}";
    for (int height = 2; height < 20000; height = 12 * height + 1200)
        assert_defined((sight){cell, "cloudy", "12:00", {0, height, 0}, 0, 0, SQUALL_QUALITY_MEDIUM});
    assert_defined((sight){cell, "cloudy", "12:00", {0, 1500, 0}, 0, -20, SQUALL_QUALITY_LOW});
}

static void scenery_and_water_are_defined_when_wet_snowy_and_under_water(void **state)
{
    (void)state;
    static const char pond[] = "{water: {position: [0, 0.5, 0], size: [40, 40]},"
                               "scenery: {shape: box, position: [0, 1.5, 15], size: 2},"
                               "lights: {position: [0, 2, 13], range: 20}}";
    assert_defined((sight){pond, "rain", "21:00", {0, 2, 23}, 0, 0, SQUALL_QUALITY_MEDIUM});
    assert_defined((sight){pond, "snow", "21:00", {0, 2, 23}, 0, 0, SQUALL_QUALITY_LOW});
    assert_defined((sight){pond, "clear", "12:00", {0, 0.2, 0}, 0, 30, SQUALL_QUALITY_LOW});
}

static int count_stars(test_picture picture)
{
    int count = 0;
    for (int i = 2; i < picture.width * picture.height - 2; i++) {
        const unsigned char *green = &picture.pixels[3 * i + 1];
        count += green[0] > green[-6] + 12 && green[0] > green[6] + 12;
    }
    return count;
}

static void stars_shine_in_a_compatibility_context(void **state)
{
    (void)state;
    const sight night = {"{}", "moon", "00:00", {0, 2, 0}, 0, 60, SQUALL_QUALITY_LOW};
    test_picture without_point_coordinates = draw(checked_renderer, night);

    static const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                                    3,
                                    EGL_CONTEXT_MINOR_VERSION,
                                    3,
                                    EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                    EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                                    EGL_NONE};
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext core = eglGetCurrentContext();
    EGLContext compatible = eglCreateContext(display, NULL, EGL_NO_CONTEXT, wanted);
    assert_true(compatible && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, compatible));
    squall_renderer *renderer = host_renderer(&host, squall_headless_load);
    test_picture picture = draw(renderer, night);
    squall_renderer_destroy(renderer);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, core);
    eglDestroyContext(display, compatible);

    assert_true(count_stars(picture) > 20);
    assert_near(count_stars(without_point_coordinates), count_stars(picture), 0.1 * count_stars(picture));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_misuse_is_noticed),
        cmocka_unit_test(the_sky_is_defined_in_every_kind_of_weather_from_the_nadir_to_the_zenith),
        cmocka_unit_test(scenery_and_water_are_defined_when_wet_snowy_and_under_water),
        cmocka_unit_test(stars_shine_in_a_compatibility_context),
    };
    return cmocka_run_group_tests(tests, start, stop);
}
