/* What the benchmark leaves in RAM, for a program that reads it from an emulator. */
#ifndef ROMS_BENCHMARK_RESULTS_H
#define ROMS_BENCHMARK_RESULTS_H

#include <snes/types.h>

enum {
    BOX_HIT,
    MISS_LEFT,
    MISS_RIGHT,
    TILE,
    TILE_UNEXPANDED,
    BULLETS_SPREAD,
    BULLETS_IN_COLUMN,
    BULLETS_ALL_HIT,
    TRIALS
};

enum { IN_ASSEMBLY, IN_C, VERSIONS };

/* Master cycles for one call, or for one bullet. */
extern u16 cycles[TRIALS][VERSIONS];

/* What each call returned, which shows that a trial measured what its name says. */
extern u8 returned[TRIALS][VERSIONS];

#endif
