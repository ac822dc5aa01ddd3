/* Flattening the chosen layers, and the objects that are walls, into the one map of a level. */
#include "level/flatten.h"

#include <math.h>

#include "level/rasterise.h"
#include "level/tile_merge.h"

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

flattener grzi_flatten(levels_builder *all, level_builder *level, const solid_rule *rule) {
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
