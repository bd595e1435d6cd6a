/* One squall_gl draws real worlds, through several views, into parts of one framebuffer. */
#include "support/host_gl.h"
#include "support/worlds.h"

#include <string.h>

enum { WIDTH = 128, HEIGHT = 64, COLUMNS = 2, VIEWS = 4 };

static host_target screen, scenery_color;
static GLuint scenery_depth;

static squall_gl *create_gl(test_host *host)
{
    squall_gl_desc desc = squall_gl_desc_default();
    desc.host = &host->host;
    desc.load = squall_headless_load;
    return squall_gl_create(&desc, NULL);
}

static void clear_screen(void)
{
    host_target_bind(&screen, COLUMNS * WIDTH, VIEWS / COLUMNS * HEIGHT, GL_RGBA8);
    host_gl()->ClearColor(0, 0, 0, 1);
    host_gl()->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

/* The scenery is green, and a wall a few metres off fills its bottom left corner. */
static int set_up(void **state)
{
    (void)state;
    host_target_bind(&scenery_color, WIDTH, HEIGHT, GL_RGBA8);
    host_gl()->ClearColor(0, 0.5F, 0, 1);
    host_gl()->Clear(GL_COLOR_BUFFER_BIT);
    static float depths[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            depths[y][x] = x < WIDTH / 2 && y < HEIGHT / 2 ? 0.95F : 1;
    host_gl()->GenTextures(1, &scenery_depth);
    host_gl()->BindTexture(GL_TEXTURE_2D, scenery_depth);
    host_gl()->TexImage2D(GL_TEXTURE_2D, 0, GL_R32F, WIDTH, HEIGHT, 0, GL_RED, GL_FLOAT, depths);
    host_gl()->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    return 0;
}

/* It looks north or south, level, with an infinite far plane, and fills one cell of the screen. */
static void draw(squall_gl *gl, squall_world *world, bool south, int cell)
{
    const squall_frame *frame = squall_world_frame(world);
    squall_view view = squall_view_default();
    const float projection[16] = {[0] = 0.6F, [5] = 1.2F, [10] = -1, [11] = -1, [14] = -0.2F};
    memcpy(view.projection, projection, sizeof projection);
    view.view[0] = view.view[10] = south ? -1 : 1;
    view.eye = frame->camera.position;
    view.x = cell % COLUMNS * WIDTH;
    view.y = cell / COLUMNS * HEIGHT;
    view.width = WIDTH;
    view.height = HEIGHT;
    view.depth_texture = scenery_depth;
    view.color_texture = scenery_color.color;
    view.quality = SQUALL_QUALITY_LOW;
    squall_gl_draw_sky(gl, frame, &view);
    squall_gl_draw_effects(gl, frame, &view);
    assert_int_equal(host_gl()->GetError(), GL_NO_ERROR);
}

static test_picture read_cell(int cell)
{
    test_picture picture = new_picture(WIDTH, HEIGHT);
    host_gl()->BindFramebuffer(GL_READ_FRAMEBUFFER, screen.framebuffer);
    host_gl()->ReadPixels(cell % COLUMNS * WIDTH, cell / COLUMNS * HEIGHT, WIDTH, HEIGHT, GL_RGB,
                          GL_UNSIGNED_BYTE, picture.pixels);
    return picture;
}

static void worlds_and_views_side_by_side_look_as_each_does_alone(void **state)
{
    (void)state;
    squall_world *storm = open_world("weather: storm\nstart: {position: [0, 1.7, 0]}\n"
                                     "emitters: {emitter: campfire, position: [-2, 0.5, -4]}");
    squall_world *noon =
        open_world("weather: {start: {layers: {heat_haze: 1, smog: 1, sun_rays: 1, clouds: 1}}}\n"
                   "suns: {height: 25}\nclock: {time: '12:00'}");
    squall_world *night = open_world("weather: solar_surge\nclock: {time: '23:00'}");
    run_for(storm, 1);
    const struct {
        squall_world *world;
        bool south;
    } views[VIEWS] = {{storm, true}, {noon, true}, {night, false}, {storm, false}};

    squall_gl *gl = create_gl(&world_host);
    test_picture alone[VIEWS];
    for (int i = 0; i < VIEWS; i++) {
        clear_screen();
        draw(gl, views[i].world, views[i].south, 0);
        alone[i] = read_cell(0);
        assert_true(mean_brightness(read_cell(VIEWS - 1), WHOLE_PICTURE) == 0);
    }
    clear_screen();
    for (int i = VIEWS - 1; i >= 0; i--)
        draw(gl, views[i].world, views[i].south, i);
    save_picture(read_picture(COLUMNS * WIDTH, VIEWS / COLUMNS * HEIGHT), "split.png");
    for (int i = 0; i < VIEWS; i++) {
        assert_between(mean_difference(alone[i], read_cell(i), WHOLE_PICTURE), 0, 0.0002);
        assert_true(mean_difference(alone[i], read_cell((i + 1) % VIEWS), WHOLE_PICTURE) > 0.01);
    }
    squall_gl_destroy(gl);
    assert_string_equal(world_host.log, "");
}

static void each_allocation_while_drawing_can_fail_with_a_warning_and_no_leak(void **state)
{
    (void)state;
    squall_world *world =
        open_world("sky: {day: none, stars: none}\nsuns: []\nemitters: {position: [0, 1, -3], "
                   "emitter: {texture: spark, size: 1, rate: 100}}");
    run_for(world, 0.1);
    test_host host;
    test_picture whole = {0};
    size_t allocations = 0;
    for (size_t refused = 0; refused <= allocations; refused++) {
        test_host_init(&host);
        host.refuse_at = refused;
        squall_gl *gl = create_gl(&host);
        for (int frame = 0; gl && frame < 2; frame++) {
            clear_screen();
            draw(gl, world, false, 0);
        }
        if (!refused) {
            whole = read_cell(0);
            allocations = host.allocations;
        }
        /* Either it says so, or it asks again on the next frame and all is well. */
        assert_true(!gl || strstr(host.log, "memory") ||
                    mean_difference(whole, read_cell(0), WHOLE_PICTURE) == 0);
        squall_gl_destroy(gl);
        assert_int_equal(host.live_blocks, 0);
    }
    assert_true(allocations > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        WORLD_TEST(worlds_and_views_side_by_side_look_as_each_does_alone),
        WORLD_TEST(each_allocation_while_drawing_can_fail_with_a_warning_and_no_leak),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}
