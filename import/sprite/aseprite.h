/* An Aseprite file as it is parsed, and the compositing of its frames. */
#ifndef GRAZE_IMPORT_ASEPRITE_H
#define GRAZE_IMPORT_ASEPRITE_H

#include "sprite/aseprite_cursor.h"
#include "sprite/builder.h"

enum { NO_PARENT = -1 };

typedef struct ase_layer {
    const char *name; /* kept, if it is a hitbox's */
    int32_t parent, level;
    bool shown, is_background;
    bool is_hitbox; /* and so not shown */
    uint8_t opacity;
    uint32_t tileset;
    json_t *user_data; /* read only for a hitbox, and NULL if there is none */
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
    json_t *user_data; /* as for a layer */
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
    const char *hitbox_layers; /* or NULL */
    bytes external_files;      /* that chunk, which names the extensions that own properties */
} ase_file;

/* Paints a frame's cels as an export shows them. It sorts them from back to front. */
void grzi_composite_cels(const ase_file *file, image canvas, ase_cel *cels, int32_t count);

/* Paints one cel, hidden or not. */
void grzi_paint_cel(const ase_file *file, image canvas, const ase_cel *cel, int32_t opacity);

/* A user data chunk, in the notation of property_json.h. Damage there is only a warning. */
json_t *grzi_read_user_data(const ase_file *file, cursor chunk);

/* Whether `hitbox_layers` has this name, in any case. */
bool grzi_is_hitbox_layer(const ase_file *file, const char *name);

/* Once all the layers are read: reports the names in `hitbox_layers` that none of them has. */
void grzi_check_hitbox_layers(const ase_file *file);

/* Warns of layers whose names suggest that they belong in `hitbox_layers`. */
void grzi_suggest_hitbox_layers(const ase_file *file);

/* Gives a frame the pixels of a cel as one hitbox, unless it has none. */
void grzi_add_painted_hitbox(const ase_file *file, grz_frame *frame, const ase_cel *cel);

#endif
