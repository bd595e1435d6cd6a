/* `squall render`: pictures, video and sound, with no display and no sound card. */
#include "tools/cli/film/film.h"
#include "tools/cli/film/numbering.h"
#include "tools/cli/film/video.h"

#include <math.h>
#include <string.h>

typedef struct settings {
    const char *output, *audio;
    double seconds, fps;
    squall_span frames;
    double field_of_view;
} settings;

static const squall_option options[] = {
    SQUALL_OPTION(settings, output, TEXT, "--output", "FILE",
                  "A .png; numbered ones; or .mp4, .mov, .mkv, .webm or .gif.", .alias = "-o"),
    SQUALL_OPTION(settings, seconds, NUMBER, "--seconds", "S", "How long the world runs first; 0 by default.",
                  .max = SQUALL_MAX_SECONDS),
    SQUALL_OPTION(settings, frames, SPAN, "--frames", "N|FIRST-LAST",
                  "How many frames, or which, counted from 0.", .max = SQUALL_MAX_FRAMES),
    SQUALL_OPTION(settings, fps, NUMBER, "--fps", "N", "Frames a second; 30 by default.", .min = 0.01,
                  .max = 1000),
    SQUALL_OPTION(settings, audio, TEXT, "--audio", "FILE.wav", "Write what is heard."),
    SQUALL_OPTION(settings, field_of_view, NUMBER, "--fov", "DEGREES",
                  "The view from top to bottom; 60 by default.", .min = 1, .max = 150),
    {0},
};

static squall_film_kind kind_of(const settings *wanted)
{
    if (!wanted->output)
        return SQUALL_FILM_NO_PICTURES;
    if (squall_video_format(wanted->output))
        return SQUALL_FILM_VIDEO;
    return wanted->frames.count || squall_is_numbered(wanted->output) ? SQUALL_FILM_FRAMES
                                                                      : SQUALL_FILM_STILL;
}

static squall_film plan(const squall_call *call, const settings *wanted)
{
    squall_film film = {
        .kind = kind_of(wanted),
        .output = wanted->output,
        .audio = wanted->audio,
        .mute = call->shared.mute,
        .shot = squall_call_shot(call),
        .start = wanted->seconds,
        .fps = wanted->fps,
        .first = wanted->frames.first,
        .count = wanted->frames.count,
    };
    film.shot.field_of_view = (float)wanted->field_of_view;
    if (film.count || wanted->seconds == 0 || (film.kind == SQUALL_FILM_STILL && !film.audio))
        return film;
    /* With no --frames, whatever has a length covers the seconds themselves. */
    bool moving = film.kind == SQUALL_FILM_FRAMES || film.kind == SQUALL_FILM_VIDEO;
    film.start = 0;
    film.fps = moving ? wanted->fps : 1 / wanted->seconds;
    film.count = llround(fmax(1, wanted->seconds * film.fps));
    return film;
}

/* Returns NULL when the flags make sense together. */
static const char *objection(const squall_film *film)
{
    if (!film->output && !film->audio)
        return "say where the picture goes, with -o FILE.png";
    if (film->output && film->kind != SQUALL_FILM_VIDEO &&
        !squall_output_name_suits(&squall_png_output, film->output))
        return "-o writes .png, .mp4, .mov, .mkv, .webm or .gif, and --audio writes .wav";
    if (film->kind == SQUALL_FILM_FRAMES && strcmp(film->output, "-") == 0)
        return "stdout takes only a single picture";
    if (film->audio && !squall_output_name_suits(&squall_wav_output, film->audio))
        return "--audio writes .wav";
    if (film->output && film->audio && strcmp(film->output, film->audio) == 0)
        return "-o and --audio name the same file";
    if (!film->count && (film->kind != SQUALL_FILM_STILL || film->audio))
        return "frames, video and sound need a length: give --seconds S or --frames N";
    if (film->count > SQUALL_MAX_FRAMES ||
        film->start + (double)(film->first + film->count) / film->fps > SQUALL_MAX_SECONDS)
        return "that is too long: the limits are ten million frames, and a year";
    return NULL;
}

static int run(const squall_call *call)
{
    squall_film film = plan(call, call->settings);
    if (objection(&film))
        return squall_usage_error(call->command, "%s", objection(&film));
    squall_error error;
    squall_session session;
    squall_offscreen studio;
    bool failed = squall_session_start(&session, call, &studio, &error) ||
                  squall_film_shoot(&film, &session, &studio, &error);
    squall_offscreen_close(&studio);
    squall_session_close(&session);
    return failed ? squall_report(&error) : SQUALL_EXIT_OK;
}

const squall_command squall_command_render = {
    .name = "render",
    .order = 20,
    .summary = "write a picture, frames, video or sound, with no display",
    .arguments = "[ZONE] -o FILE",
    .max_arguments = 1,
    .description =
        "Runs a zone for --seconds and writes a picture of it: 1280x720 at high quality, unless you say.\n"
        "The same flags give the same picture every time.\n\n"
        "With --frames it goes on from there, and writes numbered pictures or a video; the number replaces\n"
        "#### or %04d in the name. Without --frames, a video or a sound covers the --seconds themselves.\n"
        "Video needs ffmpeg on PATH, and has sound unless you give --mute.",
    .examples = "squall render village -o dusk.png --time 19:20\n"
                "squall render village -o storm.png --weather storm --camera 0,1.7,12,90,5 --size 1920x1080\n"
                "squall render village -o storm.mp4 --weather storm --seconds 20\n"
                "squall render village -o shot/####.png --frames 300-599 --fps 60 --script flight.lua\n"
                "squall render village --audio rain.wav --weather rain --seconds 30",
    .options = options,
    .defaults = &(const settings){.fps = 30},
    .settings_size = sizeof(settings),
    .shared_flags = SQUALL_FLAGS_ALL,
    .run = run,
};
