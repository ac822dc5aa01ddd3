/* grz_move_batch: from the game's arrays, through the kernel or grzi_move, and back. */
#include "tiles/crowd.h"

/* Not an outcome that a caller sees. */
enum { BODY_IS_DEAD = 256 };

ALWAYS_INLINE void store_length(uint8_t *to, column_type type, grz_fixed value) {
    if (type == COLUMN_DOUBLE) {
        const double pixels = to_pixels(value);
        copy_bytes(to, &pixels, sizeof pixels);
    } else if (type == COLUMN_FLOAT) {
        /* Past 65,536 px a float has too few bits. It is rounded here, and not by the CPU's mode.
         */
        const int32_t excess = max32(0, bit_length((uint64_t)abs64(value)) - 24);
        const int32_t kept = excess ? (value + (1 << (excess - 1))) & -(1 << excess) : value;
        const float pixels = (float)kept * (1.0F / GRZ_ONE);
        copy_bytes(to, &pixels, sizeof pixels);
    } else {
        const int32_t number = type == COLUMN_24_8    ? value
                               : type == COLUMN_16_16 ? value * 256
                                                      : floor_pixel(value + GRZ_ONE / 2);
        copy_bytes(to, &number, sizeof number);
    }
}

/* `skip` is NULL if every body has moved. */
ALWAYS_INLINE void store_lengths(uint8_t *to, size_t stride, column_type type, grz_fixed origin,
                                 const grz_fixed *values, const int32_t *skip, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (!skip || skip[i] < GRZ_REFUSED) {
            store_length(to + (size_t)i * stride, type, values[i] - origin);
        }
    }
}

static void write_column(const batch_column *column, grz_fixed origin, int32_t first, int32_t count,
                         const grz_fixed *values, const int32_t *skip) {
    uint8_t *to = (uint8_t *)column_at(column, first);
    if (column->type == COLUMN_24_8 && column->stride == sizeof(int32_t) && !skip) {
        store_lengths(to, sizeof(int32_t), COLUMN_24_8, origin, values, NULL, count);
    } else if (column->type == COLUMN_FLOAT) {
        store_lengths(to, column->stride, COLUMN_FLOAT, origin, values, skip, count);
    } else {
        store_lengths(to, column->stride, column->type, origin, values, skip, count);
    }
}

typedef struct crowd_call {
    move_setup setup;
    batch_view bodies;
    batch_view moves; /* the velocities, read as the positions of points */
} crowd_call;

/* Moves one body of a run in the general way, and returns its outcome. */
static int32_t move_one_body(const crowd_call *call, int32_t first, int32_t i, crowd_run *run) {
    item_run *bodies = &run->bodies;
    if (!bodies->layers[i]) {
        return layers_value(&call->bodies.batch->layers, first + i) ? GRZ_REFUSED : BODY_IS_DEAD;
    }
    const vec at = {bodies->x[i], bodies->y[i]};
    const vec by = {run->moves.x[i], run->moves.y[i]};
    aabb body = {at, vec_add(at, (vec){bodies->width[i], bodies->height[i]})};
    grz_moved moved;
    if (!run->moves.layers[i] || !in_range(by.x, MAX_EXTENT) || !in_range(by.y, MAX_EXTENT) ||
        grzi_move(&call->setup, &body, by, &moved) != GRZ_OK) {
        return GRZ_REFUSED;
    }
    bodies->x[i] = body.min.x;
    bodies->y[i] = body.min.y;
    return (int32_t)moved.blocked | (moved.stuck ? GRZ_STUCK : 0) |
           (moved.crushed ? GRZ_CRUSHED : 0);
}

/* Refuses the bodies that have gone further than a column of 16.16 can say. */
static void refuse_past_16_16(vec origin, int32_t count, crowd_run *run) {
    for (int32_t i = 0; i < count; i++) {
        const bool fits = in_range(run->bodies.x[i] - origin.x, INT32_MAX / 256) &&
                          in_range(run->bodies.y[i] - origin.y, INT32_MAX / 256);
        run->outcome[i] = fits || run->outcome[i] == BODY_IS_DEAD ? run->outcome[i] : GRZ_REFUSED;
    }
}

static int32_t all_outcomes(const crowd_run *run, int32_t count) {
    int32_t all = 0;
    for (int32_t i = 0; i < count; i++) {
        all |= run->outcome[i];
    }
    return all;
}

static void move_run(const crowd_call *call, const crowd_map *map, int32_t first, int32_t count,
                     uint8_t *outcomes) {
    const batch_view *view = &call->bodies;
    crowd_run run;
    grzi_view_run(view, first, count, &run.bodies);
    grzi_view_run(&call->moves, first, count, &run.moves);
    grzi_crowd_move(map, &call->setup, count, &run);
    for (int32_t i = 0; i < run.left_count; i++) {
        run.outcome[run.left[i]] = move_one_body(call, first, run.left[i], &run);
    }
    if (view->x.type == COLUMN_16_16) {
        refuse_past_16_16(view->origin, count, &run);
    }
    const int32_t *skip = all_outcomes(&run, count) >= GRZ_REFUSED ? run.outcome : NULL;
    write_column(&view->x, view->origin.x, first, count, run.bodies.x, skip);
    write_column(&view->y, view->origin.y, first, count, run.bodies.y, skip);
    for (int32_t i = 0; outcomes && i < count; i++) {
        outcomes[first + i] = (uint8_t)run.outcome[i];
    }
}

grz_status grz_move_batch(const grz_batch *bodies, const grz_tilemap *map,
                          const grz_move_options *options, uint8_t *outcomes) {
    crowd_call call;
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
    status = first_error(status, writable ? GRZ_OK : GRZ_ERROR_COLUMN);
    if (status != GRZ_OK) {
        return status;
    }
    call.setup.touches = NULL;
    crowd_map quick;
    const bool is_quick = grzi_crowd_map(&quick, &call.setup.view);
    for (int32_t first = 0, count = 0; first < bodies->count; first += count) {
        count = min32(RUN_LENGTH, bodies->count - first);
        move_run(&call, is_quick ? &quick : NULL, first, count, outcomes);
    }
    return GRZ_OK;
}
