/* What the readers of Tiled's art and of LDtk's share. */
#ifndef CLI_ART_READER_H
#define CLI_ART_READER_H

#include "art.h"
#include "tree.h"

typedef struct art_reader {
    import_context *ctx;
    const grz_levels *levels;
    grz_rect region;
    level_art *all;
    json_t *image_numbers; /* by key colour, and then by path */
    art_image **images;
    int32_t image_count, piece_count;
} art_reader;

typedef struct flips {
    bool x, y, diagonal; /* the diagonal flip comes first */
} flips;

/* Reads an image once for each `key`: a colour that is clear, as "rrggbb" or "#rrggbb"; or NULL. */
const art_image *art_image_at(art_reader *r, const char *path, const char *key);

/* Adds a piece, unless its part is not in its image. The flips mirror it where it lies. */
void art_add(art_reader *r, level_art *to, art_piece piece, flips flipped);

/* The root of a Tiled map, which is the current file. */
void read_tiled_art(art_reader *r, const json_t *map, int32_t level);

/* The root of an LDtk project or level file, likewise. */
void read_ldtk_art(art_reader *r, const json_t *root);

#endif
