/* LDtk projects: their IntGrid layers and their entities. */
#include "level/ldtk.h"

#include <math.h>
#include <string.h>

#include "common/file.h"
#include "shapes/outline.h"

typedef struct named_value {
    const char *name; /* kept */
    matches matches;
} named_value;

/* What the project says of one layer, in all its levels. */
typedef struct definition {
    rules *rules;
    bool has_parallax;
    named_value *values;
    int32_t value_count;
    hash_table by_value;
} definition;

NO_RETURN static void refuse_old_file(import_context *ctx, const char *what) {
    grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED, "%s is not supported: save the project with a newer LDtk",
              what);
}

static void describe(void *reader, uint32_t code, tile_info *info) {
    const definition *const d = reader;
    const uint32_t number = grzi_hash_get(&d->by_value, code);
    if (number) {
        info->legend.name = d->values[number - 1].name;
        info->matches = d->values[number - 1].matches;
    }
    grzi_match_number(d->rules, &info->matches, code);
}

static void read_value(const ldtk_reader *r, definition *d, const json_t *json,
                       const json_t *groups) {
    import_context *const ctx = r->ctx;
    if (!grzi_get(json, "value")) {
        refuse_old_file(ctx, "an IntGrid value with no number, from an early LDtk,");
    }
    const int32_t value = grzi_need_int(ctx, json, "value", 0, CODE_NUMBER);
    named_value named = {.name =
                             grzi_copy_text(ctx, KEPT, grzi_get_text(ctx, json, "identifier", ""))};
    grzi_match_name(d->rules, &named.matches, named.name);
    grzi_spend(ctx, BUDGET_STEPS, 16 * (int64_t)length_of(groups));
    for (int32_t i = 0; i < length_of(groups); i++) {
        const json_t *const group = grzi_object_at(ctx, groups, i);
        if (json_equal(grzi_get(group, "uid"), grzi_get(json, "groupUid"))) {
            grzi_match_name(d->rules, &named.matches, grzi_get_text(ctx, group, "identifier", ""));
        }
    }
    *APPEND(ctx, SCRATCH, d->values, d->value_count) = named;
    grzi_hash_put(ctx, &d->by_value, (uint64_t)value, (uint32_t)d->value_count);
}

static void match_tags(const ldtk_reader *r, const json_t *tags, matches *to) {
    for (int32_t i = 0; i < length_of(tags); i++) {
        const char *const tag = json_string_value(json_array_get(tags, (size_t)i));
        grzi_match_name(&r->all->rules, to, tag ? tag : "");
    }
}

static void read_definitions(ldtk_reader *r, const json_t *defs) {
    import_context *const ctx = r->ctx;
    const json_t *const layers = grzi_get_list(ctx, defs, "layers");
    const json_t *const entities = grzi_get_list(ctx, defs, "entities");
    r->definitions = grzi_allocate(ctx, SCRATCH, length_of(layers) + 1, sizeof *r->definitions);
    r->definitions[0].rules = &r->all->rules;
    for (int32_t i = 0; i < length_of(layers); i++) {
        grzi_at(ctx, "the definition of layer %d", i);
        const json_t *const json = grzi_object_at(ctx, layers, i);
        const json_t *const values = grzi_get_list(ctx, json, "intGridValues");
        const grz_vec parallax = grzi_get_point(ctx, json, "parallaxFactorX", "parallaxFactorY");
        definition *const d = &r->definitions[i + 1];
        *d = (definition){.rules = &r->all->rules,
                          .has_parallax = parallax.x != 0 || parallax.y != 0};
        for (int32_t k = 0; k < length_of(values); k++) {
            read_value(r, d, grzi_object_at(ctx, values, k),
                       grzi_get_list(ctx, json, "intGridValuesGroups"));
        }
        grzi_hash_put(ctx, &r->by_uid, (uint64_t)grzi_need_int(ctx, json, "uid", 0, INT32_MAX),
                      (uint32_t)i + 1);
    }
    /* An entity's names exist, whether or not a level has one yet. */
    for (int32_t i = 0; i < length_of(entities); i++) {
        grzi_at(ctx, "the definition of entity %d", i);
        const json_t *const json = grzi_object_at(ctx, entities, i);
        grzi_match_name(&r->all->rules, &(matches){0}, grzi_get_text(ctx, json, "identifier", ""));
        match_tags(r, grzi_get_list(ctx, json, "tags"), &(matches){0});
    }
}

static definition *definition_of(const ldtk_reader *r, const json_t *layer) {
    const int32_t uid = grzi_get_int(r->ctx, layer, "layerDefUid", 0, INT32_MAX, -1);
    return &r->definitions[grzi_hash_get(&r->by_uid, (uint64_t)uid)];
}

static void read_int_grid(const ldtk_reader *r, const json_t *json, layer_builder *layer) {
    import_context *const ctx = r->ctx;
    layer->describe = describe;
    layer->reader = definition_of(r, json);
    layer->tile.x = layer->tile.y = grzi_need_int(ctx, json, "__gridSize", 1, GRZ_MAX_EXTENT);
    const int32_t columns = grzi_need_int(ctx, json, "__cWid", 0, INT32_MAX);
    const int32_t rows = grzi_need_int(ctx, json, "__cHei", 0, INT32_MAX);
    grzi_reserve_cells(ctx, layer, 0, 0, columns, rows);

    const json_t *const cells = grzi_get_list(ctx, json, "intGridCsv");
    if (!cells && grzi_get(json, "intGrid")) {
        refuse_old_file(ctx, "\"intGrid\", from before LDtk 0.8,");
    }
    if (length_of(cells) != columns * rows) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "\"intGridCsv\" holds %d values, for %d x %d cells",
                  length_of(cells), columns, rows);
    }
    for (int32_t i = 0; i < columns * rows; i++) {
        const int64_t value =
            grzi_as_integer(ctx, json_array_get(cells, (size_t)i), "intGridCsv", 0, CODE_NUMBER);
        put_code(ctx, layer, i % columns, i / columns, (uint32_t)value);
    }
}

/* An entity's position is its pivot, which is a share of its size. */
static void read_entity(const ldtk_reader *r, level_builder *level, const json_t *json,
                        ldtk_grid grid) {
    import_context *const ctx = r->ctx;
    double at[2];
    double pivot[2] = {0};
    if (!grzi_get(json, "px") && grzi_get(json, "x")) {
        refuse_old_file(ctx, "an entity with no \"px\", from an early LDtk,");
    }
    grzi_as_numbers(ctx, grzi_get(json, "px"), "px", at, 2);
    if (grzi_get(json, "__pivot")) {
        grzi_as_numbers(ctx, grzi_get(json, "__pivot"), "__pivot", pivot, 2);
    }
    const grz_vec size = grzi_get_point(ctx, json, "width", "height");
    const grz_vec position = {at[0] + grid.offset.x, at[1] + grid.offset.y};
    object_builder *const out = grzi_add_object(r->all, level, position);
    out->object.class_name =
        grzi_copy_text(ctx, KEPT, grzi_get_text(ctx, json, "__identifier", ""));
    grzi_add_box(ctx, &out->shapes, size,
                 translation(position.x - pivot[0] * size.x, position.y - pivot[1] * size.y));
    grzi_match_name(&r->all->rules, &out->matches, out->object.class_name);
    match_tags(r, grzi_get_list(ctx, json, "__tags"), &out->matches);

    const grz_property *const fields = grzi_ldtk_fields(r, json, grid);
    out->matches =
        grzi_override_matches(grzi_match_properties(&r->all->rules, fields), out->matches);
    out->object.id = grzi_ldtk_id(r, grzi_get(json, "iid"));
    out->object.properties = grzi_ldtk_with_iid(r, json, fields);
    for (int32_t i = 0; fields && i < fields->member_count; i++) {
        const grz_property *const field = &fields->members[i];
        if (field->type == GRZ_PROPERTY_TEXT &&
            (strcmp(field->name, "name") == 0 || strcmp(field->name, "Name") == 0)) {
            out->object.name = field->text;
        }
    }
}

static ldtk_grid grid_of(const ldtk_reader *r, const json_t *layer) {
    return (ldtk_grid){grzi_get_point(r->ctx, layer, "__pxTotalOffsetX", "__pxTotalOffsetY"),
                       grzi_get_number(r->ctx, layer, "__gridSize", r->grid_size)};
}

static layer_traits start_layer(const ldtk_reader *r, const level_builder *level,
                                const json_t *json) {
    layer_traits about = {.name = grzi_get_text(r->ctx, json, "__identifier", "")};
    grzi_at(r->ctx, "level \"%s\", layer \"%s\"", level->name, about.name);
    about.has_parallax = definition_of(r, json)->has_parallax;
    return about;
}

static void read_layer(const ldtk_reader *r, level_builder *level, const json_t *json) {
    import_context *const ctx = r->ctx;
    layer_traits about = start_layer(r, level, json);
    const char *const type = grzi_get_text(ctx, json, "__type", "");
    const ldtk_grid grid = grid_of(r, json);
    if (strcmp(type, "IntGrid") == 0) {
        grzi_match_layer(&r->all->rules, &about.matches, about.name);
        layer_builder *const layer = grzi_add_layer(r->all, level, about);
        layer->origin = grid.offset;
        read_int_grid(r, json, layer);
    } else if (strcmp(type, "Entities") == 0) {
        grzi_match_layer(&r->all->rules, &about.matches, about.name);
        grzi_add_object_layer(r->all, level, about);
        const json_t *const entities = grzi_get_list(ctx, json, "entityInstances");
        for (int32_t i = 0; i < length_of(entities); i++) {
            grzi_at(ctx, "level \"%s\", layer \"%s\", entity %d", level->name, about.name, i);
            read_entity(r, level, grzi_object_at(ctx, entities, i), grid);
        }
    } else if (strcmp(type, "Tiles") != 0 && strcmp(type, "AutoLayer") != 0) {
        grzi_warn(ctx, "a layer of the unknown type \"%s\" is passed over", type);
    }
}

static level_builder *read_level(const ldtk_reader *r, const json_t *json) {
    import_context *const ctx = r->ctx;
    const char *const project = ctx->at.file;
    grzi_at(ctx, "level %d", r->all->count);
    level_builder *const level = grzi_add_level(r->all, grzi_get_text(ctx, json, "identifier", ""));
    grzi_at(ctx, "level \"%s\"", level->name);
    level->top_first = true;
    level->position = grzi_get_point(ctx, json, "worldX", "worldY");
    level->tile = (grz_vec){r->grid_size, r->grid_size};
    level->range.right =
        (int32_t)ceil(grzi_get_int(ctx, json, "pxWid", 0, GRZ_MAX_POSITION, 0) / level->tile.x);
    level->range.bottom =
        (int32_t)ceil(grzi_get_int(ctx, json, "pxHei", 0, GRZ_MAX_POSITION, 0) / level->tile.y);

    const char *const elsewhere = grzi_get_text(ctx, json, "externalRelPath", NULL);
    if (elsewhere && !grzi_get(json, "layerInstances")) {
        const char *const path = grzi_resolve_path(ctx, elsewhere);
        json = grzi_parse_json(ctx, grzi_decode_text(ctx, grzi_read_referred(ctx, path)));
        if (!grzi_get(json, "layerInstances")) {
            grzi_fail(ctx, GRZ_ERROR_FORMAT,
                      "this level file has no \"layerInstances\": it is no level, or its reference "
                      "makes a cycle");
        }
    }
    grzi_need(ctx, json, "layerInstances");
    const json_t *const layers = grzi_get_list(ctx, json, "layerInstances");
    for (int32_t i = 0; i < length_of(layers); i++) {
        read_layer(r, level, grzi_object_at(ctx, layers, i));
    }
    for (int32_t i = 0; i < length_of(layers); i++) {
        const json_t *const layer = grzi_object_at(ctx, layers, i);
        const layer_traits about = start_layer(r, level, layer);
        grzi_ldtk_read_tiles(r, level, layer, about);
    }
    grzi_at(ctx, "level \"%s\"", level->name);
    level->properties =
        grzi_ldtk_with_iid(r, json, grzi_ldtk_fields(r, json, (ldtk_grid){.size = r->grid_size}));
    if (level->layer_count == 0) {
        grzi_warn(ctx, "it has no IntGrid layer, and none of its tiles is said to collide");
    }
    grzi_at_file(ctx, project);
    return level;
}

/* In a linear world, each level follows the one before, and the file puts them all at (-1, -1). */
static void read_levels(const ldtk_reader *r, const json_t *world) {
    import_context *const ctx = r->ctx;
    const json_t *const levels = grzi_get_list(ctx, world, "levels");
    const char *const layout = grzi_get_text(ctx, world, "worldLayout", "");
    const bool across = strcmp(layout, "LinearHorizontal") == 0;
    const bool down = strcmp(layout, "LinearVertical") == 0;
    grz_vec next = {0, 0};
    for (int32_t i = 0; i < length_of(levels); i++) {
        const json_t *const json = grzi_object_at(ctx, levels, i);
        level_builder *const level = read_level(r, json);
        if (across || down) {
            const grz_vec size = grzi_get_point(ctx, json, "pxWid", "pxHei");
            level->position = next;
            next = across ? (grz_vec){next.x + size.x, 0} : (grz_vec){0, next.y + size.y};
        }
    }
}

void grzi_read_ldtk(levels_builder *all, const json_t *root) {
    import_context *const ctx = all->ctx;
    ldtk_reader r = {.ctx = ctx,
                     .all = all,
                     .grid_size = grzi_get_int(ctx, root, "defaultGridSize", 1, GRZ_MAX_EXTENT, 16),
                     .ids = grzi_own(ctx, json_object())};
    all->is_project = true;
    read_definitions(&r, grzi_get_object(ctx, root, "defs"));
    grzi_ldtk_read_tilesets(&r, grzi_get(grzi_get(root, "defs"), "tilesets"));
    grzi_at_file(ctx, ctx->at.file);
    if (grzi_get(root, "layerInstances")) {
        grzi_warn(ctx, "this is one level's file, and the names of its values are in the project: "
                       "load the project to use them");
        read_level(&r, root);
    }
    read_levels(&r, root);
    const json_t *const worlds = grzi_get_list(ctx, root, "worlds");
    for (int32_t i = 0; i < length_of(worlds); i++) {
        read_levels(&r, grzi_object_at(ctx, worlds, i));
    }
    if (all->count == 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the LDtk project has no level");
    }
}
