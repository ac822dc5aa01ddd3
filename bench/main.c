/* The benchmark's command line and its report. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier): the standard's own */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <graze/base.h>

#include "measure.h"

#define SUITE(name) void bench_##name(bench *b);
#include "suites.h"
#undef SUITE

enum { MAX_WORKLOADS = 128, MAX_NAME = 48 };

typedef struct past_result {
    char name[MAX_NAME];
    double nanoseconds;
} past_result;

struct bench {
    bool quick, json;
    char **filters;
    int32_t filter_count;
    FILE *table;
    past_result results[MAX_WORKLOADS];
    int32_t result_count;
    int32_t targets, missed, disagreements;
};

static const char *const peer_names[PEERS] = {"graze", "plain", "naive", "chipmunk", "box2d"};

static const char usage[] =
    "Usage: scripts/bench [--quick] [--json] [--kernel KERNEL] [NAME...]\n"
    "  --quick   shorter runs, and only the libraries that have a target\n"
    "  --json    one line for each workload, in nanoseconds; the table goes to standard error\n"
    "  --kernel  a build of Graze that is held to avx2, sse2, portable or wasm\n"
    "  NAME      only the workloads whose names contain it\n";

void *bench_allocate(size_t count, size_t size) {
    void *memory;
    if (posix_memalign(&memory, 64, count * size + 1) != 0) {
        fputs("bench: out of memory\n", stderr);
        exit(1);
    }
    return memset(memory, 0, count * size);
}

bool bench_wants(const bench *b, const char *name) {
    for (int32_t i = 0; i < b->filter_count; i++) {
        if (strstr(name, b->filters[i])) {
            return true;
        }
    }
    return b->filter_count == 0;
}

static void print_time(FILE *out, double nanoseconds) {
    const double scale = nanoseconds < 1e3 ? 1 : nanoseconds < 1e6 ? 1e3 : 1e6;
    fprintf(out, "%8.2f %s", nanoseconds / scale, scale == 1 ? "ns" : scale == 1e3 ? "us" : "ms");
}

/* Ends a row with a ratio and its target, which is a floor or a ceiling. */
static void print_ratio(bench *b, double ratio, double target, bool ceiling) {
    fprintf(b->table, " %8.2fx %s", ratio, ceiling ? "as long" : "as fast");
    if (target > 0) {
        const bool met = ceiling ? ratio <= target : ratio >= target;
        fprintf(b->table, "  %s %gx%s", ceiling ? "at most" : "at least", target,
                met ? "" : "  MISSED");
        b->targets++;
        b->missed += !met;
    }
    fputc('\n', b->table);
}

static void print_rows(bench *b, const workload *work, const measurement *m) {
    const double graze = m->nanoseconds[PEER_GRAZE];
    fprintf(b->table, "%-26s %-9s", work->name, peer_names[PEER_GRAZE]);
    print_time(b->table, graze);
    fputc('\n', b->table);
    for (int32_t p = PEER_PLAIN; p < PEERS; p++) {
        const double time = m->nanoseconds[p];
        if (time > 0) {
            fprintf(b->table, "%-26s %-9s", "", peer_names[p]);
            print_time(b->table, time);
            print_ratio(b, time / graze, work->targets[p], false);
        }
    }
    for (int32_t i = 0; work->grows_from && i < b->result_count; i++) {
        if (strcmp(b->results[i].name, work->grows_from) == 0) {
            fprintf(b->table, "%-26s %-20s", "", work->grows_from);
            print_ratio(b, graze / b->results[i].nanoseconds, work->max_growth, true);
        }
    }
    fflush(b->table);
}

static void print_json(const workload *work, const measurement *m) {
    printf("{\"workload\": \"%s\"", work->name);
    for (int32_t p = 0; p < PEERS; p++) {
        const double time = m->nanoseconds[p];
        if (time > 0) {
            printf(", \"%s\": %.*f", peer_names[p], time < 1000 ? 2 : 0, time);
        }
    }
    puts("}");
    fflush(stdout);
}

void bench_run(bench *b, const workload *work) {
    const measurement m = measure(work, b->quick);
    print_rows(b, work, &m);
    if (b->json) {
        print_json(work, &m);
    }
    for (int32_t p = 0; p < PEERS; p++) {
        if (m.disagrees[p]) {
            fprintf(stderr, "bench: %s: %s and graze give different answers\n", work->name,
                    peer_names[p]);
            b->disagreements++;
        }
    }
    if (b->result_count < MAX_WORKLOADS) {
        past_result *result = &b->results[b->result_count++];
        snprintf(result->name, sizeof result->name, "%s", work->name);
        result->nanoseconds = m.nanoseconds[PEER_GRAZE];
    }
}

int main(int argc, char **argv) {
    bench b = {.filters = argv};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--quick") == 0) {
            b.quick = true;
        } else if (strcmp(argv[i], "--json") == 0) {
            b.json = true;
        } else if (strcmp(argv[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        } else if (argv[i][0] == '-') {
            fprintf(stderr, "bench: there is no option %s\n%s", argv[i], usage);
            return 2;
        } else {
            b.filters[b.filter_count++] = argv[i];
        }
    }
    b.table = b.json ? stderr : stdout;
    fprintf(b.table, "Graze %s on the %s kernel. The targets are for avx512.\n\n", grz_version(),
            grz_kernel());
    fprintf(b.table, "%-26s %-9s%11s %17s  %s\n", "Workload", "Who", "Time", "Graze is", "Target");

#define SUITE(name) bench_##name(&b);
#include "suites.h"

    if (b.result_count == 0) {
        fputs("bench: no workload has such a name\n", stderr);
        return 2;
    }
    fprintf(b.table, "\n%d of %d targets met.\n", b.targets - b.missed, b.targets);
    return b.disagreements > 0;
}
