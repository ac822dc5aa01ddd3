/* The state of the tune window. keys.c and mouse.c change it, and screen.c shows it. */
#ifndef CLI_EDITOR_H
#define CLI_EDITOR_H

#include "edit_session.h"
#include "render.h"

#include <SDL_events.h>

typedef enum editor_mode { EDITING, DRAGGING, RENAMING, ASKING, CLOSED } editor_mode;

/* What a drag holds, when it is not one of the shape's handles. */
enum { WHOLE_SHAPE = -1, NEW_SHAPE = -2 };

typedef struct drag {
    int32_t handle;
    grz_vec from;     /* where the button went down, on the sprite */
    grz_shape before; /* the shape as it was then */
    int32_t done;     /* the number of edits that were done then */
    bool moved;       /* far enough to be no mere click */
} drag;

typedef struct editor {
    edit_session edits;
    editor_mode mode;
    int32_t frame;
    int32_t selected; /* a hitbox of that frame, if it has so many; or -1 */
    drag drag;
    grz_shape_kind tool; /* what a drag on empty space makes */
    bool armed;          /* the next drag makes one, wherever it starts */
    double grid;
    bool mask_only;
    bool onion_skin; /* the frame before shows through */
    bool playing;
    double probe_radius;

    int32_t width, height; /* of the window */
    grz_canvas viewport;   /* the part of it that shows the sprite; without pixels */
    grz_vec mouse;
    phrase typed;
    bool typed_is_old; /* the first letter typed replaces it */
    phrase notice;
    bool notice_is_error;
} editor;

/* The list of hitboxes is right of the viewport, and the strip of frames below it. */
enum { SIDE_WIDTH = 360, FOOT_HEIGHT = 88, MARGIN = 14 };

const grz_frame *current_frame(const editor *tuning);
const grz_hitbox *selected_hitbox(const editor *tuning); /* or NULL */

void editor_resize(editor *tuning, int32_t width, int32_t height);
void fit_view(editor *tuning);
void zoom_about(editor *tuning, grz_vec pixel, int32_t steps);
void go_to_frame(editor *tuning, int32_t frame);

/* The frame that plays before the current one. */
const grz_frame *previous_frame(const editor *tuning);
void play_next_frame(editor *tuning);
void save(editor *tuning);
void ask_to_close(editor *tuning);

/* The answers to "Save the changes before closing?" */
typedef enum answer { ANSWER_SAVE, ANSWER_DISCARD, ANSWER_CANCEL, ANSWERS } answer;
void give_answer(editor *tuning, answer given);

/* The bullet under the mouse; nothing when the mouse is outside the viewport or busy. */
grz_shape probe_of(const editor *tuning);

/* What the probe hits, in words; "" for a miss. A frame with no hitboxes is hit on its mask. */
phrase probe_hits(const editor *tuning);

void handle_key(editor *tuning, SDL_Keysym key);
void handle_text(editor *tuning, const char *text);
void handle_mouse(editor *tuning, const SDL_Event *event);

void paint_editor(const editor *tuning, const grz_canvas *window);

/* What is painted at a pixel of the window, or -1: one of the answers, a frame in the strip, a
 * hitbox in the list. */
int32_t answer_at(const editor *tuning, grz_vec pixel);
int32_t frame_at(const editor *tuning, grz_vec pixel);
int32_t entry_at(const editor *tuning, grz_vec pixel);

#endif
