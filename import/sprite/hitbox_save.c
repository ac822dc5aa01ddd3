/* Saving edits the file that is there: whatever the sprite does not replace, stays. */
#include "sprite/hitbox_file.h"

#include <stdio.h>
#include <string.h>

#include "common/file.h"
#include "shape_json/shape_json.h"

static const char *name_of(const grz_hitbox *hitbox) {
    return hitbox->name ? hitbox->name : "";
}

static bool spells(job *j, const json_t *item, const json_t *spelled) {
    const grz_shape shape = grzi_read_shape(j, item);
    return json_equal(grzi_own(j, grzi_shape_to_json(&shape)), spelled);
}

/* The old item that a hitbox came from: the same in turn among those of its name or, if it was
 * renamed, the one with its shape in its place. */
static json_t *find_old_item(job *j, const json_t *old, const grz_frame *frame, int32_t index,
                             const json_t *spelled) {
    const char *const name = name_of(&frame->hitboxes[index]);
    grzi_spend(j, BUDGET_STEPS, index + length_of(old));
    int32_t turn = 0;
    for (int32_t i = 0; i < index; i++) {
        turn += strcmp(name_of(&frame->hitboxes[i]), name) == 0;
    }
    for (int32_t i = 0; i < length_of(old); i++) {
        json_t *const item = grzi_object_at(j, old, i);
        if (strcmp(grzi_get_text(j, item, "name", ""), name) == 0 && turn-- == 0) {
            return item;
        }
    }
    json_t *const item = json_array_get(old, (size_t)index);
    return item && spells(j, item, spelled) ? item : NULL;
}

static json_t *spell_hitbox(job *j, const json_t *old, const grz_frame *frame, int32_t index) {
    const grz_hitbox *const hitbox = &frame->hitboxes[index];
    require_ok(j, grz_shape_check(&hitbox->shape));
    require(j, hitbox->shape.kind != GRZ_NOTHING, GRZ_ERROR_SHAPE);
    for (span rest = grzi_span(name_of(hitbox)); rest.start < rest.end;) {
        if (grzi_take_character(&rest) < 0) {
            grzi_fail(j, GRZ_ERROR_OPTION, "the hitbox's name is not UTF-8");
        }
    }
    json_t *const spelled = grzi_own(j, grzi_shape_to_json(&hitbox->shape));
    json_t *const before = find_old_item(j, old, frame, index, spelled);
    json_t *const item = grzi_own(j, before ? json_copy(before) : json_object());
    grzi_set(j, item, "name", json_string(name_of(hitbox)));

    /* An unchanged shape keeps its numbers as they were typed. */
    if (!before || !spells(j, before, spelled)) {
        for (int32_t kind = GRZ_POINT; kind <= GRZ_MASK; kind++) {
            if (kind != (int32_t)hitbox->shape.kind) {
                json_object_del(item, grzi_shape_name((grz_shape_kind)kind));
            }
        }
        json_object_del(item, "at");
        require(j, json_object_update(item, spelled) == 0, GRZ_ERROR_MEMORY);
    }
    return item;
}

/* A frame's whole entry, with what the old one held besides. */
static json_t *spell_frame(job *j, const json_t *root, json_t *before, const grz_frame *frame,
                           int32_t index) {
    grzi_at(j, "frame %d", index);
    require(j, frame->hitbox_count >= 0, GRZ_ERROR_NEGATIVE);
    require(j, frame->hitboxes || frame->hitbox_count == 0, GRZ_ERROR_NULL);
    require_ok(j, grz_point(&(grz_shape){0}, frame->pivot.x, frame->pivot.y));
    grzi_spend(j, BUDGET_SHAPES, frame->hitbox_count);
    const json_t *const old =
        grzi_get_list(j, grzi_get(before, "hitboxes") ? before : root, "hitboxes");
    json_t *const entry = grzi_own(j, before ? json_copy(before) : json_object());
    json_t *const pivot = grzi_set(j, entry, "pivot", json_array());
    grzi_push(j, pivot, grzi_number_to_json(frame->pivot.x));
    grzi_push(j, pivot, grzi_number_to_json(frame->pivot.y));
    json_t *const list = grzi_set(j, entry, "hitboxes", json_array());
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        grzi_at(j, "frame %d, hitbox %d", index, i);
        grzi_push(j, list, json_incref(spell_hitbox(j, old, frame, i)));
    }
    return entry;
}

/* Moves what most frames have under a key to the top of the file. What stands there already stays
 * if a frame still has it, or if no frame took it from there. */
static void hoist(job *j, json_t *root, json_t **entries, int32_t count, const char *key,
                  bool was_used) {
    json_t *const old = grzi_get(root, key);
    json_t *leader = NULL;
    int32_t lead = 0;
    bool keep_old = old && !was_used;
    for (int32_t i = 0; i < count; i++) {
        json_t *const value = grzi_get(entries[i], key);
        leader = lead == 0 && i + 1 < most(count, 2) ? value : leader;
        lead = most(lead + (json_equal(value, leader) ? 1 : -1), 0);
        keep_old = keep_old || json_equal(value, old);
    }
    const json_t *const shared = keep_old ? old : grzi_set(j, root, key, json_incref(leader));
    for (int32_t i = 0; i < count; i++) {
        if (json_equal(grzi_get(entries[i], key), shared)) {
            json_object_del(entries[i], key);
        }
    }
}

static void add_run(job *j, json_t *frames, int32_t first, int32_t last, json_t *entry) {
    char key[32];
    (void)snprintf(key, sizeof key, first == last ? "%d" : "%d-%d", first, last);
    if (json_object_size(entry) > 0) {
        grzi_set(j, frames, key, json_incref(entry));
    }
}

static void set_frames(job *j, const hitbox_file *file, const grz_sprite *sprite) {
    const int32_t count = sprite->frame_count;
    json_t **const entries = grzi_allocate(j, SCRATCH, count, sizeof(json_t *));
    bool used_pivot = false;
    bool used_hitboxes = false;
    for (int32_t i = 0, next = 0; i < count; i++) {
        next += next < file->entry_count && file->entries[next].last < i;
        const bool listed = next < file->entry_count && file->entries[next].first <= i;
        json_t *const before = listed ? file->entries[next].json : NULL;
        used_pivot = used_pivot || !grzi_get(before, "pivot");
        used_hitboxes = used_hitboxes || !grzi_get(before, "hitboxes");
        entries[i] = spell_frame(j, file->root, before, &sprite->frames[i], i);
    }
    hoist(j, file->root, entries, count, "pivot", used_pivot);
    hoist(j, file->root, entries, count, "hitboxes", used_hitboxes);

    json_t *const frames = grzi_own(j, json_object());
    for (int32_t first = 0, i = 0; i < count; i++) {
        if (i + 1 == count || !json_equal(entries[i], entries[i + 1])) {
            add_run(j, frames, first, i, entries[i]);
            first = i + 1;
        }
    }
    for (int32_t i = 0; i < file->entry_count; i++) {
        const frame_entry *const e = &file->entries[i];
        if (e->last >= count) {
            add_run(j, frames, most(e->first, count), e->last, e->json);
        }
    }
    json_object_del(file->root, "frames");
    if (json_object_size(frames) > 0) {
        grzi_set(j, file->root, "frames", json_incref(frames));
    }
}

static void set_unless_zero(job *j, json_t *root, const char *key, int32_t value) {
    if (value != 0) {
        grzi_set(j, root, key, json_integer(value));
    }
}

static void set_sheet(job *j, json_t *root, const grz_sheet *sheet) {
    grzi_check_sheet(j, sheet);
    if (sheet->frame_width || sheet->frame_height) {
        grzi_set(j, root, "frame_size", json_pack("[ii]", sheet->frame_width, sheet->frame_height));
    }
    set_unless_zero(j, root, "margin", sheet->margin);
    set_unless_zero(j, root, "spacing", sheet->spacing);
    set_unless_zero(j, root, "min_alpha", sheet->min_alpha);
    if (sheet->clear == GRZ_CLEAR_BY_KEY) {
        grzi_set(j, root, "key", json_sprintf("#%06x", (unsigned)sheet->key));
        json_object_del(root, "clear_index");
    } else if (sheet->clear == GRZ_CLEAR_BY_INDEX) {
        grzi_set(j, root, "clear_index", json_integer(sheet->clear_index));
        json_object_del(root, "key");
    }
}

static char *dump(job *j, const json_t *value, size_t digits) {
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
    const size_t size = json_dumpb(value, NULL, 0, flags);
    char *const text = grzi_allocate(j, SCRATCH, (int64_t)size + 1, 1);
    require(j, json_dumpb(value, text, size, flags) > 0, GRZ_ERROR_MEMORY);
    return text;
}

/* Fifteen digits show 0.1 as it was typed, and hold every length. Seventeen hold any double. */
static void print_on_one_line(job *j, buffer *out, const json_t *value) {
    const char *const brief = dump(j, value, 15);
    json_t *const echo = json_loads(brief, JSON_DECODE_ANY, NULL);
    const bool exact = json_equal(echo, value);
    json_decref(echo);
    grzi_add_text(j, out, exact ? brief : dump(j, value, 17));
    grzi_release(j, brief);
}

static void start_line(job *j, buffer *out, const char *before, int32_t depth) {
    grzi_add_text(j, out, before);
    grzi_add_bytes(j, out, "\n        ", 1 + 2 * (size_t)depth);
}

/* One hitbox on each line, which is how people read, edit and diff them. */
static void print_object(job *j, buffer *out, json_t *object, int32_t depth) {
    const char *before = "{";
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        start_line(j, out, before, depth + 1);
        before = ",";
        print_on_one_line(j, out, grzi_own(j, json_string(key)));
        grzi_add_text(j, out, ": ");
        if (depth == 1 || (depth == 0 && strcmp(key, "frames") == 0)) {
            print_object(j, out, value, depth + 1);
        } else if (strcmp(key, "hitboxes") == 0 && length_of(value) > 0) {
            for (int32_t i = 0; i < length_of(value); i++) {
                start_line(j, out, i ? "," : "[", depth + 2);
                print_on_one_line(j, out, json_array_get(value, (size_t)i));
            }
            start_line(j, out, "", depth + 1);
            grzi_add_text(j, out, "]");
        } else {
            print_on_one_line(j, out, value);
        }
    }
    start_line(j, out, "", depth);
    grzi_add_text(j, out, "}");
}

static void save_hitboxes(job *j, void *context) {
    const grz_sprite *const sprite = *(const grz_sprite **)context;
    require(j, sprite && sprite->frames, GRZ_ERROR_NULL);
    grzi_plan_frames(j, sprite->frame_count, 0);
    hitbox_file file = grzi_open_hitbox_file(j);
    if (!file.root) {
        file.root = grzi_own(j, json_pack("{si}", "version", HITBOX_VERSION));
    }
    grzi_at_file(j, file.path);
    set_sheet(j, file.root, &sprite->sheet);
    set_frames(j, &file, sprite);

    buffer text = {0};
    grzi_at_file(j, file.path);
    print_object(j, &text, file.root, 0);
    grzi_add_text(j, &text, "\n");
    grzi_write_file(j, (bytes){(const uint8_t *)text.text, text.size});
}

grz_status grz_sprite_save_hitboxes(const grz_sprite *sprite, const char *path,
                                    grz_report *report) {
    return grzi_run(save_hitboxes, &sprite, path, NULL, report);
}
