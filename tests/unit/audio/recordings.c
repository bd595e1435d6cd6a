/* Decoding sound files, and what the shipped ones are like once decoded. */
#include "audio/recording.h"
#include "base/random.h"
#include "base/text.h"
#include "support/pack.h"

#include <math.h>
#include <sndfile.h>
#include <string.h>

static test_host host;

static squall_recording load(const char *path)
{
    squall_recording recording;
    squall_error error;
    if (squall_recording_load(&host.host, path, &recording, &error) != SQUALL_OK)
        fail_msg("%s", error.message);
    return recording;
}

static squall_recording load_shipped(const char *name)
{
    char path[SQUALL_PATH_BYTES];
    assert_true(squall_file_find(&host.host, SQUALL_FILE_SOUND, "", name, path));
    squall_recording recording = load(path);
    assert_false(recording.cut);
    for (size_t i = 0; i < recording.frames * (size_t)recording.channels; i++)
        if (recording.samples[i] == INT16_MAX || recording.samples[i] == INT16_MIN)
            fail_msg("%s clips", name);
    return recording;
}

/* Of the first channel, going round and round. */
static double sample_at(const squall_recording *recording, size_t frame)
{
    return recording->samples[frame % recording->frames * (size_t)recording->channels] / 32768.0;
}

static double decibels(const squall_recording *recording, size_t start, size_t count)
{
    double energy = 1e-12;
    for (size_t i = start; i < start + count; i++)
        energy += sample_at(recording, i) * sample_at(recording, i);
    return 10 * log10(energy / (double)count);
}

/* How far a sample lies from the line through the two before it. A click is a spike in this. */
static double kink(const squall_recording *recording, size_t frame)
{
    return fabs(sample_at(recording, frame) - 2 * sample_at(recording, frame - 1) +
                sample_at(recording, frame - 2));
}

static void shipped_loops_are_level_matched_and_have_no_seam(void **state)
{
    (void)state;
    static const char *const names[] = {"rain",  "storm",        "wind",           "blizzard",     "ocean",
                                        "night", "cave",         "static",         "fire",         "birdsong",
                                        "water", "rain_on_roof", "rain_on_leaves", "rain_on_water"};
    for (size_t i = 0; i < SQUALL_COUNT(names); i++) {
        squall_recording loop = load_shipped(names[i]);
        size_t seam = loop.frames;
        size_t tenth = (size_t)loop.rate / 10;
        /* They are matched as heard, so the rumbling ones measure higher than the shrill. */
        assert_between(decibels(&loop, 0, loop.frames) + 10 * log10(loop.channels), -28, -20);
        assert_near(decibels(&loop, seam - tenth, tenth), decibels(&loop, seam, tenth), 6);
        double nearby = 0;
        for (size_t away = 8; away < 500; away++)
            nearby = fmax(nearby, fmax(kink(&loop, seam - away), kink(&loop, seam + away)));
        if (fmax(kink(&loop, seam), kink(&loop, seam + 1)) > nearby)
            fail_msg("%s clicks as it loops: %g against %g", names[i], kink(&loop, seam), nearby);
        squall_free(&host.host, loop.samples);
    }
}

static void shipped_one_shots_start_promptly_and_end_in_silence(void **state)
{
    (void)state;
    static const char *const names[] = {"thunder_1", "thunder_2", "thunder_3", "hiss", "phaser"};
    for (size_t i = 0; i < SQUALL_COUNT(names); i++) {
        squall_recording shot = load_shipped(names[i]);
        assert_near(sample_at(&shot, 0), 0, 0.005);
        assert_between(decibels(&shot, 0, (size_t)shot.rate / 2), -28, -8);
        assert_between(decibels(&shot, shot.frames - 500, 500), -200, -70);
        squall_free(&host.host, shot.samples);
    }
}

/* One channel at 22050 Hz, with a chunk of odd length before the samples. */
#define WAV(coding, bits, size, samples)                                          \
    "RIFF\0\0\0\0WAVEfmt \x10\0\0\0" coding "\0\1\0\x22\x56\0\0\0\0\0\0\0\0" bits \
    "\0LIST\1\0\0\0x\0data" size samples
#define WAV_CASE(...)                                 \
    {                                                 \
        WAV(__VA_ARGS__), sizeof WAV(__VA_ARGS__) - 1 \
    }

static const struct {
    const char *bytes;
    size_t size;
} half_up_half_down[] = {
    WAV_CASE("\1", "\x08", "\2\0\0\0", "\xc0\x40"),
    WAV_CASE("\1", "\x10", "\4\0\0\0", "\0\x40\0\xc0"),
    WAV_CASE("\1", "\x10", "\xff\xff\xff\xff", "\0\x40\0\xc0"), /* written to a pipe */
    WAV_CASE("\1", "\x18", "\6\0\0\0", "\0\0\x40\0\0\xc0"),
    WAV_CASE("\3", "\x20", "\x08\0\0\0", "\0\0\0\x3f\0\0\0\xbf"),
};

static void every_depth_of_wav_gives_the_same_samples_whatever_the_file_is_called(void **state)
{
    (void)state;
    for (size_t i = 0; i < SQUALL_COUNT(half_up_half_down); i++) {
        squall_recording wav =
            load(scratch_bytes("wav.ogg", half_up_half_down[i].bytes, half_up_half_down[i].size));
        assert_int_equal(wav.frames, 2);
        assert_int_equal(wav.rate, 22050);
        assert_false(wav.cut);
        assert_near(sample_at(&wav, 0), 0.5, 1e-4);
        assert_near(sample_at(&wav, 1), -0.5, 1e-4);
        squall_free(&host.host, wav.samples);
    }
}

/* Two seconds of a 440 Hz sine of amplitude 0.5. */
static const char *write_tone(const char *name, int format)
{
    static float samples[2 * 44100];
    for (size_t i = 0; i < SQUALL_COUNT(samples); i++)
        samples[i] = (float)(0.5 * sin(2 * M_PI * 440 * (double)i / 44100));
    const char *path = scratch_text(name, "");
    SNDFILE *file =
        sf_open(path, SFM_WRITE, &(SF_INFO){.samplerate = 44100, .channels = 1, .format = format});
    assert_non_null(file);
    sf_writef_float(file, samples, SQUALL_COUNT(samples));
    sf_close(file);
    return path;
}

static void flac_mp3_and_compressed_wav_play_whole_and_play_what_is_left_when_cut(void **state)
{
    (void)state;
    static const int formats[] = {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM,
                                  SF_FORMAT_WAV | SF_FORMAT_PCM_16,
                                  SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III};
    for (size_t i = 0; i < SQUALL_COUNT(formats); i++) {
        const char *path = write_tone("tone.ogg", formats[i]);
        squall_recording whole = load(path);
        assert_false(whole.cut);
        assert_near((double)whole.frames / whole.rate, 2, 0.05);
        assert_near(decibels(&whole, 4410, 44100), -9.03, 0.5);
        squall_bytes file;
        assert_int_equal(squall_file_read(&host.host, path, 1 << 20, &file, NULL), SQUALL_OK);
        squall_recording half = load(scratch_bytes("half", file.data, file.size / 2));
        assert_true(half.cut || i == 3); /* An MP3 file need not state its length. */
        assert_between((double)half.frames / half.rate, 0.7, 1.3);
        squall_free(&host.host, file.data);
        squall_free(&host.host, whole.samples);
        squall_free(&host.host, half.samples);
    }
}

static void what_cannot_be_played_is_refused_with_its_cause(void **state)
{
    (void)state;
    static const char compressed[] = WAV("\2", "\4", "\2\0\0\0", "ab");
    static const char empty[] = WAV("\1", "\x10", "\0\0\0\0", "");
    const struct {
        const char *path, *cause;
    } files[] = {
        {scratch_bytes("adpcm.wav", compressed, sizeof compressed - 1), "is damaged"},
        {scratch_bytes("empty.wav", empty, sizeof empty - 1), "no sound in the file"},
        {scratch_text("song.ogg", "ID3 and then an MP3"), "not Ogg Vorbis, WAV, FLAC or MP3"},
        {scratch_text("opus.ogg", "OggS and then OpusHead"), "is not Vorbis"},
    };
    for (size_t i = 0; i < SQUALL_COUNT(files); i++) {
        squall_recording recording;
        squall_error error;
        assert_int_equal(squall_recording_load(&host.host, files[i].path, &recording, &error),
                         SQUALL_BAD_FILE);
        assert_contains(error.message, files[i].cause);
    }
}

static void damage_gives_a_sound_or_an_error_and_leaks_nothing(void **state)
{
    (void)state;
    squall_bytes ogg;
    assert_int_equal(squall_file_read(&host.host, source_path("assets/sounds/hiss.ogg"), 1 << 20, &ogg, NULL),
                     SQUALL_OK);
    squall_random random = {3};
    for (int round = 0; round < 400; round++) {
        unsigned char bytes[10000];
        size_t size = round % 10 ? half_up_half_down[3].size : sizeof bytes;
        memcpy(bytes, round % 10 ? (const void *)half_up_half_down[3].bytes : ogg.data, size);
        bytes[squall_random_bits(&random) % size] = (unsigned char)squall_random_bits(&random);
        size -= round % 3 ? 0 : squall_random_bits(&random) % size;
        squall_recording recording;
        squall_status status =
            squall_recording_load(&host.host, scratch_bytes("damaged", bytes, size), &recording, NULL);
        assert_int_equal(status == SQUALL_OK, recording.frames > 0);
        squall_free(&host.host, recording.samples);
    }
    squall_free(&host.host, ogg.data);
    assert_int_equal(host.live_blocks, 0);
}

static void real_games_recordings_decode_whole(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        double seconds;
    } files[] = {{"fabulae/sounds/weather/rain_medium.ogg", 8.725},
                 {"fabulae/sounds/weather/thunder_1.ogg", 10.553},
                 {"realmcrafter/data/Sounds/Weather/Rain.ogg", 9.009},
                 {"realmcrafter/data/Sounds/Weather/Wind.ogg", 15.945},
                 {"realmcrafter/data/Sounds/Weather/Thunder1.ogg", 3.499}};
    for (size_t i = 0; i < SQUALL_COUNT(files); i++) {
        squall_recording recording = load(sample_path(files[i].path));
        assert_false(recording.cut);
        assert_near((double)recording.frames / recording.rate, files[i].seconds, 0.05);
        squall_free(&host.host, recording.samples);
    }
}

static void surround_wav_keeps_its_loudness_and_its_sides(void **state)
{
    (void)state;
    static packed file;
    static const int expected[][2] = {{10000, 0}, {0, 10000}, {7071, 7071}, {0, 0}, {7071, 0}, {0, 7071}};
    for (int level = 10000; level <= 30000; level += 20000) {
        /* Each speaker in turn, and then all at once. */
        pack(&file, "{ t { hh ii hh } {", "RIFF", "WAVE", "fmt ", 1, 6, 48000, 0, 12, 16, "data");
        for (int i = 0; i < 7 * 6; i++)
            pack(&file, "h", i / 6 == i % 6 ? 10000 : i / 6 == 6 ? level : 0);
        pack(&file, "} }");
        squall_recording sound = load(save_packed(&file, "surround.wav"));
        assert_int_equal(sound.channels, 2);
        double scale = fmin(1, INT16_MAX / (2.4142 * level));
        for (size_t speaker = 0; speaker < 6; speaker++)
            for (size_t side = 0; side < 2; side++)
                assert_near(sound.samples[2 * speaker + side], expected[speaker][side] * scale, 2);
        assert_near(sound.samples[12], 2.4142 * level * scale, 2);
        squall_free(&host.host, sound.samples);
    }
}

static void a_chained_ogg_is_whole_unless_a_link_is_cut(void **state)
{
    (void)state;
    static const char *const names[] = {"assets/sounds/hiss.ogg", "assets/sounds/hiss.ogg",
                                        "assets/sounds/phaser.ogg"};
    for (size_t cut = 0; cut <= SQUALL_COUNT(names); cut++) {
        squall_buffer chain = {.host = &host.host};
        size_t frames = 0;
        for (size_t i = 0; i < SQUALL_COUNT(names); i++) {
            squall_bytes link;
            assert_int_equal(squall_file_read(&host.host, source_path(names[i]), 1 << 20, &link, NULL),
                             SQUALL_OK);
            squall_buffer_add_bytes(&chain, link.data, link.size - (i == cut ? 100 : 0));
            squall_free(&host.host, link.data);
            squall_recording alone = load(source_path(names[i]));
            frames += alone.frames;
            squall_free(&host.host, alone.samples);
        }
        squall_recording sound = load(scratch_bytes("chain.ogg", chain.text, chain.length));
        assert_int_equal(sound.cut, cut < SQUALL_COUNT(names));
        assert_int_equal(sound.frames == frames, !sound.cut);
        squall_free(&host.host, sound.samples);
        squall_buffer_free(&chain);
    }
}

int main(void)
{
    test_host_init(&host);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shipped_loops_are_level_matched_and_have_no_seam),
        cmocka_unit_test(shipped_one_shots_start_promptly_and_end_in_silence),
        cmocka_unit_test(every_depth_of_wav_gives_the_same_samples_whatever_the_file_is_called),
        cmocka_unit_test(flac_mp3_and_compressed_wav_play_whole_and_play_what_is_left_when_cut),
        cmocka_unit_test(what_cannot_be_played_is_refused_with_its_cause),
        cmocka_unit_test(damage_gives_a_sound_or_an_error_and_leaks_nothing),
        cmocka_unit_test(real_games_recordings_decode_whole),
        cmocka_unit_test(surround_wav_keeps_its_loudness_and_its_sides),
        cmocka_unit_test(a_chained_ogg_is_whole_unless_a_link_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
