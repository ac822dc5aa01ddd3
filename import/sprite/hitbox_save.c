/* Saving edits the file that is there: whatever the sprite does not replace, stays. */
#include "sprite/hitbox_file.h"

#include <stdio.h>
#include <string.h>

#include "common/disk.h"
#include "common/file.h"
#include "common/property_json.h"
#include "shape_json/shape_json.h"
#include "sprite/load.h"

static bool has_shape(import_context *ctx, const json_t *item, const json_t *shape_json) {
    const grz_shape shape = grzi_read_shape(ctx, item);
    return json_equal(grzi_own(ctx, grzi_shape_to_json(&shape)), shape_json);
}

/* The old item that a hitbox came from: for the nth hitbox of a name, the nth item of that name.
 * If it was renamed, it is the item at its index, so long as that has its shape. */
static json_t *find_old_item(import_context *ctx, const json_t *old, const grz_frame *frame,
                             int32_t index, const json_t *shape_json) {
    const char *const name = hitbox_name(&frame->hitboxes[index]);
    grzi_spend(ctx, BUDGET_STEPS, index + length_of(old));
    int32_t occurrence = 0;
    for (int32_t i = 0; i < index; i++) {
        occurrence += strcmp(hitbox_name(&frame->hitboxes[i]), name) == 0;
    }
    for (int32_t i = 0; i < length_of(old); i++) {
        json_t *const item = grzi_object_at(ctx, old, i);
        if (strcmp(grzi_get_text(ctx, item, "name", ""), name) == 0 && occurrence-- == 0) {
            return item;
        }
    }
    json_t *const item = json_array_get(old, (size_t)index);
    return item && has_shape(ctx, item, shape_json) ? item : NULL;
}

/* Properties that the hitbox would inherit are not copied, so that later changes to the sprite's
 * user data show. A hitbox with NULL for its properties leaves those in the file alone. */
static void set_properties(import_context *ctx, json_t *item, const grz_property *properties,
                           const grz_property *inherited) {
    if (!properties) {
        return;
    }
    json_t *const stated = grzi_get(item, "properties");
    grzi_check_group(ctx, properties);
    json_t *const wanted = grzi_own(ctx, grzi_group_to_json(properties));
    const grz_property *const loaded =
        json_is_object(stated) ? grzi_group_from_json(ctx, SCRATCH, stated) : inherited;
    if (!json_equal(wanted, grzi_own(ctx, grzi_group_to_json(loaded)))) {
        grzi_set(ctx, item, "properties", json_incref(wanted));
    }
}

static json_t *hitbox_to_json(import_context *ctx, const json_t *old, const grz_frame *frame,
                              const grz_frame *own, int32_t index) {
    const grz_hitbox *const hitbox = &frame->hitboxes[index];
    require_ok(ctx, grz_shape_check(&hitbox->shape));
    require(ctx, hitbox->shape.kind != GRZ_NOTHING, GRZ_ERROR_SHAPE);
    if (!grzi_is_utf8(grzi_span(hitbox_name(hitbox)))) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "the hitbox's name is not UTF-8");
    }
    json_t *const shape_json = grzi_own(ctx, grzi_shape_to_json(&hitbox->shape));
    json_t *const before = find_old_item(ctx, old, frame, index, shape_json);
    json_t *const item = grzi_own(ctx, before ? json_copy(before) : json_object());
    grzi_set(ctx, item, "name", json_string(hitbox_name(hitbox)));

    /* An unchanged shape keeps its numbers as they were typed. */
    if (!before || !has_shape(ctx, before, shape_json)) {
        for (int32_t kind = GRZ_POINT; kind <= GRZ_MASK; kind++) {
            if (kind != (int32_t)hitbox->shape.kind) {
                json_object_del(item, grzi_shape_name((grz_shape_kind)kind));
            }
        }
        json_object_del(item, "at");
        require(ctx, json_object_update(item, shape_json) == 0, GRZ_ERROR_MEMORY);
    }
    set_properties(ctx, item, hitbox->properties,
                   grzi_inherited_properties(ctx, own, frame->hitboxes, index));
    return item;
}

/* A frame's whole entry, with what the old one held besides. */
static json_t *frame_to_json(import_context *ctx, const json_t *root, json_t *before,
                             const grz_frame *frame, const grz_frame *own, int32_t index) {
    grzi_at(ctx, "frame %d", index);
    require(ctx, frame->hitbox_count >= 0, GRZ_ERROR_NEGATIVE);
    require(ctx, frame->hitboxes || frame->hitbox_count == 0, GRZ_ERROR_NULL);
    require_ok(ctx, grz_point(&(grz_shape){0}, frame->pivot.x, frame->pivot.y));
    grzi_spend(ctx, BUDGET_SHAPES, frame->hitbox_count);
    const json_t *const old =
        grzi_get_list(ctx, grzi_get(before, "hitboxes") ? before : root, "hitboxes");
    json_t *const entry = grzi_own(ctx, before ? json_copy(before) : json_object());
    json_t *const pivot = grzi_set(ctx, entry, "pivot", json_array());
    grzi_push(ctx, pivot, grzi_number_to_json(frame->pivot.x));
    grzi_push(ctx, pivot, grzi_number_to_json(frame->pivot.y));
    json_t *const list = grzi_set(ctx, entry, "hitboxes", json_array());
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        grzi_at(ctx, "frame %d, hitbox %d", index, i);
        grzi_push(ctx, list, json_incref(hitbox_to_json(ctx, old, frame, own, i)));
    }
    return entry;
}

/* Moves what most frames have under a key to the top of the file. What stands there already stays
 * if a frame still has it, or if no frame took it from there.
 *
 * The value is chosen by the Boyer-Moore majority vote: a candidate gains a vote from each frame
 * that agrees and loses one to each that does not, and with none left it gives way. If no value
 * has a majority, any will do. */
static void hoist_common_value(import_context *ctx, json_t *root, json_t **entries, int32_t count,
                               const char *key, bool was_used) {
    json_t *const old = grzi_get(root, key);
    json_t *candidate = NULL;
    int32_t votes = 0;
    bool keep_old = old && !was_used;
    for (int32_t i = 0; i < count; i++) {
        json_t *const value = grzi_get(entries[i], key);
        /* The last of several frames starts no candidate, as it would be that value's only vote. */
        const bool is_last_of_several = i > 0 && i == count - 1;
        if (votes == 0 && !is_last_of_several) {
            candidate = value;
        }
        votes = max_int(votes + (json_equal(value, candidate) ? 1 : -1), 0);
        keep_old = keep_old || json_equal(value, old);
    }
    const json_t *const shared = keep_old ? old : grzi_set(ctx, root, key, json_incref(candidate));
    for (int32_t i = 0; i < count; i++) {
        if (json_equal(grzi_get(entries[i], key), shared)) {
            json_object_del(entries[i], key);
        }
    }
}

static void add_run(import_context *ctx, json_t *frames, int32_t first, int32_t last,
                    json_t *entry) {
    char key[32];
    (void)snprintf(key, sizeof key, first == last ? "%d" : "%d-%d", first, last);
    if (json_object_size(entry) > 0) {
        grzi_set(ctx, frames, key, json_incref(entry));
    }
}

static void set_frames(import_context *ctx, const hitbox_file *file, const grz_sprite *sprite,
                       const grz_sprite *own) {
    static const grz_frame bare = {.name = ""};
    const int32_t count = sprite->frame_count;
    json_t **const entries = grzi_allocate(ctx, SCRATCH, count, sizeof(json_t *));
    bool used_pivot = false;
    bool used_hitboxes = false;
    for (int32_t i = 0, next = 0; i < count; i++) {
        if (next < file->entry_count && file->entries[next].last < i) {
            next++;
        }
        const bool listed = next < file->entry_count && file->entries[next].first <= i;
        json_t *const before = listed ? file->entries[next].json : NULL;
        used_pivot = used_pivot || !grzi_get(before, "pivot");
        used_hitboxes = used_hitboxes || !grzi_get(before, "hitboxes");
        const grz_frame *const own_frame = own && i < own->frame_count ? &own->frames[i] : &bare;
        entries[i] = frame_to_json(ctx, file->root, before, &sprite->frames[i], own_frame, i);
    }
    hoist_common_value(ctx, file->root, entries, count, "pivot", used_pivot);
    hoist_common_value(ctx, file->root, entries, count, "hitboxes", used_hitboxes);

    json_t *const frames = grzi_own(ctx, json_object());
    for (int32_t first = 0, i = 0; i < count; i++) {
        if (i + 1 == count || !json_equal(entries[i], entries[i + 1])) {
            add_run(ctx, frames, first, i, entries[i]);
            first = i + 1;
        }
    }
    for (int32_t i = 0; i < file->entry_count; i++) {
        const frame_entry *const e = &file->entries[i];
        if (e->last >= count) {
            add_run(ctx, frames, max_int(e->first, count), e->last, e->json);
        }
    }
    json_object_del(file->root, "frames");
    if (json_object_size(frames) > 0) {
        grzi_set(ctx, file->root, "frames", json_incref(frames));
    }
}

static void set_unless_zero(import_context *ctx, json_t *root, const char *key, int32_t value) {
    if (value != 0) {
        grzi_set(ctx, root, key, json_integer(value));
    }
}

static void set_sheet(import_context *ctx, json_t *root, const grz_sheet *sheet) {
    grzi_check_sheet(ctx, sheet);
    if (sheet->frame_width || sheet->frame_height) {
        grzi_set(ctx, root, "frame_size",
                 json_pack("[ii]", sheet->frame_width, sheet->frame_height));
    }
    set_unless_zero(ctx, root, "margin", sheet->margin);
    set_unless_zero(ctx, root, "spacing", sheet->spacing);
    set_unless_zero(ctx, root, "min_alpha", sheet->min_alpha);
    if (sheet->hitbox_layers) {
        grzi_set(ctx, root, "hitbox_layers", json_string(sheet->hitbox_layers));
    }
    if (sheet->clear == GRZ_CLEAR_BY_KEY) {
        grzi_set(ctx, root, "key", json_sprintf("#%06x", (unsigned)sheet->key));
        json_object_del(root, "clear_index");
    } else if (sheet->clear == GRZ_CLEAR_BY_INDEX) {
        grzi_set(ctx, root, "clear_index", json_integer(sheet->clear_index));
        json_object_del(root, "key");
    }
}

static char *dump(import_context *ctx, const json_t *value, size_t digits) {
    const size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits);
    const size_t size = json_dumpb(value, NULL, 0, flags);
    char *const text = grzi_allocate(ctx, SCRATCH, (int64_t)size + 1, 1);
    require(ctx, json_dumpb(value, text, size, flags) > 0, GRZ_ERROR_MEMORY);
    return text;
}

/* Fifteen digits show 0.1 as it was typed, and hold every length. Seventeen hold any double. */
static void print_on_one_line(import_context *ctx, buffer *out, const json_t *value) {
    const char *const brief = dump(ctx, value, 15);
    json_t *const parsed = json_loads(brief, JSON_DECODE_ANY, NULL);
    const bool exact = json_equal(parsed, value);
    json_decref(parsed);
    grzi_add_text(ctx, out, exact ? brief : dump(ctx, value, 17));
    grzi_release(ctx, brief);
}

static void start_line(import_context *ctx, buffer *out, const char *before, int32_t depth) {
    grzi_add_text(ctx, out, before);
    grzi_add_bytes(ctx, out, "\n        ", 1 + 2 * (size_t)depth);
}

/* One hitbox on each line, which is how people read, edit and diff them. */
static void print_object(import_context *ctx, buffer *out, json_t *object, int32_t depth) {
    const char *before = "{";
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        start_line(ctx, out, before, depth + 1);
        before = ",";
        print_on_one_line(ctx, out, grzi_own(ctx, json_string(key)));
        grzi_add_text(ctx, out, ": ");
        if (depth == 1 || (depth == 0 && strcmp(key, "frames") == 0)) {
            print_object(ctx, out, value, depth + 1);
        } else if (strcmp(key, "hitboxes") == 0 && length_of(value) > 0) {
            for (int32_t i = 0; i < length_of(value); i++) {
                start_line(ctx, out, i ? "," : "[", depth + 2);
                print_on_one_line(ctx, out, json_array_get(value, (size_t)i));
            }
            start_line(ctx, out, "", depth + 1);
            grzi_add_text(ctx, out, "]");
        } else {
            print_on_one_line(ctx, out, value);
        }
    }
    start_line(ctx, out, "", depth);
    grzi_add_text(ctx, out, "}");
}

/* The sprite with its own hitboxes; NULL if it is a mere image, or is not on the disk. */
static const grz_sprite *load_own(import_context *ctx, const hitbox_file *file, grz_sheet sheet) {
    const char *const path = ctx->at.file;
    disk_entry entry;
    grz_file_kind kind = GRZ_FILE_IMAGE;
    if (!grzi_disk_stat(path, &entry) || entry.kind != DISK_FILE ||
        grz_file_identify(&kind, path, NULL, NULL) != GRZ_OK || kind != GRZ_FILE_SPRITE) {
        return NULL;
    }
    if (!sheet.hitbox_layers) {
        sheet.hitbox_layers = json_string_value(grzi_get(file->root, "hitbox_layers"));
    }
    grz_sprite_options options = grzi_options_of(&sheet);
    options.ignore_hitbox_file = true;
    const grz_sprite *own = NULL;
    if (grz_sprite_load(&own, path, &options, NULL) == GRZ_OK) {
        grzi_defer(ctx, grzi_free_sprite, (void *)own);
    }
    return own;
}

static void save_hitboxes(import_context *ctx, void *user) {
    const grz_sprite *const sprite = *(const grz_sprite **)user;
    require(ctx, sprite && sprite->frames, GRZ_ERROR_NULL);
    grzi_check_frame_limits(ctx, sprite->frame_count, 0);
    hitbox_file file = grzi_open_hitbox_file(ctx);
    if (!file.root) {
        file.root = grzi_own(ctx, json_pack("{si}", "version", HITBOX_VERSION));
    }
    const grz_sprite *const own = load_own(ctx, &file, sprite->sheet);
    grzi_at_file(ctx, file.path);
    set_sheet(ctx, file.root, &sprite->sheet);
    if (own) {
        grzi_set(ctx, file.root, "slice_checksums",
                 json_incref(grzi_slice_checksums(ctx, own->frames, own->frame_count)));
    }
    set_frames(ctx, &file, sprite, own);

    buffer text = {0};
    grzi_at_file(ctx, file.path);
    print_object(ctx, &text, file.root, 0);
    grzi_add_text(ctx, &text, "\n");
    grzi_write_file(ctx, (bytes){(const uint8_t *)text.text, text.size});
}

grz_status grz_sprite_save_hitboxes(const grz_sprite *sprite, const char *path,
                                    grz_report *report) {
    return grzi_run(save_hitboxes, &sprite, path, NULL, report);
}
