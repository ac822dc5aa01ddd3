/* Building a level: flattening it by the first rule and, if that leaves no cell free, by the next.
 */
#include "level/flatten.h"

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
    flattener f = grzi_flatten(all, level, rule);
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
    return grzi_flatten(all, level, rule);
}

grz_level grzi_build_level(levels_builder *all, level_builder *level, const evidence *project) {
    import_context *const ctx = all->ctx;
    grzi_at_file(ctx, level->file);
    solid_rule rule = grzi_first_rule(all, level, project);
    solid_rule fallback;
    flattener f = grzi_fallback_rule(all, level, &fallback)
                      ? flatten_with_fallback(all, level, &rule, &fallback)
                      : grzi_flatten(all, level, &rule);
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
    grzi_export_maps(&f, &out);
    return out;
}
