/* A storm, for the ears alone.
 *
 *     sound           plays it through the sound card
 *     sound FILE      writes it as raw samples: 48 kHz, stereo, signed 16-bit
 *
 * It also prints the cues, which are all that a game with a mixer of its own needs. */
#include <squall/audio.h>

#include <stdio.h>
#include <threads.h>

enum { SECONDS = 8, RATE = 48000, SAMPLES_PER_TICK = RATE / SQUALL_TICKS_PER_SECOND };

static void print_cues(const squall_frame *frame)
{
    for (size_t i = 0; i < frame->event_count; i++)
        if (frame->events[i]->sound.path)
            printf("%.2f s: play %s at gain %.2f\n", frame->seconds, frame->events[i]->sound.path,
                   frame->events[i]->gain);
}

static bool play(squall_world *world, squall_audio *audio, FILE *file)
{
    squall_world_strike(world, &(squall_point){200, 0, -300});
    for (int tick = 0; tick < SECONDS * SQUALL_TICKS_PER_SECOND; tick++) {
        squall_world_update(world, 1.0 / SQUALL_TICKS_PER_SECOND);
        const squall_frame *frame = squall_world_frame(world);
        squall_audio_update(audio, frame);
        print_cues(frame);
        if (!file) {
            thrd_sleep(&(struct timespec){.tv_nsec = 1000000000 / SQUALL_TICKS_PER_SECOND}, NULL);
            continue;
        }
        int16_t samples[2 * SAMPLES_PER_TICK];
        squall_audio_render(audio, samples, SAMPLES_PER_TICK);
        if (fwrite(samples, sizeof samples, 1, file) != 1)
            return false;
    }
    return true;
}

static bool record(squall_world *world, squall_audio *audio, const char *path)
{
    FILE *file = fopen(path, "wb");
    bool written = file && play(world, audio, file);
    if (file && fclose(file) == 0 && written)
        return true;
    perror(path);
    return false;
}

int main(int count, char **arguments)
{
    const char *path = count > 1 ? arguments[1] : NULL;
    static const char *const media[] = {MEDIA_DIR};
    squall_host host = squall_host_default();
    host.search_paths = media;
    host.search_path_count = 1;

    squall_world_desc world_desc = squall_world_desc_default();
    world_desc.host = &host;
    world_desc.weather = "storm";
    world_desc.quality = SQUALL_QUALITY_LOW;
    squall_audio_desc audio_desc = squall_audio_desc_default();
    audio_desc.host = &host;
    audio_desc.loopback = path != NULL;
    audio_desc.sample_rate = RATE;

    squall_error error;
    squall_world *world = squall_world_create(&world_desc, &error);
    squall_audio *audio = world ? squall_audio_create(&audio_desc, &error) : NULL;
    if (!audio)
        fprintf(stderr, "%s\n", error.message);
    bool played = audio && (path ? record(world, audio, path) : play(world, audio, NULL));
    squall_audio_destroy(audio);
    squall_world_destroy(world);
    return !played;
}
