/* What a body touches: the list that a move fills, and the probe. */
#include "move/touch.h"

#include "pair/sweep.h"

static vec middle_of(aabb box) {
    return (vec){box.min.x + (box.max.x - box.min.x) / 2, box.min.y + (box.max.y - box.min.y) / 2};
}

static vec touch_point(const level_collider *collider, aabb body, collider_face face,
                       vec direction) {
    if (face_is_slope(face)) {
        return slope_corner(collider, body);
    }
    if (face == FACE_NONE) {
        return middle_of(collider->box);
    }
    /* What the two have in common, of which a slope may give no more than its tip. */
    aabb common = {
        {max32(collider->box.min.x, body.min.x), max32(collider->box.min.y, body.min.y)},
        {min32(collider->box.max.x, body.max.x), min32(collider->box.max.y, body.max.y)}};
    if (direction.y * collider->slant.y < 0) {
        common.min.x = common.max.x =
            collider->slant.x < 0 ? collider->box.max.x : collider->box.min.x;
    }
    return middle_of(common);
}

/* A trigger has no face, and `direction` is then zero. */
static grz_touch make_touch(const box_mover *mover, const level_collider *collider, aabb body,
                            collider_face face, vec direction) {
    const vec point = touch_point(collider, body, face, direction);
    grz_touch touch = {.hit = true,
                       .solid = max32(collider->source, FROM_TILE),
                       .cell = collider->cell,
                       .normal = {-direction.x, -direction.y},
                       .point = vec_to_pixels(point)};
    if (face_is_slope(face)) {
        touch.normal = unit_to_doubles(grzi_normalize(collider->slant.x, collider->slant.y));
    }
    if (collider->source == FROM_OUTSIDE) {
        touch.cell = grzi_outside_report(&mover->setup.view, point);
    }
    return touch;
}

static bool same_touch(const grz_touch *a, const grz_touch *b) {
    return a->solid == b->solid && a->cell.column == b->cell.column && a->cell.row == b->cell.row &&
           a->normal.x == b->normal.x && a->normal.y == b->normal.y;
}

/* Adds a touch, unless it is the last in the list or among the first `earlier`. */
static void add_touch(box_mover *mover, grz_touch touch, int32_t earlier) {
    grz_touch *list = mover->setup.touches;
    const int32_t stored = min32(mover->touch_count, mover->setup.touch_capacity);
    if (stored > 0 && same_touch(&list[stored - 1], &touch)) {
        return;
    }
    for (int32_t i = min32(earlier, stored) - 1; i >= 0; i--) {
        if (same_touch(&list[i], &touch)) {
            return;
        }
    }
    if (stored < mover->setup.touch_capacity) {
        list[stored] = touch;
    }
    mover->touch_count += mover->touch_count < INT32_MAX;
}

void grzi_record_touch(box_mover *mover, const level_collider *collider, collider_face face,
                       vec direction) {
    if (mover->setup.touches) {
        add_touch(mover, make_touch(mover, collider, mover->body, face, direction),
                  mover->touch_count);
    }
}

typedef struct touch_context {
    box_mover *mover;
    aabb box;
    vec direction;
    int32_t earlier; /* touches from before this traversal, which alone can repeat in it */
} touch_context;

/* The face of a collider that lies against one side of the context's box, if any. */
static collider_face flush_face(const touch_context *context, const level_collider *collider) {
    const collider_face face = mover_collides_with(context->mover, collider)
                                   ? grzi_box_cast(collider, context->box, context->direction).face
                                   : FACE_NONE;
    if (face == FACE_FLAT && context->direction.y * collider->slant.y < 0 &&
        slope_gap(collider, context->box) == 0) {
        return FACE_SLOPE; /* at its very tip, so that a long slope has one normal throughout */
    }
    return face_is_slope(face) && context->direction.x != 0 ? FACE_NONE : face;
}

static bool list_if_flush(traversal *path, const level_collider *collider) {
    const touch_context *context = path->context;
    const collider_face face = flush_face(context, collider);
    if (face != FACE_NONE) {
        add_touch(context->mover,
                  make_touch(context->mover, collider, context->box, face, context->direction),
                  context->earlier);
    }
    return true;
}

void grzi_record_flush(box_mover *mover, aabb start, vec direction) {
    if (mover->setup.touches) {
        touch_context context = {mover, aabb_union(start, mover->body), direction,
                                 mover->touch_count};
        grzi_mover_traverse(mover, start, vec_sub(mover->body.min, start.min), list_if_flush,
                            &context);
    }
}

static bool passes_over(aabb box, vec by, const level_collider *collider) {
    if (!collider->shape) {
        return collider_overlaps(collider, box) ||
               grzi_box_cast(collider, box, by).face != FACE_NONE;
    }
    grz_shape body;
    grz_shape trigger;
    int32_t time;
    set_box(&body, box);
    grzi_collider_shape(&trigger, collider);
    return grzi_sweep_time(&(motion){.mover = &body, .by = by}, &trigger, &time);
}

static bool list_if_trigger(traversal *path, const level_collider *collider) {
    const touch_context *context = path->context;
    if (collider->cell.kind == GRZ_TILE_TRIGGER && passes_over(context->box, path->by, collider)) {
        add_touch(context->mover,
                  make_touch(context->mover, collider, context->box, FACE_NONE, context->direction),
                  context->earlier);
    }
    return true;
}

void grzi_record_triggers(box_mover *mover, vec by) {
    if (mover->setup.touches) {
        touch_context context = {mover, mover->body, {0, 0}, mover->touch_count};
        grzi_mover_traverse(mover, mover->body, by, list_if_trigger, &context);
    }
}

typedef struct probe_context {
    touch_context flush;
    int64_t best_rank;
    grz_touch best;
} probe_context;

/* Lower is better. Moving solids come in the order in which they would carry the body. */
static int64_t probe_rank(const touch_context *context, const level_collider *collider,
                          collider_face face) {
    const vec by =
        collider->source >= 0 ? mover_solid(context->mover, collider->source).by : (vec){0, 0};
    if (!vec_is_zero(by)) {
        return by.y - MAX_EXTENT - 1;
    }
    const vec off = vec_sub(touch_point(collider, context->box, face, context->direction),
                            middle_of(context->box));
    return abs64(vec_cross(off, context->direction));
}

static bool keep_best_touch(traversal *path, const level_collider *collider) {
    probe_context *context = path->context;
    const collider_face face = flush_face(&context->flush, collider);
    const int64_t rank =
        face == FACE_NONE ? INT64_MAX : probe_rank(&context->flush, collider, face);
    if (rank < context->best_rank) {
        context->best_rank = rank;
        context->best = make_touch(context->flush.mover, collider, context->flush.box, face,
                                   context->flush.direction);
    }
    return true;
}

grz_status grz_probe(const grz_rect *body, grz_side side, const grz_tilemap *map,
                     const grz_move_options *options, grz_touch *touch) {
    if (touch) {
        *touch = (grz_touch){.solid = FROM_TILE};
    }
    if (!body || !touch) {
        return GRZ_ERROR_NULL;
    }
    const vec direction = {(side == GRZ_RIGHT) - (side == GRZ_LEFT),
                           (side == GRZ_DOWN) - (side == GRZ_UP)};
    box_mover mover = {.solids_arrived = INT32_MAX};
    grz_status status = read_box(&mover.body, body->x, body->y, body->width, body->height);
    status = first_error(status, vec_is_zero(direction) ? GRZ_ERROR_OPTION : GRZ_OK);
    status = first_error(status, grzi_move_setup(&mover.setup, map, options));
    if (status != GRZ_OK || aabb_is_empty(mover.body)) {
        return status;
    }
    probe_context context = {{&mover, mover.body, direction, 0}, INT64_MAX, *touch};
    grzi_mover_traverse(&mover, mover.body, direction, keep_best_touch, &context);
    if (mover.setup.view.status == GRZ_OK) {
        *touch = context.best;
    }
    return mover.setup.view.status;
}
