/* What a body touches: the list that a move fills, and the probe. */
#include "move/touch.h"

#include "move/footing.h"
#include "pair/sweep.h"

static vec middle_of(aabb box) {
    return (vec){box.min.x + (box.max.x - box.min.x) / 2, box.min.y + (box.max.y - box.min.y) / 2};
}

static vec touch_point(const level_collider *collider, aabb body, const box_contact *contact,
                       vec direction) {
    if (face_is_slope(contact->face)) {
        return slope_corner(contact->slope, body);
    }
    if (contact->face == FACE_NONE) {
        return middle_of(collider->box);
    }
    /* What the two have in common, of which a slope or a shape may give no more than its tip. */
    const aabb side = collider->shape || direction.y * collider->slant.y < 0
                          ? grzi_collider_side(collider, direction)
                          : collider->box;
    return middle_of((aabb){{max32(side.min.x, body.min.x), max32(side.min.y, body.min.y)},
                            {min32(side.max.x, body.max.x), min32(side.max.y, body.max.y)}});
}

/* A trigger has no face, and `direction` is then zero. */
static grz_touch make_touch(const box_mover *mover, const level_collider *collider, aabb body,
                            const box_contact *contact, vec direction) {
    const vec point = touch_point(collider, body, contact, direction);
    grz_touch touch = {.hit = true,
                       .solid = max32(collider->source, FROM_TILE),
                       .cell = collider->cell,
                       .normal = {-direction.x, -direction.y},
                       .point = vec_to_pixels(point)};
    if (face_is_slope(contact->face)) {
        const vec normal = contact->slope.normal;
        touch.normal = unit_to_doubles(grzi_normalize(normal.x, normal.y));
    }
    if (collider->source == FROM_OUTSIDE) {
        touch.cell = grzi_outside_report(&mover->setup.view, point);
    }
    return touch;
}

/* The top of a curve is one face, whatever the normal, and so is its underside. */
static bool same_touch(const grz_touch *a, const grz_touch *b, bool curved) {
    return a->solid == b->solid && a->cell.column == b->cell.column && a->cell.row == b->cell.row &&
           ((a->normal.x == b->normal.x && a->normal.y == b->normal.y) ||
            (curved && a->normal.y * b->normal.y > 0));
}

typedef struct touch_context {
    box_mover *mover;
    aabb box;
    vec direction;
    int32_t earlier; /* touches from before this traversal, which alone can repeat in it */
} touch_context;

/* Adds a touch, unless it is the last in the list or among the earlier ones. */
static void add_touch(const touch_context *context, const level_collider *collider,
                      const box_contact *contact) {
    box_mover *mover = context->mover;
    const grz_touch touch = make_touch(mover, collider, context->box, contact, context->direction);
    const bool curved = collider_is_round(collider);
    grz_touch *list = mover->setup.touches;
    const int32_t stored = min32(mover->touch_count, mover->setup.touch_capacity);
    if (stored > 0 && same_touch(&list[stored - 1], &touch, curved)) {
        return;
    }
    /* A tile of several shapes can have several faces, which may come in any order. */
    const int32_t earlier = collider->shape ? stored : min32(context->earlier, stored);
    for (int32_t i = earlier - 1; i >= 0; i--) {
        if (same_touch(&list[i], &touch, curved)) {
            return;
        }
    }
    if (stored < mover->setup.touch_capacity) {
        list[stored] = touch;
    }
    mover->touch_count += mover->touch_count < INT32_MAX;
}

void grzi_record_touch(box_mover *mover, const level_collider *collider, const box_contact *contact,
                       vec direction) {
    if (mover->setup.touches) {
        add_touch(&(touch_context){mover, mover->body, direction, mover->touch_count}, collider,
                  contact);
    }
}

/* The face of a collider that lies against one side of the context's box, if any. */
static box_contact flush_contact(const touch_context *context, const level_collider *collider) {
    if (!mover_collides_with(context->mover, collider)) {
        return (box_contact){.face = FACE_NONE};
    }
    box_contact contact = grzi_box_cast(collider, context->box, context->direction);
    if (contact.face == FACE_TIP) {
        contact.face = FACE_SLOPE; /* so that a long slope has one normal throughout */
    } else if (face_is_slope(contact.face) && context->direction.x != 0) {
        contact.face = FACE_NONE;
    }
    return contact;
}

static bool list_if_flush(traversal *path, const level_collider *collider) {
    const touch_context *context = path->context;
    const box_contact contact = flush_contact(context, collider);
    if (contact.face != FACE_NONE) {
        add_touch(context, collider, &contact);
    }
    return true;
}

void grzi_record_flush(box_mover *mover, aabb start, vec direction) {
    if (mover->setup.touches) {
        touch_context context = {mover, aabb_union(start, mover->body), direction,
                                 mover->touch_count};
        grzi_mover_traverse(mover, side_of(start, direction), vec_sub(mover->body.min, start.min),
                            list_if_flush, &context);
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
        add_touch(context, collider, &(box_contact){.face = FACE_NONE});
    }
    return true;
}

void grzi_record_triggers(box_mover *mover, vec by) {
    if (mover->setup.touches && !vec_is_zero(by)) {
        /* A large body may pass far more than the list holds, and those need not be told apart. */
        const bool overflows = mover->touch_count > mover->setup.touch_capacity &&
                               spans_many_tiles(mover, mover->body);
        touch_context context = {mover, mover->body, {0, 0}, overflows ? 0 : mover->touch_count};
        grzi_mover_traverse_ahead(mover, mover->body, by, list_if_trigger, &context);
    }
}

void grzi_record_first_triggers(box_mover *mover) {
    if (mover->setup.touches) {
        touch_context context = {mover, mover->body, {0, 0}, 0};
        grzi_mover_traverse(mover, mover->body, (vec){0, 0}, list_if_trigger, &context);
    }
}

/* Moving solids come first, in the order in which they would carry the body, and then the rest by
 * their offset from the middle of its side. */
typedef struct probe_rank {
    vec by; /* zero for all but a moving solid */
    solid_rank solid;
    int64_t offset;
} probe_rank;

typedef struct probe_context {
    touch_context flush;
    probe_rank rank;
    grz_touch best;
} probe_context;

static probe_rank rank_touch(const touch_context *context, const level_collider *collider,
                             const box_contact *contact) {
    if (collider->source >= 0) {
        const solid_box solid = grzi_mover_solid(context->mover, collider->source);
        if (!vec_is_zero(solid.by)) {
            /* Only underfoot is there a tie to break, as only one can carry. */
            return (probe_rank){.by = solid.by,
                                .solid = context->direction.y > 0
                                             ? rank_solid(&solid, solid.box, context->box)
                                             : (solid_rank){{solid.by.y}}};
        }
    }
    const vec off = vec_sub(touch_point(collider, context->box, contact, context->direction),
                            middle_of(context->box));
    return (probe_rank){.offset = abs64(vec_cross(off, context->direction))};
}

static bool is_better_touch(const probe_rank *a, const probe_rank *b) {
    const bool moves = !vec_is_zero(a->by);
    if (moves == vec_is_zero(b->by)) {
        return moves;
    }
    return moves ? grzi_ranks_before(&a->solid, &b->solid) : a->offset < b->offset;
}

static bool keep_best_touch(traversal *path, const level_collider *collider) {
    probe_context *context = path->context;
    const touch_context *flush = &context->flush;
    const box_contact contact = flush_contact(flush, collider);
    if (contact.face == FACE_NONE) {
        return true;
    }
    const probe_rank rank = rank_touch(flush, collider, &contact);
    if (!is_better_touch(&rank, &context->rank)) {
        return true;
    }
    /* Of solids that move alike, the first in the list is reported. */
    if (vec_is_zero(rank.by) || !vec_equal(rank.by, context->rank.by)) {
        context->best = make_touch(flush->mover, collider, flush->box, &contact, flush->direction);
    }
    context->rank = rank;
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
    box_mover mover = {.phase = SOLIDS_AT_END};
    grz_status status = read_box(&mover.body, body->x, body->y, body->width, body->height);
    status = first_error(status, vec_is_zero(direction) ? GRZ_ERROR_OPTION : GRZ_OK);
    status = first_error(status, grzi_move_setup(&mover.setup, map, options));
    if (status != GRZ_OK || aabb_is_empty(mover.body)) {
        return status;
    }
    mover.setup.rounding.feet_doubt = grzi_feet_doubt(body->y, body->height);
    grzi_regain_footing(&mover, false);
    mover.given = (aabb){{0, 0}, {0, 0}}; /* where the solids began is past */
    probe_context context = {
        .flush = {&mover, mover.body, direction, 0}, .rank = {.offset = INT64_MAX}, .best = *touch};
    grzi_mover_traverse(&mover, mover.body, direction, keep_best_touch, &context);
    if (mover.setup.view.status == GRZ_OK) {
        *touch = context.best;
    }
    return mover.setup.view.status;
}
