/* Video, encoded by ffmpeg. */
#pragma once

#include "platform/process.h"
#include "tools/common/outfile.h"

typedef struct squall_video {
    const struct squall_video_format *format;
    squall_outfile file;
    squall_temporary_file sound;    /* For the caller to fill with a WAV file; not open for a silent video. */
    squall_temporary_file pictures; /* They wait here for their sound, or for a GIF's palette. */
    squall_temporary_file palette;
    squall_temporary_file complaints; /* What ffmpeg says, which matters only if it fails. */
    squall_process ffmpeg;
    size_t frame_bytes;
} squall_video;

/* The format that a file's name asks for, or NULL. */
const struct squall_video_format *squall_video_format(const char *path);

/* Close it even when this fails. */
squall_status squall_video_open(squall_video *video, const char *path, squall_size size, double fps,
                                bool with_sound, squall_error *error);
/* `pixels` are RGB, top row first. */
squall_status squall_video_add(squall_video *video, const unsigned char *pixels, squall_error *error);
/* Puts the finished file in its place. */
squall_status squall_video_finish(squall_video *video, squall_error *error);
/* Drops one that is unfinished. Zeros are allowed. */
void squall_video_close(squall_video *video);
