#include "common/atlas_json.h"

#include <stdio.h>
#include <string.h>

/* Copies the string at the front of `rest`, with its control characters escaped. */
static void copy_string(import_context *ctx, span *rest, buffer *out) {
    const char *c = rest->start + 1;
    while (c < rest->end && *c != '"') {
        c += *c == '\\' && c + 1 < rest->end ? 2 : 1;
    }
    for (const char *const end = c + (c < rest->end); rest->start < end; rest->start++) {
        if ((uint8_t)*rest->start < ' ') {
            char escaped[sizeof "\\u0000"];
            (void)snprintf(escaped, sizeof escaped, "\\u%04x", (uint8_t)*rest->start);
            grzi_add_text(ctx, out, escaped);
        } else {
            grzi_add_bytes(ctx, out, rest->start, 1);
        }
    }
}

/* Tags count frames, so one with a repeated name must not be lost. The hash form, "frames":
 * {"a": {...}}, is therefore written as the array form, "frames": [{"filename": "a", ...}]. */
static span mended(import_context *ctx, span rest) {
    static const char frames_key[] = "\"frames\"";
    buffer out = {0};
    int32_t depth = 0;
    bool in_frames = false; /* the last string at the top level was that key */
    bool in_hash = false;
    while (rest.start < rest.end) {
        const bool among_frames = in_hash && depth == 2;
        if (*rest.start == '"') {
            if (depth == 1) {
                in_frames = span_size(rest) >= strlen(frames_key) &&
                            memcmp(rest.start, frames_key, strlen(frames_key)) == 0;
            }
            grzi_add_text(ctx, &out, among_frames ? "{\"filename\":" : "");
            copy_string(ctx, &rest, &out);
            continue;
        }
        const char c = *rest.start++;
        char written = c;
        if (c == '{' && depth == 1 && in_frames) {
            written = '[';
            in_hash = true;
        } else if (c == '}' && among_frames) {
            written = ']';
            in_hash = false;
        } else if (among_frames && (c == ':' || c == '{')) {
            written = c == ':' ? ',' : ' ';
        }
        depth += (c == '{' || c == '[') - (c == '}' || c == ']');
        grzi_add_bytes(ctx, &out, &written, 1);
    }
    return (span){out.text, out.text + out.size};
}

json_t *grzi_parse_exported_json(import_context *ctx, span text) {
    json_t *const strict = grzi_try_json(ctx, text, JSON_REJECT_DUPLICATES, NULL);
    if (strict) {
        return strict;
    }
    json_t *const root = grzi_try_json(ctx, mended(ctx, text), 0, NULL);
    const bool is_atlas =
        grzi_get(root, "textures") || (grzi_get(root, "frames") && !grzi_get(root, "version"));
    return is_atlas ? root : grzi_parse_json(ctx, text);
}
