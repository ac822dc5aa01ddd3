/* Writes the input as a replay. The file gets its name only once it is whole. */
#ifndef DESKTOP_RECORDER_H
#define DESKTOP_RECORDER_H

#include <stdio.h>

#include "game.h"
#include "system.h"

/* A zeroed recorder records nothing. */
typedef struct recorder {
    FILE *file;
    const char *path;
    char temporary[PATH_SIZE];
    uint32_t buttons;
    int32_t ticks; /* for which those have been held */
} recorder;

bool recorder_open(recorder *r, const char *path, const game_setup *setup);
void recorder_add(recorder *r, uint32_t buttons);
bool recorder_close(recorder *r);

#endif
