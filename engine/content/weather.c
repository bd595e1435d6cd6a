#include "content/weather.h"

#define WHEN(owner)                                                           \
    FIELD(CHOICE, owner, when, CHOICES("always", "day", "night", "from_day"), \
          .help = "When it is on. With from_day it starts only by day, and outlasts its weather until day.")

static const squall_field fog_fields[] = {
    FIELD(FLOAT, squall_weather_fog, far_scale, .initial = "1", .min = 0.001, .max = 1,
          .help = "Multiplies the zone's fog far, down to 15 m. Under 1, it also brings near to the camera."),
    FIELD(FLOAT, squall_weather_fog, far_limit, .initial = "100000", .min = 15, .max = 1e5,
          .help = "The farthest that one sees, in metres."),
    FIELD(COLOR, squall_weather_fog, color, .initial = "'#c8c8c8'",
          .help = "The colour that it leans toward."),
    FIELD(FLOAT, squall_weather_fog, tint, .max = 1, .help = "How much that colour replaces the zone's."),
    FIELD(FLOAT, squall_weather_fog, mist, .max = 1, .help = "How thickly mist lies in the valleys."),
    FIELD(FLOAT, squall_weather_fog, top, GIVEN(squall_weather_fog, has_top), .min = -SQUALL_HIGHEST_CLOUD,
          .max = SQUALL_HIGHEST_CLOUD,
          .help = "Metres above the zone's ground_level at which it ends; by default, at the cloud base."),
};

static const squall_table fog_table = {TABLE("weather's fog", squall_weather_fog, fog_fields)};

static const squall_field light_fields[] = {
    FIELD(RAMP, squall_weather_light, brightness, .initial = "1", .max = 2,
          .help = "Multiplies all light, as sRGB: 0.5 looks half as bright."),
    FIELD(RAMP, squall_weather_light, sun, .initial = "1", .max = 1,
          .help = "The share of direct sunlight that gets through."),
    FIELD(RAMP, squall_weather_light, shimmer, .max = 1,
          .help = "The strength of a colour offset whose red, green and blue follow separate sines."),
    FIELD(COLOR, squall_weather_light, tint, .initial = "white",
          .help = "Multiplies the colour of all light."),
};

static const squall_table light_table = {TABLE("weather's light", squall_weather_light, light_fields)};

static const squall_field wind_fields[] = {
    FIELD(RAMP, squall_weather_wind, speed, .initial = "1.5", .max = 100, .help = "Metres a second."),
    FIELD(FLOAT, squall_weather_wind, heading, .initial = "105", .min = -360, .max = 360,
          .help = "Where it blows toward, in degrees clockwise from north."),
    FIELD(FLOAT, squall_weather_wind, gusts, .initial = "0.3", .max = 1,
          .help = "The share by which its speed rises and falls."),
};

static const squall_table wind_table = {TABLE("wind", squall_weather_wind, wind_fields),
                                        .shorthand = "speed"};

const char *const squall_sky_layer_names[] = {"clouds", "dark_clouds", "thin_clouds", "sun_rays", "heat_haze",
                                              "stars",  "aurora",      "smog",        NULL};

static const squall_field layer_fields[] = {
    FIELD(TEXT, squall_layer, name, .required = true,
          .help =
              "An emitter, or a sky effect: clouds, dark_clouds, thin_clouds, sun_rays, heat_haze, stars, "
              "aurora or smog. Of two layers with one name, the stronger shows."),
    FIELD(LINK, squall_layer, emitter, .kind = SQUALL_FILE_EMITTER, .from_key = true,
          .choices = squall_sky_layer_names,
          .help = "The emitter that fills the air; by default, the one with the layer's name."),
    FIELD(RAMP, squall_layer, amount, .initial = "{from: 0.15, to: 1}", .max = 1,
          .help = "The share of its particles, or the effect's strength."),
    WHEN(squall_layer),
    FIELD(BOOL, squall_layer, fair_only, .help = "Whether it goes away in rain and snow, as birds do."),
};

static void finish_layer(void *value, const squall_node *node, squall_problems *problems)
{
    (void)node, (void)problems;
    squall_layer *layer = value;
    int effect = squall_name_index(squall_sky_layer_names, layer->name);
    layer->effect = effect < 0 ? SQUALL_LAYER_LIMIT : (squall_sky_layer)effect;
}

static const squall_table layer_table = {TABLE("layer", squall_layer, layer_fields), .shorthand = "amount",
                                         .finish = finish_layer};

static const squall_field thunder_fields[] = {
    FIELD(ASSET, squall_sound_name, sound, .kind = SQUALL_FILE_SOUND, .required = true,
          .help = "One thunder."),
};

static const squall_table thunder_table = {TABLE("thunder", squall_sound_name, thunder_fields),
                                           .shorthand = "sound"};

static const squall_field lightning_fields[] = {
    FIELD(FLOAT, squall_lightning, min_intensity, .max = 10, .help = "The intensity from which it strikes."),
    FIELD(RAMP, squall_lightning, interval, .initial = "[6, 20]", .min = 0.01, .max = 1e5,
          .help = "Seconds from one strike to the next. Flashes never come faster than three a second."),
    FIELD(RANGE, squall_lightning, distance, .initial = "[200, 3000]", .min = 1, .max = 20000,
          .help = "Metres from the camera to a strike."),
    FIELD(FLOAT, squall_lightning, flash, .initial = "1", .max = 1,
          .help = "How brightly it lights the scene. With 0 there are only the bolt and the thunder."),
    FIELD(RAMP, squall_lightning, flash_seconds, .initial = "[0.2, 1]", .min = 0.05, .max = 10,
          .help = "How long each flash takes to die away."),
    FIELD(LIST, squall_lightning, thunder, .table = &thunder_table,
          .initial = "[thunder_1, thunder_2, thunder_3]", .max = 16,
          .help = "Each flash has one of these, picked at random."),
};

static const squall_table lightning_table = {TABLE("lightning", squall_lightning, lightning_fields),
                                             .may_be_none = true};

static const squall_field sound_fields[] = {
    FIELD(ASSET, squall_weather_sound, sound, .kind = SQUALL_FILE_SOUND, .required = true,
          .help = "The sound to play."),
    FIELD(RAMP, squall_weather_sound, volume, .initial = "{from: 0.6, to: 1}", .max = 1,
          .help = "How loud it is."),
    FIELD(FLOAT, squall_weather_sound, gusts, .max = 1,
          .help = "For a loop, how far its volume rises and falls with the gusts at the camera."),
    FIELD(FLOAT, squall_weather_sound, chance, .initial = "100", .max = 100,
          .help = "For a random sound, the percent chance that it plays once picked."),
    FIELD(CHOICE, squall_weather_sound, when, WHEN_CHOICES, .help = "When it is heard."),
    FIELD(CHOICE, squall_weather_sound, surface, CHOICES("any", "roof", "leaves", "water"),
          .help = "It is heard only as far as there is a roof overhead, or leaves or open water nearby."),
};

static const squall_table sound_table = {TABLE("weather's sound", squall_weather_sound, sound_fields),
                                         .shorthand = "sound"};

static const squall_field effect_fields[] = {
    FIELD(TEXT, squall_weather_effect, name, .required = true,
          .help = "Any name. Squall itself honours dry_rate, flames_doused, lights_lit and move_speed."),
    FIELD(RAMP, squall_weather_effect, value, .initial = "1",
          .help = "A number, or true. A pulse leaves out one that comes to 0."),
    WHEN(squall_weather_effect),
};

static const squall_table effect_table = {TABLE("effect", squall_weather_effect, effect_fields),
                                          .shorthand = "value"};

static const squall_field pulse_light_fields[] = {
    FIELD(FLOAT, squall_pulse_light, seconds, .initial = "1", .min = 0.35, .max = 1e4,
          .help = "How long it lasts."),
    FIELD(GRADIENT, squall_pulse_light, gradient, .initial = "[black, gray, black]", .min = -1, .max = 1,
          .help = "The colour added to the ambient light over that time."),
};

static const squall_table pulse_light_table = {
    TABLE("lighting effect", squall_pulse_light, pulse_light_fields), .may_be_none = true};

static const squall_field pulse_fields[] = {
    FIELD(TEXT, squall_pulse, name, .required = true,
          .help = "The type of its event. One called lightning comes with each strike."),
    FIELD(RAMP, squall_pulse, interval, .initial = "4", .min = 0.35, .max = 1e5,
          .help = "Seconds from one to the next."),
    FIELD(ASSET, squall_pulse, sound, .kind = SQUALL_FILE_SOUND, .help = "A sound that it plays."),
    FIELD(FLOAT, squall_pulse, volume, .initial = "0.7", .max = 1, .help = "How loud that is."),
    FIELD(STRUCT, squall_pulse, light, GIVEN(squall_pulse, has_light), .table = &pulse_light_table,
          .help = "A lighting effect that it starts."),
    FIELD(MAP, squall_pulse, effects, .table = &effect_table, .max = 16,
          .help = "Gameplay events that come with it, each with a value."),
};

static const squall_table pulse_table = {TABLE("pulse", squall_pulse, pulse_fields)};

static const squall_field center_fields[] = {
    FIELD(LINK, squall_weather_center, emitter, .kind = SQUALL_FILE_EMITTER,
          .help = "It stands on the ground in the middle of each cell, and moves with it."),
    FIELD(FLOAT, squall_weather_center, height, .max = 1e5,
          .help = "How tall it is made, so that it can be scaled to reach the cloud base; 0 leaves its size "
                  "alone."),
    FIELD(POINT, squall_weather_center, position,
          .help = "Where it stands when the weather is the whole zone's; y does not matter."),
};

static const squall_table center_table = {TABLE("weather's center", squall_weather_center, center_fields),
                                          .shorthand = "emitter"};

#define SOUNDS(member, about) \
    FIELD(LIST, squall_weather, member, .table = &sound_table, .max = 32, .help = (about))

static const squall_field weather_fields[] = {
    FIELD(STRUCT, squall_weather, clouds, .table = &squall_clouds_table, .help = "Its clouds."),
    FIELD(BOOL, squall_weather, hides_sky,
          .help = "Whether it fades out the sky and stars, and hides the suns."),
    FIELD(STRUCT, squall_weather, fog, .table = &fog_table, .help = "What it does to the zone's fog."),
    FIELD(STRUCT, squall_weather, light, .table = &light_table, .help = "What it does to the light."),
    FIELD(STRUCT, squall_weather, look, .table = &squall_look_table,
          .help = "How it grades the picture, on top of the zone."),
    FIELD(STRUCT, squall_weather, wind, .table = &wind_table, .help = "Its wind."),
    FIELD(CHOICE, squall_weather, precipitation, CHOICES("none", "rain", "snow"),
          .help = "Whether it wets the ground or whitens it. What is seen falling is a layer."),
    FIELD(FLOAT, squall_weather, temperature, .initial = "18", .min = -100, .max = 100,
          .help = "Degrees Celsius, where no climate says. Snow also cools a warmer climate to this."),
    FIELD(MAP, squall_weather, layers, .table = &layer_table, .max = 32,
          .help = "Particles and sky effects, each with its amount."),
    FIELD(STRUCT, squall_weather, center, .table = &center_table,
          .help = "An emitter at its centre, such as a funnel."),
    FIELD(STRUCT, squall_weather, lightning, GIVEN(squall_weather, has_lightning), .table = &lightning_table,
          .help = "Its lightning, if it has any; {} gives the usual kind."),
    SOUNDS(sounds, "Sounds that all loop."),
    SOUNDS(continuous_sounds, "One of these, picked at random, loops for the whole spell."),
    SOUNDS(random_sounds, "Every 5 s one of these is picked, and plays by its chance."),
    FIELD(FLOAT, squall_weather, reverb, .max = 1, .help = "How much every sound echoes."),
    FIELD(MAP, squall_weather, effects, .table = &effect_table, .max = SQUALL_MAX_EFFECTS,
          .help = "Gameplay values for the host."),
    FIELD(MAP, squall_weather, pulses, .table = &pulse_table, .max = SQUALL_MAX_PULSES,
          .help = "Events that recur while it lasts."),
};

/* What falls is the layer called rain, snow or hail, or failing that a wet weather's first emitter. */
static void finish_weather(void *value, const squall_node *node, squall_problems *problems)
{
    (void)node, (void)problems;
    static const char *const falling[] = {"rain", "snow", "hail", NULL};
    squall_weather *weather = value;
    squall_layer *layers = weather->layers.items;
    bool sought = weather->precipitation != SQUALL_DRY;
    for (size_t i = 0; i < weather->layers.count; i++) {
        layers[i].falls = squall_name_index(falling, layers[i].name) >= 0;
        sought &= !layers[i].falls;
    }
    for (size_t i = 0; sought && i < weather->layers.count; i++) {
        layers[i].falls = layers[i].effect == SQUALL_LAYER_LIMIT && !layers[i].fair_only;
        sought = !layers[i].falls;
    }
}

const squall_table squall_weather_table = {TABLE("weather", squall_weather, weather_fields),
                                           .finish = finish_weather};
