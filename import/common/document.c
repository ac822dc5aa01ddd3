#include "common/document.h"

#include <string.h>

#include "common/atlas_json.h"
#include "common/file.h"
#include "common/foreign.h"

static bool has_signature(bytes content, size_t offset, const char *signature) {
    const size_t size = strlen(signature);
    return content.size >= offset + size && memcmp(content.data + offset, signature, size) == 0;
}

bool grzi_is_png(bytes content) {
    return has_signature(content, 0, "\x89PNG");
}

bool grzi_is_xml(span text) {
    text = grzi_trim(text);
    if (span_size(text) < 3 || text.start[0] != '<') {
        return false;
    }
    const char *const c = text.start + 1;
    return *c == '?' || *c == '!' || (c[0] >= 'a' && c[0] <= 'z' && c[1] >= 'a' && c[1] <= 'z');
}

static format json_format(import_context *ctx, const json_t *root) {
    grzi_refuse_foreign_json(ctx, root);
    if (grzi_get(root, "jsonVersion") || grzi_get(root, "layerInstances") ||
        grzi_get(root, "defs")) {
        return FORMAT_LDTK;
    }
    if (grzi_get(root, "tilewidth") || grzi_get(root, "tilesets") || grzi_get(root, "object") ||
        grzi_get(root, "maps") || grzi_get(root, "patterns")) {
        return FORMAT_TILED_JSON;
    }
    const json_t *const frames = grzi_get(root, "frames");
    const bool has_hitboxes =
        grzi_get(root, "hitboxes") || (grzi_get(root, "version") && !grzi_get(root, "meta"));
    if (grzi_get(root, "textures") || (frames && !has_hitboxes)) {
        return FORMAT_ATLAS;
    }
    grzi_fail(ctx, GRZ_ERROR_FORMAT, "%s",
              has_hitboxes ? "this looks like a hitbox file: load the sprite beside it"
                           : "this JSON is not an atlas, a Tiled map or an LDtk project");
}

/* JSON behind a comment or other stray lines is still JSON, with an error to report. */
static bool has_json_key(span text) {
    const char *const brace = memchr(text.start, '{', span_size(text));
    span rest = grzi_trim((span){brace ? brace + 1 : text.end, text.end});
    if (span_size(grzi_take_until(&rest, '"')) > 0 || span_size(grzi_take_until(&rest, '"')) == 0) {
        return false;
    }
    rest = grzi_trim(rest);
    return rest.start < rest.end && *rest.start == ':';
}

/* A row of a text map may start with a bracket too, but not with what JSON puts after one. */
static bool is_json(span text) {
    const span rest = grzi_trim((span){text.start + 1, text.end});
    const bool opens_value =
        rest.start < rest.end && (strchr("{[\"", *rest.start) || is_digit(*rest.start));
    return *text.start == '{' || (*text.start == '[' && opens_value) || has_json_key(text);
}

document grzi_open_document(import_context *ctx) {
    document d = {.content = grzi_read_main(ctx)};
    const bool is_aseprite =
        has_signature(d.content, 4, "\xe0\xa5") && memchr(d.content.data, 0, d.content.size);
    if (is_aseprite || grzi_is_png(d.content)) {
        d.format = is_aseprite ? FORMAT_ASEPRITE : FORMAT_PNG;
        return d;
    }
    grzi_refuse_foreign_bytes(ctx, d.content);
    d.text = grzi_decode_text(ctx, d.content);
    const span trimmed = grzi_trim(d.text);
    grzi_refuse_foreign_text(ctx, trimmed);

    if (is_json(trimmed)) {
        d.json = grzi_parse_exported_json(ctx, d.text);
        d.format = json_format(ctx, d.json);
    } else {
        d.format = grzi_is_xml(trimmed) ? FORMAT_TILED_XML : FORMAT_TEXT;
    }
    return d;
}

grz_file_kind grzi_kind_of(format f) {
    if (f == FORMAT_PNG) {
        return GRZ_FILE_IMAGE;
    }
    return f == FORMAT_ASEPRITE || f == FORMAT_ATLAS ? GRZ_FILE_SPRITE : GRZ_FILE_MAP;
}

static void identify(import_context *ctx, void *user) {
    grz_file_kind *const out = user;
    require(ctx, out, GRZ_ERROR_NULL);
    *out = grzi_kind_of(grzi_open_document(ctx).format);
}

grz_status grz_file_identify(grz_file_kind *out, const char *path, const grz_source *source,
                             grz_report *report) {
    return grzi_run(identify, out, path, source, report);
}
