/* A sprite whose hitboxes and pivots are being changed, with undo and redo. */
#ifndef CLI_DRAFT_H
#define CLI_DRAFT_H

#include "asset.h"

/* Undoing a change exchanges the frame with the one kept here, and so does redoing it. */
typedef struct change {
    int32_t step; /* changes with the same number are undone together */
    int32_t index;
    grz_frame frame;
} change;

typedef struct draft {
    const char *path;
    grz_sprite sprite; /* as it now stands */
    grz_frame *frames;
    change *changes;
    int32_t change_count, done; /* those past `done` can be redone */
    int32_t step, saved_step;
    void **memory; /* the hitboxes and names that it has made, which nothing changes afterwards */
    int32_t memory_count;
} draft;

/* Refuses a level, and a sprite whose hitbox file was ignored, since saving would lose that file.
 */
exit_status check_editable(const arguments *given, const asset *loaded);

draft draft_of(const asset *loaded);
void draft_free(draft *edited);

/* Starts a step: all that is changed until the next one is undone at once. */
void draft_begin(draft *edited);

/* Replaces a frame's hitbox, or adds one if `index` is their count. The name is copied. */
void draft_put(draft *edited, int32_t frame, int32_t index, const char *name,
               const grz_shape *shape);
void draft_remove(draft *edited, int32_t frame, int32_t index);
void draft_set_pivot(draft *edited, int32_t frame, grz_vec pivot);

/* Each returns a frame that the step changed, `showing` if it can; or -1 if no step is left. */
int32_t draft_undo(draft *edited, int32_t showing);
int32_t draft_redo(draft *edited, int32_t showing);

bool draft_is_unsaved(const draft *edited);
bool draft_save(draft *edited, grz_report *report);

/* The index of a frame's first hitbox of that name, or their count if it has none. */
int32_t hitbox_index(const grz_frame *frame, const char *name);

#endif
