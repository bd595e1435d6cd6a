/* A world alone, as a game server runs it: no graphics, no sound and no media. */
#include <squall/squall.h>

#include <stdio.h>

static const char zone[] = "clock: {date: 2026-10-01, time: '06:00', speed: 60}\n"
                           "climate: temperate\n";

static const squall_point market = {0, 1, 0};
static const squall_point meadow = {50, 1, 0};

static void announce(void *user, const squall_event *event)
{
    (void)user;
    if (event->flashes)
        printf("  lightning at %.1f s\n", event->seconds);
}

static squall_status report(squall_world *world, const char *name, squall_point place)
{
    squall_sample sample;
    squall_status status = squall_world_sample(world, place, &sample);
    if (status == SQUALL_OK)
        printf("The %s is %s, at %.0f C.\n", name, sample.precipitation > 0 ? "wet" : "dry",
               sample.temperature);
    return status;
}

int main(void)
{
    squall_world_desc desc = squall_world_desc_default();
    desc.zone_text = zone;
    desc.seed = 7;       /* Clients that have the same zone, seed and game time see the same weather. */
    desc.camera = false; /* Nobody is looking, so no raindrop is simulated. */
    squall_error error;
    squall_world *world = squall_world_create(&desc, &error);
    if (!world) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    for (int hours = 0; hours <= 48; hours += 12) {
        const squall_forecast *ahead = squall_world_forecast(world, hours);
        printf("In %2d hours: %s, %.0f C\n", hours, ahead->weather, ahead->temperature);
    }

    puts("The game master calls up a storm.");
    squall_world_listen(world, announce, NULL);
    bool failed = squall_world_add_catch_plane(world, (squall_point){0, 4, 0}, 20, 20, NULL) ||
                  squall_world_set_weather(world, "storm", 10) || squall_world_simulate(world, 60) ||
                  report(world, "covered market", market) || report(world, "meadow", meadow);
    if (failed)
        fprintf(stderr, "%s\n", squall_world_error(world)->message);
    squall_world_destroy(world);
    return failed;
}
