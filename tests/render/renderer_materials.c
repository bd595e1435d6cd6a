/* Metal, glass and maps, dry and in weather. The camera looks north, with the sun behind it at noon. */
#include "support/gltf_files.h"
#include "support/scene_rig.h"
#include "support/shots.h"

#include "base/maths.h"

#define STAGE "start: {position: [0, 3, 5]}\nterrain: {color: '#505050'}\n"
#define PANEL STAGE "scenery: [{mesh: panel.glb, position: [0, 3, 0]}]"
#define MATT "'metallicFactor': 0"

static uint32_t red_then_green(float east, float south)
{
    (void)south;
    return east < 0.5F ? 0xff0000ff : 0x00ff00ff;
}

static uint32_t black_then_white(float east, float south)
{
    (void)south;
    return east < 0.5F ? 0x000000ff : 0xffffffff;
}

static uint32_t clearer_eastward(float east, float south)
{
    (void)south;
    return 0xff000000 | (uint32_t)(255 * (1 - east));
}

static uint32_t leaning_right(float east, float south)
{
    (void)east, (void)south;
    return 0xe680ccff;
}

static int paint_pictures(void **state)
{
    (void)state;
    scratch_paint("colors.png", 2, red_then_green);
    scratch_paint("halves.png", 64, black_then_white);
    scratch_paint("ramp.png", 64, clearer_eastward);
    scratch_paint("lean.png", 2, leaning_right);
    return 0;
}

/* An upright square, 4 m across, that faces the camera. Its second coordinates run backward, and so do the
 * tangents that `attributes` may name as accessor 4. Textures 0 to 3 are the pictures, and 4 is the first
 * again, mirrored and unfiltered. */
static void write_panel(const char *attributes, const char *material)
{
    gltf_draft draft = {0};
    GLTF_FLOATS(&draft, 3, -2, -2, 0, 2, -2, 0, 2, 2, 0, -2, 2, 0);
    GLTF_FLOATS(&draft, 3, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1);
    GLTF_FLOATS(&draft, 2, 0, 1, 1, 1, 1, 0, 0, 0);
    GLTF_FLOATS(&draft, 2, 1, 1, 0, 1, 0, 0, 1, 0);
    GLTF_FLOATS(&draft, 4, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1, -1, 0, 0, -1);
    gltf_save(
        &draft, "panel.glb",
        "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'mode': 6, 'material': 0, 'attributes': "
        "{'POSITION': 0, 'NORMAL': 1, 'TEXCOORD_0': 2, 'TEXCOORD_1': 3%s}}]}], 'materials': [{%s}], "
        "'images': [{'uri': 'colors.png'}, {'uri': 'halves.png'}, {'uri': 'ramp.png'}, {'uri': 'lean.png'}], "
        "'samplers': [{'wrapS': 33648, 'magFilter': 9728}], 'textures': [{'source': 0}, {'source': 1}, "
        "{'source': 2}, {'source': 3}, {'source': 0, 'sampler': 0}]",
        attributes, material);
}

static test_picture picture_of_panel(const char *material)
{
    write_panel("", material);
    return picture_of_zone(PANEL, "12:00", "clear");
}

/* Where the plane z = 0 shows, from the place that the camera faces. */
static test_region spot(float right, float up)
{
    float across = 0.5F + right / 10.26F, down = 0.5F - up / 5.77F;
    return (test_region){across - 0.006F, down - 0.012F, across + 0.006F, down + 0.012F};
}

static float redness(test_picture picture, float right)
{
    squall_color color = mean_color(picture, spot(right, 1));
    return color.r - color.g;
}

static float brightness(test_picture picture, float right, float up)
{
    return mean_brightness(picture, spot(right, up));
}

static void metal_mirrors_the_sky_of_the_hour_and_the_ground_where_paint_shows_its_own_colour(void **state)
{
    (void)state;
    const char *text =
        STAGE "scenery:\n"
              "  - {shape: sphere, position: [-2, 3, 0], size: 3, metalness: 1, roughness: 0}\n"
              "  - {shape: sphere, position: [2, 3, 0], size: 3, roughness: 0}";
    test_picture noon = picture_of_zone(text, "12:00", "clear");
    test_picture overcast = picture_of_zone(text, "12:00", "overcast");
    squall_color sky = mean_color(noon, spot(-2.6F, 0.7F)), cloud = mean_color(overcast, spot(-2.6F, 0.7F));
    squall_color white = mean_color(noon, spot(1.6F, 0.7F));
    assert_true(sky.b - sky.r > 0.15);
    assert_true(cloud.b - cloud.r < 0.5F * (sky.b - sky.r));
    assert_true(white.b - white.r < 0.05);
    assert_true(brightness(noon, -2, -0.7F) < 0.75F * brightness(noon, 2, -0.4F));
}

static void each_picture_has_its_own_coordinates_transform_and_sampler(void **state)
{
    (void)state;
    test_picture twice =
        picture_of_panel("'pbrMetallicRoughness': {" MATT ", 'baseColorTexture': {'index': 4, 'extensions': "
                         "{'KHR_texture_transform': {'scale': [2, 1]}}}}");
    /* Red, green, green and red, with sharp edges. */
    for (int side = -1; side <= 1; side += 2) {
        assert_true(redness(twice, 1.15F * (float)side) > 0.5);
        assert_true(redness(twice, 0.85F * (float)side) < -0.5);
    }
    test_picture glowing = picture_of_panel(
        "'pbrMetallicRoughness': {" MATT ", 'baseColorFactor': [0, 0, 0, 1]}, 'emissiveFactor': [1, 1, 1], "
        "'emissiveTexture': {'index': 4, 'texCoord': 1}");
    assert_true(redness(glowing, -1) < -0.5 && redness(glowing, 1) > 0.5);
}

static void a_cut_out_ends_at_its_own_cut_off(void **state)
{
    (void)state;
    for (int quarters = 0; quarters < 4; quarters++) {
        char material[256];
        squall_format(material, sizeof material,
                      "'alphaMode': 'MASK', 'alphaCutoff': %g, 'pbrMetallicRoughness': {" MATT
                      ", 'baseColorTexture': {'index': 2}}",
                      quarters / 4.0);
        test_picture picture = picture_of_panel(material);
        float edge = 2 - (float)quarters;
        assert_true(redness(picture, edge - 0.2F) > 0.4 && redness(picture, edge + 0.2F) < 0);
    }
}

static void a_normal_map_follows_the_files_tangents_or_else_the_picture(void **state)
{
    (void)state;
    float lit[2];
    for (int given = 0; given < 2; given++) {
        write_panel(given ? ", 'TANGENT': 4" : "",
                    "'normalTexture': {'index': 3}, 'pbrMetallicRoughness': {" MATT
                    ", 'roughnessFactor': 0.3}");
        lit[given] = brightness(picture_of_zone(PANEL, "09:00", "clear"), 0, 0);
    }
    assert_true(lit[0] > lit[1] + 0.15); /* The morning's sun is on the right. */
}

static void maps_do_as_their_numbers_do_from_a_file_or_from_keys(void **state)
{
    (void)state;
    test_picture paint = picture_of_panel("'pbrMetallicRoughness': {" MATT ", 'roughnessFactor': 0.2}");
    test_picture metal = picture_of_panel("'pbrMetallicRoughness': {'roughnessFactor': 0.2}");
    test_picture older =
        picture_of_panel("'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': "
                         "[0, 0, 0, 1], 'specularFactor': [1, 1, 1], 'glossinessFactor': 0.8}}");
    write_panel("", "'pbrMetallicRoughness': {" MATT ", 'roughnessFactor': 0.2}");
    test_picture halves = picture_of_zone(
        STAGE "scenery: {mesh: panel.glb, position: [0, 3, 0], metalness_map: halves.png}", "12:00", "clear");
    test_picture occluded = picture_of_panel(
        "'occlusionTexture': {'index': 1}, 'pbrMetallicRoughness': {'roughnessFactor': 0.2}");
    test_region left = spot(-1, -1), right = spot(1, -1);
    assert_true(mean_difference(paint, metal, right) > 0.15);
    assert_near(mean_difference(older, metal, right), 0, 0.02);
    assert_near(mean_difference(halves, paint, left), 0, 0.02);
    assert_near(mean_difference(halves, metal, right), 0, 0.02);
    assert_true(mean_brightness(occluded, left) < 0.3F * mean_brightness(metal, left));
    assert_near(mean_difference(occluded, metal, right), 0, 0.02);
}

static void glass_tints_what_is_behind_it_and_blurs_it_when_rough(void **state)
{
    (void)state;
#define BEHIND(glass)                                                                                      \
    picture_of_zone(                                                                                       \
        STAGE "scenery:\n  - {shape: box, position: [0, 3, -3], size: [9, 6, 0.1], texture: halves.png}\n" \
              "  - {shape: box, position: [0, 3, 0], size: [4, 4, 0.01], transmission: 1, " glass "}",     \
        "12:00", "clear")
    test_picture clear = BEHIND("roughness: 0");
    test_picture green = BEHIND("roughness: 0, color: '#20ff20'");
    test_picture frosted = BEHIND("roughness: 0.8");
    assert_true(brightness(clear, 0.2F, -1) - brightness(clear, -0.2F, -1) > 0.4);
    assert_near(brightness(clear, 1.5F, -1), brightness(clear, 2.4F, -1), 0.05);
    assert_true(redness(green, 1) < -0.3 && redness(green, -1) > -0.1);
    assert_between(brightness(frosted, 0.2F, -1) - brightness(frosted, -0.2F, -1), 0.01, 0.25);
}

static void rain_darkens_only_what_is_porous_and_snow_hides_metal(void **state)
{
    (void)state;
    test_zone zone = open_zone(
        STAGE
        "scenery:\n"
        "  - {shape: sphere, position: [-3, 1, 0], size: 2, color: '#a0a0a0'}\n"
        "  - {shape: sphere, position: [0, 1, 0], size: 2, color: '#a0a0a0', roughness: 0.1}\n"
        "  - {shape: sphere, position: [3, 1, 0], size: 2, color: '#ffb040', roughness: 0.4, metalness: 1}",
        "12:00", "overcast");
    squall_frame frame = *squall_world_frame(zone.world);
    frame.field = NULL;
    test_picture dry = shoot_frame(&zone, &frame);
    frame.wetness = 1;
    test_picture wet = shoot_frame(&zone, &frame);
    frame.wetness = 0;
    frame.snow_cover = 1;
    test_picture snowy = shoot_frame(&zone, &frame);
    test_region fronts[3];
    for (int i = 0; i < 3; i++)
        fronts[i] = region_at(&zone, 3 * i - 3, 1.6, 0.8);
    assert_true(mean_brightness(wet, fronts[0]) < mean_brightness(dry, fronts[0]) - 0.05);
    assert_near(mean_difference(wet, dry, fronts[1]), 0, 0.02);
    assert_near(mean_difference(wet, dry, fronts[2]), 0, 0.03);
    assert_true(mean_color(dry, fronts[2]).r > mean_color(dry, fronts[2]).b + 0.2);
    squall_color top = mean_color(snowy, region_at(&zone, 3, 1.87, 0.5));
    assert_true(top.r < top.b + 0.02);
    close_zone(&zone);
}

static void terrain_takes_the_same_maps(void **state)
{
    (void)state;
#define GROUND(keys, time)                                                                                 \
    picture_of_zone("start: {position: [0, 5, 0], pitch: -89}\nterrain: {materials: {tile: 8, " keys "}}", \
                    time, "clear")
    test_picture metal = GROUND("metalness_map: halves.png, roughness: 0.1", "09:00");
    test_picture lava = GROUND("color: '#000000', emissive_map: colors.png", "00:00");
    squall_color mirror = mean_color(metal, spot(-2, 0)), white = mean_color(metal, spot(2, 0));
    assert_true(mirror.b - mirror.r > 0.15 && white.b - white.r < 0.05);
    assert_true(redness(lava, 2) > 0.4 && redness(lava, -2) < -0.4);
}

/* The glass has every map that it can, and so needs the most samplers that any shader does. */
static void above_low_quality_light_is_filtered_and_metal_mirrors_the_scenery(void **state)
{
    (void)state;
    write_panel(
        "", "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}, 'metallicRoughnessTexture': "
            "{'index': 1}, "
            "'roughnessFactor': 0}, 'normalTexture': {'index': 3}, 'occlusionTexture': {'index': 1}, "
            "'extensions': "
            "{'KHR_materials_transmission': {'transmissionFactor': 1, 'transmissionTexture': {'index': 0}}}");
    test_zone zone = open_zone(
        STAGE "scenery:\n"
              "  - {shape: box, position: [0, 3, 0], size: [4, 2, 0.1], texture: colors.png}\n"
              "  - {shape: box, position: [0, 1.9, 0], size: [6, 0.1, 8], metalness: 1, roughness: 0}\n"
              "  - {mesh: panel.glb, position: [4, 4, 0], scale: 0.3, lightmap: halves.png}",
        "12:00", "clear");
    zone.shot.quality = SQUALL_QUALITY_MEDIUM;
    test_picture picture = shoot(&zone);
    /* Half of the light is three quarters of the value. */
    assert_true(mean_color(picture, spot(0, 0)).r > 0.66F * mean_color(picture, spot(-1, 0)).r);
    squall_color mirrored = mean_color(picture, spot(-1, -1.7F));
    assert_true(mirrored.r > mirrored.b + 0.3);
    close_zone(&zone);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metal_mirrors_the_sky_of_the_hour_and_the_ground_where_paint_shows_its_own_colour),
        cmocka_unit_test(each_picture_has_its_own_coordinates_transform_and_sampler),
        cmocka_unit_test(a_cut_out_ends_at_its_own_cut_off),
        cmocka_unit_test(a_normal_map_follows_the_files_tangents_or_else_the_picture),
        cmocka_unit_test(maps_do_as_their_numbers_do_from_a_file_or_from_keys),
        cmocka_unit_test(glass_tints_what_is_behind_it_and_blurs_it_when_rough),
        cmocka_unit_test(rain_darkens_only_what_is_porous_and_snow_hides_metal),
        cmocka_unit_test(terrain_takes_the_same_maps),
        cmocka_unit_test(above_low_quality_light_is_filtered_and_metal_mirrors_the_scenery),
    };
    return cmocka_run_group_tests(tests, paint_pictures, NULL);
}
