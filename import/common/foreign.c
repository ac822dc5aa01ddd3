#include "common/foreign.h"

#include <string.h>

#define AS_PNG ": export it as a PNG"
#define AS_ATLAS ": export the sheet as the JSON of TexturePacker or Aseprite"
#define AS_MAP ": export the level for Tiled, or as CSV"

typedef struct known_format {
    const char *mark, *message;
} known_format;

NO_RETURN static void refuse(import_context *ctx, const char *message) {
    grzi_fail(ctx, GRZ_ERROR_FORMAT, "this is %s", message);
}

static bool starts_with(span text, const char *mark) {
    return span_size(text) >= strlen(mark) && memcmp(text.start, mark, strlen(mark)) == 0;
}

static void refuse_by_start(import_context *ctx, span text, const known_format *known) {
    for (; known->mark; known++) {
        if (starts_with(text, known->mark)) {
            refuse(ctx, known->message);
        }
    }
}

void grzi_refuse_foreign_bytes(import_context *ctx, bytes content) {
    static const known_format known[] = {
        {"\xff\xd8\xff", "a JPEG image" AS_PNG},
        {"GIF8", "a GIF image" AS_PNG " sheet"},
        {"8BPS", "a Photoshop file" AS_PNG},
        {"\x1f\x8b", "a gzip archive: unpack it first"},
        {"PK\x03\x04", "a ZIP archive or a spreadsheet: unpack it, or export it as CSV"},
        {"version https://git-lfs", "a Git LFS pointer, not the file: run `git lfs pull`"},
        {0}};
    const span all = {(const char *)content.data, (const char *)content.data + content.size};
    refuse_by_start(ctx, all, known);
    /* A text map could start with these letters, but has no zero byte after them. */
    if (starts_with(all, "BM") && memchr(all.start, 0, span_size(all))) {
        refuse(ctx, "a BMP image" AS_PNG);
    }
    if (starts_with(all, "RIFF")) {
        refuse(ctx, "a WebP or other RIFF file" AS_PNG);
    }
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* From the name of XML's first element on, past any declaration and comments. */
static span root_element(span text) {
    while (text.start < text.end) {
        grzi_take_until(&text, '<');
        if (starts_with(text, "!--")) {
            while (text.start < text.end && !starts_with(text, "-->")) {
                text.start++;
            }
        } else if (text.start < text.end && is_letter(*text.start)) {
            break;
        }
    }
    return text;
}

static bool holds(span text, const char *mark) {
    while (text.start < text.end && !starts_with(text, mark)) {
        text.start++;
    }
    return text.start < text.end;
}

static void refuse_xml(import_context *ctx, span text) {
    static const known_format known[] = {
        {"TextureAtlas", "a Starling (Sparrow) XML atlas" AS_ATLAS},
        {"plist", "a Cocos2d property list" AS_ATLAS},
        {"spriter_data", "a Spriter project: export it as a PNG sheet"},
        {"level", "a level of Ogmo Editor 2, or other XML that is not Tiled's" AS_MAP},
        {0}};
    const span root = root_element(text);
    refuse_by_start(ctx, root, known);
    /* Tiled's elements are in lower case, and its reader names any other such element itself. */
    if (root.start < root.end && *root.start <= 'Z' &&
        (holds(root, "=\"") || holds(root, "</") || holds(root, "/>"))) {
        refuse(ctx, "XML, but not Tiled's");
    }
}

/* The word before the ':' or '=' of a line, if it is a word. */
static span key_of(span line) {
    const char *end = line.start;
    while (end < line.end && (is_letter(*end) || *end == '_')) {
        end++;
    }
    const span rest = grzi_trim((span){end, line.end});
    const bool is_key = end - line.start > 1 && line.start[0] != line.start[1] &&
                        (starts_with(rest, ":") || starts_with(rest, "="));
    return (span){line.start, is_key ? end : line.start};
}

/* A map may have a few settings as its title, but it ends in a row, and its rows are of one length.
 */
static void refuse_settings(import_context *ctx, span text) {
    int32_t lines = 0;
    int32_t settings = 0;
    size_t first_length = 0;
    bool ragged = false;
    bool ends_in_setting = false;
    bool of_atlas = false;
    const char line_end = memchr(text.start, '\n', span_size(text)) ? '\n' : '\r';
    while (text.start < text.end) {
        const span line = grzi_trim(grzi_take_until(&text, line_end));
        const span key = key_of(line);
        if (span_size(line) > 0) {
            first_length = lines++ == 0 ? span_size(line) : first_length;
            ragged = ragged || span_size(line) != first_length;
            ends_in_setting = span_size(key) > 0;
            settings += ends_in_setting;
        }
        of_atlas = of_atlas || (span_size(key) > 0 &&
                                (starts_with(line, "filter:") || starts_with(line, "xy:") ||
                                 starts_with(line, "bounds:")));
    }
    if (of_atlas && settings > 1) {
        refuse(ctx, "a libGDX or Spine atlas" AS_ATLAS);
    }
    if (ragged && ends_in_setting && settings > 2 && 2 * settings > lines) {
        refuse(ctx, "a list of settings, such as INI or YAML, and not a map");
    }
}

void grzi_refuse_foreign_text(import_context *ctx, span text) {
    static const known_format known[] = {
        {"[gd_scene", "a Godot scene" AS_MAP},
        {"[gd_resource", "a Godot resource: load the image or the map that it was made from"},
        {"[remap]", "Godot's record of an import: load the file that it lies beside"},
        {"; Engine configuration file", "a Godot project" AS_MAP},
        {"%YAML", "a Unity asset, or other YAML" AS_MAP},
        {"info face=", "a BMFont font"},
        {"[header]", "a Flare map: load the Tiled map that it was exported from"},
        {"return {", "Lua: load the Tiled map that it was exported from"},
        {"(function(", "JavaScript: load the Tiled map that it was exported from"},
        {"/* XPM */", "an XPM image" AS_PNG},
        {0}};
    refuse_by_start(ctx, text, known);
    if (starts_with(text, "<")) {
        refuse_xml(ctx, text);
    } else if (!starts_with(text, "{")) {
        refuse_settings(ctx, text);
    }
}

void grzi_refuse_foreign_json(import_context *ctx, const json_t *root) {
    static const known_format known[] = {
        {"ogmoVersion", "a level or a project of Ogmo Editor" AS_MAP},
        {"skeleton", "a Spine skeleton: export its frames as a PNG sheet"},
        {"bones", "a Spine skeleton: export its frames as a PNG sheet"},
        {"armature", "a DragonBones skeleton: export its frames as a PNG sheet"},
        {"propertyTypes", "a Tiled project: load a map, and give this as its `project` option"}};
    for (int32_t i = 0; i < LENGTH_OF(known); i++) {
        if (grzi_get(root, known[i].mark) && !grzi_get(root, "meta")) {
            refuse(ctx, known[i].message);
        }
    }
}
