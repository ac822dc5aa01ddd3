#include "editor.h"

#include "edit_merge.h"
#include "files.h"

#include <math.h>
#include <string.h>

static const double zooms[] = {1.0 / 32, 1.0 / 16, 0.125, 0.25, 0.5, 1,  2,  3,  4,  6,  8,
                               10,       12,       16,    20,   24,  32, 48, 64, 96, 128};
enum { ZOOMS = sizeof zooms / sizeof *zooms };

const grz_frame *current_frame(const editor *tuning) {
    return &tuning->edits.frames[tuning->frame];
}

const grz_hitbox *selected_hitbox(const editor *tuning) {
    const grz_frame *frame = current_frame(tuning);
    bool exists = tuning->selected >= 0 && tuning->selected < frame->hitbox_count;
    return exists ? &frame->hitboxes[tuning->selected] : NULL;
}

static grz_vec viewport_centre(const editor *tuning) {
    return (grz_vec){tuning->viewport.width / 2.0, tuning->viewport.height / 2.0};
}

/* Shows a place at a pixel, with the art's pixels on whole pixels of the window. */
static void look_at(editor *tuning, grz_vec place, grz_vec pixel, double zoom) {
    tuning->viewport.zoom = zoom;
    tuning->viewport.camera =
        (grz_vec){round(place.x * zoom - pixel.x) / zoom, round(place.y * zoom - pixel.y) / zoom};
}

void editor_resize(editor *tuning, int32_t width, int32_t height) {
    grz_vec middle = to_world(&tuning->viewport, viewport_centre(tuning));
    tuning->width = width;
    tuning->height = height;
    tuning->viewport.width = width - SIDE_WIDTH;
    tuning->viewport.height = height - FOOT_HEIGHT;
    look_at(tuning, middle, viewport_centre(tuning), tuning->viewport.zoom);
}

/* The last zoom that is at most this one, or the first. */
static int32_t zoom_index(double zoom) {
    int32_t index = 0;
    while (index + 1 < ZOOMS && zooms[index + 1] <= zoom) {
        index++;
    }
    return index;
}

void fit_view(editor *tuning) {
    const grz_sprite *sprite = &tuning->edits.sprite;
    grz_rect all = rect_union(frame_extent(current_frame(tuning)),
                              (grz_rect){0, 0, sprite->width, sprite->height});
    double room =
        0.9 * fmin(tuning->viewport.width / all.width, tuning->viewport.height / all.height);
    look_at(tuning, (grz_vec){all.x + all.width / 2, all.y + all.height / 2},
            viewport_centre(tuning), zooms[zoom_index(room)]);
}

void zoom_about(editor *tuning, grz_vec pixel, int32_t steps) {
    double index = fmax(0, fmin(ZOOMS - 1, (double)zoom_index(tuning->viewport.zoom) + steps));
    look_at(tuning, to_world(&tuning->viewport, pixel), pixel, zooms[(int32_t)index]);
}

void go_to_frame(editor *tuning, int32_t frame) {
    const grz_hitbox *was = selected_hitbox(tuning);
    int32_t count = tuning->edits.sprite.frame_count;
    int32_t wrapped = (frame + count) % count;
    if (wrapped != tuning->frame) {
        tuning->frame = wrapped;
        tuning->selected = was ? hitbox_index(current_frame(tuning), was->name) : -1;
    }
}

const grz_frame *previous_frame(const editor *tuning) {
    const grz_sprite *sprite = &tuning->edits.sprite;
    const grz_tag *tag = tag_holding(sprite, tuning->frame);
    bool loops = tag && tuning->frame == tag->first && tag->last > tag->first;
    int32_t before = (tuning->frame + sprite->frame_count - 1) % sprite->frame_count;
    return &sprite->frames[loops ? tag->last : before];
}

void play_next_frame(editor *tuning) {
    const grz_tag *tag = tag_holding(&tuning->edits.sprite, tuning->frame);
    go_to_frame(tuning, tag && tuning->frame == tag->last ? tag->first : tuning->frame + 1);
}

void save(editor *tuning) {
    grz_report report;
    const grz_hitbox *was = selected_hitbox(tuning);
    int32_t count = current_frame(tuning)->hitbox_count;
    folder_lock held = lock_hitbox_file(tuning->edits.path);
    /* A sprite that is gone or half written is no reason to lose the work. A hitbox file that
     * cannot be read fails the save too. */
    edit_catch_up(&tuning->edits, &report);
    tuning->notice_is_error = !edit_save(&tuning->edits, &report);
    unlock_folder(held);
    if (was && current_frame(tuning)->hitbox_count != count) {
        tuning->selected = hitbox_index(current_frame(tuning), was->name);
    }
    if (tuning->notice_is_error) {
        const char *cause = strrchr(report.error, ':'); /* the whole of it goes to the terminal */
        tuning->notice = phrase_of("Not saved%s", cause ? cause : "");
        bad_input("%s", report.error);
    } else {
        tuning->notice = phrase_of("Saved %s.hitbox.json", stem_of(tuning->edits.path).text);
    }
}

void ask_to_close(editor *tuning) {
    tuning->playing = false;
    tuning->mode = edit_is_unsaved(&tuning->edits) ? ASKING : CLOSED;
}

void give_answer(editor *tuning, answer given) {
    if (given == ANSWER_SAVE) {
        save(tuning);
    }
    bool stay = given == ANSWER_CANCEL || (given == ANSWER_SAVE && tuning->notice_is_error);
    tuning->mode = stay ? EDITING : CLOSED;
}

grz_shape probe_of(const editor *tuning) {
    grz_shape probe = {0};
    grz_vec mouse = tuning->mouse;
    if (tuning->mode == EDITING && mouse.x >= 0 && mouse.x < tuning->viewport.width &&
        mouse.y >= 0 && mouse.y < tuning->viewport.height) {
        grz_vec at = to_world(&tuning->viewport, mouse);
        grz_circle(&probe, at.x, at.y, tuning->probe_radius);
    }
    return probe;
}

phrase probe_hits(const editor *tuning) {
    const grz_frame *frame = current_frame(tuning);
    grz_shape probe = probe_of(tuning);
    grz_shape art = {0};
    grz_mask_shape(&art, &frame->mask, 0, 0);
    phrase names =
        phrase_of("%s", !frame->hitbox_count && grz_overlap(&art, &probe) ? "the mask" : "");
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        if (grz_overlap(&frame->hitboxes[i].shape, &probe)) {
            names = phrase_of("%s%s%s", names.text, *names.text ? ", " : "",
                              quoted(frame->hitboxes[i].name).text);
        }
    }
    return names;
}
