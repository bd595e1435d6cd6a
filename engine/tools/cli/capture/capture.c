/* The world goes through the same steps whichever frames are drawn, and a picture depends only on its
 * frame. So machines that each draw a range of one shot make the frames that one machine would. */
#include "tools/cli/capture/capture.h"

#include "base/maths.h"
#include "platform/clock.h"
#include "tools/cli/capture/video.h"

#include <math.h>

/* Sound is mixed from this long before frame 0, so that thunder which is already rolling is heard. */
#define LEAD_IN_SECONDS 15.0

typedef struct recorder {
    const squall_capture *capture;
    squall_session *session;
    squall_offscreen *offscreen;
    squall_outfile still, wav;
    squall_video video;
    squall_soundtrack track;
    float *floats; /* The picture, if it is a panorama or of linear light. */
} recorder;

static double frame_seconds(const squall_capture *capture, int64_t frame)
{
    return capture->start + (double)frame / capture->fps;
}

static squall_status prepare_frames(const squall_capture *capture, squall_error *error)
{
    char path[SQUALL_PATH_BYTES];
    char folder[SQUALL_PATH_BYTES];
    if (!squall_number_frame(path, capture->output, capture->first + capture->count - 1))
        return squall_fail(error, SQUALL_TOO_BIG, "the name of the frames is too long");
    squall_path_folder(folder, path);
    squall_folder_make(folder); /* If it is still not there, the first frame says so. */
    for (int64_t frame = capture->first; frame < capture->first + capture->count; frame++)
        if (squall_number_frame(path, capture->output, frame) &&
            squall_output_check(squall_picture_output(path), path, error))
            return error->status;
    return SQUALL_OK;
}

/* Everything that can be refused is opened first, so that a long run does not fail at its end. */
static squall_status open_outputs(recorder *work, squall_error *error)
{
    const squall_capture *capture = work->capture;
    squall_size size = {capture->shot.width, capture->shot.height};
    if ((capture->kind == SQUALL_CAPTURE_FRAMES && prepare_frames(capture, error)) ||
        (capture->kind == SQUALL_CAPTURE_STILL &&
         squall_outfile_open(&work->still, squall_picture_output(capture->output), capture->output, error)) ||
        (capture->kind == SQUALL_CAPTURE_VIDEO &&
         squall_video_open(&work->video, capture->output, size, capture->fps, !capture->mute, error)) ||
        (capture->audio && squall_outfile_open(&work->wav, &squall_wav_output, capture->audio, error)))
        return error->status;
    if (!work->wav.stream && !work->video.sound.stream)
        return SQUALL_OK;
    work->track = (squall_soundtrack){.copies = {work->wav.stream, work->video.sound.stream}};
    if (squall_soundtrack_open(&work->track, work->offscreen->host, frame_seconds(capture, capture->first),
                               frame_seconds(capture, capture->first + capture->count), error))
        return error->status;
    squall_audio_set_volume(work->track.audio, capture->mute ? 0 : 1);
    return SQUALL_OK;
}

/* Steps at least once a tick, so that each sound starts on time at any frame rate. */
static squall_status advance(recorder *work, double seconds, squall_error *error)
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

/* Linear light goes to `floats`, and any other picture to the offscreen's bytes. */
static squall_status shoot(recorder *work, squall_error *error)
{
    const squall_shot *shot = &work->capture->shot;
    squall_offscreen *offscreen = work->offscreen;
    const squall_frame *frame = squall_world_frame(work->session->world);
    if (!shot->panorama_face && shot->output == SQUALL_OUTPUT_SRGB)
        return squall_offscreen_shoot(offscreen, work->session->scene, frame, shot, error);
    size_t count = 3 * (size_t)shot->width * (size_t)shot->height;
    work->floats = work->floats ? work->floats : squall_alloc(offscreen->host, count, sizeof(float));
    if (!work->floats || !SQUALL_RESERVE(offscreen->host, offscreen->pixels, offscreen->capacity, count))
        return squall_fail_memory(error);
    if (squall_offscreen_prepare(offscreen, work->session->scene, error) ||
        (shot->panorama_face
             ? squall_panorama_shoot(offscreen, frame, shot, work->floats, error)
             : squall_shot_capture_floats(shot, offscreen->renderer, frame, work->floats, error)))
        return error->status;
    for (size_t i = 0; shot->output == SQUALL_OUTPUT_SRGB && i < count; i++)
        offscreen->pixels[i] = (unsigned char)lroundf(UINT8_MAX * squall_clamp(work->floats[i], 0, 1));
    return SQUALL_OK;
}

static squall_status add_picture(recorder *work, squall_outfile *file, squall_error *error)
{
    squall_size size = {work->capture->shot.width, work->capture->shot.height};
    return file->kind == &squall_png_output
               ? squall_outfile_add_png(file, size, work->offscreen->pixels, error)
               : squall_outfile_add_light(file, size, work->floats, error);
}

static squall_status draw(recorder *work, int64_t frame, squall_error *error)
{
    const squall_capture *capture = work->capture;
    if (shoot(work, error))
        return error->status;
    if (capture->kind == SQUALL_CAPTURE_STILL)
        return add_picture(work, &work->still, error);
    if (capture->kind == SQUALL_CAPTURE_VIDEO)
        return squall_video_add(&work->video, work->offscreen->pixels, error);
    char path[SQUALL_PATH_BYTES];
    squall_number_frame(path, capture->output, frame);
    squall_outfile file;
    bool failed = squall_outfile_open(&file, squall_picture_output(path), path, error) ||
                  add_picture(work, &file, error) || squall_outfile_commit(&file, error);
    squall_outfile_discard(&file);
    return failed ? error->status : SQUALL_OK;
}

static squall_status run_frames(recorder *work, squall_error *error)
{
    const squall_capture *capture = work->capture;
    bool moving = capture->kind == SQUALL_CAPTURE_FRAMES || capture->kind == SQUALL_CAPTURE_VIDEO;
    if (squall_session_run_to(work->session, capture->start - LEAD_IN_SECONDS, error))
        return error->status;
    work->session->listener = work->track.audio;
    if (advance(work, capture->start, error))
        return error->status;
    squall_progress_bar progress = {.total = capture->count, .started = squall_wall_seconds()};
    for (int64_t frame = 0; frame < capture->first + capture->count; frame++) {
        if (moving && frame >= capture->first) {
            if (draw(work, frame, error))
                return error->status;
            squall_progress_bar_step(&progress);
        }
        if (advance(work, frame_seconds(capture, frame + 1), error))
            return error->status;
    }
    return capture->kind == SQUALL_CAPTURE_STILL ? draw(work, 0, error) : SQUALL_OK;
}

squall_status squall_capture_run(const squall_capture *capture, squall_session *session,
                                 squall_offscreen *offscreen, squall_error *error)
{
    recorder work = {.capture = capture, .session = session, .offscreen = offscreen};
    bool failed = open_outputs(&work, error) || run_frames(&work, error) ||
                  (work.wav.stream && squall_outfile_commit(&work.wav, error)) ||
                  (work.still.stream && squall_outfile_commit(&work.still, error)) ||
                  (work.video.format && squall_video_finish(&work.video, error));
    session->listener = NULL;
    squall_audio_destroy(work.track.audio);
    squall_free(offscreen->host, work.floats);
    squall_video_close(&work.video);
    squall_outfile_discard(&work.wav);
    squall_outfile_discard(&work.still);
    return failed ? error->status : SQUALL_OK;
}
