/* A batch of any kind, format and layout, beside its items as single shapes. */
#ifndef GRAZE_FUZZ_CORE_CROWD_H
#define GRAZE_FUZZ_CORE_CROWD_H

#include <string.h>

#include "input.h"

enum { MAX_ITEMS = 300, TABLE_SHAPES = 4 };

/* A batch's columns of numbers, in their order in a struct. SIZE is the radius or the width. */
typedef enum field {
    X,
    Y,
    SIZE,
    HEIGHT,
    MOVE_X,
    MOVE_Y,
    ANGLE,
    SCALE_X,
    SCALE_Y,
    GRAZE,
    WEIGHT,
    FIELDS
} field;

typedef struct crowd {
    grz_batch batch;
    grz_batch_extras extras;
    grz_column columns[FIELDS];
    /* On the heap and of the exact size, so that a read past the end is caught. */
    uint8_t *blocks[FIELDS];
    uint8_t layers[MAX_ITEMS], shape_indices[MAX_ITEMS];
    grz_shape shapes[TABLE_SHAPES];
    mask_store masks[TABLE_SHAPES];
    uint8_t table[GRZ_SHAPE_TABLE_BYTES(TABLE_SHAPES)];
    grz_shape items[MAX_ITEMS]; /* GRZ_NOTHING if dead or bad */
} crowd;

static const double steps_in_a_pixel[] = {
    [GRZ_FIXED_24_8] = 256, [GRZ_FIXED_16_16] = 65536, [GRZ_INTEGER] = 1};

typedef union number {
    float as_float;
    double as_double;
    int16_t as_short;
    int32_t as_int;
    uint8_t bytes[sizeof(double)];
} number;

static uint8_t *place_of(const grz_column *column, int32_t i) {
    return (uint8_t *)column->first + (size_t)i * column->stride;
}

/* Now and then it stores any bytes instead. */
static void store_value(const crowd *c, field f, int32_t i, double value) {
    const grz_column *column = &c->columns[f];
    const int64_t steps = (int64_t)(value * steps_in_a_pixel[c->batch.format]);
    number n = column->size == sizeof(double)    ? (number){.as_double = value}
               : column->size == sizeof(int16_t) ? (number){.as_short = (int16_t)steps}
               : c->batch.format == GRZ_FLOAT    ? (number){.as_float = (float)value}
                                                 : (number){.as_int = (int32_t)steps};
    for (int32_t raw = one_in(256) ? column->size : 0; raw > 0; raw--) {
        n.bytes[raw - 1] = take_byte();
    }
    memcpy(place_of(column, i), &n, column->size);
}

static double value_of(const crowd *c, field f, int32_t i) {
    const grz_column *column = &c->columns[f];
    if (!column->first) {
        return column->same;
    }
    number n = {.as_double = 0};
    memcpy(&n, place_of(column, i), column->size);
    if (c->batch.format == GRZ_FLOAT) {
        return column->size == sizeof(double) ? n.as_double : n.as_float;
    }
    return (column->size == sizeof(int16_t) ? n.as_short : n.as_int) /
           steps_in_a_pixel[c->batch.format];
}

/* As the core rounds it. NaN comes out past the limits. */
static double length_of(const crowd *c, field f, int32_t i) {
    const double value = value_of(c, f, i);
    return value > -2 * GRZ_MAX_POSITION && value < 2 * GRZ_MAX_POSITION
               ? grz_to_pixels(grz_to_fixed(value))
               : 4 * GRZ_MAX_POSITION;
}

static double graze_of(const grz_query *query, const crowd *c, int32_t i) {
    return query->item_graze && c->batch.extras ? length_of(c, GRAZE, i) : 0;
}

/* Returns false if the move is past the limits. */
static bool move_of(grz_vec *out, const crowd *c, int32_t i) {
    *out = (grz_vec){length_of(c, MOVE_X, i), length_of(c, MOVE_Y, i)};
    if (c->batch.previous_x.size) {
        *out = (grz_vec){length_of(c, X, i) - out->x, length_of(c, Y, i) - out->y};
    }
    return out->x >= -GRZ_MAX_EXTENT && out->x <= GRZ_MAX_EXTENT && out->y >= -GRZ_MAX_EXTENT &&
           out->y <= GRZ_MAX_EXTENT;
}

/* Arrays or structs, aligned or not, with values of one size or of two. */
static void lay_out_columns(crowd *c) {
    static const uint16_t other_sizes[] = {
        [GRZ_FLOAT] = 8, [GRZ_FIXED_24_8] = 2, [GRZ_FIXED_16_16] = 4, [GRZ_INTEGER] = 2};
    const size_t count = (size_t)c->batch.count;
    const int32_t in_structs = one_in(2) ? take_byte() % (FIELDS + 1) : 0; /* the first so many */
    const uint32_t skew = one_in(4);
    const uint8_t has_other_size = one_in(4) ? 255 : one_in(4) ? take_byte() : 0;
    uint32_t stride = skew;
    for (int32_t f = 0; f < FIELDS; f++) {
        const uint16_t size = has_other_size >> f % 8 & 1 ? other_sizes[c->batch.format] : 4;
        c->columns[f] = (grz_column){.stride = size, .size = size};
        stride += f < in_structs ? size : 0;
    }
    for (int32_t f = 0; f < FIELDS; f++) {
        grz_column *column = &c->columns[f];
        if (f > 0 && f < in_structs) {
            column->first = place_of(&column[-1], 0) + column[-1].size;
        } else {
            c->blocks[f] = malloc(f < in_structs ? count * stride : skew + count * column->size);
            column->first = c->blocks[f] + skew;
        }
        column->stride = f < in_structs ? stride : column->stride;
    }
}

/* How a crowd's numbers are chosen. */
typedef struct crowd_style {
    double far, spread, smallness;
    bool has_previous;
} crowd_style;

static double take_field(field f, const crowd_style *style) {
    static const double scales[] = {0, 1, 1, 2, 3, 0.5, 50.0 / 60, 1.0 / 300, 1e-9, 40};
    switch (f) {
    case X:
    case Y: {
        const double coarse = take_offset() * style->spread;
        return (f == X ? style->far : -style->far) + coarse + take_offset() / 3;
    }
    case MOVE_X:
    case MOVE_Y:
        return take_move().x;
    case ANGLE:
        return one_in(4) ? 0 : take_byte() * 1.5;
    case SCALE_X:
    case SCALE_Y:
        return TAKE_ONE_OF(scales);
    default:
        return one_in(16) ? take_size() : take_size() / style->smallness;
    }
}

static void fill_columns(crowd *c, const crowd_style *style) {
    for (field f = X; f < FIELDS; f++) {
        const bool is_previous = style->has_previous && (f == MOVE_X || f == MOVE_Y);
        for (int32_t i = 0; i < c->batch.count; i++) {
            const double end = is_previous ? length_of(c, f == MOVE_X ? X : Y, i) : 0;
            store_value(c, f, i, end + take_field(f, style));
        }
        if (one_in(f == X || f == Y ? 32 : 4)) {
            c->columns[f] = GRZ_SAME(take_field(f, style));
        }
    }
}

static void take_extras(crowd *c) {
    grz_batch_extras *extras = &c->extras;
    extras->scale_x = c->columns[SCALE_X];
    extras->scale_y = c->columns[one_in(2) ? SCALE_X : SCALE_Y];
    if (one_in(4)) {
        extras->scale_x = extras->scale_y = c->columns[GRAZE] = (grz_column){0};
    }
    extras->graze = c->columns[GRAZE];
    c->batch.extras = extras;
    if (c->batch.kind != GRZ_SHAPES || one_in(4)) {
        return;
    }
    for (int32_t i = 0; i < TABLE_SHAPES; i++) {
        c->shapes[i] = take_shape(&c->masks[i], 0);
    }
    if (grz_shape_table_make(&extras->shapes, c->shapes, TABLE_SHAPES, c->table, sizeof c->table) ==
        GRZ_OK) {
        for (int32_t i = 0; i < c->batch.count; i++) {
            c->shape_indices[i] = one_in(32) ? take_byte() : take_byte() % TABLE_SHAPES;
        }
        extras->shape_index = GRZ_ARRAY(c->shape_indices);
        c->batch.shape = NULL;
    }
}

static void take_items(crowd *c) {
    grz_batch *b = &c->batch;
    const bool has_layers = one_in(2);
    b->layers = has_layers ? GRZ_ARRAY(c->layers) : b->layers;
    for (int32_t i = 0; i < b->count; i++) {
        c->layers[i] = has_layers ? (take_byte() ^ 1) & 7 : UINT8_MAX;
        const grz_status status = grz_batch_item(&c->items[i], b, i);
        if ((status == GRZ_ERROR_POSITION || status == GRZ_ERROR_EXTENT) &&
            (b->kind == GRZ_SHAPES || b->extras)) {
            /* An item whose corners alone are past the limits still hits, but no shape can hold it
             * to compare with. */
            c->layers[i] = 0;
            b->layers = GRZ_ARRAY(c->layers);
        }
    }
}

static void free_crowd(crowd *c) {
    for (int32_t f = 0; f < FIELDS; f++) {
        free(c->blocks[f]);
    }
}

/* Takes the place of the crowd that was there. Returns false if the batch is refused. */
static bool take_crowd_of(crowd *c, grz_batch_kind kind, bool with_extras) {
    static const double spreads[] = {1, 4, 4, 30, 500};
    free_crowd(c);
    memset(c, 0, sizeof *c);
    grz_batch *b = &c->batch;
    b->kind = kind;
    b->format = (grz_format)(take_byte() % 4);
    b->count = one_in(8) ? MAX_ITEMS - take_byte() : take_byte() % 70 + 1;
    b->angle_unit = (grz_angle_unit)(take_byte() % 3);
    b->shape = c->shapes;
    c->shapes[0] = take_shape(NULL, 0);
    crowd_style style = {.far = b->format == GRZ_FLOAT && one_in(2) ? input.far : 0};
    style.spread = TAKE_ONE_OF(spreads);
    style.smallness = one_in(2) ? 10 : 1;
    style.has_previous = one_in(3);
    b->origin = (grz_vec){input.far - style.far, style.far - input.far};
    lay_out_columns(c);
    fill_columns(c, &style);
    b->x = c->columns[X];
    b->y = c->columns[Y];
    b->radius = b->width = c->columns[SIZE];
    b->height = c->columns[HEIGHT];
    b->angle = with_extras && kind != GRZ_SHAPES ? (grz_column){0} : c->columns[ANGLE];
    *(style.has_previous ? &b->previous_x : &b->velocity_x) = c->columns[MOVE_X];
    *(style.has_previous ? &b->previous_y : &b->velocity_y) = c->columns[MOVE_Y];
    if (with_extras) {
        take_extras(c);
    }
    take_items(c);
    return grz_batch_hits(b, &(grz_shape){0}, NULL, NULL, 0) == 0;
}

static bool take_crowd(crowd *c) {
    static const grz_batch_kind kinds[] = {GRZ_CIRCLES, GRZ_BOXES, GRZ_SHAPES, GRZ_CIRCLES};
    const grz_batch_kind kind = TAKE_ONE_OF(kinds);
    return take_crowd_of(c, kind, one_in(2));
}

/* An item, or GRZ_NOTHING if a query of these layers passes it over. */
static const grz_shape *item_on(const crowd *c, int32_t i, uint32_t layers) {
    static const grz_shape nothing = {0};
    return layers == 0 || c->layers[i] & layers ? &c->items[i] : &nothing;
}

/* The crowd's grid, in memory of the exact size. It lasts until the next call. */
static const grz_grid *take_grid(const crowd *c) {
    static uint8_t *memory;
    const size_t bytes = GRZ_GRID_BYTES(c->batch.count);
    const grz_grid_options options = {.cell_size = one_in(2) ? take_size() : 0};
    const grz_grid *grid = NULL;
    free(memory);
    memory = malloc(bytes);
    EXPECT(grz_grid_build(&grid, &c->batch, &options, memory, bytes) == GRZ_OK);
    return grid;
}

static grz_query take_query(void) {
    const double graze = one_in(2) ? take_size() / 2 : 0;
    return (grz_query){.graze = grz_to_pixels(grz_to_fixed(graze)),
                       .layers = one_in(4) ? take_byte() % 8 : 0,
                       .item_graze = one_in(2)};
}

/* A sum of graze distances, as far as it counts. */
static double capped(double graze) {
    return graze < GRZ_MAX_RADIUS ? graze : GRZ_MAX_RADIUS;
}

#endif
