#include "editor.h"
#include "handles.h"

#include "fit/bounding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void tell(editor *tuning, phrase notice) {
    tuning->notice = notice;
    tuning->notice_is_error = false;
}

static void reshape(editor *tuning, const grz_shape *shape) {
    edit_put_shape(&tuning->edits, tuning->frame, tuning->selected, selected_hitbox(tuning)->name,
                   shape);
}

static void nudge(editor *tuning, int32_t dx, int32_t dy) {
    grz_shape shape = selected_hitbox(tuning)->shape;
    grz_shift(&shape, dx * tuning->grid, dy * tuning->grid);
    reshape(tuning, &shape);
}

static void fit_to_art(editor *tuning) {
    grz_shape shape = selected_hitbox(tuning)->shape;
    hull around = hull_of(current_frame(tuning), 1);
    if (around.count && fit_shape(&shape, &around, (fit_request){shape.kind, 8, 1}) == GRZ_OK) {
        reshape(tuning, &shape);
    }
    free(around.points);
}

static void copy_to_all_frames(editor *tuning) {
    const grz_hitbox *hitbox = selected_hitbox(tuning);
    edit_session *edited = &tuning->edits;
    for (int32_t i = 0; i < edited->sprite.frame_count; i++) {
        if (i != tuning->frame) {
            /* One of that name keeps its own properties, and a new one takes these. */
            int32_t index = hitbox_index(&edited->frames[i], hitbox->name);
            if (index < edited->frames[i].hitbox_count) {
                edit_put_shape(edited, i, index, hitbox->name, &hitbox->shape);
            } else {
                edit_put_hitbox(edited, i, index, *hitbox);
            }
        }
    }
    tell(tuning, phrase_of("Copied %s to every frame", quoted(hitbox->name).text));
}

/* A game finds a hitbox by its name in whichever frame is showing, so all of them follow. */
static void rename_in_all_frames(editor *tuning) {
    const char *old_name = selected_hitbox(tuning)->name;
    edit_session *edited = &tuning->edits;
    for (int32_t i = 0; i < edited->sprite.frame_count; i++) {
        const grz_frame *frame = &edited->frames[i];
        int32_t index = i == tuning->frame ? tuning->selected : hitbox_index(frame, old_name);
        if (index < frame->hitbox_count) {
            edit_put_shape(edited, i, index, tuning->typed.text, &frame->hitboxes[index].shape);
        }
    }
}

static void show_step(editor *tuning, int32_t frame, const char *action) {
    if (frame < 0) {
        tell(tuning, phrase_of("Nothing to %s", action));
    } else {
        go_to_frame(tuning, frame);
    }
}

static void control_key(editor *tuning, SDL_Keycode key, bool shift) {
    if (key == SDLK_s) {
        save(tuning);
    } else if (key == SDLK_z && !shift) {
        show_step(tuning, edit_undo(&tuning->edits, tuning->frame), "undo");
    } else if (key == SDLK_z || key == SDLK_y) {
        show_step(tuning, edit_redo(&tuning->edits, tuning->frame), "redo");
    } else if (key == SDLK_q || key == SDLK_w) {
        ask_to_close(tuning);
    }
}

static bool is_enter(SDL_Keycode key) {
    return key == SDLK_RETURN || key == SDLK_KP_ENTER;
}

/* The keys that act on the selected hitbox. Returns false for any other. */
static bool hitbox_key(editor *tuning, SDL_Keycode key, bool shift) {
    int32_t dx = (key == SDLK_RIGHT) - (key == SDLK_LEFT);
    int32_t dy = (key == SDLK_DOWN) - (key == SDLK_UP);
    if (shift && (dx || dy)) {
        nudge(tuning, dx, dy);
    } else if (key == SDLK_DELETE || key == SDLK_BACKSPACE) {
        edit_remove_hitbox(&tuning->edits, tuning->frame, tuning->selected);
        tuning->selected = -1;
    } else if (is_enter(key) || key == SDLK_F2) {
        tuning->typed = phrase_of("%s", selected_hitbox(tuning)->name);
        tuning->typed_is_old = true;
        tuning->mode = RENAMING;
    } else if (key == SDLK_f) {
        fit_to_art(tuning);
    } else if (key == SDLK_a) {
        copy_to_all_frames(tuning);
    } else if (key == SDLK_ESCAPE) {
        tuning->selected = -1;
    } else {
        return false;
    }
    tuning->playing = false;
    return true;
}

static void arm(editor *tuning, grz_shape_kind kind) {
    tuning->tool = kind;
    tuning->armed = true;
}

static void unmodified_key(editor *tuning, SDL_Keycode key) {
    grz_vec centre = {tuning->viewport.width / 2.0, tuning->viewport.height / 2.0};
    int32_t hitboxes = current_frame(tuning)->hitbox_count;
    grz_shape probe = probe_of(tuning);
    switch (key) {
    case SDLK_b:
        arm(tuning, GRZ_BOX);
        break;
    case SDLK_c:
        arm(tuning, GRZ_CIRCLE);
        break;
    case SDLK_k:
        arm(tuning, GRZ_CAPSULE);
        break;
    case SDLK_p:
        arm(tuning, GRZ_POLYGON);
        break;
    case SDLK_ESCAPE:
        tuning->armed = false;
        break;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        tuning->playing = false;
        go_to_frame(tuning, tuning->frame + (key == SDLK_LEFT ? -1 : 1));
        break;
    case SDLK_SPACE:
        tuning->playing = !tuning->playing;
        break;
    case SDLK_TAB:
        tuning->selected = tuning->selected + 1 < hitboxes ? tuning->selected + 1 : 0;
        break;
    case SDLK_PLUS:
    case SDLK_EQUALS:
    case SDLK_KP_PLUS:
        zoom_about(tuning, centre, 1);
        break;
    case SDLK_MINUS:
    case SDLK_KP_MINUS:
        zoom_about(tuning, centre, -1);
        break;
    case SDLK_0:
        fit_view(tuning);
        break;
    case SDLK_UP:
    case SDLK_DOWN:
        tuning->probe_radius =
            fmax(0, fmin(64, tuning->probe_radius + (key == SDLK_UP ? 0.5 : -0.5)));
        break;
    case SDLK_g:
        tuning->grid = tuning->grid > 0.25 ? tuning->grid / 2 : 1;
        break;
    case SDLK_m:
        tuning->mask_only = !tuning->mask_only;
        break;
    case SDLK_l:
        tuning->onion_skin = !tuning->onion_skin;
        break;
    case SDLK_o:
        if (probe.kind != GRZ_NOTHING) {
            edit_set_pivot(&tuning->edits, tuning->frame,
                           snapped(grz_position(&probe), tuning->grid / 2));
        }
        break;
    case SDLK_q:
        ask_to_close(tuning);
        break;
    default:
        break;
    }
}

static void renaming_key(editor *tuning, SDL_Keycode key) {
    char *text = tuning->typed.text;
    if (key == SDLK_BACKSPACE) {
        size_t length = strlen(text);
        /* Back over any continuation bytes of UTF-8, and the byte that leads them. */
        while (length > 0) {
            length--;
            if ((text[length] & 0xc0) != 0x80) {
                break;
            }
        }
        text[length] = 0;
        tuning->typed_is_old = false;
    } else if (is_enter(key) || key == SDLK_ESCAPE) {
        if (is_enter(key) && *text && !tuning->typed_is_old) {
            rename_in_all_frames(tuning);
        }
        tuning->mode = EDITING;
    }
}

void handle_text(editor *tuning, const char *text) {
    const char *kept = tuning->typed_is_old ? "" : tuning->typed.text;
    if (tuning->mode == RENAMING && strlen(kept) + strlen(text) < sizeof tuning->typed.text) {
        tuning->typed = phrase_of("%s%s", kept, text);
        tuning->typed_is_old = false;
    }
}

static void asking_key(editor *tuning, SDL_Keycode key) {
    if (key == SDLK_s || is_enter(key)) {
        give_answer(tuning, ANSWER_SAVE);
    } else if (key == SDLK_d) {
        give_answer(tuning, ANSWER_DISCARD);
    } else if (key == SDLK_ESCAPE) {
        give_answer(tuning, ANSWER_CANCEL);
    }
}

static void dragging_key(editor *tuning, SDL_Keycode key) {
    if (key == SDLK_ESCAPE) {
        if (tuning->edits.done != tuning->drag.done) {
            edit_undo(&tuning->edits, tuning->frame);
        }
        tuning->mode = EDITING;
    }
}

void handle_key(editor *tuning, SDL_Keysym key) {
    bool shift = (key.mod & KMOD_SHIFT) != 0;
    tuning->notice.text[0] = 0;
    if (tuning->mode == DRAGGING) {
        dragging_key(tuning, key.sym);
        return;
    }
    edit_begin_step(&tuning->edits);
    if (tuning->mode == ASKING) {
        asking_key(tuning, key.sym);
    } else if (tuning->mode == RENAMING) {
        renaming_key(tuning, key.sym);
    } else if (key.mod & (KMOD_CTRL | KMOD_GUI)) {
        control_key(tuning, key.sym, shift);
    } else if (tuning->armed || !selected_hitbox(tuning) || !hitbox_key(tuning, key.sym, shift)) {
        unmodified_key(tuning, key.sym);
    }
}
