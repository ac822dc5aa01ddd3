/* Timing the contenders of one workload. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench.h"

typedef struct measurement {
    double nanoseconds[PEERS]; /* 0 for a peer that did not run */
    bool disagrees[PEERS];     /* its answers were not Graze's */
} measurement;

measurement measure(const workload *work, bool quick);

#endif
