/* grz_move_batch: from the game's arrays, through the early-out or grzi_move, and back. */
#include "move/early_out.h"
#include "move/footing.h"
#include "move/move.h"
#include "move/short_move.h"
#include "move/store.h"
#include "simd/simd.h"

typedef struct batch_move {
    move_setup setup;
    early_out_map map;
    batch_view bodies;
    batch_view moves; /* the velocities, read as the positions of points */
    bool in_place; /* the game's arrays are just what the early-out reads, so none need be copied */
    item_block body_copies, move_copies;
    int8_t feet_doubts[BLOCK_ITEMS];
} batch_move;

/* Whether a column can be read in place. One that is the same for all is filled in, once. */
static bool ready_in_place(const batch_column *column, grz_fixed *copy) {
    for (int32_t i = 0; column->type == COLUMN_SAME && i < BLOCK_ITEMS; i++) {
        copy[i] = column->same;
    }
    return column->type == COLUMN_SAME || is_array_of(column, COLUMN_24_8);
}

static const void *packed_lengths(const batch_column *column, int32_t first,
                                  const grz_fixed *copy) {
    return column->type == COLUMN_SAME ? (const void *)copy : column_at(column, first);
}

static void load_body_block(batch_move *call, int32_t first, bool in_place, body_block *block) {
    item_block *bodies = &call->body_copies;
    item_block *moves = &call->move_copies;
    if (in_place) {
        block->x = column_at(&call->bodies.x, first);
        block->y = column_at(&call->bodies.y, first);
        block->width = packed_lengths(&call->bodies.width, first, bodies->width);
        block->height = packed_lengths(&call->bodies.height, first, bodies->height);
        block->dx = packed_lengths(&call->moves.x, first, moves->x);
        block->dy = packed_lengths(&call->moves.y, first, moves->y);
        return;
    }
    grzi_view_block(&call->bodies, first, block->count, bodies);
    grzi_view_block(&call->moves, first, block->count, moves);
    /* A body that is dead or bad, or has a bad move, gets a width that no later check passes. */
    for (int32_t i = 0; i < block->count; i++) {
        bodies->width[i] = moves->layers[i] && bodies->layers[i] ? bodies->width[i] : -1;
    }
    block->x = bodies->x;
    block->y = bodies->y;
    block->width = bodies->width;
    block->height = bodies->height;
    block->dx = moves->x;
    block->dy = moves->y;
}

static vec load_vec_at(const void *x, const void *y, int32_t i) {
    const size_t offset = (size_t)i * sizeof(grz_fixed);
    return (vec){load_int32((const uint8_t *)x + offset), load_int32((const uint8_t *)y + offset)};
}

/* A length as the game gave it, in a column that can hold fractions of a unit. */
ALWAYS_INLINE double unrounded_length(const batch_column *column, int32_t index) {
    const uint8_t *at = column_at(column, index);
    return column->type == COLUMN_FLOAT    ? load_float(at)
           : column->type == COLUMN_DOUBLE ? load_double(at)
                                           : load_int32(at) * (1.0 / 65536);
}

static bool holds_fractions(const batch_column *column) {
    return column->type != COLUMN_24_8 && column->type != COLUMN_INTEGER &&
           !has_two_bytes(column->type);
}

static NEVER_INLINE int32_t item_feet_doubt(const batch_view *view, int32_t index) {
    const double height = view->height.type == COLUMN_SAME ? view->batch->height.same
                                                           : unrounded_length(&view->height, index);
    return grzi_feet_doubt(unrounded_length(&view->y, index), height);
}

/* Notes each body whose feet are in doubt, and leaves it pending. Move's own results never are. */
static void find_feet_doubts(batch_move *call, int32_t first, body_block *block) {
    const batch_view *view = &call->bodies;
    for (int32_t i = 0; i < block->count; i++) {
        const grz_fixed y = call->body_copies.y[i] - view->origin.y;
        const bool whole = is_whole_units(unrounded_length(&view->y, first + i), y);
        call->feet_doubts[i] = (int8_t)(whole ? 0 : item_feet_doubt(view, first + i));
        if (call->feet_doubts[i] != 0) {
            block->pending[i / 32] |= 1U << i % 32;
        }
    }
}

/* Moves one body that the early-out has left, and returns its outcome. */
static uint8_t move_one_body(batch_move *call, int32_t first, int32_t i, body_block *block) {
    const vec at = load_vec_at(block->x, block->y, i);
    const vec size = load_vec_at(block->width, block->height, i);
    const vec by = load_vec_at(block->dx, block->dy, i);
    if (!in_range(at.x, MAX_POSITION) || !in_range(at.y, MAX_POSITION) ||
        (uint32_t)size.x > MAX_EXTENT || (uint32_t)size.y > MAX_EXTENT ||
        !in_range(by.x, MAX_EXTENT) || !in_range(by.y, MAX_EXTENT)) {
        const bool alive = layers_value(&call->bodies.batch->layers, first + i);
        block->end_x[i] = block->end_y[i] = 0;
        return alive ? BODY_STAYS | GRZ_REFUSED : BODY_STAYS;
    }
    call->setup.rounding.feet_doubt = (int32_t)call->feet_doubts[i];
    const short_move fast = grzi_short_move(&call->setup, at, size, by);
    block->end_x[i] = at.x + fast.travel.x;
    block->end_y[i] = at.y + fast.travel.y;
    if (fast.taken) {
        return (uint8_t)fast.blocked;
    }
    aabb body = {at, vec_add(at, size)};
    grz_moved moved;
    call->setup.rounding.grain = position_grain(&call->bodies, at);
    if (grzi_move(&call->setup, &body, by, &moved) != GRZ_OK) {
        return BODY_STAYS | GRZ_REFUSED;
    }
    block->end_x[i] = body.min.x;
    block->end_y[i] = body.min.y;
    return (uint8_t)(moved.blocked | (moved.stuck ? GRZ_STUCK : 0U) |
                     (moved.crushed ? GRZ_CRUSHED : 0U));
}

/* Whether a column surely holds each of some positions exactly. */
static bool holds_exactly(const batch_column *column, grz_fixed origin, const grz_fixed *values,
                          int32_t count) {
    if (column->type != COLUMN_FLOAT && !has_whole_pixels(column->type)) {
        return true;
    }
    const uint32_t middle = column->type == COLUMN_FLOAT ? 1U << FLOAT_DIGITS : 0;
    uint32_t bits = 0;
    for (int32_t i = 0; i < count; i++) {
        bits |= (uint32_t)values[i] - (uint32_t)origin + middle;
    }
    return column->type == COLUMN_FLOAT ? bits < 2 * middle : bits % GRZ_ONE == 0;
}

static void make_ends_storable(const batch_move *call, body_block *block, const uint8_t *outcomes) {
    const batch_view *view = &call->bodies;
    if (holds_exactly(&view->x, view->origin.x, block->end_x, block->count) &&
        holds_exactly(&view->y, view->origin.y, block->end_y, block->count)) {
        return;
    }
    for (int32_t i = 0; i < block->count; i++) {
        if (!(outcomes[i] & BODY_STAYS)) {
            const vec end = {block->end_x[i], block->end_y[i]};
            const aabb body = {end, vec_add(end, load_vec_at(block->width, block->height, i))};
            const vec stored = grzi_storable_position(view, &call->setup,
                                                      load_vec_at(block->x, block->y, i), body);
            block->end_x[i] = stored.x;
            block->end_y[i] = stored.y;
        }
    }
}

/* Refuses the bodies that have gone further than their columns can say. */
static void refuse_past_columns(const body_block *block, const batch_view *view,
                                uint8_t *outcomes) {
    for (int32_t i = 0; i < block->count; i++) {
        if (!(outcomes[i] & BODY_STAYS) &&
            !(type_reaches(view->x.type, block->end_x[i] - view->origin.x) &&
              type_reaches(view->y.type, block->end_y[i] - view->origin.y))) {
            outcomes[i] = BODY_STAYS | GRZ_REFUSED;
        }
    }
}

static void move_block(batch_move *call, int32_t first, int32_t count, uint8_t *all_outcomes) {
    const batch_view *view = &call->bodies;
    /* Only the last block can be ragged, so its copies overwrite nothing that is still needed. */
    const bool in_place = call->in_place && count % MAX_LANES == 0;
    body_block block;
    block.count = count;
    load_body_block(call, first, in_place, &block);
    grzi_early_out(&call->map, &call->setup, &block);
    if (holds_fractions(&view->y)) {
        find_feet_doubts(call, first, &block);
    }

    uint8_t outcomes[BLOCK_ITEMS] = {0};
    uint32_t any = 0;
    for (int32_t word = 0; 32 * word < count; word++) {
        const int32_t past_the_end = max32(0, 32 * word + 32 - count);
        uint32_t pending = block.pending[word] & UINT32_MAX >> past_the_end;
        for (; pending; pending &= pending - 1) {
            const int32_t i = 32 * word + lowest_bit(pending);
            outcomes[i] = move_one_body(call, first, i, &block);
            any |= outcomes[i];
        }
    }
    call->setup.rounding.feet_doubt = 0;
    make_ends_storable(call, &block, outcomes);
    if (is_narrow(view->x.type) || is_narrow(view->y.type)) {
        refuse_past_columns(&block, view, outcomes);
    }
    if (in_place && !(any & BODY_STAYS)) {
        uint8_t *x = (uint8_t *)block.x;
        uint8_t *y = (uint8_t *)block.y;
        for (int32_t i = 0; i < count; i += MAX_LANES) {
            copy_bytes(x + (size_t)i * sizeof(grz_fixed), block.end_x + i,
                       MAX_LANES * sizeof(grz_fixed));
            copy_bytes(y + (size_t)i * sizeof(grz_fixed), block.end_y + i,
                       MAX_LANES * sizeof(grz_fixed));
        }
    } else {
        grzi_write_column(&view->x, view->origin.x, first, count, block.end_x, outcomes);
        grzi_write_column(&view->y, view->origin.y, first, count, block.end_y, outcomes);
    }
    for (int32_t i = 0; all_outcomes && i < count; i++) {
        all_outcomes[first + i] = (uint8_t)(outcomes[i] & ~BODY_STAYS);
    }
}

static bool can_move_in_place(batch_move *call) {
    const batch_view *bodies = &call->bodies;
    return is_array_of(&bodies->x, COLUMN_24_8) && is_array_of(&bodies->y, COLUMN_24_8) &&
           vec_is_zero(bodies->origin) && !column_is_given(&bodies->batch->layers) &&
           ready_in_place(&bodies->width, call->body_copies.width) &&
           ready_in_place(&bodies->height, call->body_copies.height) &&
           ready_in_place(&call->moves.x, call->move_copies.x) &&
           ready_in_place(&call->moves.y, call->move_copies.y);
}

grz_status grz_move_batch(const grz_batch *bodies, const grz_tilemap *map,
                          const grz_move_options *options, uint8_t *outcomes) {
    batch_move call;
    grz_status status = first_error(grzi_view_open(&call.bodies, bodies),
                                    grzi_move_setup(&call.setup, map, options));
    if (status != GRZ_OK) {
        return status;
    }
    const grz_batch moves = {.count = bodies->count,
                             .format = bodies->format,
                             .x = bodies->velocity_x,
                             .y = bodies->velocity_y,
                             .radius = GRZ_SAME(0)};
    const bool writable = bodies->count == 0 || (bodies->x.first && bodies->y.first);
    status = bodies->kind == GRZ_BOXES ? grzi_view_open(&call.moves, &moves) : GRZ_ERROR_SHAPE;
    status = has_extras(bodies) ? GRZ_ERROR_EXTRAS : status;
    status = first_error(status, writable ? GRZ_OK : GRZ_ERROR_COLUMN);
    if (status != GRZ_OK) {
        return status;
    }
    call.setup.touches = NULL;
    fill_bytes(call.feet_doubts, 0, sizeof call.feet_doubts);
    call.in_place = can_move_in_place(&call);
    grzi_early_out_open(&call.map, &call.setup.view);
    for (int32_t first = 0, count = 0; first < bodies->count; first += count) {
        count = min32(BLOCK_ITEMS, bodies->count - first);
        move_block(&call, first, count, outcomes);
    }
    return GRZ_OK;
}
