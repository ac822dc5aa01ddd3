/* A run is a few ticks of one contender, with the objects moved before each. The contenders take
 * turns at short runs, so that each gets some that nothing disturbed, and the least counts. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): the standard's own */

#include "measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Times are in nanoseconds. */
static const double quick_budget = 0.3e9;
static const double full_budget = 1.5e9;
static const int64_t run_length = 1000000;
static const double enough_timed = 2e4;
static const int32_t most_ticks = 64;
static const double long_tick = 2e5;
static const int32_t compared_values = 20000;

typedef struct entry {
    const contender *who;
    double least; /* for one tick */
    double spent;
    int32_t runs;
} entry;

static int64_t now(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static double time_tick(const contender *who, clockid_t clock) {
    const int64_t start = now(clock);
    who->tick(who->state);
    return (double)(now(clock) - start);
}

/* What reading the clock adds to each tick. */
static double clock_cost(void) {
    enum { READINGS = 64, TRIES = 32 };
    double least = INFINITY;
    for (int32_t attempt = 0; attempt < TRIES; attempt++) {
        const int64_t start = now(CLOCK_MONOTONIC);
        int64_t end = start;
        for (int32_t i = 0; i < READINGS; i++) {
            end = now(CLOCK_MONOTONIC);
        }
        least = fmin(least, (double)(end - start) / READINGS);
    }
    return least;
}

static void run_once(const workload *work, entry *e, double overhead) {
    const int64_t start = now(CLOCK_MONOTONIC);
    work->move(work->state);
    e->who->tick(e->who->state);

    /* A long tick may be put aside for another program, which the thread's own clock leaves out.
     * That clock is too slow to read for a short tick. */
    const clockid_t clock = e->least > long_tick ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    const int64_t end = now(CLOCK_MONOTONIC) + run_length;
    double total = 0;
    int32_t ticks = 0;
    do {
        work->move(work->state);
        total += time_tick(e->who, clock) - overhead;
        ticks++;
    } while (ticks < most_ticks && (now(CLOCK_MONOTONIC) < end || total < enough_timed));
    e->least = e->runs++ ? fmin(e->least, total / ticks) : total / ticks;
    e->spent += (double)(now(CLOCK_MONOTONIC) - start);
}

/* Gives every contender the same tick. This also gives each a first guess at its time. */
static void compare_answers(const workload *work, entry *entries, int32_t count, measurement *out) {
    uint64_t expected = 0;
    work->move(work->state);
    for (int32_t i = 0; i < count; i++) {
        const contender *who = entries[i].who;
        const double time = time_tick(who, CLOCK_THREAD_CPUTIME_ID);
        entries[i].least = time;
        if (who->answer) {
            const uint64_t answer = who->answer(who->state);
            expected = i == 0 ? answer : expected;
            out->disagrees[who->peer] |= answer != expected;
        }
    }
}

/* The same for answers that are numbers, over enough ticks to tell a small share. */
static void compare_values(const workload *work, const entry *entries, int32_t count,
                           measurement *out) {
    const int32_t ticks = 1 + compared_values / work->repeats;
    float *expected = bench_allocate((size_t)work->repeats, sizeof *expected);
    int32_t wrong[MAX_CONTENDERS] = {0};
    for (int32_t tick = 0; tick < ticks; tick++) {
        work->move(work->state);
        for (int32_t i = 0; i < count; i++) {
            entries[i].who->tick(entries[i].who->state);
            if (i == 0) {
                memcpy(expected, work->values, (size_t)work->repeats * sizeof *expected);
            }
            for (int32_t k = 0; k < work->repeats; k++) {
                wrong[i] += !(fabsf(work->values[k] - expected[k]) <= work->tolerance);
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        out->disagrees[entries[i].who->peer] |= wrong[i] > work->may_differ * ticks * work->repeats;
    }
    free(expected);
}

/* A setting that is far behind another of the same peer is not worth running past the deadline. */
static bool is_outclassed(const entry *e, const entry *entries, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (e->runs && entries[i].runs && entries[i].who->peer == e->who->peer &&
            2 * entries[i].least < e->least) {
            return true;
        }
    }
    return false;
}

/* Whoever has had the least time. Once it is late, that is only among those with too few runs, and
 * NULL if there is none. */
static entry *next_entry(entry *entries, int32_t count, bool late, int32_t fewest_runs) {
    entry *next = NULL;
    for (entry *e = entries; e < entries + count; e++) {
        const bool finished = late && (e->runs >= fewest_runs || is_outclassed(e, entries, count));
        if (!finished && (!next || e->spent < next->spent)) {
            next = e;
        }
    }
    return next;
}

measurement measure(const workload *work, bool quick) {
    entry entries[MAX_CONTENDERS];
    int32_t count = 0;
    for (const contender *who = work->contenders; who < work->contenders + MAX_CONTENDERS; who++) {
        const bool library = who->peer == PEER_CHIPMUNK || who->peer == PEER_BOX2D;
        if (who->tick && !(quick && library && work->targets[who->peer] == 0)) {
            entries[count++] = (entry){.who = who};
        }
    }

    measurement result = {0};
    if (work->values) {
        compare_values(work, entries, count, &result);
    }
    const double overhead = clock_cost();
    const int64_t deadline = now(CLOCK_MONOTONIC) + (int64_t)(quick ? quick_budget : full_budget);
    const int32_t fewest_runs = quick ? 2 : 5;
    for (int32_t tick = 0; tick < (quick ? 1 : 3); tick++) {
        compare_answers(work, entries, count, &result);
    }
    for (;;) {
        const bool late = now(CLOCK_MONOTONIC) > deadline;
        entry *next = next_entry(entries, count, late, fewest_runs);
        if (!next) {
            break;
        }
        run_once(work, next, overhead);
    }

    for (const entry *e = entries; e < entries + count; e++) {
        double *best = &result.nanoseconds[e->who->peer];
        const double time = e->least / fmax(1, work->repeats);
        *best = *best > 0 ? fmin(*best, time) : time;
    }
    if (result.nanoseconds[PEER_NAIVE] > 0) {
        result.nanoseconds[PEER_PLAIN] =
            fmin(result.nanoseconds[PEER_PLAIN], result.nanoseconds[PEER_NAIVE]);
    }
    return result;
}
