/* A sprite whose hitboxes and pivots are being edited, with undo and redo.
 *
 * It is copy-on-write: an edit gives a frame a new list of hitboxes, and the undo stack keeps the
 * frame as it was. */
#ifndef CLI_EDIT_SESSION_H
#define CLI_EDIT_SESSION_H

#include "asset.h"

/* Undoing a change exchanges the frame with the one kept here, and so does redoing it. */
typedef struct change {
    int32_t step; /* changes with the same number are undone together */
    int32_t index;
    grz_frame frame;
} change;

typedef struct edit_session {
    const char *path;
    const char *warnings; /* those of the first load */
    grz_sprite sprite;    /* as it now stands */
    grz_frame *frames;
    grz_frame *on_disk;          /* the frames as they were last loaded or saved */
    const grz_sprite **reloaded; /* kept, since merged hitboxes point into them */
    int32_t reloaded_count;
    change *changes;
    int32_t change_count, done; /* those past `done` can be redone */
    int32_t step, saved_step;
    void **memory; /* the hitboxes and names that it has made, which nothing changes afterwards */
    int32_t memory_count;
} edit_session;

/* Refuses a level, and a sprite whose hitbox file was ignored, since saving would lose it. */
exit_status check_editable(const arguments *given, const asset *loaded);

edit_session edit_session_of(const asset *loaded);
void edit_session_free(edit_session *edited);

/* Starts a step: all that is changed until the next one is undone at once. */
void edit_begin_step(edit_session *edited);

/* Replaces a frame's hitbox, or adds one if `index` is their count. The name is copied. */
void edit_put_hitbox(edit_session *edited, int32_t frame, int32_t index, grz_hitbox hitbox);

/* The same for a name and a shape. A hitbox that is replaced keeps its properties. */
void edit_put_shape(edit_session *edited, int32_t frame, int32_t index, const char *name,
                    const grz_shape *shape);
void edit_remove_hitbox(edit_session *edited, int32_t frame, int32_t index);
void edit_set_pivot(edit_session *edited, int32_t frame, grz_vec pivot);

/* Each returns a frame that the step changed, `showing` if it can; or -1 if no step is left. */
int32_t edit_undo(edit_session *edited, int32_t showing);
int32_t edit_redo(edit_session *edited, int32_t showing);

bool edit_is_unsaved(const edit_session *edited);

/* Hold lock_hitbox_file from edit_catch_up until after this, or what others save may be lost. */
bool edit_save(edit_session *edited, grz_report *report);

/* Whether two hitboxes have the same name, shape and properties. */
bool same_hitbox(const grz_hitbox *a, const grz_hitbox *b);

/* The index of a frame's first hitbox of that name, or their count if it has none. */
int32_t hitbox_index(const grz_frame *frame, const char *name);

#endif
