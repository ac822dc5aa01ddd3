/* NAME.hitbox.json: what its reader and its writer share. docs/files.md gives the format. */
#ifndef GRAZE_IMPORT_HITBOX_FILE_H
#define GRAZE_IMPORT_HITBOX_FILE_H

#include "sprite/draft.h"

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

/* Reads the hitbox file of the job's sprite, if it has one, and checks its version. */
hitbox_file grzi_open_hitbox_file(job *j);

/* Fills what `sheet` leaves at zero from the file. */
void grzi_read_sheet_keys(job *j, const hitbox_file *file, grz_sheet *sheet);

/* Overrides the frames' hitboxes and pivots. */
void grzi_apply_hitbox_file(job *j, const hitbox_file *file, sprite_draft *draft);

/* The shape of an item of "hitboxes". Its mask, if it has one, is one scratch allocation. */
grz_shape grzi_read_shape(job *j, const json_t *item);

/* Fails unless each field is in its range. */
void grzi_check_sheet(job *j, const grz_sheet *sheet);

#endif
