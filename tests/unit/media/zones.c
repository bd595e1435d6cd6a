/* Promises that the shipped zones make to someone who has just arrived. */
#include "support/check.h"

#include "sim/zone_access.h"

#include <string.h>

static squall_world *open_zone(test_host *host, const char *zone)
{
    test_host_init(host);
    squall_world_desc desc = squall_world_desc_default();
    desc.host = &host->host;
    desc.zone = zone;
    desc.camera = false;
    squall_error error;
    squall_world *world = squall_world_create(&desc, &error);
    if (!world)
        fail_msg("%s", error.message);
    return world;
}

static const squall_portal *portal_named(const squall_zone *zone, const char *name)
{
    for (size_t i = 0; i < zone->portals.count; i++)
        if (strcmp(zone->portals.items[i].name, name) == 0)
            return &zone->portals.items[i];
    fail_msg("there is no portal called %s", name);
    return NULL;
}

static void the_village_stays_fair_until_its_first_sunset(void **state)
{
    (void)state;
    test_host host;
    squall_world *world = open_zone(&host, "village");
    for (int seconds = 0; seconds <= 200; seconds += 10) {
        assert_string_equal(squall_world_frame(world)->weather, "clear");
        squall_world_simulate(world, 10);
    }
    assert_between(squall_world_frame(world)->daylight, 0, 0.5);
    squall_world_destroy(world);
}

static void the_highlands_summit_stands_over_cloud_through_its_first_dawn(void **state)
{
    (void)state;
    test_host host;
    squall_world *world = open_zone(&host, "highlands");
    for (int minutes = 0; minutes <= 5; minutes++) {
        const squall_frame *frame = squall_world_frame(world);
        assert_string_equal(frame->weather, "cloud_sea");
        squall_cloud_layer deck = frame->field->columns[0].clouds[SQUALL_CLOUDS_LOW];
        assert_true(deck.cover > 0.8F);
        assert_between(frame->field->ground_level + deck.top, 500, 1000);
        squall_world_simulate(world, 60);
    }
    squall_world_destroy(world);
}

static void each_gate_of_the_village_leads_to_one_that_leads_back(void **state)
{
    (void)state;
    test_host hosts[2];
    squall_world *village = open_zone(&hosts[0], "village");
    const char *const gates[] = {"cave gate", "desert gate"};
    for (size_t i = 0; i < SQUALL_COUNT(gates); i++) {
        const squall_portal *out = portal_named(squall_world_zone(village), gates[i]);
        squall_world *beyond = open_zone(&hosts[1], out->zone.name);
        const squall_portal *back = portal_named(squall_world_zone(beyond), out->to);
        assert_string_equal(back->zone.name, "village");
        assert_string_equal(back->to, gates[i]);
        squall_world_destroy(beyond);
    }
    squall_world_destroy(village);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_village_stays_fair_until_its_first_sunset),
        cmocka_unit_test(the_highlands_summit_stands_over_cloud_through_its_first_dawn),
        cmocka_unit_test(each_gate_of_the_village_leads_to_one_that_leads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
