/* From a file's codes to what the cells do. Each different code is worked out once. */
#include "level/draft.h"
#include "level/rasterise.h"
#include "level/tile_merge.h"
#include "shapes/decompose.h"

enum { ANYWHERE = 1 << 29 };

typedef struct spill {
    int32_t column, row; /* from the tile's own cell */
    uint32_t value;
} spill;

typedef struct meaning {
    uint32_t value;
    spill *spills;
    int32_t spill_count;
    bool unshaped_slope; /* it is full until its neighbours show which way it runs */
    int32_t lean;
} meaning;

typedef struct translator {
    levels_draft *all;
    layer_draft *layer;
    palette *palette;
    bool otherwise_solid;
    meaning *meanings; /* the first is the empty cell's */
    int32_t meaning_count;
    table by_code;
    canvas slopes; /* for each unshaped slope, the number of its meaning */
} translator;

/* The slope that an option spells out takes the place of what is drawn on the tile. */
static void spell_slope(const translator *t, uint32_t code, tile_facts *facts) {
    job *const j = t->all->job;
    const slope_form form = *facts->claims.slope;
    grz_vec size = t->layer->tile;
    if (form.left > size.y || form.right > size.y) {
        grzi_fail(j, GRZ_ERROR_OPTION, "the slope is thicker than the tile is high");
    }
    const grz_vec corners[] = {{0, 0}, {size.x, 0}, {size.x, form.right}, {0, form.left}};
    const affine upright = grzi_flipping(form.ceiling ? 0 : CODE_FLIP_Y, &size);
    facts->parts = grzi_allocate(j, SCRATCH, 1, sizeof *facts->parts);
    facts->part_count = 1;
    grzi_add_polygon(j, &facts->parts->shapes, corners, 4,
                     grzi_compose(upright, grzi_flipping(code, &size)));
}

static grz_tile_kind kind_of_part(const translator *t, const tile_facts *facts, int32_t i) {
    return grzi_kind_claimed(&t->all->rules,
                             grzi_join_claims(facts->claims, facts->parts[i].claims), true);
}

static meaning shaped_meaning(const translator *t, const tile_facts *facts) {
    job *const j = t->all->job;
    canvas cells = {0};
    for (int32_t i = 0; i < facts->part_count; i++) {
        const stamp s = {.like = {{.kind = kind_of_part(t, facts, i)}, facts->legend},
                         .shapes = facts->parts[i].shapes,
                         .within = {-ANYWHERE, -ANYWHERE, ANYWHERE, ANYWHERE},
                         .forgiving = true};
        if (s.like.tile.kind != GRZ_TILE_EMPTY) {
            grzi_stamp(t->palette, &cells, &s);
        }
    }
    meaning m = {.value = grzi_cell_value(&cells, 0, 0)};
    for (visit v = {0}; next_cell(&cells, &v);) {
        if (v.column != 0 || v.row != 0) {
            *APPEND(j, SCRATCH, m.spills, m.spill_count) = (spill){v.column, v.row, *v.cell};
        }
    }
    if (m.value == 0) {
        m.value = grzi_value_of(t->palette, (swatch){.legend = facts->legend});
    }
    const grz_tile *const tile = &t->palette->swatches[m.value].tile;
    if (facts->claims.by[LIST_SLOPE] && !facts->claims.slope && tile->kind == GRZ_TILE_SOLID) {
        grzi_warn(j, "this slope's outline is not one straight line from side to side of its cell, "
                     "so it stays as drawn");
    }
    return m;
}

static meaning find_meaning(const translator *t, uint32_t code) {
    const layer_draft *const layer = t->layer;
    tile_facts facts = {.legend = {.id = code & CODE_NUMBER,
                                   .flip_x = code & CODE_FLIP_X,
                                   .flip_y = code & CODE_FLIP_Y,
                                   .flip_diagonal = code & CODE_FLIP_DIAGONAL,
                                   .name = "",
                                   .tileset = ""}};
    layer->describe(layer->reader, code, &facts);
    grzi_at(t->all->job, "layer \"%s\", tile %u", layer->name, facts.legend.id);
    facts.claims = grzi_join_claims(facts.claims, layer->claims);
    if (facts.claims.slope) {
        spell_slope(t, code, &facts);
    }
    if (facts.part_count > 0) {
        return shaped_meaning(t, &facts);
    }
    const grz_tile_kind kind = grzi_kind_claimed(&t->all->rules, facts.claims, t->otherwise_solid);
    return (meaning){.value = grzi_value_of(t->palette, (swatch){{.kind = kind}, facts.legend}),
                     .unshaped_slope = kind == GRZ_TILE_SOLID && facts.claims.by[LIST_SLOPE],
                     .lean = facts.lean};
}

static uint32_t meaning_number(translator *t, uint32_t code) {
    uint32_t number = grzi_look_up(&t->by_code, code);
    if (number == 0) {
        const meaning m = find_meaning(t, code);
        number = (uint32_t)t->meaning_count;
        *APPEND(t->all->job, SCRATCH, t->meanings, t->meaning_count) = m;
        grzi_enter(t->all->job, &t->by_code, code, number);
    }
    return number;
}

static bool is_wall(const translator *t, int32_t column, int32_t row) {
    const uint32_t value = grzi_cell_value(&t->layer->cells, column, row);
    return t->palette->swatches[value].tile.kind == GRZ_TILE_SOLID &&
           grzi_cell_value(&t->slopes, column, row) == 0;
}

/* Makes `length` cells one straight slope, from nothing to a whole tile or the other way. */
static void lay_ramp(const translator *t, int32_t column, int32_t row, int32_t length, bool ceiling,
                     bool thickens) {
    const double height = t->layer->tile.y;
    for (int32_t i = 0; i < length; i++) {
        uint32_t *const cell = grzi_cell(t->all->job, &t->layer->cells, column + i, row);
        const grz_tile slope = {.kind = ceiling ? GRZ_TILE_CEILING : GRZ_TILE_FLOOR,
                                .left = snapped(height * (thickens ? i : length - i) / length),
                                .right =
                                    snapped(height * (thickens ? i + 1 : length - i - 1) / length)};
        *cell = grzi_value_of(t->palette, (swatch){slope, t->palette->swatches[*cell].legend});
    }
}

/* A row of slope cells with no outline rises toward the wall at its end. With a wall at both ends
 * it is a valley, and with none a hill. It hangs from the ceiling if only that is there. */
static bool shape_run(const translator *t, int32_t column, int32_t row, uint32_t number) {
    int32_t length = 1;
    while (grzi_cell_value(&t->slopes, column + length, row) == number) {
        length++;
    }
    const bool ceiling = is_wall(t, column, row - 1) && !is_wall(t, column, row + 1);
    const bool left = is_wall(t, column - 1, row);
    const bool right = is_wall(t, column + length, row);
    const int32_t lean = t->meanings[number].lean;
    if (lean != 0 || left != right) {
        lay_ramp(t, column, row, length, ceiling, lean != 0 ? (lean > 0) != ceiling : right);
    } else if (length % 2 == 0) {
        lay_ramp(t, column, row, length / 2, ceiling, !left);
        lay_ramp(t, column + length / 2, row, length / 2, ceiling, left);
    } else {
        return false;
    }
    return true;
}

static void shape_slopes(const translator *t) {
    bool warned = false;
    for (visit v = {0}; next_cell(&t->slopes, &v);) {
        const bool starts_run = grzi_cell_value(&t->slopes, v.column - 1, v.row) != *v.cell;
        if (starts_run && !shape_run(t, v.column, v.row, *v.cell) && !warned) {
            grzi_at(t->all->job, "layer \"%s\", column %d, row %d", t->layer->name, v.column,
                    v.row);
            grzi_warn(t->all->job, "nothing shows which way this slope runs, so it and those like "
                                   "it are solid: give it as VALUE:LEFT:RIGHT");
            warned = true;
        }
    }
}

void grzi_translate_layer(levels_draft *all, layer_draft *layer, bool otherwise_solid, palette *p,
                          canvas *overhang) {
    job *const j = all->job;
    translator t = {.all = all, .layer = layer, .palette = p, .otherwise_solid = otherwise_solid};
    p->tile_size = layer->tile;
    *APPEND(j, SCRATCH, t.meanings, t.meaning_count) = (meaning){0};
    uint32_t code = 0;
    uint32_t number = 0;
    for (visit v = {0}; next_cell(&layer->cells, &v);) {
        if (*v.cell != code) {
            code = *v.cell;
            number = meaning_number(&t, code);
        }
        const meaning *const m = &t.meanings[number];
        *v.cell = m->value;
        if (m->unshaped_slope) {
            *grzi_cell(j, &t.slopes, v.column, v.row) = number;
        }
        for (int32_t i = 0; i < m->spill_count; i++) {
            grzi_spend(j, BUDGET_STEPS, 4);
            grzi_lay(p, overhang, v.column + m->spills[i].column, v.row + m->spills[i].row,
                     m->spills[i].value);
        }
    }
    shape_slopes(&t);
}
