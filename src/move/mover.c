#include "move/mover.h"

void grzi_mover_traverse(box_mover *mover, aabb box, vec by, collider_visitor *visit,
                         void *context) {
    traversal path = box_traversal(&box, by, visit, context);
    bool going = !mover->setup.view.map || grzi_traverse_map(&mover->setup.view, &path);
    for (int32_t i = 0; going && i < mover->setup.solids.count; i++) {
        const solid_box solid = mover_solid(mover, i);
        const level_collider collider = solid_collider(&solid, i, mover->rewound);
        const bool present = mover->rewound || i < mover->solids_arrived || vec_is_zero(solid.by);
        if (present && !aabb_is_empty(collider.box) && aabb_touch(collider.box, path.reach)) {
            going = visit(&path, &collider);
        }
    }
}

typedef struct cast_context {
    const box_mover *mover;
    aabb box;
    mover_stop stop;
} cast_context;

/* A length times a time, rounded away from zero and then some. */
static grz_fixed travel_upper_bound(grz_fixed length, move_time time) {
    const int64_t steps = 1 << 10;
    return (grz_fixed)(length * (time.numerator * steps / time.denominator + 1) / steps +
                       sign64(length));
}

static bool keep_first_stop(traversal *path, const level_collider *collider) {
    cast_context *context = path->context;
    if (!mover_collides_with(context->mover, collider)) {
        return true;
    }
    const box_contact contact = grzi_box_cast(collider, context->box, path->by);
    if (contact.face == FACE_NONE) {
        return true;
    }
    const int32_t order = compare_times(contact.time, context->stop.contact.time);
    if (order < 0 || (order == 0 && contact.face < context->stop.contact.face)) {
        context->stop = (mover_stop){contact, *collider};
        grzi_traversal_shorten(path, (vec){travel_upper_bound(path->by.x, contact.time),
                                           travel_upper_bound(path->by.y, contact.time)});
    }
    return true;
}

mover_stop grzi_mover_cast(box_mover *mover, aabb box, vec by) {
    cast_context context = {mover, box, {.contact = {FACE_NONE, {1, 1}}}};
    grzi_mover_traverse(mover, box, by, keep_first_stop, &context);
    return context.stop;
}

typedef struct depth_context {
    aabb box;
    vec direction;
    grz_fixed depth;
} depth_context;

static bool keep_deepest(traversal *path, const level_collider *collider) {
    depth_context *context = path->context;
    if (!collider->shape && kind_is_solid(collider->cell.kind) &&
        collider_overlaps(collider, context->box)) {
        context->depth =
            max32(context->depth, grzi_box_clearance(collider, context->box, context->direction));
    }
    return true;
}

grz_fixed grzi_mover_depth(box_mover *mover, aabb box, vec direction) {
    depth_context context = {box, direction, 0};
    grzi_mover_traverse(mover, box, (vec){0, 0}, keep_deepest, &context);
    return context.depth;
}
