/* Tiled's tilesets and templates, in the map or in files of their own. */
#include "level/tiled.h"

#include <stdlib.h>
#include <string.h>

#include "common/document.h"
#include "common/file.h"

void grzi_tiled_at(import_context *ctx, const json_t *node, const char *what) {
    const long long line = json_integer_value(grzi_get(node, LINE_KEY));
    const char *const name = json_string_value(grzi_get(node, "name"));
    const json_t *const id = grzi_get(node, "id");
    if (line > 0) {
        grzi_at(ctx, "line %lld, %s", line, what);
    } else if (json_is_integer(id)) {
        grzi_at(ctx, "%s %lld", what, (long long)json_integer_value(id));
    } else {
        grzi_at(ctx, "%s", what);
    }
    if (name && *name) {
        const location so_far = ctx->at;
        grzi_at(ctx, "%s \"%s\"", so_far.place, name);
    }
}

void grzi_tiled_expect(import_context *ctx, const json_t *root, const char *wanted) {
    const char *const guess = grzi_get(root, "layers")   ? "map"
                              : grzi_get(root, "object") ? "template"
                                                         : "tileset";
    const char *const type = grzi_get_text(ctx, root, "type", guess);
    if (strcmp(type, wanted) != 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "this is a Tiled %s, where a %s is needed", type, wanted);
    }
}

static tiled_tile *read_tile(tiled_reader *r, tileset *set, const json_t *id, const json_t *json) {
    import_context *const ctx = r->ctx;
    const uint64_t key = (uint64_t)grzi_as_integer(ctx, id, "id", 0, CODE_NUMBER);
    uint32_t number = grzi_hash_get(&set->by_id, key);
    if (number == 0) {
        APPEND(ctx, SCRATCH, set->tiles, set->tile_count)->class_name = "";
        number = (uint32_t)set->tile_count;
        grzi_hash_put(ctx, &set->by_id, key, number);
    }
    tiled_tile *const tile = &set->tiles[number - 1];
    if (json) {
        tile->json = json;
        tile->class_name = grzi_copy_text(ctx, KEPT, grzi_tiled_class(r, json, true));
        tile->own = grzi_tiled_own_properties(r, json);
    }
    return tile;
}

/* The names on a tile and on its shapes exist, whether or not the map uses it. */
static void match_tile(tiled_reader *r, const tileset *set, tiled_tile *tile) {
    import_context *const ctx = r->ctx;
    const tiled_traits own = grzi_tiled_traits(r, tile->class_name, tile->own);
    tile->traits.properties = grzi_inherit_properties(ctx, own.properties, set->traits.properties);
    tile->traits.matches = grzi_override_matches(own.matches, set->traits.matches);
    grzi_tiled_at(ctx, tile->json, "tile");
    const json_t *const objects =
        grzi_get_list(ctx, grzi_get_object(ctx, tile->json, "objectgroup"), "objects");
    for (int32_t i = 0; i < length_of(objects); i++) {
        grzi_tiled_traits_of(r, grzi_object_at(ctx, objects, i), true);
    }
}

static void read_tiles(tiled_reader *r, tileset *set, const json_t *json) {
    import_context *const ctx = r->ctx;
    json_t *const tiles = grzi_get(json, "tiles");
    json_t *const old_properties = grzi_get_object(ctx, json, "tileproperties");
    const char *id = NULL;
    json_t *value = NULL;
    json_object_foreach(tiles, id, value) {
        read_tile(r, set, grzi_own(ctx, json_string(id)), value);
    }
    json_object_foreach(old_properties, id, value) {
        const json_t *const types = grzi_get(grzi_get(json, "tilepropertytypes"), id);
        const grz_property *const own = grzi_tiled_properties(r, value, types);
        read_tile(r, set, grzi_own(ctx, json_string(id)), NULL)->own = own;
    }
    for (int32_t i = 0; i < length_of(tiles); i++) {
        const json_t *const tile = grzi_object_at(ctx, tiles, i);
        grzi_tiled_at(ctx, tile, "tile");
        read_tile(r, set, grzi_need(ctx, tile, "id"), tile);
    }
    for (int32_t i = 0; i < set->tile_count; i++) {
        match_tile(r, set, &set->tiles[i]);
    }
}

static grz_vec read_anchor(import_context *ctx, const json_t *json) {
    static const char *const names[] = {"topleft", "top",        "topright", "left",       "center",
                                        "right",   "bottomleft", "bottom",   "bottomright"};
    const char *name = grzi_get_text(ctx, json, "objectalignment", "unspecified");
    name = strcmp(name, "unspecified") == 0 ? "bottomleft" : name;
    for (int32_t row = 0; row < 3; row++) {
        for (int32_t column = 0; column < 3; column++) {
            if (strcmp(name, names[row * 3 + column]) == 0) {
                return (grz_vec){column / 2.0, row / 2.0};
            }
        }
    }
    grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED, "the object alignment \"%s\" is not supported", name);
}

static linked_file *read_linked(tiled_reader *r, const char *reference, bool is_template);

static const tileset *read_tileset(tiled_reader *r, const json_t *json) {
    import_context *const ctx = r->ctx;
    grzi_tiled_at(ctx, json, "tileset");
    const char *const source = grzi_get_text(ctx, json, "source", NULL);
    if (source) {
        return read_linked(r, source, false)->set;
    }
    tileset *const set = grzi_allocate(ctx, SCRATCH, 1, sizeof *set);
    set->file = ctx->at.file;
    set->name = grzi_copy_text(ctx, KEPT, grzi_get_text(ctx, json, "name", ""));
    set->tile.x = grzi_get_int(ctx, json, "tilewidth", 0, GRZ_MAX_EXTENT, 0);
    set->tile.y = grzi_get_int(ctx, json, "tileheight", 0, GRZ_MAX_EXTENT, 0);
    set->offset = grzi_get_point(ctx, grzi_get_object(ctx, json, "tileoffset"), "x", "y");
    set->anchor = read_anchor(ctx, json);
    set->fills_grid = strcmp(grzi_get_text(ctx, json, "tilerendersize", ""), "grid") == 0;
    set->keeps_aspect =
        strcmp(grzi_get_text(ctx, json, "fillmode", ""), "preserve-aspect-fit") == 0;
    set->traits = grzi_tiled_traits_of(r, json, false);
    read_tiles(r, set, json);
    return set;
}

static tileset_use read_use(tiled_reader *r, const json_t *json) {
    grzi_tiled_at(r->ctx, json, "tileset");
    const int32_t first_id = grzi_get_int(r->ctx, json, "firstgid", 1, CODE_NUMBER, 1);
    return (tileset_use){(uint32_t)first_id, read_tileset(r, json)};
}

static int by_first_id(const void *a, const void *b) {
    return (int)((const tileset_use *)a)->first_id - (int)((const tileset_use *)b)->first_id;
}

tileset_list grzi_tiled_tilesets(tiled_reader *r, const json_t *list) {
    const tileset_list sets = {grzi_allocate(r->ctx, SCRATCH, length_of(list), sizeof(tileset_use)),
                               length_of(list)};
    for (int32_t i = 0; i < sets.count; i++) {
        sets.uses[i] = read_use(r, grzi_object_at(r->ctx, list, i));
    }
    qsort(sets.uses, (size_t)sets.count, sizeof *sets.uses, by_first_id);
    return sets;
}

found_tile grzi_tiled_find(tiled_reader *r, tileset_list list, uint32_t code) {
    const uint32_t id = code & CODE_NUMBER;
    grzi_spend(r->ctx, BUDGET_STEPS, list.count);
    for (int32_t i = list.count - 1; i >= 0; i--) {
        if (list.uses[i].first_id <= id) {
            const tileset *const set = list.uses[i].set;
            const uint32_t index = id - list.uses[i].first_id;
            const uint32_t number = grzi_hash_get(&set->by_id, index);
            return (found_tile){set, number ? &set->tiles[number - 1] : NULL, index};
        }
    }
    if (!r->warned_of_unknown_tile) {
        grzi_warn(r->ctx,
                  "tile %u is in no tileset, so it and those like it have no class or shape", id);
        r->warned_of_unknown_tile = true;
    }
    return (found_tile){0};
}

static void read_template(tiled_reader *r, linked_file *file, const json_t *root) {
    import_context *const ctx = r->ctx;
    const json_t *const set = grzi_get_object(ctx, root, "tileset");
    grzi_need(ctx, root, "object");
    json_t *const object = grzi_get_object(ctx, root, "object");
    if (set) {
        const tileset_use use = read_use(r, set);
        *APPEND(ctx, SCRATCH, file->tilesets.uses, file->tilesets.count) = use;
    }
    grzi_tiled_at(ctx, object, "object");
    file->object = grzi_tiled_instance(r, object, &file->tilesets);
}

const json_t *grzi_tiled_parse(import_context *ctx, bytes content) {
    const span text = grzi_decode_text(ctx, content);
    return grzi_is_xml(text) ? grzi_tiled_from_xml(ctx, text) : grzi_parse_json(ctx, text);
}

static linked_file *read_linked(tiled_reader *r, const char *reference, bool is_template) {
    import_context *const ctx = r->ctx;
    const char *const path = grzi_resolve_path(ctx, reference);
    int32_t depth = 0;
    grzi_spend(ctx, BUDGET_STEPS, r->project->file_count);
    for (int32_t i = 0; i < r->project->file_count; i++) {
        linked_file *const known = r->project->files[i];
        depth += known->reading;
        if (strcmp(known->path, path) == 0 && known->reading) {
            grzi_fail(ctx, GRZ_ERROR_FORMAT, "the reference to \"%s\" makes a cycle", path);
        }
        if (strcmp(known->path, path) == 0 && (is_template ? !!known->object : !!known->set)) {
            grzi_release(ctx, path);
            return known;
        }
    }
    if (depth > MAX_NESTING) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT,
                  "references nest past the limit of %d deep, or make a cycle", MAX_NESTING);
    }
    linked_file *const file = grzi_tiled_start_file(r, path);

    const location before = ctx->at;
    const json_t *const root = grzi_tiled_parse(ctx, grzi_read_referred(ctx, path));
    grzi_tiled_expect(ctx, root, is_template ? "template" : "tileset");
    if (is_template) {
        read_template(r, file, root);
    } else {
        file->set = read_tileset(r, root);
    }
    file->reading = false;
    ctx->at = before;
    return file;
}

linked_file *grzi_tiled_start_file(tiled_reader *r, const char *path) {
    linked_file *const file = grzi_allocate(r->ctx, SCRATCH, 1, sizeof *file);
    *file = (linked_file){.path = path, .reading = true};
    r->project->files = grzi_grow(r->ctx, SCRATCH, r->project->files, r->project->file_count,
                                  sizeof(linked_file *));
    r->project->files[r->project->file_count++] = file;
    return file;
}

json_t *grzi_tiled_instance(tiled_reader *r, json_t *object, tileset_list *tilesets) {
    static const char *const forms[] = {"ellipse", "capsule", "point",
                                        "text",    "polygon", "polyline"};
    import_context *const ctx = r->ctx;
    const char *const reference = grzi_get_text(ctx, object, "template", NULL);
    if (!reference) {
        return object;
    }
    const linked_file *const base = read_linked(r, reference, true);
    grzi_spend(ctx, BUDGET_MEMORY, 512 + 128 * (int64_t)json_object_size(base->object));
    json_t *const whole = grzi_own(ctx, json_copy(base->object));
    for (int32_t i = 0; i < LENGTH_OF(forms); i++) {
        for (int32_t k = 0; grzi_get(object, forms[i]) && k < LENGTH_OF(forms); k++) {
            json_object_del(whole, forms[k]);
        }
    }
    if (grzi_get(object, "type")) {
        json_object_del(whole, "class");
    }
    json_object_del(whole, "properties");
    json_object_del(whole, "id");
    require(ctx, json_object_update(whole, object) == 0, GRZ_ERROR_MEMORY);
    grzi_set(ctx, whole, TEMPLATE_KEY, json_incref(base->object));
    if (!grzi_get(object, "gid")) {
        *tilesets = base->tilesets;
    }
    return whole;
}
