#include "sprite/hitbox_file.h"

#include <stdlib.h>
#include <string.h>

#include "common/file.h"

const char *grzi_shape_key(grz_shape_kind kind) {
    static const char *const keys[] = {
        [GRZ_POINT] = "point",     [GRZ_BOX] = "box",         [GRZ_CIRCLE] = "circle",
        [GRZ_CAPSULE] = "capsule", [GRZ_POLYGON] = "polygon", [GRZ_MASK] = "mask"};
    return keys[kind];
}

/* A key that Graze does not know is the game's own, or a slip of the hand. */
static void note_unknown_keys(job *j, json_t *object, const char *known) {
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value) {
        bool found = strcmp(key, "comment") == 0 || strcmp(key, "user") == 0;
        for (span rest = grzi_span(known); rest.start < rest.end && !found;) {
            const span word = grzi_trim(grzi_take_until(&rest, ','));
            found = strlen(key) == span_size(word) && memcmp(key, word.start, strlen(key)) == 0;
        }
        if (!found) {
            grzi_warn(j, "\"%s\" is passed over: the keys here are %s, comment, user", key, known);
        }
    }
}

static grz_status read_polygon(job *j, grz_shape *out, const json_t *list) {
    grz_vec *const corners = grzi_allocate(j, SCRATCH, length_of(list), sizeof *corners);
    for (int32_t i = 0; i < length_of(list); i++) {
        double xy[2];
        grzi_as_numbers(j, json_array_get(list, (size_t)i), "polygon corner", xy, 2);
        corners[i] = (grz_vec){xy[0], xy[1]};
    }
    return grz_polygon(out, corners, length_of(list));
}

static grz_status read_mask(job *j, grz_shape *out, const json_t *item, lifetime life) {
    const json_t *const rows = grzi_get_list(j, item, "mask");
    const int32_t width = (int32_t)json_string_length(json_array_get(rows, 0));
    const int32_t height = length_of(rows);
    for (int32_t y = 0; y < height; y++) {
        const char *const row = json_string_value(json_array_get(rows, (size_t)y));
        if (!row || strspn(row, "#.") != (size_t)width || row[width]) {
            grzi_fail(j, GRZ_ERROR_FORMAT, "row %d of the mask must be a string of %d '#' and '.'",
                      y, width);
        }
    }
    const size_t size = GRZ_MASK_BYTES(width, height);
    grz_mask *const mask = grzi_allocate(j, life, 1, sizeof *mask);
    require_ok(j,
               grz_mask_blank(mask, width, height, grzi_allocate(j, life, (int64_t)size, 1), size));
    for (int32_t y = 0; y < height; y++) {
        const char *const row = json_string_value(json_array_get(rows, (size_t)y));
        for (int32_t x = 0; x < width; x++) {
            require_ok(j, grz_mask_set(mask, x, y, row[x] == '#'));
        }
    }
    double at[2] = {0};
    if (grzi_get(item, "at")) {
        grzi_as_numbers(j, grzi_get(item, "at"), "at", at, 2);
    }
    return grz_mask_shape(out, mask, at[0], at[1]);
}

static grz_status make_shape(job *j, grz_shape *out, grz_shape_kind kind, const json_t *item,
                             lifetime life) {
    const char *const key = grzi_shape_key(kind);
    double n[5];
    switch (kind) {
    case GRZ_POINT:
        grzi_as_numbers(j, grzi_get(item, key), key, n, 2);
        return grz_point(out, n[0], n[1]);
    case GRZ_CIRCLE:
        grzi_as_numbers(j, grzi_get(item, key), key, n, 3);
        return grz_circle(out, n[0], n[1], n[2]);
    case GRZ_BOX:
        grzi_as_numbers(j, grzi_get(item, key), key, n, 4);
        return grz_box(out, n[0], n[1], n[2], n[3]);
    case GRZ_CAPSULE:
        grzi_as_numbers(j, grzi_get(item, key), key, n, 5);
        return grz_capsule(out, n[0], n[1], n[2], n[3], n[4]);
    case GRZ_POLYGON:
        return read_polygon(j, out, grzi_get_list(j, item, key));
    default:
        return read_mask(j, out, item, life);
    }
}

grz_shape grzi_read_shape(job *j, const json_t *item, lifetime life) {
    grz_shape shape = {0};
    int32_t found = 0;
    for (int32_t kind = GRZ_POINT; kind <= GRZ_MASK; kind++) {
        if (grzi_get(item, grzi_shape_key((grz_shape_kind)kind))) {
            require_ok(j, make_shape(j, &shape, (grz_shape_kind)kind, item, life));
            found++;
        }
    }
    if (found != 1) {
        grzi_fail(j, GRZ_ERROR_FORMAT,
                  "a hitbox needs exactly one of point, box, circle, capsule, polygon and mask");
    }
    return shape;
}

static frame_entry read_entry(job *j, const char *key, json_t *json) {
    grzi_at(j, "frames \"%s\"", key);
    span rest = grzi_span(key);
    const span from = grzi_take_until(&rest, '-');
    int64_t first = 0;
    int64_t last = 0;
    if (!grzi_parse_whole(from, &first) ||
        !grzi_parse_whole(*from.end == '-' ? rest : from, &last) || first > last ||
        last >= MAX_FRAMES) {
        grzi_fail(j, GRZ_ERROR_FORMAT,
                  "a key here is a frame such as \"0\", or a run such as \"2-5\"");
    }
    if (!json_is_object(json)) {
        grzi_fail(j, GRZ_ERROR_FORMAT, "this must be an object, such as {\"hitboxes\": []}");
    }
    return (frame_entry){(int32_t)first, (int32_t)last, key, json};
}

static int by_first_frame(const void *a, const void *b) {
    return ((const frame_entry *)a)->first - ((const frame_entry *)b)->first;
}

static void read_entries(job *j, hitbox_file *file) {
    json_t *const frames = grzi_get_object(j, file->root, "frames");
    const char *key = NULL;
    json_t *json = NULL;
    file->entries =
        grzi_allocate(j, SCRATCH, (int64_t)json_object_size(frames), sizeof(frame_entry));
    json_object_foreach(frames, key, json) {
        file->entries[file->entry_count++] = read_entry(j, key, json);
    }
    qsort(file->entries, (size_t)file->entry_count, sizeof(frame_entry), by_first_frame);
    for (int32_t i = 1; i < file->entry_count; i++) {
        const frame_entry *const e = &file->entries[i];
        if (e->first <= e[-1].last) {
            grzi_at(j, "frames \"%s\"", e->key);
            grzi_fail(j, GRZ_ERROR_FORMAT, "frame %d is also in \"%s\"", e->first, e[-1].key);
        }
    }
}

hitbox_file grzi_open_hitbox_file(job *j) {
    const whereabouts before = j->at;
    buffer path = {0};
    grzi_add_bytes(j, &path, before.file, (size_t)(grzi_base_name(before.file) - before.file));
    grzi_add_text(j, &path, grzi_stem(j, SCRATCH, before.file));
    grzi_add_text(j, &path, ".hitbox.json");
    hitbox_file file = {.path = path.text};
    bytes content;
    if (!grzi_read_optional(j, file.path, &content)) {
        return file;
    }
    file.root = grzi_parse_json(j, grzi_decode_text(j, content));
    const int32_t version = grzi_need_int(j, file.root, "version", 1, INT32_MAX);
    if (version > HITBOX_VERSION) {
        grzi_fail(
            j, GRZ_ERROR_UNSUPPORTED,
            "this hitbox file is version %d, and Graze %s reads up to version %d: update Graze",
            version, GRZ_VERSION, HITBOX_VERSION);
    }
    read_entries(j, &file);
    j->at = before;
    return file;
}

void grzi_check_sheet(job *j, const grz_sheet *s) {
    const int32_t lengths[] = {s->frame_width, s->frame_height, s->margin, s->spacing};
    for (int32_t i = 0; i < LENGTH_OF(lengths); i++) {
        if (lengths[i] < 0 || lengths[i] > GRZ_MAX_EXTENT) {
            grzi_fail(j, GRZ_ERROR_OPTION,
                      "a frame size, margin or spacing of %d px is not from 0 to %d", lengths[i],
                      GRZ_MAX_EXTENT);
        }
    }
    if ((uint32_t)s->clear > GRZ_CLEAR_BY_INDEX || s->key > 0xffffff) {
        grzi_fail(j, GRZ_ERROR_OPTION, "the clear rule is unknown, or the key is not 0xRRGGBB");
    }
}

static void read_clear_rule(job *j, const json_t *root, grz_sheet *out) {
    const char *const key = grzi_get_text(j, root, "key", NULL);
    const int32_t index = grzi_get_int(j, root, "clear_index", 0, 255, -1);
    if (key && index >= 0) {
        grzi_fail(j, GRZ_ERROR_FORMAT, "give \"key\" or \"clear_index\", not both");
    }
    if (key && (key[0] != '#' || strspn(key + 1, "0123456789abcdefABCDEF") != 6 || key[7])) {
        grzi_fail(j, GRZ_ERROR_FORMAT, "\"key\" must be a colour such as \"#ff00ff\", not \"%s\"",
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

static int32_t either(int32_t given, int32_t stated) {
    return given ? given : stated;
}

void grzi_read_sheet_keys(job *j, const hitbox_file *file, grz_sheet *sheet) {
    const whereabouts before = j->at;
    const json_t *const root = file->root;
    grzi_at_file(j, file->path);
    const json_t *const size = grzi_get(root, "frame_size");
    if (size) {
        double unused[2];
        grzi_as_numbers(j, size, "frame_size", unused, 2);
        int32_t *const sides[] = {&sheet->frame_width, &sheet->frame_height};
        for (size_t i = 0; i < 2; i++) {
            const int64_t side =
                grzi_as_whole(j, json_array_get(size, i), "frame_size", 0, GRZ_MAX_EXTENT);
            *sides[i] = either(*sides[i], (int32_t)side);
        }
    }
    sheet->margin = either(sheet->margin, grzi_get_int(j, root, "margin", 0, GRZ_MAX_EXTENT, 0));
    sheet->spacing = either(sheet->spacing, grzi_get_int(j, root, "spacing", 0, GRZ_MAX_EXTENT, 0));
    sheet->min_alpha =
        (uint8_t)either(sheet->min_alpha, grzi_get_int(j, root, "min_alpha", 1, 255, 0));
    read_clear_rule(j, root, sheet);
    j->at = before;
}

/* Applies the "hitboxes" and the "pivot" of an object to a run of frames, which share them. */
static void apply(job *j, const json_t *json, sprite_draft *draft, int32_t first, int32_t last) {
    const whereabouts outer = j->at;
    const json_t *const list = grzi_get_list(j, json, "hitboxes");
    const json_t *const pivot = grzi_get(json, "pivot");
    double at[2] = {0};
    if (pivot) {
        grzi_as_numbers(j, pivot, "pivot", at, 2);
        require_ok(j, grz_point(&(grz_shape){0}, at[0], at[1]));
    }
    last = least(last, draft->frame_count - 1);
    grzi_spend(j, BUDGET_SHAPES, (int64_t)length_of(list) * most(last - first + 1, 1));
    grz_hitbox *const hitboxes = grzi_allocate(j, KEPT, length_of(list), sizeof *hitboxes);
    for (int32_t i = 0; i < length_of(list); i++) {
        json_t *const item = grzi_object_at(j, list, i);
        const char *const name = grzi_get_text(j, item, "name", "");
        grzi_at(j, "%s%shitbox %d \"%s\"", outer.place, outer.place[0] ? ", " : "", i, name);
        hitboxes[i].name = grzi_copy_text(j, KEPT, name);
        hitboxes[i].shape = grzi_read_shape(j, item, KEPT);
        note_unknown_keys(j, item, "name, point, box, circle, capsule, polygon, mask, at");
    }
    for (int32_t i = first; i <= last; i++) {
        grz_frame *const frame = &draft->frames[i];
        if (list) {
            frame->hitboxes = hitboxes;
            frame->hitbox_count = length_of(list);
        }
        if (pivot) {
            frame->pivot = (grz_vec){at[0], at[1]};
        }
    }
}

void grzi_apply_hitbox_file(job *j, const hitbox_file *file, sprite_draft *draft) {
    grzi_at_file(j, file->path);
    note_unknown_keys(j, file->root,
                      "version, frame_size, margin, spacing, key, clear_index, min_alpha, pivot, "
                      "hitboxes, frames");
    apply(j, file->root, draft, 0, MAX_FRAMES);
    for (int32_t i = 0; i < file->entry_count; i++) {
        const frame_entry *const e = &file->entries[i];
        grzi_at(j, "frames \"%s\"", e->key);
        if (e->last >= draft->frame_count) {
            grzi_warn(j, "the sprite's frames end at %d, so the later ones are passed over",
                      draft->frame_count - 1);
        }
        note_unknown_keys(j, e->json, "pivot, hitboxes");
        apply(j, e->json, draft, e->first, e->last);
    }
}
