/* Flattening the chosen layers, and the objects that are walls, into the one map of a level. */
#include "level/flatten.h"

#include <math.h>
#include <string.h>

#include "level/rasterise.h"
#include "level/tile_merge.h"

typedef struct flattener {
    levels_builder *all;
    level_builder *level;
    const solid_rule *rule;
    tile_table table;
    grz_layer *layers;
    grz_object *objects;
    sparse_grid *overhangs; /* one for each layer */
    grz_vec origin;         /* of the flattened map's cell (0, 0) */
    const char *set_by;     /* the layer that gave the map its grid */
    cell_range range;       /* of the chosen layers */
    cell_range within;      /* where the map may have cells */
    sparse_grid cells;
} flattener;

static bool collides(const flattener *f, int32_t index) {
    for (grid_cursor v = {0}; next_cell(&f->level->layers[index].cells, &v);) {
        if (f->table.entries[*v.cell].tile.kind != GRZ_TILE_EMPTY) {
            return true;
        }
    }
    return f->overhangs[index].count > 0;
}

static bool on_grid(const layer_builder *layer, grz_vec origin, grz_vec tile) {
    return layer->tile.x == tile.x && layer->tile.y == tile.y &&
           fmod(layer->origin.x - origin.x, tile.x) == 0 &&
           fmod(layer->origin.y - origin.y, tile.y) == 0;
}

static void warn_of_parallax(const flattener *f, const layer_traits *layer) {
    grzi_at(f->all->ctx, "layer \"%s\"", layer->name);
    grzi_warn(f->all->ctx,
              "it scrolls with parallax, so it is left out of the map unless `layers` names it");
}

static void resolve_layers(flattener *f) {
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        layer_builder *const layer = &f->level->layers[i];
        const cell_range r = layer->filled_range;
        grz_layer *const out = &f->layers[i];
        *out = (grz_layer){.name = layer->about.name,
                           .filled = layer->filled,
                           .in_map = joins_map(f->all, &layer->about),
                           .properties = layer->about.properties};
        if (out->filled > 0) {
            out->bounds = (grz_rect){
                layer->origin.x + r.left * layer->tile.x, layer->origin.y + r.top * layer->tile.y,
                (r.right - r.left) * layer->tile.x, (r.bottom - r.top) * layer->tile.y};
        }
        grzi_resolve_layer(f->all, layer, f->rule, &f->table, &f->overhangs[i]);
        if (!out->in_map && is_chosen(f->all, &layer->about) && collides(f, i)) {
            warn_of_parallax(f, &layer->about);
        }
    }
}

/* The grid is that of the first chosen layer that collides; one without an offset comes first. */
static void choose_grid(flattener *f) {
    int32_t best = 0;
    f->table.tile_size = f->level->tile;
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        const layer_builder *const layer = &f->level->layers[i];
        const bool aligned = on_grid(layer, (grz_vec){0, 0}, layer->tile);
        const bool may_set_grid = f->layers[i].in_map && (!layer->unlisted || best < 2);
        const int32_t score = may_set_grid ? (collides(f, i) ? 2 : 0) + (aligned ? 1 : 0) : 0;
        if (score > best) {
            best = score;
            f->set_by = layer->about.name;
            f->table.tile_size = layer->tile;
            f->origin = aligned ? (grz_vec){0, 0} : layer->origin;
        }
    }
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        const layer_builder *const layer = &f->level->layers[i];
        if (f->layers[i].in_map && !on_grid(layer, f->origin, f->table.tile_size)) {
            f->layers[i].in_map = false;
            if (collides(f, i)) {
                import_context *const ctx = f->all->ctx;
                grzi_at(ctx, "layer \"%s\"", layer->about.name);
                if (f->all->rules.given[LIST_LAYERS]) {
                    grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                              "its tile size or offset puts it off the grid of \"%s\", so the two "
                              "cannot be one map: choose one, and use the other layer's own map",
                              f->set_by);
                }
                grzi_warn(ctx,
                          "its tile size or offset puts it off the grid of \"%s\", so it is left "
                          "out of the level's map%s",
                          f->set_by, layer->unlisted ? "" : ": use the layer's own map");
            }
        }
    }
}

/* A layer's range, in the flattened map's cells. `shift` gets how far its cells move. */
static cell_range range_in_map(const flattener *f, const layer_builder *layer, cell_range *shift) {
    const int32_t x = (int32_t)((layer->origin.x - f->origin.x) / layer->tile.x);
    const int32_t y = (int32_t)((layer->origin.y - f->origin.y) / layer->tile.y);
    const cell_range r = layer->range;
    *shift = (cell_range){.left = x, .top = y};
    return (cell_range){r.left + x, r.top + y, r.right + x, r.bottom + y};
}

/* What sticks out of a closed map is lost in its solid outside. Any other map grows to hold it. */
static void choose_range(flattener *f) {
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        if (f->layers[i].in_map) {
            f->range =
                range_union(f->range, range_in_map(f, &f->level->layers[i], &(cell_range){0}));
        }
    }
    if (range_is_empty(f->range) && !f->level->infinite) {
        f->range = f->level->range;
    }
    const grz_vec tile = f->table.tile_size;
    const cell_range all = {(int32_t)ceil((-GRZ_MAX_POSITION - f->origin.x) / tile.x),
                            (int32_t)ceil((-GRZ_MAX_POSITION - f->origin.y) / tile.y),
                            (int32_t)floor((GRZ_MAX_POSITION - f->origin.x) / tile.x),
                            (int32_t)floor((GRZ_MAX_POSITION - f->origin.y) / tile.y)};
    f->within = f->all->options->open || f->level->infinite ? all : f->range;
}

static void merge_grid(flattener *f, const sparse_grid *from, cell_range shift) {
    for (grid_cursor v = {0}; next_cell(from, &v);) {
        if (range_holds(f->within, v.column + shift.left, v.row + shift.top)) {
            grzi_merge_cell(&f->table, &f->cells, v.column + shift.left, v.row + shift.top,
                            *v.cell);
        }
    }
}

/* From the bottom layer up. */
static void merge_layers(flattener *f) {
    const int32_t count = f->level->layer_count;
    for (int32_t depth = 0; depth < count; depth++) {
        const int32_t i = f->level->top_first ? count - 1 - depth : depth;
        if (f->layers[i].in_map) {
            cell_range shift;
            range_in_map(f, &f->level->layers[i], &shift);
            grzi_at(f->all->ctx, "layer \"%s\"", f->layers[i].name);
            merge_grid(f, &f->level->layers[i].cells, shift);
            merge_grid(f, &f->overhangs[i], shift);
        }
    }
}

static void cut_into_map(flattener *f, const grz_object *wall, shape_list shapes) {
    grzi_at(f->all->ctx, "layer \"%s\", the object \"%s\" at (%.0f, %.0f)", wall->layer, wall->name,
            wall->position.x, wall->position.y);
    const raster_request request = {
        .entry = {{.kind = wall->kind},
                  {.name = wall->class_name, .tileset = "", .properties = wall->properties}},
        .shapes = shapes,
        .origin = f->origin,
        .within = f->within};
    grzi_rasterise(&f->table, &f->cells, &request);
}

static void merge_objects(flattener *f) {
    const layer_traits *warned_of = NULL;
    for (int32_t i = 0; i < f->level->object_count; i++) {
        const object_builder *const source = &f->level->objects[i];
        const layer_traits *const layer = &f->level->object_layers[source->layer];
        const grz_tile_kind kind =
            grzi_object_kind(f->all, f->rule, grzi_join_matches(source->matches, layer->matches));
        grz_object *const o = &f->objects[i];
        *o = source->object;
        o->shapes = grzi_keep(f->all->ctx, source->shapes.shapes);
        o->shape_count = source->shapes.count;
        o->kind = has_body(source) || kind == GRZ_TILE_TRIGGER ? kind : GRZ_TILE_EMPTY;
        const bool is_wall = o->kind == GRZ_TILE_SOLID || o->kind == GRZ_TILE_ONE_WAY;
        o->in_map = is_wall && joins_map(f->all, layer);
        if (o->in_map) {
            cut_into_map(f, o, source->shapes);
        } else if (is_wall && is_chosen(f->all, layer) && layer != warned_of) {
            warn_of_parallax(f, layer);
            warned_of = layer;
        }
    }
}

static void mark_used(const sparse_grid *grid, uint32_t *used) {
    for (grid_cursor v = {0}; next_cell(grid, &v);) {
        used[*v.cell] = 1;
    }
}

static void export_map(import_context *ctx, sparse_grid *grid, cell_range range, bool sparse,
                       const uint32_t *renumber, grz_tilemap *map) {
    grzi_export_cells(ctx, grid, range, sparse, renumber, map);
    /* The table is the same in each of a level's maps, but fits only those of its own tile size. */
    grz_tilemap bare = *map;
    bare.tile_count = 0;
    require_ok(ctx, grz_tilemap_check(&bare));
}

static bool fits(const grz_tile *tile, grz_vec size) {
    bool inside = tile->left <= size.y && tile->right <= size.y;
    for (int32_t i = 0; inside && i < tile->shape_count; i++) {
        const grz_rect r = grz_bounds(&tile->shapes[i]);
        inside = r.x + r.width <= size.x && r.y + r.height <= size.y;
    }
    return inside;
}

/* A map with smaller tiles than another layer has none of that layer's slopes and shapes in its
 * cells, but must not have them in its table either. */
static void fit_table(import_context *ctx, grz_tilemap *map) {
    grz_tile *own = NULL;
    grzi_spend(ctx, BUDGET_STEPS, map->tile_count);
    for (int32_t i = 0; i < map->tile_count; i++) {
        if (!fits(&map->tiles[i], (grz_vec){map->tile_width, map->tile_height})) {
            if (!own) {
                own = grzi_allocate(ctx, KEPT, map->tile_count, sizeof *own);
                map->tiles = memcpy(own, map->tiles, (size_t)map->tile_count * sizeof *own);
            }
            own[i] = (grz_tile){0};
        }
    }
}

static void set_grid(import_context *ctx, grz_tilemap *map, grz_vec origin, grz_vec tile) {
    map->origin = origin;
    map->tile_width = tile.x;
    map->tile_height = tile.y;
    fit_table(ctx, map);
}

static void export_maps(flattener *f, grz_level *out) {
    import_context *const ctx = f->all->ctx;
    uint32_t *const renumber = grzi_allocate(ctx, SCRATCH, f->table.count, sizeof *renumber);
    int64_t layer_cells = 0;
    mark_used(&f->cells, renumber);
    for (int32_t i = 0; i < out->layer_count; i++) {
        mark_used(&f->level->layers[i].cells, renumber);
    }
    grzi_export_tiles(&f->table, renumber, out);
    out->map.open = f->all->options->open;
    for (int32_t i = 0; i < out->layer_count; i++) {
        layer_builder *const layer = &f->level->layers[i];
        grz_tilemap *const map = &f->layers[i].map;
        grzi_at(ctx, "layer \"%s\"", layer->about.name);
        *map = out->map;
        set_grid(ctx, map, layer->origin, layer->tile);
        export_map(ctx, &layer->cells, layer->range, layer->infinite, renumber, map);
        layer_cells += layer->infinite ? 0 : (int64_t)map->columns * map->rows;
    }

    const bool infinite = f->level->infinite;
    const cell_range r = range_union(f->range, grzi_filled_range(&f->cells, &(int32_t){0}));
    grzi_at(ctx, "level \"%s\"", out->name);
    set_grid(ctx, &out->map, f->origin, f->table.tile_size);
    /* Layers or walls that lie far apart would make one block of cells mostly empty. */
    const bool sparse = infinite || range_area(r) > 2 * layer_cells + 0x10000;
    export_map(ctx, &f->cells, r, sparse, renumber, &out->map);
}

static flattener flatten(levels_builder *all, level_builder *level, const solid_rule *rule) {
    import_context *const ctx = all->ctx;
    flattener f = {.all = all, .level = level, .rule = rule, .table = grzi_new_tile_table(ctx)};
    f.layers = grzi_allocate(ctx, SCRATCH, level->layer_count, sizeof *f.layers);
    f.objects = grzi_allocate(ctx, SCRATCH, level->object_count, sizeof *f.objects);
    f.overhangs = grzi_allocate(ctx, SCRATCH, level->layer_count, sizeof *f.overhangs);
    resolve_layers(&f);
    choose_grid(&f);
    choose_range(&f);
    merge_layers(&f);
    merge_objects(&f);
    return f;
}

typedef struct coverage {
    bool all_empty;
    bool all_blocked; /* each cell has something solid in it */
    bool all_solid;
} coverage;

static coverage coverage_of(const flattener *f) {
    const cell_range extent =
        f->level->infinite ? painted_extent(grzi_filled_range(&f->cells, &(int32_t){0})) : f->range;
    int64_t blocked = 0;
    int64_t solid = 0;
    bool any = false;
    for (grid_cursor v = {0}; next_cell(&f->cells, &v);) {
        const grz_tile *const tile = &f->table.entries[*v.cell].tile;
        any = any || tile->kind != GRZ_TILE_EMPTY;
        if (range_holds(extent, v.column, v.row)) {
            blocked += tile->kind == GRZ_TILE_SOLID || tile->kind == GRZ_TILE_FLOOR ||
                       tile->kind == GRZ_TILE_CEILING;
            solid += tile->kind == GRZ_TILE_SOLID && tile->shape_count == 0;
        }
    }
    const int64_t area = range_area(extent);
    return (coverage){!any, blocked > 0 && blocked == area, solid > 0 && solid == area};
}

/* Flattening uses up the layers' cells, so a second try needs a copy of them. */
static flattener flatten_with_fallback(levels_builder *all, level_builder *level, solid_rule *rule,
                                       const solid_rule *fallback) {
    import_context *const ctx = all->ctx;
    const checkpoint start = grzi_checkpoint(ctx);
    sparse_grid *const spare = grzi_allocate(ctx, SCRATCH, level->layer_count, sizeof *spare);
    for (int32_t i = 0; i < level->layer_count; i++) {
        spare[i] = grzi_copy_grid(ctx, &level->layers[i].cells);
    }
    flattener f = flatten(all, level, rule);
    const bool again = coverage_of(&f).all_blocked;
    for (int32_t i = 0; i < level->layer_count; i++) {
        grzi_drop_grid(ctx, again ? &level->layers[i].cells : &spare[i]);
        level->layers[i].cells = again ? spare[i] : level->layers[i].cells;
    }
    if (!again) {
        return f;
    }
    grzi_drop_grid(ctx, &f.cells);
    grzi_rewind(ctx, &start);
    *rule = *fallback;
    return flatten(all, level, rule);
}

grz_level grzi_build_level(levels_builder *all, level_builder *level, const evidence *project) {
    import_context *const ctx = all->ctx;
    grzi_at_file(ctx, level->file);
    solid_rule rule = grzi_first_rule(all, level, project);
    solid_rule fallback;
    flattener f = grzi_fallback_rule(all, level, &fallback)
                      ? flatten_with_fallback(all, level, &rule, &fallback)
                      : flatten(all, level, &rule);
    const coverage covered = coverage_of(&f);
    grzi_at(ctx, "level \"%s\"", level->name);
    grzi_warn_of_outcome(all, level, &rule, covered.all_solid, covered.all_empty);

    grz_level out = {.name = level->name,
                     .layers = grzi_keep(ctx, f.layers),
                     .objects = grzi_keep(ctx, f.objects),
                     .object_count = level->object_count,
                     .position = level->position,
                     .solid_rule = grzi_explain_rule(all, &rule),
                     .properties = level->properties};
    while (out.layer_count < level->layer_count && !level->layers[out.layer_count].unlisted) {
        out.layer_count++;
    }
    export_maps(&f, &out);
    return out;
}
