/* NAME.hitbox.json: what its reader and its writer share. docs/files.md gives the format. */
#ifndef GRAZE_IMPORT_HITBOX_FILE_H
#define GRAZE_IMPORT_HITBOX_FILE_H

#include "sprite/builder.h"

enum { HITBOX_VERSION = 1 };

/* An entry of "frames". */
typedef struct frame_entry {
    int32_t first, last;
    const char *key;
    json_t *json;
} frame_entry;

typedef struct hitbox_file {
    const char *path;
    json_t *root;         /* NULL if there is no such file */
    frame_entry *entries; /* by rising frame; no two share one */
    int32_t entry_count;
} hitbox_file;

/* Reads the hitbox file beside the current file, if it has one, and checks its version. */
hitbox_file grzi_open_hitbox_file(import_context *ctx);

/* Fills what `sheet` leaves at zero from the file. */
void grzi_read_sheet_keys(import_context *ctx, const hitbox_file *file, grz_sheet *sheet);

/* Overrides the frames' hitboxes and pivots. */
void grzi_apply_hitbox_file(import_context *ctx, const hitbox_file *file, sprite_builder *builder);

/* The shape of an item of "hitboxes". Its mask, if it has one, is one scratch allocation. */
grz_shape grzi_read_shape(import_context *ctx, const json_t *item);

/* Fails unless each field is in its range. */
void grzi_check_sheet(import_context *ctx, const grz_sheet *sheet);

static inline const char *hitbox_name(const grz_hitbox *hitbox) {
    return hitbox->name ? hitbox->name : "";
}

/* The properties that one of a list of hitboxes has if the file gives it none: for the nth of a
 * name, those of the frame's own nth of that name. */
const grz_property *grzi_inherited_properties(import_context *ctx, const grz_frame *own,
                                              const grz_hitbox *hitboxes, int32_t index);

/* The file's "slice_checksums": one for each name among the frames' own hitboxes. */
json_t *grzi_slice_checksums(import_context *ctx, const grz_frame *own, int32_t count);

/* Compares those with the sprite's, before the file is applied. */
void grzi_warn_of_changed_slices(import_context *ctx, const hitbox_file *file,
                                 const sprite_builder *builder);

#endif
