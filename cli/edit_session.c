#include "edit_session.h"

#include <stdlib.h>
#include <string.h>

exit_status check_editable(const arguments *given, const asset *loaded) {
    if (loaded->levels) {
        return bad_input("%s: %s needs a sprite, and this is a level", loaded->path,
                         given->verb->name);
    }
    return given_flag(given, "--ignore-hitbox-file")
               ? bad_usage(given->verb, "saving after --ignore-hitbox-file would lose what is in "
                                        "that file; to start afresh, delete it")
               : EXIT_OK;
}

edit_session edit_session_of(const asset *loaded) {
    size_t count = (size_t)loaded->sprite->frame_count;
    edit_session made = {
        .path = loaded->path, .warnings = loaded->report.warnings, .sprite = *loaded->sprite};
    made.frames = reallocate(NULL, count, sizeof(grz_frame));
    made.sprite.frames = memcpy(made.frames, loaded->sprite->frames, count * sizeof(grz_frame));
    made.on_disk = reallocate(NULL, count, sizeof(grz_frame));
    memcpy(made.on_disk, made.frames, count * sizeof(grz_frame));
    return made;
}

void edit_session_free(edit_session *edited) {
    for (int32_t i = 0; i < edited->memory_count; i++) {
        free(edited->memory[i]);
    }
    for (int32_t i = 0; i < edited->reloaded_count; i++) {
        grz_sprite_free(edited->reloaded[i]);
    }
    free(edited->reloaded);
    free(edited->on_disk);
    free(edited->memory);
    free(edited->changes);
    free(edited->frames);
}

static void *allocate(edit_session *edited, size_t count, size_t item_size) {
    edited->memory = reallocate(edited->memory, (size_t)edited->memory_count + 1, sizeof(void *));
    void *memory = reallocate(NULL, count, item_size);
    edited->memory[edited->memory_count++] = memory;
    return memory;
}

void edit_begin_step(edit_session *edited) {
    edited->step++;
}

/* Keeps a frame as it is for undo, and hands it over to be changed. */
static grz_frame *open_frame(edit_session *edited, int32_t index) {
    edited->change_count = edited->done + 1;
    edited->changes = reallocate(edited->changes, (size_t)edited->change_count, sizeof(change));
    edited->changes[edited->done++] = (change){edited->step, index, edited->frames[index]};
    return &edited->frames[index];
}

/* Gives a frame a new list of `count` hitboxes: the old ones, without the one at `skipped`. */
static grz_hitbox *open_hitboxes(edit_session *edited, int32_t index, int32_t count,
                                 int32_t skipped) {
    grz_frame *frame = open_frame(edited, index);
    grz_hitbox *hitboxes = allocate(edited, (size_t)count, sizeof *hitboxes);
    for (int32_t from = 0, to = 0; from < frame->hitbox_count; from++) {
        if (from != skipped) {
            hitboxes[to++] = frame->hitboxes[from];
        }
    }
    frame->hitboxes = hitboxes;
    frame->hitbox_count = count;
    return hitboxes;
}

static bool same_mask(const grz_mask *a, const grz_mask *b) {
    bool same = a == b || (a && b && a->width == b->width && a->height == b->height);
    for (int32_t i = 0; same && a != b && i < a->width * a->height; i++) {
        same = grz_mask_get(a, i % a->width, i / a->width) ==
               grz_mask_get(b, i % a->width, i / a->width);
    }
    return same;
}

static bool same_property(const grz_property *a, const grz_property *b) {
    bool same = a == b || (a && b && a->type == b->type && strcmp(a->name, b->name) == 0 &&
                           a->number == b->number && strcmp(a->text, b->text) == 0 &&
                           a->point.x == b->point.x && a->point.y == b->point.y &&
                           a->member_count == b->member_count);
    for (int32_t i = 0; same && a != b && i < a->member_count; i++) {
        same = same_property(&a->members[i], &b->members[i]);
    }
    return same;
}

bool same_hitbox(const grz_hitbox *a, const grz_hitbox *b) {
    const grz_shape *one = &a->shape;
    const grz_shape *other = &b->shape;
    return strcmp(a->name, b->name) == 0 && one->kind == other->kind &&
           one->count == other->count && one->radius == other->radius &&
           memcmp(one->points, other->points, (size_t)one->count * sizeof *one->points) == 0 &&
           same_mask(one->mask, other->mask) && same_property(a->properties, b->properties);
}

void edit_put_hitbox(edit_session *edited, int32_t frame, int32_t index, grz_hitbox hitbox) {
    int32_t count = edited->frames[frame].hitbox_count;
    if (index < count && same_hitbox(&edited->frames[frame].hitboxes[index], &hitbox)) {
        return;
    }
    size_t size = strlen(hitbox.name) + 1;
    hitbox.name = memcpy(allocate(edited, size, 1), hitbox.name, size);
    grz_hitbox *hitboxes = open_hitboxes(edited, frame, index == count ? count + 1 : count, -1);
    hitboxes[index] = hitbox;
}

void edit_put_shape(edit_session *edited, int32_t frame, int32_t index, const char *name,
                    const grz_shape *shape) {
    const grz_frame *own = &edited->frames[frame];
    const grz_property *kept = index < own->hitbox_count ? own->hitboxes[index].properties : NULL;
    edit_put_hitbox(edited, frame, index,
                    (grz_hitbox){.name = name, .shape = *shape, .properties = kept});
}

void edit_remove_hitbox(edit_session *edited, int32_t frame, int32_t index) {
    open_hitboxes(edited, frame, edited->frames[frame].hitbox_count - 1, index);
}

void edit_set_pivot(edit_session *edited, int32_t frame, grz_vec pivot) {
    grz_vec old = edited->frames[frame].pivot;
    if (old.x != pivot.x || old.y != pivot.y) {
        open_frame(edited, frame)->pivot = pivot;
    }
}

static int32_t last_step(const edit_session *edited) {
    return edited->done ? edited->changes[edited->done - 1].step : 0;
}

/* Undoes one step if `direction` is -1, or redoes one if it is 1. */
static int32_t swap_step(edit_session *edited, int32_t direction, int32_t showing) {
    int32_t first = direction < 0 ? edited->done - 1 : edited->done;
    int32_t changed = -1;
    for (int32_t i = first; i >= 0 && i < edited->change_count; i += direction) {
        change *kept = &edited->changes[i];
        if (kept->step != edited->changes[first].step) {
            break;
        }
        grz_frame frame = edited->frames[kept->index];
        edited->frames[kept->index] = kept->frame;
        kept->frame = frame;
        edited->done += direction;
        changed = changed == showing ? showing : kept->index;
    }
    return changed;
}

int32_t edit_undo(edit_session *edited, int32_t showing) {
    return swap_step(edited, -1, showing);
}

int32_t edit_redo(edit_session *edited, int32_t showing) {
    return swap_step(edited, 1, showing);
}

bool edit_is_unsaved(const edit_session *edited) {
    return last_step(edited) != edited->saved_step;
}

bool edit_save(edit_session *edited, grz_report *report) {
    if (grz_sprite_save_hitboxes(&edited->sprite, edited->path, report) != GRZ_OK) {
        return false;
    }
    memcpy(edited->on_disk, edited->frames, (size_t)edited->sprite.frame_count * sizeof(grz_frame));
    edited->saved_step = last_step(edited);
    return true;
}

int32_t hitbox_index(const grz_frame *frame, const char *name) {
    int32_t index = 0;
    while (index < frame->hitbox_count && strcmp(frame->hitboxes[index].name, name) != 0) {
        index++;
    }
    return index;
}
