/* The two forms of baked data. Each adds one file's constants to a source, under its prefix. */
#ifndef CLI_BAKE_H
#define CLI_BAKE_H

#include "asset.h"
#include "source.h"

/* For the core: one grz_sprite or grz_levels, named by the prefix itself. */
void bake_for_core(source *baked, const asset *loaded, bool with_art);

/* For the 16-bit library. It warns of all that it must change, and refuses what it cannot. */
exit_status bake_for_snes(source *baked, const asset *loaded);

#endif
