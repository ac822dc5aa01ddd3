#include "move/mover.h"

/* The shift along one axis that takes a solid out of a body, if that is at most `slack`. */
static grz_fixed shift_within(aabb solid, aabb body, vec axis, grz_fixed slack) {
    const grz_fixed back = length_past(body, solid, vec_negate(axis));
    const grz_fixed forth = length_past(body, solid, axis);
    return back <= slack ? -back : forth <= slack ? forth : 0;
}

NEVER_INLINE solid_box grzi_mover_solid(const box_mover *mover, int32_t index) {
    solid_box solid = mover->setup.solids.get(mover->setup.solids.items, index);
    const aabb body = mover->given;
    const aabb start = aabb_shift(solid.box, vec_negate(solid.by));
    const grz_fixed under_feet = start.min.y - body.max.y;
    if (in_range(under_feet, solid.slack.y) &&
        max32(start.min.x, body.min.x) < min32(start.max.x, body.max.x)) {
        solid.by.y += under_feet;
    } else if (!solid.one_way && aabb_overlap(start, body)) {
        const grz_fixed aside = shift_within(start, body, (vec){1, 0}, solid.slack.x);
        solid.by.x -= aside;
        solid.by.y -= aside ? 0 : shift_within(start, body, (vec){0, 1}, solid.slack.y);
    }
    return solid;
}

NEVER_INLINE bool grzi_ranks_before(const solid_rank *a, const solid_rank *b) {
    int32_t i = 0;
    while (i < SOLID_KEYS - 1 && a->keys[i] == b->keys[i]) {
        i++;
    }
    return a->keys[i] < b->keys[i];
}

static bool solid_is_present(const box_mover *mover, const solid_box *solid, int32_t index) {
    const int32_t *pushers = mover->pushers;
    return mover->phase != SOLIDS_UNDER_WAY || vec_is_zero(solid->by) || index == pushers[0] ||
           index == pushers[1] || index == pushers[2] || index == pushers[3];
}

static void traverse_solids(box_mover *mover, traversal *path) {
    bool going = true;
    for (int32_t i = 0; going && i < mover->setup.solids.count; i++) {
        const solid_box solid = grzi_mover_solid(mover, i);
        const level_collider collider = solid_collider(&solid, i, mover->phase == SOLIDS_AT_START);
        if (aabb_touch(collider.box, path->reach) && !aabb_is_empty(collider.box) &&
            solid_is_present(mover, &solid, i)) {
            going = path->visit(path, &collider);
        }
    }
}

/* Leaves out the inside of a large box, and keeps the order of the rest. In the rows behind its
 * leading one, the box comes to new tiles only with its front. */
static NEVER_INLINE bool traverse_map_ahead(tile_view *view, const traversal *whole, aabb box) {
    const vec by = whole->by;
    const aabb front = side_of(box, x_direction(by));
    traversal behind = box_traversal(&front, by, whole->visit, whole->context);
    traversal beyond = *whole;
    const vec leading = {box.min.x, by.y > 0 ? box.max.y - 1 : box.min.y};
    const aabb row = cell_box(view, cell_at(view, leading));
    if (by.y > 0) {
        behind.reach.max.y = row.min.y - 1;
        beyond.reach.min.y = row.min.y + 1;
    } else if (by.y < 0) {
        behind.reach.min.y = row.max.y + 1;
        beyond.reach.max.y = row.max.y - 1;
    }
    const bool has_rows_behind = by.x != 0 && behind.reach.min.y <= behind.reach.max.y;
    return (!has_rows_behind || grzi_traverse_map(view, &behind)) &&
           (by.y == 0 || grzi_traverse_map(view, &beyond));
}

static void traverse_for_mover(box_mover *mover, aabb box, vec by, bool only_ahead,
                               collider_visitor *visit, void *context) {
    tile_view *view = &mover->setup.view;
    traversal path = box_traversal(&box, by, visit, context);
    if (mover->setup.searched) {
        *mover->setup.searched = aabb_union(*mover->setup.searched, path.reach);
    }
    if (!view->map ||
        (only_ahead ? traverse_map_ahead(view, &path, box) : grzi_traverse_map(view, &path))) {
        traverse_solids(mover, &path);
    }
}

void grzi_mover_traverse(box_mover *mover, aabb box, vec by, collider_visitor *visit,
                         void *context) {
    traverse_for_mover(mover, box, by, false, visit, context);
}

void grzi_mover_traverse_ahead(box_mover *mover, aabb box, vec by, collider_visitor *visit,
                               void *context) {
    traverse_for_mover(mover, box, by, spans_many_tiles(mover, box), visit, context);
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
    if (compare_contacts(&contact, &context->stop.contact) < 0) {
        context->stop = (mover_stop){contact, *collider};
        grzi_traversal_shorten(path, (vec){travel_upper_bound(path->by.x, contact.time),
                                           travel_upper_bound(path->by.y, contact.time)});
    }
    return true;
}

typedef struct joint_search {
    aabb box;
    vec toward; /* the slope that it rests on */
    const box_mover *mover;
    bool found;
} joint_search;

static bool find_more_slope(traversal *path, const level_collider *collider) {
    joint_search *search = path->context;
    const box_contact contact = grzi_box_cast(collider, search->box, path->by);
    search->found |= mover_collides_with(search->mover, collider) && face_is_slope(contact.face) &&
                     vec_equal(toward_slope(contact.slope), search->toward);
    return !search->found;
}

/* Whether the tip that a box rests on by its corner has more slope beyond it. */
static bool is_joint(box_mover *mover, aabb box, slope_line slope) {
    joint_search search = {box, toward_slope(slope), mover, false};
    const vec tip = slope_corner(slope, box);
    grzi_mover_traverse(mover, (aabb){tip, tip}, vec_negate(x_direction(slope.normal)),
                        find_more_slope, &search);
    return search.found;
}

mover_stop grzi_mover_cast(box_mover *mover, aabb box, vec by) {
    cast_context context = {mover, box, {.contact = {.face = FACE_NONE, .time = {1, 1}}}};
    grzi_mover_traverse_ahead(mover, box, by, keep_first_stop, &context);
    box_contact *contact = &context.stop.contact;
    if (contact->face == FACE_TIP) {
        const vec travel = {grzi_length_at(by.x, contact->time),
                            grzi_length_at(by.y, contact->time)};
        const bool joint = is_joint(mover, aabb_shift(box, travel), contact->slope);
        contact->face = joint ? FACE_SLOPE : FACE_FLAT;
    }
    return context.stop;
}

typedef struct depth_context {
    aabb box;
    vec direction;
    grz_fixed depth;
} depth_context;

static bool keep_deepest(traversal *path, const level_collider *collider) {
    depth_context *context = path->context;
    if (kind_is_solid(collider->cell.kind) && grzi_box_overlaps(collider, context->box)) {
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

typedef struct fit_context {
    const box_mover *mover;
    vec by;
    bool fits;
} fit_context;

/* A one-way box needs no test, as its top lies on whole units and no rounding passes it. */
static bool check_fit(traversal *path, const level_collider *collider) {
    fit_context *context = path->context;
    const aabb body = context->mover->body;
    if (mover_collides_with(context->mover, collider) &&
        grzi_box_overlaps(collider, aabb_shift(body, context->by)) &&
        (kind_is_solid(collider->cell.kind) ||
         (collider->shape && grzi_box_cast(collider, body, context->by).face != FACE_NONE))) {
        context->fits = false;
    }
    return context->fits;
}

bool grzi_mover_fits_after(box_mover *mover, vec by) {
    fit_context context = {mover, by, true};
    if (spans_many_tiles(mover, mover->body)) {
        grzi_mover_traverse_ahead(mover, mover->body, by, check_fit, &context);
    } else {
        grzi_mover_traverse(mover, aabb_shift(mover->body, by), (vec){0, 0}, check_fit, &context);
    }
    return context.fits;
}
