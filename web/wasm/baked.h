/* A game's assets as constants. bake.py writes the table. */
#ifndef WEB_BAKED_H
#define WEB_BAKED_H

#include <graze/graze.h>

/* One of `sprite` and `levels` is set. */
typedef struct baked_file {
    const char *name;
    const grz_sprite *sprite;
    const grz_levels *levels;
} baked_file;

/* The last has no name. */
extern const baked_file baked_files[];

#endif
