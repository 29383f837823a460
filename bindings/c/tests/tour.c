// Calls every function as a game would, and then as it should not. It prints a hash for Rust to check.

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "farpoint.h"

#define OK(call) assert((call) == FARPOINT_RESULT_OK || !fprintf(stderr, "%s\n", farpoint_error()))
#define FAILS(call, how, cause) assert((call) == FARPOINT_RESULT_##how && strstr(farpoint_error(), cause))

static const char *RANGE =
    "start = '2026-03-01T00:00:00Z'\r\n"
    "[[entity]]\r\nname = 'gun'\r\nframe = 'earth'\r\nposition = [7e6, 0, 0]\r\nvelocity = [0, 7546, 0]\r\n"
    "[[entity]]\r\nname = 'mark'\r\nframe = 'earth'\r\nposition = [7e6, 0, -510]\r\nvelocity = [0, 7546, 0]\r\n"
    "radius = 10\r\n";

static void a_round_flies_and_hits(void) {
    FarpointSession *world;
    const FarpointEntity *crafts;
    const FarpointProjectile *rounds;
    const FarpointEvent *events;
    FarpointId made;
    const char *reply;
    size_t count;
    double alpha;

    OK(farpoint_open(RANGE, &world));
    OK(farpoint_entities(world, NULL, &crafts, &count));
    assert(count == 2 && crafts[0].position.x == 7e6 && !strcmp(crafts[0].frame, "earth"));
    OK(farpoint_entities(world, "gun", &crafts, &count));
    assert(!strcmp(crafts[1].name, "mark") && crafts[1].position.z == -510 && crafts[1].orientation.w == 1);

    OK(farpoint_execute(world, "fire gun 1km/s", NULL));
    OK(farpoint_step(world, 16));
    OK(farpoint_projectiles(world, "gun", &rounds, &count));
    assert(count == 1 && fabs(rounds[0].position.z + 250) < 0.01);
    for (int frame = 0; frame < 30; frame++) OK(farpoint_frame(world, 1.5 / 64, &alpha));
    OK(farpoint_events(world, &events, &count));
    assert(count == 1 && !strcmp(events[0].kind, "contact") && (events[0].tick == 32 || events[0].tick == 33));
    assert(events[0].entity.serial == crafts[1].id.serial && events[0].other.serial == rounds[0].id.serial);
    assert(strstr(events[0].json, "\"entity\":\"mark\"") && alpha < 1);

    OK(farpoint_command(world, "{\"act\": [{\"name\": \"gun\"}, {\"throttle\": 0.5}]}", &made));
    OK(farpoint_entities(world, NULL, &crafts, &count));
    assert(made.serial == 1 && crafts[0].throttle == 0.5 && crafts[0].status == FARPOINT_STATUS_POWERED);
    OK(farpoint_execute(world, "jump mark mars", &reply));
    OK(farpoint_events(world, &events, &count));
    assert(count == 1 && !strcmp(events[0].kind, "jump") && strstr(reply, "\"text\""));
    farpoint_close(world);
}

static void a_save_goes_on_and_bad_input_changes_nothing(void) {
    FarpointSession *first, *second, *none;
    const FarpointEntity *crafts;
    const uint8_t *bytes;
    const char *hash;
    uint64_t tick;
    size_t count;

    OK(farpoint_open("hop", &first));
    OK(farpoint_step(first, 70 * 64));
    OK(farpoint_save(first, &bytes, &count));
    OK(farpoint_load(bytes, count, &second));
    FAILS(farpoint_load(bytes, count / 2, &none), REFUSED, "");
    farpoint_close(first);

    FAILS(farpoint_open("moonshoot", &none), REFUSED, "moonshot");
    assert(none == NULL);
    FAILS(farpoint_open("start = 3", &none), REFUSED, "line 1");
    FAILS(farpoint_open(NULL, &none), BAD_ARGUMENT, "scenario is null");
    FAILS(farpoint_load(NULL, 9, &none), BAD_ARGUMENT, "bytes is null");
    FAILS(farpoint_step(NULL, 1), BAD_ARGUMENT, "session is null");
    FAILS(farpoint_step(second, UINT64_MAX), REFUSED, "end of time");
    FAILS(farpoint_frame(second, NAN, NULL), REFUSED, "NaN");
    FAILS(farpoint_execute(second, "throttle eagle 2", NULL), REFUSED, "0 to 1");
    FAILS(farpoint_execute(second, "\xff", NULL), BAD_ARGUMENT, "UTF-8");
    FAILS(farpoint_command(second, "{\"warp\": 9}", NULL), REFUSED, "warp");
    FAILS(farpoint_entities(second, "nobody", &crafts, &count), REFUSED, "nobody");
    FAILS(farpoint_events(second, NULL, &count), BAD_ARGUMENT, "null");
    farpoint_close(NULL);

    OK(farpoint_step(second, 530 * 64));
    OK(farpoint_tick(second, &tick));
    OK(farpoint_hash(second, &hash));
    printf("%s %llu %s", farpoint_version(), (unsigned long long)tick, hash);
    farpoint_close(second);
}

int main(void) {
    a_round_flies_and_hits();
    a_save_goes_on_and_bad_input_changes_nothing();
}
