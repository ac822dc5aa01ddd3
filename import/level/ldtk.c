/* LDtk projects: their IntGrid layers and their entities. */
#include "level/draft.h"

#include <math.h>
#include <string.h>

#include "common/file.h"
#include "shapes/outline.h"

typedef struct named_value {
    const char *name; /* kept */
    claims claims;
} named_value;

/* What the project says of one layer, in all its levels. */
typedef struct definition {
    rules *rules;
    bool has_parallax;
    named_value *values;
    int32_t value_count;
    table by_value;
} definition;

typedef struct ldtk_reader {
    job *job;
    levels_draft *all;
    definition *definitions; /* the first is for a layer that has none */
    table by_uid;
    int32_t grid_size;
} ldtk_reader;

static void describe(void *reader, uint32_t code, tile_facts *facts) {
    const definition *const d = reader;
    const uint32_t number = grzi_look_up(&d->by_value, code);
    if (number) {
        facts->legend.name = d->values[number - 1].name;
        facts->claims = d->values[number - 1].claims;
    }
    grzi_claim_number(d->rules, &facts->claims, code);
}

static void read_value(const ldtk_reader *r, definition *d, const json_t *json,
                       const json_t *groups) {
    job *const j = r->job;
    const int32_t value = grzi_need_int(j, json, "value", 0, CODE_NUMBER);
    named_value named = {.name = grzi_copy_text(j, KEPT, grzi_get_text(j, json, "identifier", ""))};
    grzi_claim_name(d->rules, &named.claims, named.name);
    grzi_spend(j, BUDGET_STEPS, 16 * (int64_t)length_of(groups));
    for (int32_t i = 0; i < length_of(groups); i++) {
        const json_t *const group = grzi_object_at(j, groups, i);
        if (json_equal(grzi_get(group, "uid"), grzi_get(json, "groupUid"))) {
            grzi_claim_name(d->rules, &named.claims, grzi_get_text(j, group, "identifier", ""));
        }
    }
    r->all->tiles_say_solid |= named.claims.by[LIST_SOLID];
    *APPEND(j, SCRATCH, d->values, d->value_count) = named;
    grzi_enter(j, &d->by_value, (uint64_t)value, (uint32_t)d->value_count);
}

static void claim_tags(const ldtk_reader *r, const json_t *tags, claims *to) {
    for (int32_t i = 0; i < length_of(tags); i++) {
        const char *const tag = json_string_value(json_array_get(tags, (size_t)i));
        grzi_claim_name(&r->all->rules, to, tag ? tag : "");
    }
}

static void read_definitions(ldtk_reader *r, const json_t *defs) {
    job *const j = r->job;
    const json_t *const layers = grzi_get_list(j, defs, "layers");
    const json_t *const entities = grzi_get_list(j, defs, "entities");
    r->definitions = grzi_allocate(j, SCRATCH, length_of(layers) + 1, sizeof *r->definitions);
    r->definitions[0].rules = &r->all->rules;
    for (int32_t i = 0; i < length_of(layers); i++) {
        grzi_at(j, "the definition of layer %d", i);
        const json_t *const json = grzi_object_at(j, layers, i);
        const json_t *const values = grzi_get_list(j, json, "intGridValues");
        const grz_vec parallax = grzi_get_point(j, json, "parallaxFactorX", "parallaxFactorY");
        definition *const d = &r->definitions[i + 1];
        *d = (definition){.rules = &r->all->rules,
                          .has_parallax = parallax.x != 0 || parallax.y != 0};
        for (int32_t k = 0; k < length_of(values); k++) {
            read_value(r, d, grzi_object_at(j, values, k),
                       grzi_get_list(j, json, "intGridValuesGroups"));
        }
        grzi_enter(j, &r->by_uid, (uint64_t)grzi_need_int(j, json, "uid", 0, INT32_MAX),
                   (uint32_t)i + 1);
    }
    /* An entity's names exist, whether or not a level has one yet. */
    for (int32_t i = 0; i < length_of(entities); i++) {
        grzi_at(j, "the definition of entity %d", i);
        const json_t *const json = grzi_object_at(j, entities, i);
        grzi_claim_name(&r->all->rules, &(claims){0}, grzi_get_text(j, json, "identifier", ""));
        claim_tags(r, grzi_get_list(j, json, "tags"), &(claims){0});
    }
}

static void read_int_grid(const ldtk_reader *r, const json_t *json, layer_draft *layer) {
    job *const j = r->job;
    const int32_t uid = grzi_get_int(j, json, "layerDefUid", 0, INT32_MAX, -1);
    definition *const d = &r->definitions[grzi_look_up(&r->by_uid, (uint64_t)uid)];
    layer->describe = describe;
    layer->reader = d;
    layer->has_parallax = d->has_parallax;
    layer->tile.x = layer->tile.y = grzi_need_int(j, json, "__gridSize", 1, GRZ_MAX_EXTENT);
    const int32_t columns = grzi_need_int(j, json, "__cWid", 0, INT32_MAX);
    const int32_t rows = grzi_need_int(j, json, "__cHei", 0, INT32_MAX);
    grzi_plan_cells(j, layer, 0, 0, columns, rows);

    const json_t *const cells = grzi_get_list(j, json, "intGridCsv");
    if (!cells && grzi_get(json, "intGrid")) {
        grzi_fail(j, GRZ_ERROR_UNSUPPORTED,
                  "\"intGrid\", from before LDtk 0.8, is not supported: save the project with a "
                  "newer LDtk");
    }
    if (length_of(cells) != columns * rows) {
        grzi_fail(j, GRZ_ERROR_FORMAT, "\"intGridCsv\" holds %d values, for %d x %d cells",
                  length_of(cells), columns, rows);
    }
    for (int32_t i = 0; i < columns * rows; i++) {
        const int64_t value =
            grzi_as_whole(j, json_array_get(cells, (size_t)i), "intGridCsv", 0, CODE_NUMBER);
        put_code(j, layer, i % columns, i / columns, (uint32_t)value);
    }
}

/* An entity's position is its pivot, which is a share of its size. */
static object_draft *read_entity(const ldtk_reader *r, level_draft *level, const json_t *json,
                                 grz_vec offset) {
    job *const j = r->job;
    double at[2];
    double pivot[2] = {0};
    grzi_as_numbers(j, grzi_get(json, "px"), "px", at, 2);
    if (grzi_get(json, "__pivot")) {
        grzi_as_numbers(j, grzi_get(json, "__pivot"), "__pivot", pivot, 2);
    }
    const grz_vec size = grzi_get_point(j, json, "width", "height");
    const grz_vec position = {at[0] + offset.x, at[1] + offset.y};
    object_draft *const out = grzi_add_object(r->all, level, position);
    out->object.class_name = grzi_copy_text(j, KEPT, grzi_get_text(j, json, "__identifier", ""));
    grzi_add_box(j, &out->shapes, size,
                 translation(position.x - pivot[0] * size.x, position.y - pivot[1] * size.y));
    grzi_claim_name(&r->all->rules, &out->claims, out->object.class_name);
    claim_tags(r, grzi_get_list(j, json, "__tags"), &out->claims);

    const json_t *const fields = grzi_get_list(j, json, "fieldInstances");
    for (int32_t i = 0; i < length_of(fields); i++) {
        const json_t *const field = grzi_object_at(j, fields, i);
        const char *const name = grzi_get_text(j, field, "__identifier", "");
        const json_t *const value = grzi_get(field, "__value");
        grzi_claim_json(&r->all->rules, &out->claims, name, value);
        if (json_is_string(value) && (strcmp(name, "name") == 0 || strcmp(name, "Name") == 0)) {
            out->object.name = grzi_copy_text(j, KEPT, json_string_value(value));
        }
    }
    return out;
}

static void read_layer(const ldtk_reader *r, level_draft *level, const json_t *json) {
    job *const j = r->job;
    const char *const name = grzi_get_text(j, json, "__identifier", "");
    grzi_at(j, "level \"%s\", layer \"%s\"", level->name, name);
    const char *const type = grzi_get_text(j, json, "__type", "");
    const grz_vec offset = grzi_get_point(j, json, "__pxTotalOffsetX", "__pxTotalOffsetY");
    claims of_layer = {0};
    if (strcmp(type, "IntGrid") == 0) {
        grzi_claim_layer(&r->all->rules, &of_layer, name);
        layer_draft *const layer = grzi_add_layer(r->all, level, name, of_layer);
        layer->origin = offset;
        read_int_grid(r, json, layer);
    } else if (strcmp(type, "Entities") == 0) {
        grzi_claim_layer(&r->all->rules, &of_layer, name);
        const char *const kept_name = grzi_copy_text(j, KEPT, name);
        const json_t *const entities = grzi_get_list(j, json, "entityInstances");
        for (int32_t i = 0; i < length_of(entities); i++) {
            grzi_at(j, "level \"%s\", layer \"%s\", entity %d", level->name, name, i);
            object_draft *const out = read_entity(r, level, grzi_object_at(j, entities, i), offset);
            out->object.layer = kept_name;
            out->layer_claims = of_layer;
        }
    } else if (strcmp(type, "Tiles") != 0 && strcmp(type, "AutoLayer") != 0) {
        grzi_warn(j, "a layer of the unknown type \"%s\" is passed over", type);
    }
}

static level_draft *read_level(const ldtk_reader *r, const json_t *json) {
    job *const j = r->job;
    const char *const project = j->at.file;
    grzi_at(j, "level %d", r->all->count);
    level_draft *const level = grzi_add_level(r->all, grzi_get_text(j, json, "identifier", ""));
    grzi_at(j, "level \"%s\"", level->name);
    level->top_first = true;
    level->position = grzi_get_point(j, json, "worldX", "worldY");
    level->tile = (grz_vec){r->grid_size, r->grid_size};
    level->range.right =
        (int32_t)ceil(grzi_get_int(j, json, "pxWid", 0, GRZ_MAX_POSITION, 0) / level->tile.x);
    level->range.bottom =
        (int32_t)ceil(grzi_get_int(j, json, "pxHei", 0, GRZ_MAX_POSITION, 0) / level->tile.y);

    const char *const elsewhere = grzi_get_text(j, json, "externalRelPath", NULL);
    if (elsewhere && !grzi_get(json, "layerInstances")) {
        const char *const path = grzi_resolve(j, elsewhere);
        json = grzi_parse_json(j, grzi_decode_text(j, grzi_read_referred(j, path)));
        if (!grzi_get(json, "layerInstances")) {
            grzi_fail(j, GRZ_ERROR_FORMAT,
                      "this level file has no \"layerInstances\": it is no level, or its reference "
                      "makes a cycle");
        }
    }
    grzi_need(j, json, "layerInstances");
    const json_t *const layers = grzi_get_list(j, json, "layerInstances");
    for (int32_t i = 0; i < length_of(layers); i++) {
        read_layer(r, level, grzi_object_at(j, layers, i));
    }
    if (level->layer_count == 0) {
        grzi_at(j, "level \"%s\"", level->name);
        grzi_warn(j, "it has no IntGrid layer; tile layers and auto-layers are not read");
    }
    grzi_at_file(j, project);
    return level;
}

/* In a linear world, each level follows the one before, and the file puts them all at (-1, -1). */
static void read_levels(const ldtk_reader *r, const json_t *world) {
    job *const j = r->job;
    const json_t *const levels = grzi_get_list(j, world, "levels");
    const char *const layout = grzi_get_text(j, world, "worldLayout", "");
    const bool across = strcmp(layout, "LinearHorizontal") == 0;
    const bool down = strcmp(layout, "LinearVertical") == 0;
    grz_vec next = {0, 0};
    for (int32_t i = 0; i < length_of(levels); i++) {
        const json_t *const json = grzi_object_at(j, levels, i);
        level_draft *const level = read_level(r, json);
        if (across || down) {
            const grz_vec size = grzi_get_point(j, json, "pxWid", "pxHei");
            level->position = next;
            next = across ? (grz_vec){next.x + size.x, 0} : (grz_vec){0, next.y + size.y};
        }
    }
}

void grzi_read_ldtk(levels_draft *all, const json_t *root) {
    job *const j = all->job;
    ldtk_reader r = {.job = j,
                     .all = all,
                     .grid_size = grzi_get_int(j, root, "defaultGridSize", 1, GRZ_MAX_EXTENT, 16)};
    read_definitions(&r, grzi_get_object(j, root, "defs"));
    grzi_at_file(j, j->at.file);
    if (grzi_get(root, "layerInstances")) {
        grzi_warn(j, "this is one level's file, and the names of its values are in the project: "
                     "load the project to use them");
        read_level(&r, root);
    }
    read_levels(&r, root);
    const json_t *const worlds = grzi_get_list(j, root, "worlds");
    for (int32_t i = 0; i < length_of(worlds); i++) {
        read_levels(&r, grzi_object_at(j, worlds, i));
    }
    if (all->count == 0) {
        grzi_fail(j, GRZ_ERROR_FORMAT, "the LDtk project has no level");
    }
}
