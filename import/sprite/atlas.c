/* The JSON that Aseprite and TexturePacker write beside a sheet. */
#include <string.h>

#include "common/document.h"
#include "common/file.h"
#include "sprite/sheet_sources.h"
#include "sprite/user_data.h"

enum { FAR = 1 << 26 };

typedef struct area {
    int32_t x, y, w, h;
} area;

typedef struct atlas_frame {
    const json_t *json;
    const char *name;
    int32_t page;
    area packed; /* its size is as drawn, not as it lies in the sheet */
    area whole;  /* the untrimmed size, and where the packed part goes in it */
} atlas_frame;

typedef struct atlas {
    import_context *ctx;
    sprite_builder *builder;
    atlas_frame *frames;
    int32_t count, page_count;
    int64_t pixels;
} atlas;

static area read_area(import_context *ctx, const json_t *owner, const char *key, area fallback) {
    const json_t *const json = grzi_get_object(ctx, owner, key);
    if (!json) {
        return fallback;
    }
    area a = {.x = grzi_get_int(ctx, json, "x", -FAR, FAR, 0)};
    a.y = grzi_get_int(ctx, json, "y", -FAR, FAR, 0);
    a.w = grzi_need_int(ctx, json, "w", 0, FAR);
    a.h = grzi_need_int(ctx, json, "h", 0, FAR);
    return a;
}

/* Aseprite counts its inner padding in "frame", on all four sides, and not in "spriteSourceSize".
 * Only Aseprite's frames have a duration. */
static area without_padding(const json_t *json, area packed, area trim) {
    const int32_t both_sides = packed.w - trim.w;
    const bool is_padded = grzi_get(json, "duration") && trim.w > 0 && trim.h > 0 &&
                           both_sides > 0 && both_sides % 2 == 0 && packed.h - trim.h == both_sides;
    return is_padded ? (area){packed.x + both_sides / 2, packed.y + both_sides / 2, trim.w, trim.h}
                     : packed;
}

static void list_frame(atlas *a, const json_t *json, const char *name, int32_t page) {
    import_context *const ctx = a->ctx;
    grzi_at(ctx, "frame %d", a->count);
    atlas_frame f = {
        .json = json, .name = grzi_get_text(ctx, json, "filename", name), .page = page};
    grzi_need(ctx, json, "frame");
    f.packed = read_area(ctx, json, "frame", (area){0});
    const area trim = read_area(ctx, json, "spriteSourceSize", (area){0});
    f.packed = without_padding(json, f.packed, trim);
    f.whole =
        read_area(ctx, json, "sourceSize", (area){0, 0, trim.x + f.packed.w, trim.y + f.packed.h});
    f.whole.x = trim.x;
    f.whole.y = trim.y;
    grzi_check_image_size(ctx, f.whole.w, f.whole.h);
    a->pixels += (int64_t)f.whole.w * f.whole.h;
    grzi_check_frame_limits(ctx, a->count + 1, a->pixels);
    *APPEND(ctx, SCRATCH, a->frames, a->count) = f;
}

static void list_frames(atlas *a, const json_t *page, int32_t index) {
    json_t *const frames = grzi_need(a->ctx, page, "frames");
    const char *name = NULL;
    json_t *frame = NULL;
    json_object_foreach(frames, name, frame) {
        list_frame(a, frame, name, index);
    }
    for (int32_t i = 0; i < length_of(frames); i++) {
        list_frame(a, grzi_object_at(a->ctx, frames, i), "", index);
    }
}

/* Aseprite records the sheet's path as it was on the artist's machine, so look beside the JSON
 * too. If the image has no name, or the pair was renamed, ship.json goes with ship.png. */
static bytes find_sheet(const atlas *a, const char *name) {
    import_context *const ctx = a->ctx;
    const location here = ctx->at;
    buffer own_name = {0};
    grzi_add_text(ctx, &own_name, grzi_stem(ctx, SCRATCH, here.file));
    grzi_add_text(ctx, &own_name, ".png");
    name = *name ? name : own_name.text;
    const char *const path = grzi_resolve_path(ctx, name);
    const char *const beside = grzi_resolve_path(ctx, grzi_base_name(name));
    const char *const namesake = grzi_resolve_path(ctx, own_name.text);
    bytes content;
    if (grzi_read_optional(ctx, path, &content) || grzi_read_optional(ctx, beside, &content)) {
        return content;
    }
    if (a->page_count > 1 || !grzi_read_optional(ctx, namesake, &content)) {
        return grzi_read_referred(ctx, path);
    }
    ctx->at = here;
    grzi_warn(ctx, "there is no \"%s\", so the sheet is taken to be \"%s\"", name, own_name.text);
    grzi_at_file(ctx, namesake);
    return content;
}

static image read_sheet(const atlas *a, const json_t *page) {
    import_context *const ctx = a->ctx;
    const char *const file = ctx->at.file;
    grzi_at(ctx, "\"image\"");
    const bytes content = find_sheet(a, grzi_get_text(ctx, page, "image", ""));
    if (!grzi_is_png(content)) {
        grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                  "the atlas's sheet must be a PNG, and this is not one");
    }
    const image sheet = grzi_read_png(ctx, a->builder, content);
    const char *const found = ctx->at.file;
    grzi_at_file(ctx, file);
    grzi_at(ctx, "\"size\"");
    const area size = read_area(ctx, page, "size", (area){0, 0, sheet.width, sheet.height});
    if (size.w != sheet.width || size.h != sheet.height) {
        grzi_warn(ctx,
                  "the frames are for a sheet of %d x %d px, but \"%s\" is %d x %d px: export "
                  "the two together",
                  size.w, size.h, found, sheet.width, sheet.height);
    }
    return sheet;
}

/* A rotated frame lies 90 degrees clockwise in the sheet. */
static void copy_frame(import_context *ctx, image sheet, const atlas_frame *f, image target) {
    const area p = f->packed;
    const bool rotated = grzi_get_flag(ctx, f->json, "rotated", false);
    if (p.x < 0 || p.y < 0 || p.x + (rotated ? p.h : p.w) > sheet.width ||
        p.y + (rotated ? p.w : p.h) > sheet.height) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT,
                  "%d x %d px at (%d, %d) reaches outside the sheet of %d x %d px", p.w, p.h, p.x,
                  p.y, sheet.width, sheet.height);
    }
    const area w = f->whole;
    if (w.x < 0 || w.y < 0 || w.x + p.w > w.w || w.y + p.h > w.h) {
        grzi_warn(ctx, "the part that lies outside \"sourceSize\" is left out");
    }
    for (int32_t y = max_int(-w.y, 0); y < min_int(p.h, w.h - w.y); y++) {
        for (int32_t x = max_int(-w.x, 0); x < min_int(p.w, w.w - w.x); x++) {
            const uint8_t *const pixel = rotated ? pixel_at(sheet, p.x + p.h - 1 - y, p.y + x)
                                                 : pixel_at(sheet, p.x + x, p.y + y);
            memcpy(pixel_at(target, w.x + x, w.y + y), pixel, 4);
        }
    }
}

static void make_frame(const atlas *a, image sheet, int32_t index) {
    import_context *const ctx = a->ctx;
    const atlas_frame *const f = &a->frames[index];
    grzi_at(ctx, "frame %d \"%s\"", index, f->name);
    copy_frame(ctx, sheet, f, grzi_add_frame(ctx, a->builder, f->whole.w, f->whole.h));
    grz_frame *const frame = &a->builder->frames[index];
    frame->name = grzi_copy_text(ctx, KEPT, f->name);
    frame->milliseconds = grzi_get_int(ctx, f->json, "duration", 0, INT32_MAX, 0);
    const char *const key = grzi_get(f->json, "pivot") ? "pivot" : "anchor";
    const grz_vec share = grzi_get_point(ctx, grzi_get_object(ctx, f->json, key), "x", "y");
    frame->pivot = (grz_vec){share.x * f->whole.w, share.y * f->whole.h};
    if (grzi_get(f->json, "triangles")) {
        grzi_warn(ctx, "polygon packing is not supported, so the frame is its whole rectangle and "
                       "may hold parts of its neighbours");
    }
}

static grz_playback read_direction(import_context *ctx, const json_t *tag) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *const name = grzi_get_text(ctx, tag, "direction", names[0]);
    for (int32_t i = 0; i < LENGTH_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            return (grz_playback)i;
        }
    }
    grzi_warn(ctx, "the direction \"%s\" is unknown, so the tag plays forward", name);
    return GRZ_PLAY_FORWARD;
}

static void read_tags(import_context *ctx, annotations *notes, const json_t *tags) {
    for (int32_t i = 0; i < length_of(tags); i++) {
        grzi_at(ctx, "tag %d", i);
        const json_t *const json = grzi_object_at(ctx, tags, i);
        grz_tag tag = {.name = grzi_get_text(ctx, json, "name", "")};
        tag.first = grzi_need_int(ctx, json, "from", 0, INT32_MAX);
        tag.last = grzi_need_int(ctx, json, "to", 0, INT32_MAX);
        tag.playback = read_direction(ctx, json);
        tag.repeat = grzi_get_int(ctx, json, "repeat", 0, INT32_MAX, 0);
        *APPEND(ctx, SCRATCH, notes->tags, notes->tag_count) = tag;
    }
}

static bool is_named(const atlas *a, size_t index, const json_t *name) {
    return index < (size_t)a->count && json_is_string(name) &&
           strcmp(a->frames[index].name, json_string_value(name)) == 0;
}

/* TexturePacker lists each animation's frames by name. */
static void read_animations(const atlas *a, json_t *animations) {
    json_t *const index_by_name = grzi_own(a->ctx, json_object());
    for (int32_t i = a->count - 1; i >= 0 && animations; i--) {
        grzi_set(a->ctx, index_by_name, a->frames[i].name, json_integer(i));
    }
    const char *name = NULL;
    json_t *names = NULL;
    json_object_foreach(animations, name, names) {
        grzi_at(a->ctx, "animation \"%s\"", name);
        const char *const first_name = json_string_value(json_array_get(names, 0));
        const int32_t first =
            (int32_t)json_integer_value(first_name ? grzi_get(index_by_name, first_name) : NULL);
        int32_t length = 0;
        while (is_named(a, (size_t)first + (size_t)length, json_array_get(names, (size_t)length))) {
            length++;
        }
        if (length > 0 && length == length_of(names)) {
            grzi_add_tag(a->ctx, a->builder,
                         (grz_tag){.name = name, .first = first, .last = first + length - 1});
        } else {
            grzi_warn(a->ctx, "its frames are not one run of the atlas, so it becomes no tag");
        }
    }
}

static const grz_property *read_user_data(import_context *ctx, const json_t *json) {
    json_t *const typed = grzi_get(json, "properties");
    return grzi_group_from_json(ctx, KEPT,
                                grzi_join_user_data(ctx, json_is_object(typed) ? typed : NULL,
                                                    json_string_value(grzi_get(json, "data")),
                                                    json_string_value(grzi_get(json, "color"))));
}

static void read_slices(import_context *ctx, annotations *notes, const json_t *list) {
    slice *const slices = grzi_allocate(ctx, SCRATCH, length_of(list), sizeof *slices);
    notes->slices = slices;
    notes->slice_count = length_of(list);
    for (int32_t i = 0; i < length_of(list); i++) {
        grzi_at(ctx, "slice %d", i);
        const json_t *const json = grzi_object_at(ctx, list, i);
        const json_t *const keys = grzi_get_list(ctx, json, "keys");
        slices[i].name = grzi_copy_text(ctx, KEPT, grzi_get_text(ctx, json, "name", ""));
        slices[i].properties = read_user_data(ctx, json);
        for (int32_t k = 0; k < length_of(keys); k++) {
            const json_t *const key = grzi_object_at(ctx, keys, k);
            const json_t *const pivot = grzi_get_object(ctx, key, "pivot");
            const int32_t frame = grzi_get_int(ctx, key, "frame", 0, MAX_FRAMES, 0);
            grzi_need(ctx, key, "bounds");
            const area b = read_area(ctx, key, "bounds", (area){0});
            const grz_vec at = grzi_get_point(ctx, pivot, "x", "y");
            *APPEND(ctx, SCRATCH, slices[i].keys, slices[i].key_count) =
                (slice_key){frame, {b.x, b.y, b.w, b.h}, pivot != NULL, at};
        }
    }
}

static bool is_from_aseprite(const json_t *meta) {
    const char *const app = json_string_value(grzi_get(meta, "app"));
    return app && (strstr(app, "aseprite") || strstr(app, "libresprite"));
}

void grzi_read_atlas(import_context *ctx, sprite_builder *builder, const json_t *root) {
    atlas a = {.ctx = ctx, .builder = builder};
    const json_t *const meta = grzi_get_object(ctx, root, "meta");
    const json_t *const pages = grzi_get_list(ctx, root, "textures");
    if (grzi_get(meta, "related_multi_packs")) {
        grzi_warn(ctx,
                  "the frames in \"related_multi_packs\" are not read: load each of those files");
    }
    a.page_count = pages ? length_of(pages) : 1;
    for (int32_t i = 0; i < a.page_count; i++) {
        list_frames(&a, pages ? grzi_object_at(ctx, pages, i) : root, i);
    }
    grzi_check_frame_limits(ctx, a.count, a.pixels);

    image sheet = {0};
    for (int32_t i = 0; i < a.count; i++) {
        const int32_t page = a.frames[i].page;
        if (i == 0 || page != a.frames[i - 1].page) {
            grzi_release(ctx, sheet.rgba);
            sheet = read_sheet(&a, pages ? grzi_object_at(ctx, pages, page) : meta);
        }
        make_frame(&a, sheet, i);
    }
    grzi_at(ctx, "\"meta\"");
    const json_t *const tags = grzi_get_list(ctx, meta, "frameTags");
    const json_t *const slices = grzi_get_list(ctx, meta, "slices");
    read_animations(&a, grzi_get_object(ctx, root, "animations"));
    annotations notes = {0};
    read_tags(ctx, &notes, tags);
    read_slices(ctx, &notes, slices);
    grzi_at(ctx, "\"meta\"");
    (is_from_aseprite(meta) ? grzi_apply_by_source : grzi_apply_annotations)(ctx, builder, &notes);
}
