/** A frame: everything that a world shows at one instant, as plain data.
 *
 *  The world owns it. It and all that it points to stay valid until the next call that changes the
 *  world, and until then any thread may read it. Later versions add members only at the end of the
 *  frame and of its list items, which is why the lists hold pointers. Units are metres, seconds and
 *  degrees, as in host.h, and colours are linear. */
#ifndef SQUALL_FRAME_H
#define SQUALL_FRAME_H

#include "field.h"
#include "host.h"
#include "particles.h"

#define SQUALL_MAX_FLARE_ELEMENTS 10

typedef struct squall_date {
    int year, month, day; /**< Months and days count from 1. */
    double hour;          /**< 0 up to 24. */
} squall_date;

typedef enum squall_sphere_source {
    SQUALL_SPHERE_PROCEDURAL,
    SQUALL_SPHERE_PICTURE,
    SQUALL_SPHERE_NONE,
} squall_sphere_source;

/** What a sphere around the camera shows. A picture is a latitude and longitude map: the zenith is
 *  its top row, the horizon its middle row, north its middle column, and east three quarters across. */
typedef struct squall_sphere {
    squall_sphere_source source;
    squall_media picture;
} squall_sphere;

/** The spheres are drawn over the fog colour in this order: stars, day, suns, clouds. */
typedef struct squall_sky {
    float day, stars, clouds; /**< Alphas. `day` and `stars` sum to 1, or less in snow and fog. */
    float storm;              /**< How much of the clouds' alpha goes to the storm picture, 0..1. */
    float cloud_turn;         /**< Degrees by which picture clouds have turned clockwise, 0..360. */
    double cloud_drift[2];    /**< Metres east and south that the wind has carried the clouds. */
    float star_turn[9];       /**< Column-major rotation from the star sphere to the world. */
    squall_sphere day_sphere, star_sphere, cloud_sphere, storm_sphere;
} squall_sky;

/** Weather layers that are not particles. */
typedef enum squall_sky_layer {
    SQUALL_LAYER_CLOUDS,      /**< Soft masses at three speeds, whatever the cloud sphere's alpha. */
    SQUALL_LAYER_DARK_CLOUDS, /**< The same, heavy and low. */
    SQUALL_LAYER_THIN_CLOUDS, /**< The same, high and wispy. */
    SQUALL_LAYER_SUN_RAYS,
    SQUALL_LAYER_HEAT_HAZE,
    SQUALL_LAYER_STARS, /**< More and brighter twinkling stars, with shooting stars. */
    SQUALL_LAYER_AURORA,
    SQUALL_LAYER_SMOG,
    SQUALL_LAYER_LIMIT = 16,
} squall_sky_layer;

typedef struct squall_fog {
    /* <windows.h> takes the words `near` and `far` for itself, so each has a second name. */
    SQUALL_UNION
    {
        float start; /**< Metres: where fog begins. */
#ifndef near
        float near;
#endif
    };
    SQUALL_UNION
    {
        float end; /**< Metres: where nothing shows through. */
#ifndef far
        float far;
#endif
    };
    squall_color color; /**< Already darkened for the hour. */
    float murk;         /**< 0 in clear air, whose haze may take a procedural sky's colour; 1 when
                             weather or water imposes `color`. */
    float mist;         /**< How thick the fog that lies in valleys is, 0..1. */
    float mist_top;     /**< The height in metres at which that fog has thinned out. */
} squall_fog;

typedef struct squall_flare_element {
    squall_media picture;
    float size;   /**< Width, as a share of the view's height. */
    float offset; /**< 0 lies on the sun, 1 at the centre of the view, 2 opposite the sun. */
    squall_color color;
} squall_flare_element;

/** The moon's outline on the sun, or the Earth's shadow on the moon; all zeros when there is none.
 *  Lengths are in radii of the darkened disc, so they hold at whatever size that is drawn. */
typedef struct squall_eclipse {
    float share;           /**< Of the disc's light that is lost, 0..1. */
    squall_vec3 offset;    /**< From the disc's centre to the shadow's, along the world's axes. */
    float umbra, penumbra; /**< The radii within which all the light is lost, and any. */
} squall_eclipse;

/** A sun or a moon. */
typedef struct squall_sun {
    const char *name;
    bool moon;
    bool visible;             /**< Above the horizon, and not hidden by snow or fog. */
    float alpha;              /**< Of its disc or picture. The horizon is left to the drawing. */
    float azimuth, elevation; /**< Degrees clockwise from north, and above the horizon. */
    squall_vec3 direction;    /**< Unit vector toward it. After the clock jumps, it glides there. */
    float size;               /**< Its width in the sky, in degrees. */
    squall_color color;       /**< Its own colour, before air and weather. */
    float intensity;          /**< Its own strength, before air and weather. */
    squall_color light;       /**< Its directional light as it reaches the ground. May be negative. */
    float phase;              /**< 0 is new, 0.5 full, and just under 1 new again. */
    squall_media picture;     /**< With no name, draw a disc, shaded by `phase` for a moon. */
    bool picture_has_phase;   /**< The picture is one of a set, and needs no shading. */
    float flare;              /**< The lens flare's strength before anything covers it, 0..1. */
    const squall_flare_element *const *flare_elements;
    size_t flare_element_count;
    /** A moon's lit side, and the top of its picture, lean toward these directions. With zeros it stands
     *  upright, and waxes from the right. */
    squall_vec3 lit_side, top_side;
    squall_eclipse eclipse; /**< `light` and `flare` allow for it already. */
} squall_sun;

/** A lantern, a fire or a beam. */
typedef struct squall_light {
    squall_point position;
    squall_color color;    /**< With strength, flicker and fade applied. */
    float range;           /**< Metres at which it has faded to nothing. */
    float cone;            /**< A spot light's half angle in degrees; 0 for a point light. */
    squall_vec3 direction; /**< A spot light's axis. */
} squall_light;

/** The lightning channel of the present flash. The same seed gives the same jagged, forked shape. */
typedef struct squall_bolt {
    float alpha; /**< 0 when there is no bolt. */
    uint32_t seed;
    squall_point top, foot;
} squall_bolt;

#define SQUALL_SEABED_SIDE 256

/** The ground under a zone's large waters, as a grid. Beyond the grid it is as at the nearest edge. */
typedef struct squall_seabed {
    double corner[2]; /**< The x and z of the first texel. */
    float cell[2];    /**< Metres from one to the next. */
    uint64_t digest;  /**< Changes when the texels do. */
    /** By z and then x: the y, its slopes along x and z, and the turns by which the surf is early. */
    float texels[SQUALL_SEABED_SIDE][SQUALL_SEABED_SIDE][4];
} squall_seabed;

/** What raises a water's waves. With zeros it lies flat. squall_world_sample() gives their height. */
typedef struct squall_waves {
    float wind[2];               /**< Metres a second along x and z: the zone's, without gusts or cells. */
    float fetch;                 /**< Metres of open water over which that blows. */
    float swell, swell_heading;  /**< The height of long waves from afar, and where they are going. */
    const squall_seabed *seabed; /**< NULL where it is deep everywhere. */
} squall_waves;

#define SQUALL_MAX_WATER_CORNERS 64

/** The edge of a water that does not fill its rectangle. */
typedef struct squall_water_shape {
    /** From the water's position. An outline's go round it, and are level. A river's are its left and right
     *  banks by turns, going downstream: a strip of triangles. */
    const squall_vec3 *corners;
    size_t corner_count;
    bool river;       /**< It is one reach of a river. The rest are zeros for an outline. */
    float half_fall;  /**< Metres by which its ends lie above and below the position. */
    float flow;       /**< Metres a second. */
    float downstream; /**< Metres from the river's source to this reach. */
} squall_water_shape;

/** A rectangle of water, which is level but for its waves; or a shape within one. */
typedef struct squall_water {
    squall_point position; /**< The centre of the surface. */
    float size[2];         /**< Metres along x and z. */
    float depth;           /**< Metres; infinite for bottomless water. */
    squall_color color;    /**< Its own colour at this hour. */
    squall_color fog_color;
    float fog_far;
    float opacity;
    squall_media picture; /**< Optional; scrolls across the surface. */
    float tile;           /**< Metres to each repeat of the picture. */
    float scroll[2];      /**< Repeats scrolled so far, each 0..1. */
    squall_waves waves;
    const squall_water_shape *shape; /**< NULL for the whole rectangle. */
} squall_water;

typedef struct squall_camera {
    bool present; /**< A world with no camera has no rain particles. */
    squall_point position;
    float heading, pitch;
    bool underwater, sheltered;
    float shelter; /**< `sheltered`, faded. */
} squall_camera;

/** How far roofs and walls shut a place in. */
typedef struct squall_enclosure {
    float share;   /**< 0 in the open, a little under eaves or a porch, and 1 in a sealed room. */
    float opening; /**< The share of the directions around it that lead outdoors, 0..1. */
    /** The mean of those: nearly a unit vector for one door, and short where they lie all around. */
    squall_vec3 toward_opening;
} squall_enclosure;

/** A sound that loops while it is listed. `gain` is already faded. */
typedef struct squall_loop {
    uint32_t id; /**< The same from frame to frame. */
    squall_media sound;
    float gain;  /**< Distance is already applied. */
    bool placed; /**< It comes from `position`; otherwise from all around. */
    squall_point position;
    bool indoors; /**< It belongs to the room or cave, so a roof does not dull it. */
} squall_loop;

/** Something that happened. One with a `sound` is a cue to play it once, now. */
typedef struct squall_event {
    uint64_t serial;  /**< Counts up from 1, so that a reader can tell what it has seen. */
    double seconds;   /**< When, on the clock of squall_frame.seconds. */
    const char *type; /**< `lightning`, `flash`, `thunder`, `sound`, `event_started`, `event_ended`,
                           `effect_loaded`, `effect_changed`, or the name of a weather's pulse
                           or of a gameplay event that one brings, such as `panic`. */
    const char *name; /**< The weather that it concerns, or NULL. */
    int flashes;      /**< Of a `lightning` strike, 1..3; otherwise 0. */
    float distance;   /**< Metres from the camera to a strike; otherwise 0. */
    squall_media sound;
    float gain;
    bool placed;
    squall_point position;
    float value; /**< Of a gameplay event, such as `damage_plants`; otherwise 0. */
    /** What distance has done to `thunder`; 0 for other sounds. Play it through a low-pass filter of 12 dB an
     *  octave from `cutoff`, in hertz, and fade it in over `attack` seconds. */
    float cutoff, attack;
} squall_event;

/** A gameplay value, such as `dry_rate` or `move_speed`. Switches are 1. */
typedef struct squall_effect {
    const char *name;
    float value;
} squall_effect;

#define SQUALL_GUST_WAVES 4

/** The pattern of gusts that the wind carries across the land. squall_world_sample() reads it anywhere. */
typedef struct squall_gusts {
    float strength;                  /**< The share by which the wind's speed rises and falls, 0..1. */
    float phases[SQUALL_GUST_WAVES]; /**< Of its waves at the origin, in turns. */
} squall_gusts;

#define SQUALL_NEUTRAL_KELVINS 6500.0F
#define SQUALL_MAX_LOOK_LUTS 8

typedef struct squall_look_lut {
    squall_media file; /**< A .cube file, from sRGB to sRGB. */
    float share;       /**< How much of the change that it makes is added, 0..1. */
} squall_look_lut;

/** How the picture is graded, in this order. The first two apply to linear light, and the rest to sRGB. */
typedef struct squall_look {
    float exposure;             /**< Stops. */
    float temperature;          /**< The white balance, in kelvins; more is warmer. */
    float saturation, contrast; /**< Multipliers. */
    squall_look_lut luts[SQUALL_MAX_LOOK_LUTS];
    size_t lut_count;
} squall_look;

typedef struct squall_frame {
    double seconds; /**< Simulated time since the world opened. */
    bool paused;
    bool reduced_motion;
    bool outdoors;
    squall_date clock;
    float daylight, dusk; /**< 0..1 each. Night is `daylight` under one half. */

    const char *weather;
    float intensity;      /**< 0..10. */
    float temperature;    /**< Degrees Celsius. */
    squall_vec3 wind;     /**< Metres a second, pointing downwind. */
    float rain, snow;     /**< How hard each is falling outdoors, 0..1. */
    float wetness;        /**< Of exposed ground, 0..1; puddles gather above one half. */
    float snow_cover;     /**< Of exposed ground, 0..1. */
    const char *event;    /**< The current weather event, or NULL. */
    float event_severity; /**< 0..1.5. */

    squall_sky sky;
    float layers[SQUALL_LAYER_LIMIT]; /**< The strength of each squall_sky_layer, 0..1. */
    squall_fog fog;
    squall_camera camera;

    squall_color ambient;          /**< Light from the whole sky, on a surface open to it. */
    squall_color ambient_indoors;  /**< What takes its place under a roof. */
    squall_color default_light;    /**< The directional light that stands in when no sun shines. */
    squall_vec3 default_direction; /**< Unit vector toward it. */
    float brightness;              /**< The weather's dimming, as sRGB; the lights include it. */
    bool lamps_lit;                /**< Show nodes named `lit`, and hide those named `daylit`. */
    float flash;                   /**< Lightning, 0..1; the lights do not include it. */
    squall_bolt bolt;              /**< Its position holds for as long as the flash does. */

    float muffle; /**< How much a roof or water dulls the weather's sound, 0..1. */
    float reverb; /**< How much the camera's surroundings echo, 0..1. */

    const squall_sun *const *suns;
    size_t sun_count;
    const squall_light *const *lights;
    size_t light_count;
    const squall_water *const *waters;
    size_t water_count;
    const squall_particle_batch *const *batches;
    size_t batch_count;
    const squall_loop *const *loops;
    size_t loop_count;
    const squall_effect *const *effects;
    size_t effect_count;
    const squall_event *const *events; /**< Those of the latest update or simulate, oldest first. */
    size_t event_count;

    /** Draw from these: they equal `daylight` and `dusk`, but glide there after the clock jumps, and an
     *  eclipse of the sun lowers the first. */
    float shown_daylight, shown_dusk;

    /** The weather everywhere; the members above hold it at the camera. A frame that a host fills in itself
     *  may leave it NULL, and then gets plain clouds that match `sky` and `layers`. */
    const squall_weather_field *field;

    /** Metres a second, from the places that the camera has lately been put in. A jump adds nothing. */
    squall_vec3 camera_velocity;
    squall_gusts gusts; /**< `wind` includes the one at the camera. */

    squall_fog air_fog; /**< The same as `fog`, but that it ignores any water that the camera is in. */
    /** The clear air's haze, less 1: so 0 is a very clear day, and -1 pure air. */
    float extra_haze;
    squall_enclosure camera_enclosure;
    float dust;       /**< How much hangs in the air of rooms, where it shows the light's shafts, 0..1. */
    float indoor_fog; /**< How far the fog is a room's own, as a cave's is, and so is not kept out, 0..1. */
    /** Metres of the zone's wind that have blown by since the world opened, without gusts. */
    double wind_run;

    struct squall_shelter *shelter; /**< Private, and may be NULL: see squall_frame_shelter(). */
    bool added_cover;               /**< The world has cover that is not the scene's. */
    const squall_look *look;        /**< NULL for a plain picture. `squall::renderer` applies it. */
} squall_frame;

#endif
