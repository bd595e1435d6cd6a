/* Sound files, decoded: Ogg Vorbis by libvorbis, and WAV, FLAC and MP3 by libsndfile. */
#pragma once

#include "base/files.h"

enum {
    SQUALL_MAX_SOUND_FILE_BYTES = 128 << 20,
    SQUALL_MAX_SOUND_SAMPLES = 64 << 20, /* over eleven minutes of stereo at 48 kHz */
};

typedef struct squall_recording {
    int16_t *samples; /* The channels take turns. Free it with squall_free(). */
    size_t frames;    /* Samples in each channel; never 0. */
    int channels;     /* 1 or 2: surround sound is mixed down to stereo. */
    int rate;
    bool cut; /* The file ends early or has a gap; this is what there was. */
} squall_recording;

/* Tells the format from the file's contents, whatever its name says. */
squall_status squall_recording_load(const squall_host *host, const char *path, squall_recording *recording,
                                    squall_error *error);

/* Fills `dulled`, which is as long as the one channel of `recording`, as a squall_event's `cutoff` and
 * `attack` say. */
void squall_recording_dull(const squall_recording *recording, float cutoff, float attack, int16_t *dulled);

/* Leaves one channel, the mean of both. */
void squall_recording_downmix(squall_recording *recording);
