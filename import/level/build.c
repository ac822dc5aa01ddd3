/* Joining the chosen layers, and the objects that are walls, into a level's one map. */
#include "level/draft.h"

#include <math.h>
#include <string.h>

#include "level/rasterise.h"
#include "level/tile_merge.h"

typedef struct builder {
    levels_draft *all;
    level_draft *level;
    palette palette;
    grz_layer *layers;
    canvas *overhangs;  /* one for each layer */
    grz_vec origin;     /* of the joined map's cell (0, 0) */
    const char *set_by; /* the layer that gave the map its grid */
    cell_range range, within;
    canvas cells;
} builder;

static bool claims_any(claims c) {
    return c.by[LIST_SOLID] || c.by[LIST_ONE_WAY] || c.by[LIST_SLOPE] || c.by[LIST_TRIGGER];
}

static bool is_chosen(const builder *b, claims c) {
    return b->all->rules.given[LIST_LAYERS] ? c.by[LIST_LAYERS] : !c.not_solid || claims_any(c);
}

/* In a file that calls some tiles or layers solid, the rest is decoration. */
static bool says_solid(const builder *b) {
    bool says = b->all->tiles_say_solid;
    for (int32_t i = 0; i < b->level->layer_count; i++) {
        const claims c = b->level->layers[i].claims;
        says = says || (c.by[LIST_SOLID] && is_chosen(b, c));
    }
    for (int32_t i = 0; i < b->level->object_count && !b->all->rules.given[LIST_LAYERS]; i++) {
        says = says || b->level->objects[i].layer_claims.by[LIST_SOLID];
    }
    return says;
}

static bool collides(const builder *b, int32_t index) {
    for (visit v = {0}; next_cell(&b->level->layers[index].cells, &v);) {
        if (b->palette.swatches[*v.cell].tile.kind != GRZ_TILE_EMPTY) {
            return true;
        }
    }
    return b->overhangs[index].count > 0;
}

static bool on_grid(const layer_draft *layer, grz_vec origin, grz_vec tile) {
    return layer->tile.x == tile.x && layer->tile.y == tile.y &&
           fmod(layer->origin.x - origin.x, tile.x) == 0 &&
           fmod(layer->origin.y - origin.y, tile.y) == 0;
}

static void translate_layers(builder *b) {
    job *const j = b->all->job;
    const bool otherwise_solid = !says_solid(b);
    for (int32_t i = 0; i < b->level->layer_count; i++) {
        layer_draft *const layer = &b->level->layers[i];
        grz_layer *const out = &b->layers[i];
        const cell_range r = grzi_filled_range(&layer->cells, &out->filled);
        if (out->filled > 0) {
            out->bounds = (grz_rect){
                layer->origin.x + r.left * layer->tile.x, layer->origin.y + r.top * layer->tile.y,
                (r.right - r.left) * layer->tile.x, (r.bottom - r.top) * layer->tile.y};
        }
        if (layer->infinite) {
            layer->range = grzi_patch_range(&layer->cells);
        }
        grzi_translate_layer(b->all, layer, otherwise_solid, &b->palette, &b->overhangs[i]);
        out->name = layer->name;
        out->in_map = is_chosen(b, layer->claims);
        if (out->in_map && layer->has_parallax && !layer->claims.by[LIST_LAYERS]) {
            out->in_map = false;
            grzi_at(j, "layer \"%s\"", layer->name);
            if (collides(b, i)) {
                grzi_warn(j, "it scrolls with parallax, so it is left out of the map unless "
                             "`layers` names it");
            }
        }
    }
}

/* The grid is that of the first chosen layer that collides; one without an offset comes first. */
static void choose_grid(builder *b) {
    int32_t best = 0;
    b->palette.tile_size = b->level->tile;
    for (int32_t i = 0; i < b->level->layer_count; i++) {
        const layer_draft *const layer = &b->level->layers[i];
        const bool aligned = on_grid(layer, (grz_vec){0, 0}, layer->tile);
        const int32_t score = b->layers[i].in_map ? 2 * collides(b, i) + aligned : 0;
        if (score > best) {
            best = score;
            b->set_by = layer->name;
            b->palette.tile_size = layer->tile;
            b->origin = aligned ? (grz_vec){0, 0} : layer->origin;
        }
    }
    for (int32_t i = 0; i < b->level->layer_count; i++) {
        const layer_draft *const layer = &b->level->layers[i];
        if (b->layers[i].in_map && !on_grid(layer, b->origin, b->palette.tile_size)) {
            b->layers[i].in_map = false;
            if (collides(b, i)) {
                job *const j = b->all->job;
                grzi_at(j, "layer \"%s\"", layer->name);
                if (b->all->rules.given[LIST_LAYERS]) {
                    grzi_fail(j, GRZ_ERROR_UNSUPPORTED,
                              "its tile size or offset puts it off the grid of \"%s\", so the two "
                              "cannot be one map: choose one, and use the other layer's own map",
                              b->set_by);
                }
                grzi_warn(j,
                          "its tile size or offset puts it off the grid of \"%s\", so it is left "
                          "out of the level's map: use the layer's own map",
                          b->set_by);
            }
        }
    }
}

/* A layer's range, in the joined map's cells. `shift` gets how far its cells move. */
static cell_range range_in_map(const builder *b, const layer_draft *layer, cell_range *shift) {
    const int32_t x = (int32_t)((layer->origin.x - b->origin.x) / layer->tile.x);
    const int32_t y = (int32_t)((layer->origin.y - b->origin.y) / layer->tile.y);
    const cell_range r = layer->range;
    *shift = (cell_range){.left = x, .top = y};
    return (cell_range){r.left + x, r.top + y, r.right + x, r.bottom + y};
}

/* What sticks out of a closed map is lost in its solid outside. Any other map grows to hold it. */
static void choose_range(builder *b) {
    for (int32_t i = 0; i < b->level->layer_count; i++) {
        if (b->layers[i].in_map) {
            b->range =
                range_union(b->range, range_in_map(b, &b->level->layers[i], &(cell_range){0}));
        }
    }
    if (range_is_empty(b->range) && !b->level->infinite) {
        b->range = b->level->range;
    }
    const grz_vec tile = b->palette.tile_size;
    const cell_range all = {(int32_t)ceil((-GRZ_MAX_POSITION - b->origin.x) / tile.x),
                            (int32_t)ceil((-GRZ_MAX_POSITION - b->origin.y) / tile.y),
                            (int32_t)floor((GRZ_MAX_POSITION - b->origin.x) / tile.x),
                            (int32_t)floor((GRZ_MAX_POSITION - b->origin.y) / tile.y)};
    b->within = b->all->options->open || b->level->infinite ? all : b->range;
}

static void lay_canvas(builder *b, const canvas *from, cell_range shift) {
    for (visit v = {0}; next_cell(from, &v);) {
        if (range_holds(b->within, v.column + shift.left, v.row + shift.top)) {
            grzi_lay(&b->palette, &b->cells, v.column + shift.left, v.row + shift.top, *v.cell);
        }
    }
}

static void lay_layers(builder *b) {
    const int32_t count = b->level->layer_count;
    for (int32_t turn = 0; turn < count; turn++) {
        const int32_t i = b->level->top_first ? count - 1 - turn : turn;
        if (b->layers[i].in_map) {
            cell_range shift;
            range_in_map(b, &b->level->layers[i], &shift);
            grzi_at(b->all->job, "layer \"%s\"", b->layers[i].name);
            lay_canvas(b, &b->level->layers[i].cells, shift);
            lay_canvas(b, &b->overhangs[i], shift);
        }
    }
}

static grz_object build_object(builder *b, const object_draft *draft) {
    grz_object o = draft->object;
    const bool has_body = draft->shapes.count > 0 && draft->shapes.shapes[0].kind != GRZ_POINT;
    const claims c = grzi_join_claims(draft->claims, draft->layer_claims);
    o.shapes = grzi_keep(b->all->job, draft->shapes.shapes);
    o.shape_count = draft->shapes.count;
    o.kind = grzi_kind_claimed(&b->all->rules, c, c.by[LIST_LAYERS]);
    o.kind = has_body || o.kind == GRZ_TILE_TRIGGER ? o.kind : GRZ_TILE_EMPTY;
    o.in_map = (o.kind == GRZ_TILE_SOLID || o.kind == GRZ_TILE_ONE_WAY) &&
               is_chosen(b, draft->layer_claims);
    if (o.in_map) {
        grzi_at(b->all->job, "layer \"%s\", the object \"%s\" at (%.0f, %.0f)", o.layer, o.name,
                o.position.x, o.position.y);
        const stamp s = {.like = {{.kind = o.kind}, {.name = o.class_name, .tileset = ""}},
                         .shapes = draft->shapes,
                         .origin = b->origin,
                         .within = b->within};
        grzi_stamp(&b->palette, &b->cells, &s);
    }
    return o;
}

static void mark_used(const canvas *c, uint32_t *used) {
    for (visit v = {0}; next_cell(c, &v);) {
        used[*v.cell] = 1;
    }
}

static void export_map(job *j, canvas *c, cell_range range, bool sparse, const uint32_t *renumber,
                       grz_tilemap *map) {
    grzi_export_canvas(j, c, range, sparse, renumber, map);
    /* The table is the same in each of a level's maps, but fits only those of its own tile size. */
    grz_tilemap bare = *map;
    bare.tile_count = 0;
    require_ok(j, grz_tilemap_check(&bare));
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
static void fit_table(job *j, grz_tilemap *map) {
    grz_tile *own = NULL;
    grzi_spend(j, BUDGET_STEPS, map->tile_count);
    for (int32_t i = 0; i < map->tile_count; i++) {
        if (!fits(&map->tiles[i], (grz_vec){map->tile_width, map->tile_height})) {
            if (!own) {
                own = grzi_allocate(j, KEPT, map->tile_count, sizeof *own);
                map->tiles = memcpy(own, map->tiles, (size_t)map->tile_count * sizeof *own);
            }
            own[i] = (grz_tile){0};
        }
    }
}

static void set_grid(job *j, grz_tilemap *map, grz_vec origin, grz_vec tile) {
    map->origin = origin;
    map->tile_width = tile.x;
    map->tile_height = tile.y;
    fit_table(j, map);
}

static void export_maps(builder *b, grz_level *out) {
    job *const j = b->all->job;
    uint32_t *const renumber = grzi_allocate(j, SCRATCH, b->palette.count, sizeof *renumber);
    int64_t layer_cells = 0;
    mark_used(&b->cells, renumber);
    for (int32_t i = 0; i < b->level->layer_count; i++) {
        mark_used(&b->level->layers[i].cells, renumber);
    }
    grzi_export_palette(&b->palette, renumber, out);
    out->map.open = b->all->options->open;
    for (int32_t i = 0; i < b->level->layer_count; i++) {
        layer_draft *const layer = &b->level->layers[i];
        grz_tilemap *const map = &b->layers[i].map;
        grzi_at(j, "layer \"%s\"", layer->name);
        *map = out->map;
        set_grid(j, map, layer->origin, layer->tile);
        export_map(j, &layer->cells, layer->range, layer->infinite, renumber, map);
        layer_cells += (int64_t)map->columns * map->rows * !layer->infinite;
    }

    const bool infinite = b->level->infinite;
    const cell_range r = range_union(b->range, grzi_filled_range(&b->cells, &(int32_t){0}));
    const int64_t area = (int64_t)(r.right - r.left) * (r.bottom - r.top);
    grzi_at(j, "level \"%s\"", out->name);
    set_grid(j, &out->map, b->origin, b->palette.tile_size);
    export_map(j, &b->cells, r, infinite || area > 2 * layer_cells + 0x10000, renumber, &out->map);
}

grz_level grzi_build_level(levels_draft *all, level_draft *level) {
    job *const j = all->job;
    builder b = {.all = all, .level = level, .palette = grzi_start_palette(j)};
    b.layers = grzi_allocate(j, KEPT, level->layer_count, sizeof *b.layers);
    b.overhangs = grzi_allocate(j, SCRATCH, level->layer_count, sizeof *b.overhangs);
    translate_layers(&b);
    choose_grid(&b);
    choose_range(&b);
    lay_layers(&b);

    grz_object *const objects = grzi_allocate(j, KEPT, level->object_count, sizeof *objects);
    for (int32_t i = 0; i < level->object_count; i++) {
        objects[i] = build_object(&b, &level->objects[i]);
    }
    grz_level out = {.name = level->name,
                     .layers = b.layers,
                     .layer_count = level->layer_count,
                     .objects = objects,
                     .object_count = level->object_count,
                     .position = level->position};
    export_maps(&b, &out);
    return out;
}
