/* A three-way merge of each frame: as it was on the disk, as it is there now, and as it is here.
 * The nth hitbox of a name in one is the nth of that name in the others. */
#include "edit_merge.h"

#include <sprite/load.h>

#include <string.h>

/* The index in `frame` of the hitbox that `from` has at `index`; their count if there is none. */
static int32_t counterpart(const grz_frame *frame, const grz_frame *from, int32_t index) {
    const char *name = from->hitboxes[index].name;
    int32_t occurrence = 0;
    for (int32_t i = 0; i < index; i++) {
        occurrence += strcmp(from->hitboxes[i].name, name) == 0;
    }
    int32_t found = 0;
    while (found < frame->hitbox_count &&
           (strcmp(frame->hitboxes[found].name, name) != 0 || occurrence-- > 0)) {
        found++;
    }
    return found;
}

/* Whether the hitbox at `index` here is still the one at `before` in `base`, or is in neither. */
static bool is_untouched(const grz_frame *ours, int32_t index, const grz_frame *base,
                         int32_t before) {
    if (index == ours->hitbox_count || before == base->hitbox_count) {
        return index == ours->hitbox_count && before == base->hitbox_count;
    }
    return same_hitbox(&ours->hitboxes[index], &base->hitboxes[before]);
}

static void merge_frame(edit_session *edited, int32_t frame, const grz_frame *theirs) {
    const grz_frame *base = &edited->on_disk[frame];
    const grz_frame *ours = &edited->frames[frame];
    for (int32_t i = base->hitbox_count - 1; i >= 0; i--) {
        int32_t index = counterpart(ours, base, i);
        if (counterpart(theirs, base, i) == theirs->hitbox_count &&
            is_untouched(ours, index, base, i)) {
            edit_remove_hitbox(edited, frame, index);
        }
    }
    for (int32_t i = 0; i < theirs->hitbox_count; i++) {
        int32_t index = counterpart(ours, theirs, i);
        if (is_untouched(ours, index, base, counterpart(base, theirs, i))) {
            edit_put_hitbox(edited, frame, index, theirs->hitboxes[i]);
        }
    }
    if (ours->pivot.x == base->pivot.x && ours->pivot.y == base->pivot.y) {
        edit_set_pivot(edited, frame, theirs->pivot);
    }
}

/* This is the last chance to say that slices have changed: the save renews their checksums. */
static void print_new_warnings(const edit_session *edited, char *lines) {
    for (const char *line = strtok(lines, "\n"); line; line = strtok(NULL, "\n")) {
        if (!strstr(edited->warnings, line)) {
            warn("%s", line);
        }
    }
}

bool edit_catch_up(edit_session *edited, grz_report *report) {
    grz_sprite_options options = grzi_options_of(&edited->sprite.sheet);
    const grz_sprite *now = NULL;
    if (grz_sprite_load(&now, edited->path, &options, report) != GRZ_OK) {
        return false;
    }
    edited->reloaded =
        reallocate(edited->reloaded, (size_t)edited->reloaded_count + 1, sizeof(grz_sprite *));
    edited->reloaded[edited->reloaded_count++] = now;
    print_new_warnings(edited, report->warnings);
    edit_begin_step(edited);
    for (int32_t i = 0; i < edited->sprite.frame_count && i < now->frame_count; i++) {
        merge_frame(edited, i, &now->frames[i]);
        edited->on_disk[i] = now->frames[i];
    }
    return true;
}
