#include "editor.h"
#include "handles.h"

#include <math.h>

enum { REACH = 7, CLICK_SLOP = 3 }; /* in pixels of the window */

static int32_t handle_near(const editor *tuning, grz_vec place) {
    const grz_hitbox *selected = selected_hitbox(tuning);
    handles all = selected ? handles_of(&selected->shape) : (handles){.count = 0};
    double nearest = REACH / tuning->viewport.zoom;
    int32_t found = WHOLE_SHAPE;
    for (int32_t i = 0; i < all.count; i++) {
        if (distance_between(all.at[i], place) < nearest) {
            nearest = distance_between(all.at[i], place);
            found = i;
        }
    }
    return found;
}

/* The smallest hitbox at a place, so that one inside another can be picked; or -1. */
static int32_t hitbox_near(const editor *tuning, grz_vec place) {
    const grz_frame *frame = current_frame(tuning);
    grz_shape pick_circle = {0};
    grz_circle(&pick_circle, place.x, place.y, CLICK_SLOP / tuning->viewport.zoom);
    double smallest = INFINITY;
    int32_t found = -1;
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        grz_rect bounds = grz_bounds(&frame->hitboxes[i].shape);
        double size = bounds.width * bounds.height;
        bool better = size < smallest || (size == smallest && i == tuning->selected);
        if (better && grz_overlap(&frame->hitboxes[i].shape, &pick_circle)) {
            smallest = size;
            found = i;
        }
    }
    return found;
}

static void start_drag(editor *tuning) {
    grz_vec place = to_world(&tuning->viewport, tuning->mouse);
    drag started = {.from = place, .done = tuning->edits.done};
    started.handle = tuning->armed ? WHOLE_SHAPE : handle_near(tuning, place);
    if (started.handle == WHOLE_SHAPE) {
        tuning->selected = tuning->armed ? -1 : hitbox_near(tuning, place);
    }
    if (selected_hitbox(tuning)) {
        started.before = selected_hitbox(tuning)->shape;
    } else {
        started.handle = NEW_SHAPE;
    }
    tuning->drag = started;
    tuning->mode = DRAGGING;
    tuning->playing = tuning->armed = false;
    edit_begin_step(&tuning->edits);
}

static phrase unused_name(const grz_frame *frame, grz_shape_kind kind) {
    phrase name = phrase_of("%s", grzi_shape_name(kind));
    for (int32_t n = 2; hitbox_index(frame, name.text) < frame->hitbox_count; n++) {
        name = phrase_of("%s%d", grzi_shape_name(kind), n);
    }
    return name;
}

static bool dragged_shape(grz_shape *out, const editor *tuning, grz_vec to) {
    const drag *held = &tuning->drag;
    if (held->handle == NEW_SHAPE) {
        return drag_out_shape(out, tuning->tool, held->from, to, tuning->grid);
    }
    if (held->handle != WHOLE_SHAPE) {
        return drag_handle(out, &held->before, held->handle, to, tuning->grid);
    }
    grz_vec by = snapped((grz_vec){to.x - held->from.x, to.y - held->from.y}, tuning->grid);
    *out = held->before;
    return grz_shift(out, by.x, by.y) == GRZ_OK;
}

static void continue_drag(editor *tuning) {
    drag *held = &tuning->drag;
    grz_vec to = to_world(&tuning->viewport, tuning->mouse);
    held->moved =
        held->moved || distance_between(held->from, to) * tuning->viewport.zoom > CLICK_SLOP;
    grz_shape shape;
    if (!held->moved || !dragged_shape(&shape, tuning, to)) {
        return;
    }
    const grz_hitbox *selected = selected_hitbox(tuning);
    phrase fresh = unused_name(current_frame(tuning), tuning->tool);
    tuning->selected = selected ? tuning->selected : current_frame(tuning)->hitbox_count;
    edit_put_shape(&tuning->edits, tuning->frame, tuning->selected,
                   selected ? selected->name : fresh.text, &shape);
}

static void press(editor *tuning) {
    grz_vec mouse = tuning->mouse;
    if (tuning->mode == ASKING && answer_at(tuning, mouse) >= 0) {
        give_answer(tuning, (answer)answer_at(tuning, mouse));
    } else if (tuning->mode != EDITING) {
        return;
    } else if (frame_at(tuning, mouse) >= 0) {
        go_to_frame(tuning, frame_at(tuning, mouse));
    } else if (entry_at(tuning, mouse) >= 0) {
        tuning->selected = entry_at(tuning, mouse);
    } else if (mouse.x < tuning->viewport.width && mouse.y < tuning->viewport.height) {
        start_drag(tuning);
    }
}

static void move(editor *tuning, int32_t x, int32_t y, bool panning) {
    if (panning) {
        tuning->viewport.camera.x -= (x - tuning->mouse.x) / tuning->viewport.zoom;
        tuning->viewport.camera.y -= (y - tuning->mouse.y) / tuning->viewport.zoom;
    }
    tuning->mouse = (grz_vec){x, y};
    if (tuning->mode == DRAGGING) {
        continue_drag(tuning);
    }
}

void handle_mouse(editor *tuning, const SDL_Event *event) {
    if (event->type == SDL_MOUSEWHEEL) {
        zoom_about(tuning, tuning->mouse, event->wheel.y);
    } else if (event->type == SDL_MOUSEMOTION) {
        bool panning = (event->motion.state & (SDL_BUTTON_MMASK | SDL_BUTTON_RMASK)) != 0;
        move(tuning, event->motion.x, event->motion.y, panning && tuning->mouse.x >= 0);
    } else if (event->button.button == SDL_BUTTON_LEFT) {
        move(tuning, event->button.x, event->button.y, false);
        if (event->type == SDL_MOUSEBUTTONDOWN) {
            tuning->notice.text[0] = 0;
            press(tuning);
        } else if (tuning->mode == DRAGGING) {
            tuning->mode = EDITING;
        }
    }
}
