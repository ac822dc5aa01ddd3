#include "sprite/hitbox_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/property_json.h"
#include "shape_json/shape_json.h"

/* A key that Graze does not know is the game's own, or a typo. */
static void note_unknown_keys(import_context *ctx, json_t *object, const char *known) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        bool found = strcmp(key, "comment") == 0 || strcmp(key, "user") == 0;
        for (span rest = grzi_span(known); rest.start < rest.end && !found;) {
            const span word = grzi_trim(grzi_take_until(&rest, ','));
            found = strlen(key) == span_size(word) && memcmp(key, word.start, strlen(key)) == 0;
        }
        if (!found) {
            grzi_warn(ctx, "\"%s\" is passed over: the keys here are %s, comment, user", key,
                      known);
        }
    }
}

static void *allocate_scratch(void *user, size_t size) {
    return grzi_allocate(user, SCRATCH, (int64_t)size, 1);
}

grz_shape grzi_read_shape(import_context *ctx, const json_t *item) {
    const grz_shape_kind kind = grzi_shape_kind_in(item);
    if (kind == GRZ_NOTHING) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT,
                  "a hitbox needs exactly one of point, box, circle, capsule, polygon and mask");
    }
    shape_reader reader = {
        .to_number = grzi_to_bounded_number, .allocate = allocate_scratch, .user = ctx};
    grz_shape shape = {0};
    const grz_status status = grzi_shape_from_json(&reader, item, kind, &shape);
    if (status == GRZ_ERROR_FORMAT) {
        grzi_fail(ctx, status, "%s", reader.error);
    }
    require_ok(ctx, status);
    return shape;
}

static frame_entry read_entry(import_context *ctx, const char *key, json_t *json) {
    grzi_at(ctx, "frames \"%s\"", key);
    span rest = grzi_span(key);
    const span from = grzi_take_until(&rest, '-');
    int64_t first = 0;
    int64_t last = 0;
    if (!grzi_parse_integer(from, &first) ||
        !grzi_parse_integer(*from.end == '-' ? rest : from, &last) || first > last ||
        last >= MAX_FRAMES) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT,
                  "a key here is a frame such as \"0\", or a run such as \"2-5\"");
    }
    if (!json_is_object(json)) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "this must be an object, such as {\"hitboxes\": []}");
    }
    return (frame_entry){(int32_t)first, (int32_t)last, key, json};
}

static int by_first_frame(const void *a, const void *b) {
    return ((const frame_entry *)a)->first - ((const frame_entry *)b)->first;
}

static void read_entries(import_context *ctx, hitbox_file *file) {
    json_t *const frames = grzi_get_object(ctx, file->root, "frames");
    const char *key = NULL;
    json_t *json = NULL;
    file->entries =
        grzi_allocate(ctx, SCRATCH, (int64_t)json_object_size(frames), sizeof(frame_entry));
    json_object_foreach(frames, key, json) {
        file->entries[file->entry_count++] = read_entry(ctx, key, json);
    }
    qsort(file->entries, (size_t)file->entry_count, sizeof(frame_entry), by_first_frame);
    for (int32_t i = 1; i < file->entry_count; i++) {
        const frame_entry *const e = &file->entries[i];
        if (e->first <= e[-1].last) {
            grzi_at(ctx, "frames \"%s\"", e->key);
            grzi_fail(ctx, GRZ_ERROR_FORMAT, "frame %d is also in \"%s\"", e->first, e[-1].key);
        }
    }
}

hitbox_file grzi_open_hitbox_file(import_context *ctx) {
    const location before = ctx->at;
    buffer path = {0};
    grzi_add_bytes(ctx, &path, before.file, (size_t)(grzi_base_name(before.file) - before.file));
    grzi_add_text(ctx, &path, grzi_stem(ctx, SCRATCH, before.file));
    grzi_add_text(ctx, &path, ".hitbox.json");
    hitbox_file file = {.path = path.text};
    bytes content;
    if (!grzi_read_optional(ctx, file.path, &content)) {
        return file;
    }
    file.root = grzi_parse_json(ctx, grzi_decode_text(ctx, content));
    const int32_t version = grzi_need_int(ctx, file.root, "version", 1, INT32_MAX);
    if (version > HITBOX_VERSION) {
        grzi_fail(
            ctx, GRZ_ERROR_UNSUPPORTED,
            "this hitbox file is version %d, and Graze %s reads up to version %d: update Graze",
            version, GRZ_VERSION, HITBOX_VERSION);
    }
    read_entries(ctx, &file);
    ctx->at = before;
    return file;
}

void grzi_check_sheet(import_context *ctx, const grz_sheet *s) {
    const int32_t lengths[] = {s->frame_width, s->frame_height, s->margin, s->spacing};
    for (int32_t i = 0; i < LENGTH_OF(lengths); i++) {
        if (lengths[i] < 0 || lengths[i] > GRZ_MAX_EXTENT) {
            grzi_fail(ctx, GRZ_ERROR_OPTION,
                      "a frame size, margin or spacing of %d px is not from 0 to %d", lengths[i],
                      GRZ_MAX_EXTENT);
        }
    }
    if ((uint32_t)s->clear > GRZ_CLEAR_BY_INDEX || s->key > 0xffffff) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "the clear rule is unknown, or the key is not 0xRRGGBB");
    }
    if (s->hitbox_layers && !grzi_is_utf8(grzi_span(s->hitbox_layers))) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "the names of the hitbox layers are not UTF-8");
    }
}

static void read_clear_rule(import_context *ctx, const json_t *root, grz_sheet *out) {
    const char *const key = grzi_get_text(ctx, root, "key", NULL);
    const int32_t index = grzi_get_int(ctx, root, "clear_index", 0, 255, -1);
    if (key && index >= 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "give \"key\" or \"clear_index\", not both");
    }
    if (key && (key[0] != '#' || strspn(key + 1, "0123456789abcdefABCDEF") != 6 || key[7])) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "\"key\" must be a colour such as \"#ff00ff\", not \"%s\"",
                  key);
    }
    if (out->clear == GRZ_CLEAR_BY_ALPHA && key) {
        out->clear = GRZ_CLEAR_BY_KEY;
        out->key = (uint32_t)strtoul(key + 1, NULL, 16);
    } else if (out->clear == GRZ_CLEAR_BY_ALPHA && index >= 0) {
        out->clear = GRZ_CLEAR_BY_INDEX;
        out->clear_index = (uint8_t)index;
    }
}

static int32_t given_or_stated(int32_t given, int32_t stated) {
    return given ? given : stated;
}

void grzi_read_sheet_keys(import_context *ctx, const hitbox_file *file, grz_sheet *sheet) {
    const location before = ctx->at;
    const json_t *const root = file->root;
    grzi_at_file(ctx, file->path);
    const json_t *const size = grzi_get(root, "frame_size");
    if (size) {
        double unused[2];
        grzi_as_numbers(ctx, size, "frame_size", unused, 2);
        int32_t *const sides[] = {&sheet->frame_width, &sheet->frame_height};
        for (size_t i = 0; i < 2; i++) {
            const int64_t side =
                grzi_as_integer(ctx, json_array_get(size, i), "frame_size", 0, GRZ_MAX_EXTENT);
            *sides[i] = given_or_stated(*sides[i], (int32_t)side);
        }
    }
    sheet->margin =
        given_or_stated(sheet->margin, grzi_get_int(ctx, root, "margin", 0, GRZ_MAX_EXTENT, 0));
    sheet->spacing =
        given_or_stated(sheet->spacing, grzi_get_int(ctx, root, "spacing", 0, GRZ_MAX_EXTENT, 0));
    sheet->min_alpha =
        (uint8_t)given_or_stated(sheet->min_alpha, grzi_get_int(ctx, root, "min_alpha", 1, 255, 0));
    read_clear_rule(ctx, root, sheet);
    const char *const layers = grzi_get_text(ctx, root, "hitbox_layers", NULL);
    sheet->hitbox_layers = sheet->hitbox_layers ? sheet->hitbox_layers : layers;
    ctx->at = before;
}

/* The file's hitboxes for one frame: the list that frames share, or a copy of it if some inherit
 * properties from the frame's own hitboxes. */
static const grz_hitbox *with_inherited(import_context *ctx, const grz_frame *own,
                                        const json_t *list, const grz_hitbox *shared) {
    grz_hitbox *copy = NULL;
    for (int32_t i = 0; i < length_of(list); i++) {
        const bool stated = json_is_object(grzi_get(json_array_get(list, (size_t)i), "properties"));
        const grz_property *const inherited =
            stated ? NULL : grzi_inherited_properties(ctx, own, shared, i);
        if (inherited && !copy) {
            copy = grzi_allocate(ctx, KEPT, length_of(list), sizeof *copy);
            memcpy(copy, shared, json_array_size(list) * sizeof *copy);
        }
        if (inherited) {
            copy[i].properties = inherited;
        }
    }
    return copy ? copy : shared;
}

static const grz_property *read_properties(import_context *ctx, const json_t *item) {
    json_t *const properties = grzi_get(item, "properties");
    if (properties && !json_is_object(properties)) {
        grzi_warn(ctx, "\"properties\" is passed over: it must be an object, in { }");
    }
    return grzi_group_from_json(ctx, KEPT, properties);
}

/* Applies the "hitboxes" and the "pivot" of an object to a run of frames. `own` are the frames as
 * the sprite's file has them. */
static void apply(import_context *ctx, const json_t *json, sprite_builder *builder,
                  const grz_frame *own, int32_t first, int32_t last) {
    const location outer = ctx->at;
    const json_t *const list = grzi_get_list(ctx, json, "hitboxes");
    const json_t *const pivot = grzi_get(json, "pivot");
    double at[2] = {0};
    if (pivot) {
        grzi_as_numbers(ctx, pivot, "pivot", at, 2);
        require_ok(ctx, grz_point(&(grz_shape){0}, at[0], at[1]));
    }
    last = min_int(last, builder->frame_count - 1);
    grzi_spend(ctx, BUDGET_SHAPES, (int64_t)length_of(list) * max_int(last - first + 1, 1));
    grz_hitbox *const hitboxes = grzi_allocate(ctx, KEPT, length_of(list), sizeof *hitboxes);
    for (int32_t i = 0; i < length_of(list); i++) {
        json_t *const item = grzi_object_at(ctx, list, i);
        const char *const name = grzi_get_text(ctx, item, "name", "");
        grzi_at(ctx, "%s%shitbox %d \"%s\"", outer.place, outer.place[0] ? ", " : "", i, name);
        hitboxes[i].name = grzi_copy_text(ctx, KEPT, name);
        hitboxes[i].shape = grzi_read_shape(ctx, item);
        grzi_keep(ctx, hitboxes[i].shape.mask);
        hitboxes[i].properties = read_properties(ctx, item);
        note_unknown_keys(ctx, item,
                          "name, point, box, circle, capsule, polygon, mask, at, properties");
    }
    for (int32_t i = first; i <= last; i++) {
        grz_frame *const frame = &builder->frames[i];
        if (list) {
            frame->hitboxes = with_inherited(ctx, &own[i], list, hitboxes);
            frame->hitbox_count = length_of(list);
        }
        if (pivot) {
            frame->pivot = (grz_vec){at[0], at[1]};
        }
    }
}

void grzi_apply_hitbox_file(import_context *ctx, const hitbox_file *file, sprite_builder *builder) {
    grzi_at_file(ctx, file->path);
    note_unknown_keys(ctx, file->root,
                      "version, frame_size, margin, spacing, key, clear_index, min_alpha, "
                      "hitbox_layers, slice_checksums, pivot, hitboxes, frames");
    grzi_warn_of_changed_slices(ctx, file, builder);
    grz_frame *const own = grzi_allocate(ctx, SCRATCH, builder->frame_count, sizeof *own);
    memcpy(own, builder->frames, (size_t)builder->frame_count * sizeof *own);
    apply(ctx, file->root, builder, own, 0, MAX_FRAMES);
    for (int32_t i = 0; i < file->entry_count; i++) {
        const frame_entry *const e = &file->entries[i];
        grzi_at(ctx, "frames \"%s\"", e->key);
        if (e->last >= builder->frame_count) {
            grzi_warn(ctx, "the sprite's frames end at %d, so the later ones are passed over",
                      builder->frame_count - 1);
        }
        note_unknown_keys(ctx, e->json, "pivot, hitboxes");
        apply(ctx, e->json, builder, own, e->first, e->last);
    }
}
