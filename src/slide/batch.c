/* grz_move_and_slide_batch: from the game's arrays, through the early-out or the engine, and back.
 */
#include "mask/bits.h"
#include "slide/crowd.h"
#include "slide/list.h"
#include "slide/slide.h"
#include "slide/store.h"

typedef struct batch_slide {
    batch_view bodies;
    batch_view moves; /* the velocities, read as the positions of points */
    crowd_block crowd;
    slider body;
} batch_slide;

/* How coarse the columns are around a body, in units. */
static grz_fixed coarsest_step(const batch_view *view, vec stored, vec move) {
    const grz_fixed furthest = longer_side(stored) + longer_side(move);
    return max32(column_step(view->x.type, furthest), column_step(view->y.type, furthest));
}

/* Takes one body through the engine. It sets its end, and returns its outcome. */
static uint8_t slide_item(batch_slide *call, int32_t i) {
    const batch_view *view = &call->bodies;
    const item_block *items = &call->crowd.items;
    const batch_item item = {{items->x[i], items->y[i]}, {items->width[i], items->height[i]}, 1, 0};
    const vec move = {call->crowd.moves.x[i], call->crowd.moves.y[i]};
    const vec stored = vec_sub(item.at, view->origin);
    if (longer_side(move) > MAX_EXTENT) {
        return GRZ_REFUSED;
    }
    slider *body = &call->body;
    grz_shape shape;
    grzi_item_shape(&shape, view->kind, NULL, &item);
    /* Coarse columns can leave a body up to a step of theirs above its floor. */
    body->scene.rules.footing = max32(USUAL_FOOTING, coarsest_step(view, stored, move));
    if (grzi_slider_move(body, &shape, move) != GRZ_OK) {
        return GRZ_REFUSED;
    }
    if (shape_is_empty(&shape)) {
        const vec exact = vec_add(stored, move);
        body->at.x -= exact.x % column_step(view->x.type, exact.x);
        body->at.y -= exact.y % column_step(view->y.type, exact.y);
    } else {
        grzi_fit_to_columns(body, view, stored);
    }
    const vec end = vec_add(stored, body->at);
    call->crowd.end_x[i] = item.at.x + body->at.x;
    call->crowd.end_y[i] = item.at.y + body->at.y;
    const bool fits = column_holds(view->x.type, end.x) && column_holds(view->y.type, end.y);
    return fits ? (uint8_t)body->outcome : GRZ_REFUSED;
}

/* Whether every end in a block, with its padding, is near enough for any column but one of whole
 * pixels or of two bytes to hold it. */
static bool are_all_near(const crowd_block *crowd, vec origin) {
    const uint32_t half = 1U << 22;
    uint32_t all = 0;
    for (int32_t first = 0; first < crowd->count; first += MAX_LANES) {
        for (int32_t i = first; i < first + MAX_LANES; i++) {
            all |= ((uint32_t)crowd->end_x[i] - (uint32_t)origin.x + half) |
                   ((uint32_t)crowd->end_y[i] - (uint32_t)origin.y + half);
        }
    }
    return all < 2 * half;
}

/* Leaves pending the ends of the early-out that do not fit their columns. */
static void mark_misfits(const batch_view *view, crowd_block *crowd) {
    if (view->x.type != COLUMN_INTEGER && !has_two_bytes(view->x.type) &&
        !has_two_bytes(view->y.type) && are_all_near(crowd, view->origin)) {
        return;
    }
    for (int32_t i = 0; i < crowd->count; i++) {
        const bool fits = column_holds(view->x.type, crowd->end_x[i] - view->origin.x) &&
                          column_holds(view->y.type, crowd->end_y[i] - view->origin.y);
        crowd->pending[i / 32] |= (uint32_t)!fits << i % 32;
    }
}

ALWAYS_INLINE void store_run_as(batch_column column, column_type type, int32_t first, int32_t count,
                                const grz_fixed *RESTRICT ends, grz_fixed origin) {
    for (int32_t i = 0; i < count; i++) {
        store_exactly((uint8_t *)column_at(&column, first + i), type, ends[i] - origin);
    }
}

static void store_run(const batch_column *column, int32_t first, int32_t count,
                      const grz_fixed *ends, grz_fixed origin) {
    if (is_array_of(column, COLUMN_FLOAT)) {
        /* With its stride a constant, a compiler makes vectors of this. */
        const batch_column packed = {column->first, sizeof(float), COLUMN_FLOAT, 0};
        store_run_as(packed, COLUMN_FLOAT, first, count, ends, origin);
    } else {
        store_run_as(*column, column->type, first, count, ends, origin);
    }
}

/* Writes the ends of a block's items, from one up to another. */
static void store_ends(const batch_view *view, const crowd_block *crowd, int32_t first,
                       int32_t from, int32_t to) {
    store_run(&view->x, first + from, to - from, crowd->end_x + from, view->origin.x);
    store_run(&view->y, first + from, to - from, crowd->end_y + from, view->origin.y);
}

static void slide_block(batch_slide *call, int32_t first, int32_t count, uint8_t *outcomes) {
    const batch_view *view = &call->bodies;
    crowd_block *crowd = &call->crowd;
    crowd->count = count;
    grzi_view_block(view, first, count, &crowd->items);
    grzi_view_block(&call->moves, first, count, &crowd->moves);
    grzi_crowd_early_out(crowd, &call->body.scene);
    mark_misfits(view, crowd);
    int32_t unstored = 0; /* the first item of a run that is to be written */
    for (int32_t word = 0; 32 * word < count; word++) {
        uint32_t left = crowd->pending[word] & low_bits(count - 32 * word);
        for (; left; left &= left - 1) {
            const int32_t i = 32 * word + lowest_bit(left);
            const bool readable = crowd->items.layers[i] && crowd->moves.layers[i];
            const bool alive = readable || layers_value(&view->batch->layers, first + i);
            crowd->outcomes[i] = readable ? slide_item(call, i) : alive ? GRZ_REFUSED : 0;
            if (!alive || crowd->outcomes[i] == GRZ_REFUSED) {
                store_ends(view, crowd, first, unstored, i);
                unstored = i + 1;
            }
        }
    }
    store_ends(view, crowd, first, unstored, count);
    if (outcomes) {
        copy_bytes(outcomes + first, crowd->outcomes, (size_t)count);
    }
}

grz_status grz_move_and_slide_batch(const grz_batch *bodies, const grz_obstacle *obstacles,
                                    int32_t count, const grz_slide_options *options,
                                    uint8_t *outcomes) {
    const obstacle_list list = {obstacles, count};
    batch_slide call;
    grz_status status = first_error(grzi_view_open(&call.bodies, bodies),
                                    grzi_slider_open(&call.body, grzi_list_source(&list), options));
    if (status != GRZ_OK) {
        return status;
    }
    const grz_batch moves = {.count = bodies->count,
                             .format = bodies->format,
                             .x = bodies->velocity_x,
                             .y = bodies->velocity_y,
                             .radius = GRZ_SAME(0)};
    const bool writable = bodies->count == 0 || (bodies->x.first && bodies->y.first);
    status = bodies->kind != GRZ_SHAPES ? grzi_view_open(&call.moves, &moves) : GRZ_ERROR_SHAPE;
    status = has_extras(bodies) ? GRZ_ERROR_EXTRAS : status;
    status = first_error(status, writable ? GRZ_OK : GRZ_ERROR_COLUMN);
    const bool coarse = has_whole_pixels(call.bodies.x.type);
    status = first_error(status, grzi_crowd_open(&call.crowd, &call.body.scene, bodies->kind,
                                                 coarse ? GRZ_ONE : GRZ_ONE / 8));
    call.body.log.contacts = NULL;
    for (int32_t first = 0, size = 0; status == GRZ_OK && first < bodies->count; first += size) {
        size = min32(BLOCK_ITEMS, bodies->count - first);
        slide_block(&call, first, size, outcomes);
    }
    return status;
}
