/* Flattening the chosen layers, and the objects that are walls, into the one map of a level. */
#include "level/builder.h"

#include <math.h>
#include <string.h>

#include "level/rasterise.h"
#include "level/tile_merge.h"

typedef struct flattener {
    levels_builder *all;
    level_builder *level;
    tile_table table;
    grz_layer *layers;
    sparse_grid *overhangs; /* one for each layer */
    grz_vec origin;         /* of the flattened map's cell (0, 0) */
    const char *set_by;     /* the layer that gave the map its grid */
    cell_range range;       /* of the chosen layers */
    cell_range within;      /* where the map may have cells */
    sparse_grid cells;
} flattener;

static bool has_kind(matches found) {
    return found.in[LIST_SOLID] || found.in[LIST_ONE_WAY] || found.in[LIST_SLOPE] ||
           found.in[LIST_TRIGGER];
}

static bool is_chosen(const flattener *f, matches found) {
    return f->all->rules.given[LIST_LAYERS] ? found.in[LIST_LAYERS]
                                            : !found.not_solid || has_kind(found);
}

/* In a file that calls some tiles or layers solid, the rest is decoration. */
static bool says_solid(const flattener *f) {
    bool says = f->all->tiles_say_solid;
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        const matches found = f->level->layers[i].matches;
        says = says || (found.in[LIST_SOLID] && is_chosen(f, found));
    }
    for (int32_t i = 0; i < f->level->object_count && !f->all->rules.given[LIST_LAYERS]; i++) {
        says = says || f->level->objects[i].layer_matches.in[LIST_SOLID];
    }
    return says;
}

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

static void resolve_layers(flattener *f) {
    import_context *const ctx = f->all->ctx;
    const bool otherwise_solid = !says_solid(f);
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        layer_builder *const layer = &f->level->layers[i];
        grz_layer *const out = &f->layers[i];
        const cell_range r = grzi_filled_range(&layer->cells, &out->filled);
        if (out->filled > 0) {
            out->bounds = (grz_rect){
                layer->origin.x + r.left * layer->tile.x, layer->origin.y + r.top * layer->tile.y,
                (r.right - r.left) * layer->tile.x, (r.bottom - r.top) * layer->tile.y};
        }
        if (layer->infinite) {
            layer->range = grzi_chunk_range(&layer->cells);
        }
        grzi_resolve_layer(f->all, layer, otherwise_solid, &f->table, &f->overhangs[i]);
        out->name = layer->name;
        out->in_map = is_chosen(f, layer->matches);
        if (out->in_map && layer->has_parallax && !layer->matches.in[LIST_LAYERS]) {
            out->in_map = false;
            grzi_at(ctx, "layer \"%s\"", layer->name);
            if (collides(f, i)) {
                grzi_warn(ctx, "it scrolls with parallax, so it is left out of the map unless "
                               "`layers` names it");
            }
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
        const int32_t score =
            f->layers[i].in_map ? (collides(f, i) ? 2 : 0) + (aligned ? 1 : 0) : 0;
        if (score > best) {
            best = score;
            f->set_by = layer->name;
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
                grzi_at(ctx, "layer \"%s\"", layer->name);
                if (f->all->rules.given[LIST_LAYERS]) {
                    grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                              "its tile size or offset puts it off the grid of \"%s\", so the two "
                              "cannot be one map: choose one, and use the other layer's own map",
                              f->set_by);
                }
                grzi_warn(ctx,
                          "its tile size or offset puts it off the grid of \"%s\", so it is left "
                          "out of the level's map: use the layer's own map",
                          f->set_by);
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

static grz_object build_object(flattener *f, const object_builder *source) {
    grz_object o = source->object;
    const bool has_body = source->shapes.count > 0 && source->shapes.shapes[0].kind != GRZ_POINT;
    const matches found = grzi_join_matches(source->matches, source->layer_matches);
    o.shapes = grzi_keep(f->all->ctx, source->shapes.shapes);
    o.shape_count = source->shapes.count;
    o.kind = grzi_matched_kind(&f->all->rules, found, found.in[LIST_LAYERS]);
    o.kind = has_body || o.kind == GRZ_TILE_TRIGGER ? o.kind : GRZ_TILE_EMPTY;
    o.in_map = (o.kind == GRZ_TILE_SOLID || o.kind == GRZ_TILE_ONE_WAY) &&
               is_chosen(f, source->layer_matches);
    if (o.in_map) {
        grzi_at(f->all->ctx, "layer \"%s\", the object \"%s\" at (%.0f, %.0f)", o.layer, o.name,
                o.position.x, o.position.y);
        const raster_request request = {
            .entry = {{.kind = o.kind}, {.name = o.class_name, .tileset = ""}},
            .shapes = source->shapes,
            .origin = f->origin,
            .within = f->within};
        grzi_rasterise(&f->table, &f->cells, &request);
    }
    return o;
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
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        mark_used(&f->level->layers[i].cells, renumber);
    }
    grzi_export_tiles(&f->table, renumber, out);
    out->map.open = f->all->options->open;
    for (int32_t i = 0; i < f->level->layer_count; i++) {
        layer_builder *const layer = &f->level->layers[i];
        grz_tilemap *const map = &f->layers[i].map;
        grzi_at(ctx, "layer \"%s\"", layer->name);
        *map = out->map;
        set_grid(ctx, map, layer->origin, layer->tile);
        export_map(ctx, &layer->cells, layer->range, layer->infinite, renumber, map);
        layer_cells += layer->infinite ? 0 : (int64_t)map->columns * map->rows;
    }

    const bool infinite = f->level->infinite;
    const cell_range r = range_union(f->range, grzi_filled_range(&f->cells, &(int32_t){0}));
    const int64_t area = (int64_t)(r.right - r.left) * (r.bottom - r.top);
    grzi_at(ctx, "level \"%s\"", out->name);
    set_grid(ctx, &out->map, f->origin, f->table.tile_size);
    /* Layers or walls that lie far apart would make one block of cells mostly empty. */
    const bool sparse = infinite || area > 2 * layer_cells + 0x10000;
    export_map(ctx, &f->cells, r, sparse, renumber, &out->map);
}

grz_level grzi_build_level(levels_builder *all, level_builder *level) {
    import_context *const ctx = all->ctx;
    flattener f = {.all = all, .level = level, .table = grzi_new_tile_table(ctx)};
    f.layers = grzi_allocate(ctx, KEPT, level->layer_count, sizeof *f.layers);
    f.overhangs = grzi_allocate(ctx, SCRATCH, level->layer_count, sizeof *f.overhangs);
    resolve_layers(&f);
    choose_grid(&f);
    choose_range(&f);
    merge_layers(&f);

    grz_object *const objects = grzi_allocate(ctx, KEPT, level->object_count, sizeof *objects);
    for (int32_t i = 0; i < level->object_count; i++) {
        objects[i] = build_object(&f, &level->objects[i]);
    }
    grz_level out = {.name = level->name,
                     .layers = f.layers,
                     .layer_count = level->layer_count,
                     .objects = objects,
                     .object_count = level->object_count,
                     .position = level->position,
                     .solid_rule = ""};
    export_maps(&f, &out);
    return out;
}
