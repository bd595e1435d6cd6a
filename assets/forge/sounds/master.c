#include "sounds/master.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vorbis/vorbisenc.h>

enum {
    BLOCK_SAMPLES = 4096,
    RUN_UP_SAMPLES = 2 * BLOCK_SAMPLES,
    LONGEST_PACKET_SAMPLES = 1024,
    SERIAL_NUMBER = 1
};
static const float LOOP_LOUDNESS = -24; /* LUFS. It leaves room for thunder on top. */
static const float CEILING = 0.72F;     /* Vorbis decodes to peaks a little above those it was given. */
static const float VORBIS_QUALITY = 0.2F;

/* The loudest stretch of `window` samples, in LUFS: the mean square after ITU-R BS.1770's weighting. */
static float measure(forge_track *track, size_t window)
{
    forge_track heard = forge_layer(track);
    memcpy(heard.samples, track->samples, track->length * sizeof *track->samples);
    forge_shape(&heard, TONE({10, -24}, {20, -13.3F}, {38, -6}, {100, -1.1F}, {200, -0.3F}, {500, 0},
                             {1000, 0.7F}, {2000, 3.1F}, {4000, 4}));
    float loudest = 0;
    for (size_t start = 0; start + window <= heard.length; start += window / 4)
        loudest =
            fmaxf(loudest, forge_rms(&(forge_track){.length = window, .samples = heard.samples + start}));
    free(heard.samples);
    return 20 * log10f(loudest) - 0.691F;
}

static void fold_to_left(forge_track *track)
{
    for (size_t i = 0; i < track->length; i++)
        track->samples[i] = crealf(track->samples[i]) + cimagf(track->samples[i]);
}

/* Leaves the lower half of the range alone, and bends the rest in under the ceiling. */
static float limit(float sample)
{
    const float knee = CEILING / 2;
    float over = fabsf(sample) - knee;
    return over <= 0 ? sample : copysignf(knee + knee * tanhf(over / knee), sample);
}

typedef struct encoder {
    FILE *file;
    ogg_stream_state stream;
    vorbis_dsp_state state;
    vorbis_block block;
    ogg_int64_t length; /* Samples to keep. */
    ogg_int64_t start;  /* The first of them; 0 during the run-up. */
    bool finished;
} encoder;

static void write_pages(encoder *to, int (*next_page)(ogg_stream_state *, ogg_page *))
{
    for (ogg_page page; next_page(&to->stream, &page);) {
        fwrite(page.header, 1, (size_t)page.header_len, to->file);
        fwrite(page.body, 1, (size_t)page.body_len, to->file);
    }
}

static void write_headers(encoder *to)
{
    vorbis_comment comment;
    ogg_packet headers[3];
    vorbis_comment_init(&comment);
    vorbis_analysis_headerout(&to->state, &comment, &headers[0], &headers[1], &headers[2]);
    for (size_t i = 0; i < SQUALL_COUNT(headers); i++)
        ogg_stream_packetin(&to->stream, &headers[i]);
    write_pages(to, ogg_stream_flush);
    vorbis_comment_clear(&comment);
}

/* Vorbis codes the ends of what it is given worse than the middle, so it is given the ring with an
 * overlap, and one turn is cut from the middle of its packets. */
static void write_packet(encoder *to, ogg_packet *packet)
{
    if (packet->granulepos < RUN_UP_SAMPLES - LONGEST_PACKET_SAMPLES || to->finished)
        return;
    if (!to->start)
        to->start = packet->granulepos;
    packet->granulepos -= to->start;
    if (packet->granulepos >= to->length) {
        packet->granulepos = to->length;
        packet->e_o_s = to->finished = true;
    }
    ogg_stream_packetin(&to->stream, packet);
    write_pages(to, ogg_stream_pageout);
}

static void write_samples(encoder *to, const float complex *samples, int count)
{
    float **channels = vorbis_analysis_buffer(&to->state, count);
    for (int i = 0; i < count; i++) {
        channels[0][i] = limit(crealf(samples[i]));
        if (to->state.vi->channels == FORGE_STEREO)
            channels[1][i] = limit(cimagf(samples[i]));
    }
    vorbis_analysis_wrote(&to->state, count);
    while (vorbis_analysis_blockout(&to->state, &to->block) == 1) {
        vorbis_analysis(&to->block, NULL);
        vorbis_bitrate_addblock(&to->block);
        for (ogg_packet packet; vorbis_bitrate_flushpacket(&to->state, &packet);)
            write_packet(to, &packet);
    }
}

static void save(forge_track track, size_t first, const char *name, forge_channels channels)
{

    char path[256];
    squall_format(path, sizeof path, "sounds/%s.ogg", name);
    encoder to = {.file = fopen(path, "wb"), .length = (ogg_int64_t)track.length};
    vorbis_info format;
    vorbis_info_init(&format);
    if (!to.file || vorbis_encode_init_vbr(&format, channels, FORGE_RATE, VORBIS_QUALITY) != 0)
        forge_fail("cannot write %s", path);
    vorbis_analysis_init(&to.state, &format);
    vorbis_block_init(&to.state, &to.block);
    ogg_stream_init(&to.stream, SERIAL_NUMBER);

    write_headers(&to);
    for (size_t next = first - RUN_UP_SAMPLES; !to.finished; next += BLOCK_SAMPLES)
        write_samples(&to, forge_at(&track, next), BLOCK_SAMPLES);
    if (ferror(to.file) || fclose(to.file) != 0)
        forge_fail("cannot write %s", path);

    ogg_stream_clear(&to.stream);
    vorbis_block_clear(&to.block);
    vorbis_dsp_clear(&to.state);
    vorbis_info_clear(&format);
    free(track.samples);
}

/* Vorbis rounds the two ends of a loop differently, which leaves a tiny step between them. Treble hides
 * a step and bass widens it, so the loop should start where it is brightest on both sides. */
static size_t best_seam(const forge_track *track)
{
    size_t best = 0;
    float best_brightness = 0;
    float before = 0;
    for (size_t start = 0; start < track->length; start += BLOCK_SAMPLES) {
        float treble = 0;
        float all = 0;
        for (size_t i = start; i < start + BLOCK_SAMPLES; i++) {
            treble += cabsf(*forge_at(track, i + 1) - track->samples[i]);
            all += cabsf(track->samples[i]);
        }
        if (fminf(before, treble / all) > best_brightness) {
            best_brightness = fminf(before, treble / all);
            best = start;
        }
        before = treble / all;
    }
    return best;
}

void forge_save_loop(forge_track track, const char *name, forge_channels channels)
{
    if (channels == FORGE_MONO)
        fold_to_left(&track);
    forge_scale(&track, forge_gain(LOOP_LOUDNESS - measure(&track, track.length)));
    save(track, best_seam(&track), name, channels);
}

void forge_save_one_shot(forge_track track, const char *name, float loudness)
{
    fold_to_left(&track);
    float end = forge_seconds(&track);
    for (size_t i = 0; i < track.length; i++) {
        float seconds = (float)i / FORGE_RATE;
        track.samples[i] *=
            squall_smoothstep(0, 0.02F, seconds) * squall_smoothstep(end, end * 0.6F, seconds);
    }
    forge_scale(&track, forge_gain(loudness - measure(&track, forge_samples(0.4F))));
    save(track, 0, name, FORGE_MONO);
}
