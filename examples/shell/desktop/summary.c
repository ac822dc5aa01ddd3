#include "summary.h"

#include <inttypes.h>
#include <stdio.h>

#include "game.h"
#include "system.h"

static int64_t collision_start, collision_nanoseconds;
static int32_t recent_microseconds;

void shell_collision_begin(void) {
    collision_start = nanoseconds();
}

void shell_collision_end(void) {
    collision_nanoseconds += nanoseconds() - collision_start;
}

void time_recent_collisions(int64_t frames) {
    enum { TICKS = 30 };
    static int64_t before;
    if (frames % TICKS == 0) {
        recent_microseconds = (int32_t)((collision_nanoseconds - before) / TICKS / 1000);
        before = collision_nanoseconds;
    }
}

int32_t shell_collision_microseconds(void) {
    return recent_microseconds;
}

void shell_report(const char *name, int64_t value) {
    printf("%s: %" PRId64 "\n", name, value);
}

void print_summary(int64_t frames) {
    printf("game: %s\n", the_game.name);
    shell_report("frames", frames);
    if (the_game.summary) {
        the_game.summary();
    }
    printf("kernel: %s\n", grz_kernel());
    printf("collision time: %.2f us per tick\n",
           frames ? (double)collision_nanoseconds / 1000 / (double)frames : 0);
    printf("state hash: %016" PRIx64 "\n", the_game.state_hash());
}

void print_trace(void) {
    int32_t numbers[4];
    const int32_t count = the_game.trace(numbers);
    for (int32_t i = 0; i < count; i++) {
        printf("%s%" PRId32, i ? " " : "", numbers[i]);
    }
    putchar('\n');
}
