#include "content/sky.h"

#include <squall/frame.h>

#define SPHERE(member, about)                                                                   \
    FIELD(ASSET, squall_zone_sky, member, .kind = SQUALL_FILE_TEXTURE, .initial = "procedural", \
          .help = about ": a panorama or a cube map, procedural or none.")

static const squall_field sky_fields[] = {
    SPHERE(day, "The sky by day"),
    SPHERE(stars, "The sky by night"),
    SPHERE(clouds, "The clouds"),
    SPHERE(storm_clouds, "The clouds in a storm"),
    FIELD(FLOAT, squall_zone_sky, haze, .initial = "1", .max = 50,
          .help =
              "Dust and damp in the procedural sky: 0 is pure air, 1 a very clear day and 20 a hazy one."),
    FIELD(FLOAT, squall_zone_sky, cloud_turn, .initial = "0.5", .min = -90, .max = 90,
          .help = "Degrees a second by which picture clouds turn."),
    FIELD(FLOAT, squall_zone_sky, ground_level, GIVEN(squall_zone_sky, has_ground_level),
          .help = "The y from which the heights of clouds and fog count, and above which the air cools; by "
                  "default the top of the terrain."),
};

const squall_table squall_sky_table = {TABLE("sky", squall_zone_sky, sky_fields)};

static const squall_field fog_fields[] = {
    FIELD(FLOAT, squall_zone_fog, near, GIVEN(squall_zone_fog, has_near), .min = -1e5, .max = 1e5,
          .help = "Distance at which fog begins, in metres; by default a tenth of far."),
    FIELD(FLOAT, squall_zone_fog, far, .initial = "1500", .min = 1, .max = 1e5,
          .help = "Distance at which nothing shows through, in metres."),
    FIELD(GRADIENT, squall_zone_fog, color, .hourly = true, .initial = "'#b4c8dc'",
          .help = "Colour in clear weather. One colour is the day's, and darkens at night."),
    FIELD(FLOAT, squall_zone_fog, mist, .max = 1,
          .help = "How thickly mist lies in the valleys around sunrise."),
    FIELD(FLOAT, squall_zone_fog, mist_top, .initial = "8", .help = "Height at which mist has thinned out."),
    FIELD(FLOAT, squall_zone_fog, dust, .max = 1,
          .help = "How dusty the air is indoors, where it shows shafts of sunlight and lamps' beams."),
};

static void finish_fog(void *value, const squall_node *node, squall_problems *problems)
{
    squall_zone_fog *fog = value;
    if (!fog->has_near)
        fog->near = fog->far / 10;
    if (fog->far <= fog->near)
        squall_problem_error(problems, squall_node_of_key(node, "far"),
                             "fog far (%g) must be beyond near (%g)", fog->far, fog->near);
}

const squall_table squall_fog_table = {TABLE("fog", squall_zone_fog, fog_fields), .finish = finish_fog};

static const squall_field sunless_fields[] = {
    FIELD(COLOR, squall_default_light, color, .initial = "white", .help = "Its colour."),
    FIELD(FLOAT, squall_default_light, intensity, .initial = "0.3", .max = 100,
          .help = "Its strength; the noon sun is 1."),
    FIELD(FLOAT, squall_default_light, azimuth, .initial = "200", .min = -360, .max = 360,
          .help = "Where it shines from, in degrees clockwise from north."),
    FIELD(FLOAT, squall_default_light, elevation, .initial = "65", .min = -90, .max = 90,
          .help = "Where it shines from, in degrees above the horizon."),
};

static const squall_table sunless_table = {TABLE("default light", squall_default_light, sunless_fields)};

static const squall_field light_fields[] = {
    FIELD(GRADIENT, squall_zone_light, ambient, .hourly = true, .initial = "'#9ba6ba'",
          .help = "Light from the whole sky. One colour is the day's."),
    FIELD(COLOR, squall_zone_light, night, .initial = "[0.4, 0.5, 0.6]",
          .help = "What multiplies that one colour at night."),
    FIELD(COLOR, squall_zone_light, indoors_at_night, .initial = "[1, 0.78, 0.52]",
          .help = "What multiplies it at night under a roof."),
    FIELD(STRUCT, squall_zone_light, sunless, .table = &sunless_table,
          .help = "The default light, which fades in while no sun lights the scene."),
};

const squall_table squall_light_table = {TABLE("light", squall_zone_light, light_fields)};

static const squall_field sun_season_fields[] = {
    FIELD(TEXT, squall_sun_season, season, .required = true, .help = "A season of the calendar."),
    FIELD(TIME, squall_sun_season, rise, .required = true, .help = "When it rises in that season."),
    FIELD(TIME, squall_sun_season, set, .required = true, .help = "When it sets in that season."),
};

const squall_table squall_sun_season_table = {TABLE("sun's season", squall_sun_season, sun_season_fields)};

static const squall_field sun_picture_fields[] = {
    FIELD(ASSET, squall_sun_picture, texture, .kind = SQUALL_FILE_TEXTURE,
          .help = "The picture for one phase."),
};

const squall_table squall_sun_picture_table = {TABLE("phase", squall_sun_picture, sun_picture_fields),
                                               .shorthand = "texture"};

static const squall_field flare_fields[] = {
    FIELD(ASSET, squall_zone_flare, texture, .kind = SQUALL_FILE_TEXTURE, .initial = "flare_disc",
          .help = "Its picture, which is added to the view."),
    FIELD(FLOAT, squall_zone_flare, size, .initial = "0.1", .max = 10,
          .help = "Its width, as a share of the view's height."),
    FIELD(FLOAT, squall_zone_flare, offset, GIVEN(squall_zone_flare, has_offset), .min = -10, .max = 10,
          .help =
              "0 lies on the sun, 1 at the view's centre and 2 opposite; by default they are spread evenly."),
    FIELD(COLOR, squall_zone_flare, color, .initial = "white", .help = "Its tint."),
};

const squall_table squall_flare_table = {TABLE("flare element", squall_zone_flare, flare_fields),
                                         .shorthand = "texture"};

static const char usual_flare[] = "[{texture: flare_glow, size: 0.9, offset: 0, color: '#8c7861'},"
                                  " {texture: flare_star, size: 0.5, offset: 0, color: '#e6d9c0'},"
                                  " {texture: flare_streak, size: 1.2, offset: 0, color: '#707a99'},"
                                  " {texture: flare_hexagon, size: 0.07, offset: 0.42, color: '#665738'},"
                                  " {texture: flare_disc, size: 0.035, offset: 0.68, color: '#4d6b4d'},"
                                  " {texture: flare_hexagon, size: 0.12, offset: 1.25, color: '#385266'},"
                                  " {texture: flare_disc, size: 0.06, offset: 1.45, color: '#6b4d38'},"
                                  " {texture: flare_hexagon, size: 0.2, offset: 1.7, color: '#42385c'},"
                                  " {texture: flare_ring, size: 0.5, offset: 2, color: '#262626'}]";

static const squall_field sun_fields[] = {
    FIELD(TEXT, squall_zone_sun, name, .initial = "sun", .help = "What it is called."),
    FIELD(BOOL, squall_zone_sun, moon, GIVEN(squall_zone_sun, has_moon),
          .help = "Whether it is a moon; by default, if it is called moon or has phases."),
    FIELD(TIME, squall_zone_sun, rise, GIVEN(squall_zone_sun, has_rise),
          .help = "When it rises; by default at sunrise, or for a moon at sunset."),
    FIELD(TIME, squall_zone_sun, set, GIVEN(squall_zone_sun, has_set),
          .help = "When it sets, which may be after midnight."),
    FIELD(MAP, squall_zone_sun, seasons, .table = &squall_sun_season_table,
          .help = "Other times, by season."),
    FIELD(FLOAT, squall_zone_sun, path_angle, .min = -360, .max = 360,
          .help = "Degrees clockwise by which its path is turned; at 0 it rises in the east."),
    FIELD(FLOAT, squall_zone_sun, height, .initial = "62", .min = 1, .max = 90,
          .help = "Degrees above the horizon that it reaches."),
    FIELD(FLOAT, squall_zone_sun, size, GIVEN(squall_zone_sun, has_size), .min = 0.01, .max = 90,
          .help = "Its width in degrees; by default 2, or 4 for a moon."),
    FIELD(COLOR, squall_zone_sun, color, GIVEN(squall_zone_sun, has_color), .min = -1, .max = 1,
          .help =
              "The colour of its light, which may be negative; by default #fff4e0, or #9db4ff for a moon."),
    FIELD(FLOAT, squall_zone_sun, intensity, GIVEN(squall_zone_sun, has_intensity), .min = -100, .max = 100,
          .help = "The strength of its light; by default 1, or 0.15 for a moon."),
    FIELD(ASSET, squall_zone_sun, texture, .kind = SQUALL_FILE_TEXTURE,
          .help = "A picture in place of its disc."),
    FIELD(FLOAT, squall_zone_sun, phase_days, .max = 1e5,
          .help = "Days from one new moon to the next; 0 keeps one phase."),
    FIELD(FLOAT, squall_zone_sun, phase, GIVEN(squall_zone_sun, has_phase), .initial = "0.5", .max = 1,
          .help = "Its phase on the zone's first day: 0 is new and 0.5 full."),
    FIELD(LIST, squall_zone_sun, phase_textures, .table = &squall_sun_picture_table, .max = 64,
          .help = "Pictures that show in turn as the phase runs from 0 to 1."),
    FIELD(BOOL, squall_zone_sun, flares, .help = "Whether it makes a lens flare."),
    FIELD(LIST, squall_zone_sun, flare_elements, .table = &squall_flare_table, .initial = usual_flare,
          .max = SQUALL_MAX_FLARE_ELEMENTS, .help = "The parts of that flare."),
};

static void finish_sun(void *value, const squall_node *node, squall_problems *problems)
{
    squall_zone_sun *sun = value;
    if (!sun->has_moon)
        sun->moon = sun->phase_days > 0 || squall_same_name(sun->name, "moon");
    if (!sun->has_size)
        sun->size = sun->moon ? 4 : 2;
    if (!sun->has_color)
        squall_parse_color(sun->moon ? "#9db4ff" : "#fff4e0", &sun->color, NULL);
    if (!sun->has_intensity)
        sun->intensity = sun->moon ? 0.15F : 1;
    if (sun->has_rise && sun->has_set && sun->rise == sun->set)
        squall_problem_warning(problems, squall_node_of_key(node, "rise"),
                               "\"%s\" never rises, because it sets at the same time", sun->name);
}

const squall_table squall_sun_table = {TABLE("sun", squall_zone_sun, sun_fields), NODE(squall_zone_sun),
                                       .finish = finish_sun};

static const squall_field saving_fields[] = {
    FIELD(CHOICE, squall_daylight_saving, rule,
          CHOICES("none", "europe", "north_america", "australia", "new_zealand"),
          .help = "Whose Sundays it begins and ends on."),
    FIELD(INT, squall_daylight_saving, first_day, GIVEN(squall_daylight_saving, has_first_day), .min = 1,
          .max = 1e5, .help = "The day of the year on which it begins, in place of a rule."),
    FIELD(INT, squall_daylight_saving, last_day, GIVEN(squall_daylight_saving, has_last_day), .min = 1,
          .max = 1e5, .help = "The last day on which it holds, which may be earlier in the year."),
};

static void finish_saving(void *value, const squall_node *node, squall_problems *problems)
{
    const squall_daylight_saving *saving = value;
    if (saving->has_first_day != saving->has_last_day || (saving->has_first_day && saving->rule))
        squall_problem_error(problems, node,
                             "daylight saving takes either a rule, or both first_day and last_day");
}

static const squall_table saving_table = {TABLE("daylight saving", squall_daylight_saving, saving_fields),
                                          .shorthand = "rule", .finish = finish_saving};

static const squall_field location_fields[] = {
    FIELD(DOUBLE, squall_location, latitude, .min = -90, .max = 90, .help = "Degrees north."),
    FIELD(DOUBLE, squall_location, longitude, .min = -180, .max = 180, .help = "Degrees east."),
    FIELD(FLOAT, squall_location, utc_offset, GIVEN(squall_location, has_utc_offset), .min = -14, .max = 14,
          .help = "Hours by which the zone's standard time is ahead of UTC; by default the longitude's whole "
                  "hour."),
    FIELD(STRUCT, squall_location, daylight_saving, .table = &saving_table,
          .help = "When the clock is an hour further ahead."),
};

static void finish_location(void *value, const squall_node *node, squall_problems *problems)
{
    (void)node, (void)problems;
    squall_location *location = value;
    if (!location->has_utc_offset)
        location->utc_offset = (float)round(location->longitude / 15);
}

const squall_table squall_location_table = {TABLE("location", squall_location, location_fields),
                                            .may_be_none = true, .finish = finish_location};
