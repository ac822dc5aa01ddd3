/* An Aseprite file as it is parsed, and the compositing of its frames. */
#ifndef GRAZE_IMPORT_ASEPRITE_H
#define GRAZE_IMPORT_ASEPRITE_H

#include "sprite/builder.h"

enum { NO_PARENT = -1 };

typedef struct ase_layer {
    int32_t parent, level;
    bool shown, is_background;
    uint8_t opacity;
    uint32_t tileset;
} ase_layer;

/* The tiles lie one below the other, in the file's own pixel format. */
typedef struct ase_tileset {
    uint32_t id, count;
    int32_t width, height;
    bool zero_is_empty;
    const uint8_t *pixels; /* NULL if they are in another file */
} ase_tileset;

/* What linked cels share: pixels, or with a tileset the 32-bit tiles of a tile map. */
typedef struct ase_picture {
    int32_t width, height;
    const uint8_t *data;
    ase_tileset tileset;
    uint32_t id_mask, flip_x, flip_y, flip_diagonal;
} ase_picture;

typedef struct ase_cel {
    int32_t layer, x, y, z;
    uint8_t opacity;
    ase_picture picture;
} ase_cel;

typedef struct ase_file {
    import_context *ctx;
    uint32_t flags;
    int32_t pixel_bytes;
    int32_t transparent_index; /* on all layers but the background */
    int32_t clear_index;       /* the caller's, on every layer; -1 for none */
    uint8_t palette[256][4];
    ase_layer *layers;
    int32_t layer_count;
} ase_file;

/* Paints a frame's cels as an export shows them. It sorts them from back to front. */
void grzi_composite_cels(const ase_file *file, image canvas, ase_cel *cels, int32_t count);

#endif
