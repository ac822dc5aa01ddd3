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

/* Takes one body through the engine. It writes `end` unless it refuses the body. */
static uint8_t slide_item(batch_slide *call, int32_t i, vec *end) {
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
    *end = vec_add(stored, body->at);
    const bool fits = column_holds(view->x.type, end->x) && column_holds(view->y.type, end->y);
    return fits ? (uint8_t)body->outcome : GRZ_REFUSED;
}

/* Writes the ends that the early-out found, and leaves pending those that do not fit. */
ALWAYS_INLINE void store_ends(const batch_view *view, column_type x_type, column_type y_type,
                              int32_t first, crowd_block *crowd) {
    const batch_column x = view->x;
    const batch_column y = view->y;
    const vec origin = view->origin;
    const int32_t count = crowd->count;
    for (int32_t i = 0; i < count; i++) {
        const vec end = {crowd->end_x[i] - origin.x, crowd->end_y[i] - origin.y};
        if (UNLIKELY(!column_holds(x_type, end.x) || !column_holds(y_type, end.y))) {
            crowd->pending[i / 32] |= 1U << i % 32;
        } else if (!(crowd->pending[i / 32] >> i % 32 & 1)) {
            put_in_column(&x, x_type, first + i, end.x);
            put_in_column(&y, y_type, first + i, end.y);
        }
    }
}

static void slide_block(batch_slide *call, int32_t first, int32_t count, uint8_t *outcomes) {
    const batch_view *view = &call->bodies;
    crowd_block *crowd = &call->crowd;
    crowd->count = count;
    grzi_view_block(view, first, count, &crowd->items);
    grzi_view_block(&call->moves, first, count, &crowd->moves);
    grzi_crowd_early_out(crowd, &call->body.scene);
    if (view->x.type == COLUMN_FLOAT && view->y.type == COLUMN_FLOAT) {
        store_ends(view, COLUMN_FLOAT, COLUMN_FLOAT, first, crowd);
    } else {
        store_ends(view, view->x.type, view->y.type, first, crowd);
    }
    for (int32_t word = 0; 32 * word < count; word++) {
        for (uint32_t left = crowd->pending[word] & low_bits(count - 32 * word); left;
             left &= left - 1) {
            const int32_t i = 32 * word + lowest_bit(left);
            vec end;
            if (!crowd->items.layers[i] || !crowd->moves.layers[i]) {
                const bool alive = layers_value(&view->batch->layers, first + i);
                crowd->outcomes[i] = alive ? GRZ_REFUSED : 0;
            } else if ((crowd->outcomes[i] = slide_item(call, i, &end)) != GRZ_REFUSED) {
                put_in_column(&view->x, view->x.type, first + i, end.x);
                put_in_column(&view->y, view->y.type, first + i, end.y);
            }
        }
    }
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
    status = first_error(status, writable ? GRZ_OK : GRZ_ERROR_COLUMN);
    const bool coarse = call.bodies.x.type == COLUMN_INTEGER;
    status = first_error(status, grzi_crowd_open(&call.crowd, &call.body.scene, bodies->kind,
                                                 coarse ? GRZ_ONE : GRZ_ONE / 8));
    call.body.log.contacts = NULL;
    for (int32_t first = 0, size = 0; status == GRZ_OK && first < bodies->count; first += size) {
        size = min32(BLOCK_ITEMS, bodies->count - first);
        slide_block(&call, first, size, outcomes);
    }
    return status;
}
