/* The world goes through the same steps whichever frames are drawn, and a picture depends only on its
 * frame. So machines that each draw a range of one shot make the frames that one machine would. */
#include "tools/cli/film/film.h"

#include "tools/cli/film/numbering.h"
#include "tools/cli/film/progress.h"
#include "tools/cli/film/soundtrack.h"
#include "tools/cli/film/video.h"

#include <math.h>

/* Sound is mixed from this long before frame 0, so that thunder which is already rolling is heard. */
#define LEAD_IN_SECONDS 15.0

typedef struct shoot {
    const squall_film *film;
    squall_session *session;
    squall_offscreen *studio;
    squall_outfile still, wav;
    squall_video video;
    squall_soundtrack track;
} shoot;

static double frame_seconds(const squall_film *film, int64_t frame)
{
    return film->start + (double)frame / film->fps;
}

static squall_status prepare_frames(const squall_film *film, squall_error *error)
{
    char path[SQUALL_PATH_BYTES];
    char folder[SQUALL_PATH_BYTES];
    if (!squall_number_frame(path, film->output, film->first + film->count - 1))
        return squall_fail(error, SQUALL_TOO_BIG, "the name of the frames is too long");
    squall_path_folder(folder, path);
    squall_folder_make(folder); /* If it is still not there, the first frame says so. */
    for (int64_t frame = film->first; frame < film->first + film->count; frame++)
        if (squall_number_frame(path, film->output, frame) &&
            squall_output_check(&squall_png_output, path, error))
            return error->status;
    return SQUALL_OK;
}

/* Everything that can be refused is opened first, so that a long shoot does not fail at its end. */
static squall_status open_outputs(shoot *work, squall_error *error)
{
    const squall_film *film = work->film;
    squall_size size = {film->shot.width, film->shot.height};
    if ((film->kind == SQUALL_FILM_FRAMES && prepare_frames(film, error)) ||
        (film->kind == SQUALL_FILM_STILL &&
         squall_outfile_open(&work->still, &squall_png_output, film->output, error)) ||
        (film->kind == SQUALL_FILM_VIDEO &&
         squall_video_open(&work->video, film->output, size, film->fps, !film->mute, error)) ||
        (film->audio && squall_outfile_open(&work->wav, &squall_wav_output, film->audio, error)))
        return error->status;
    if (!work->wav.stream && !work->video.sound.stream)
        return SQUALL_OK;
    work->track = (squall_soundtrack){.copies = {work->wav.stream, work->video.sound.stream}};
    if (squall_soundtrack_open(&work->track, work->studio->host, frame_seconds(film, film->first),
                               frame_seconds(film, film->first + film->count), error))
        return error->status;
    squall_audio_set_volume(work->track.audio, film->mute ? 0 : 1);
    return SQUALL_OK;
}

/* Steps at least once a tick, so that each sound starts on time at any frame rate. */
static squall_status advance(shoot *work, double seconds, squall_error *error)
{
    squall_session *session = work->session;
    double from = session->seconds;
    int64_t steps = (int64_t)ceil((seconds - from) * SQUALL_TICKS_PER_SECOND - 1e-6);
    for (int64_t step = 1; step <= steps; step++) {
        double before = session->seconds;
        double after = step == steps ? seconds : from + (seconds - from) * (double)step / (double)steps;
        if (squall_session_run_to(session, after, error))
            return error->status;
        if (work->track.audio)
            squall_soundtrack_mix(&work->track, before, after);
    }
    return SQUALL_OK;
}

static squall_status draw(shoot *work, int64_t frame, squall_error *error)
{
    const squall_film *film = work->film;
    squall_session *session = work->session;
    if (squall_offscreen_shoot(work->studio, session->scene, squall_world_frame(session->world), &film->shot,
                               error))
        return error->status;
    squall_size size = {film->shot.width, film->shot.height};
    if (film->kind == SQUALL_FILM_STILL)
        return squall_outfile_add_png(&work->still, size, work->studio->pixels, error);
    if (film->kind == SQUALL_FILM_VIDEO)
        return squall_video_add(&work->video, work->studio->pixels, error);
    char path[SQUALL_PATH_BYTES];
    squall_number_frame(path, film->output, frame);
    return squall_write_png(path, size, work->studio->pixels, error);
}

static squall_status roll(shoot *work, squall_error *error)
{
    const squall_film *film = work->film;
    bool moving = film->kind == SQUALL_FILM_FRAMES || film->kind == SQUALL_FILM_VIDEO;
    if (squall_session_run_to(work->session, film->start - LEAD_IN_SECONDS, error))
        return error->status;
    work->session->listener = work->track.audio;
    if (advance(work, film->start, error))
        return error->status;
    squall_progress progress = squall_progress_start(film->count);
    for (int64_t frame = 0; frame < film->first + film->count; frame++) {
        if (moving && frame >= film->first) {
            if (draw(work, frame, error))
                return error->status;
            squall_progress_step(&progress);
        }
        if (advance(work, frame_seconds(film, frame + 1), error))
            return error->status;
    }
    return film->kind == SQUALL_FILM_STILL ? draw(work, 0, error) : SQUALL_OK;
}

squall_status squall_film_shoot(const squall_film *film, squall_session *session, squall_offscreen *studio,
                                squall_error *error)
{
    shoot work = {.film = film, .session = session, .studio = studio};
    bool failed = open_outputs(&work, error) || roll(&work, error) ||
                  (work.wav.stream && squall_outfile_commit(&work.wav, error)) ||
                  (work.still.stream && squall_outfile_commit(&work.still, error)) ||
                  (work.video.format && squall_video_finish(&work.video, error));
    session->listener = NULL;
    squall_soundtrack_close(&work.track);
    squall_video_close(&work.video);
    squall_outfile_discard(&work.wav);
    squall_outfile_discard(&work.still);
    return failed ? error->status : SQUALL_OK;
}
