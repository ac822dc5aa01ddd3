/* What a run prints on standard output. */
#ifndef DESKTOP_SUMMARY_H
#define DESKTOP_SUMMARY_H

#include <stdint.h>

/* Keeps shell_collision_microseconds up to date. Call it after each tick in a window. */
void time_recent_collisions(int64_t frames);

/* One "name: value" on each line. */
void print_summary(int64_t frames);

/* The game's numbers, on one line. */
void print_trace(void);

#endif
