#include "geometry/joint.h"

#include "geometry/contact.h"

static bool past_half_turn(vec start, vec direction) {
    const int64_t side = vec_cross(start, direction);
    return side < 0 || (side == 0 && vec_dot(start, direction) < 0);
}

/* Whether a turn clockwise from `start` comes to one direction before another. */
static bool turns_sooner(vec start, vec a, vec b) {
    const bool a_is_late = past_half_turn(start, a);
    return a_is_late != past_half_turn(start, b) ? !a_is_late : vec_cross(a, b) > 0;
}

static bool point_alike(vec a, vec b) {
    return vec_cross(a, b) == 0 && vec_dot(a, b) > 0;
}

/* Gathering */

typedef struct wedge_search {
    compound_joint *joint;
    const motion *move;
} wedge_search;

static void add_joint_wedge(compound_joint *joint, joint_wedge wedge) {
    for (int32_t i = 0; i < joint->count; i++) {
        if (point_alike(joint->wedges[i].from, wedge.from) &&
            point_alike(joint->wedges[i].to, wedge.to)) {
            return;
        }
    }
    if (joint->count == MAX_JOINT_WEDGES) {
        joint->partial = true;
    } else {
        joint->wedges[joint->count++] = wedge;
    }
}

static void add_joint_child(void *context, const convex_child *child) {
    const wedge_search *search = context;
    compound_joint *joint = search->joint;
    if (child->one_way && !may_land_on(search->move, child->shape)) {
        return;
    }
    minkowski diff;
    grzi_minkowski_difference(&diff, search->move->mover, child->shape);
    const int32_t side = grzi_minkowski_side(&diff, joint->travel);
    joint->sunk |= side < 0 && !child->one_way;
    if (side != 0 || (diff.count == 1 && diff.radius == 0)) {
        return; /* a point hides no direction */
    }
    const feature at = grzi_closest_feature(&diff, joint->travel);
    const int32_t before = at.kind == FEATURE_EDGE ? at.index : previous_corner(&diff, at.index);
    const vec from = minkowski_edge(&diff, at.index);
    const vec to = vec_negate(minkowski_edge(&diff, before));
    const bool curved = diff.radius > 0;
    if (child->one_way && !curved && from.x <= 0 && to.x >= 0) {
        return; /* neither edge faces up */
    }
    joint->touched++;
    joint->round |= diff.round;
    if (curved) {
        joint->partial = true;
    } else if (diff.count == 2 && at.kind == FEATURE_EDGE) {
        add_joint_wedge(joint, (joint_wedge){from, from, child->id});
        add_joint_wedge(joint, (joint_wedge){to, to, child->id});
    } else {
        add_joint_wedge(joint, (joint_wedge){from, to, child->id});
    }
}

void grzi_joint_gather(compound_joint *joint, const motion *move, const compound *obstacle) {
    DEBUG_ASSERT(move->margin == 0);
    wedge_search search = {joint, move};
    joint->bare = moves_a_bare_point(move);
    find_between(move, obstacle, joint->travel, joint->travel, add_joint_child, &search);
}

/* The outline of the union */

/* Whether there is a wedge on the anticlockwise side of a direction, such as the edge that starts
 * another wedge. */
static bool wedges_bury(const compound_joint *joint, vec edge) {
    for (int32_t i = 0; i < joint->count; i++) {
        const joint_wedge *other = &joint->wedges[i];
        if (!point_alike(edge, other->from) && (turns_sooner(other->from, edge, other->to) ||
                                                (joint->round && point_alike(edge, other->to)))) {
            return true;
        }
    }
    return false;
}

/* The wedge that starts where a gap ends, first clockwise from a direction. NULL with no gap. */
static const joint_wedge *wedge_after_gap(const compound_joint *joint, vec direction) {
    const joint_wedge *first = NULL;
    for (int32_t i = 0; i < joint->count; i++) {
        const joint_wedge *wedge = &joint->wedges[i];
        if (!wedges_bury(joint, wedge->from) &&
            (!first || turns_sooner(direction, wedge->from, first->from))) {
            first = wedge;
        }
    }
    return first;
}

/* The wedge that ends where that gap starts. */
static const joint_wedge *wedge_before_gap(const compound_joint *joint, vec gap_end) {
    const joint_wedge *last = &joint->wedges[0];
    for (int32_t i = 0; i < joint->count; i++) {
        const joint_wedge *wedge = &joint->wedges[i];
        if (!joint->round && point_alike(wedge->to, gap_end)) {
            return wedge; /* the mover just fits between the two */
        }
        last = turns_sooner(gap_end, last->to, wedge->to) ? wedge : last;
    }
    return last;
}

bool grzi_joint_is_pinch(const compound_joint *joint) {
    if (joint->touched < 2 || joint->sunk) {
        return false;
    }
    const joint_wedge *first = wedge_after_gap(joint, (vec){1, 0});
    bool second_gap = false;
    for (int32_t i = 0; first && i < joint->count; i++) {
        const vec edge = joint->wedges[i].from;
        second_gap |= !point_alike(edge, first->from) && !wedges_bury(joint, edge);
    }
    return second_gap || joint->partial;
}

/* The wedge that starts where a bare point's side of a pinch ends. NULL if no gap is half a turn
 * wide, or two are, as on both sides of a straight line. */
static const joint_wedge *wedge_after_wide_gap(const compound_joint *joint) {
    if (!joint->bare || joint->partial || !grzi_joint_is_pinch(joint)) {
        return NULL;
    }
    const joint_wedge *found = NULL;
    for (int32_t i = 0; i < joint->count; i++) {
        const vec end = joint->wedges[i].from;
        if (!wedges_bury(joint, end) && past_half_turn(wedge_before_gap(joint, end)->to, end)) {
            if (found && !point_alike(found->from, end)) {
                return NULL;
            }
            found = found ? found : &joint->wedges[i];
        }
    }
    return found;
}

bool grzi_joint_is_crossed(const compound_joint *joint, vec by) {
    const joint_wedge *after = wedge_after_wide_gap(joint);
    return after && turns_sooner(wedge_before_gap(joint, after->from)->to, after->from, by);
}

/* Whether the children join up there. If not, a flat-sided mover touches each with another side,
 * and their corners are real ones. */
static bool wedges_join(const compound_joint *joint) {
    bool join = joint->round;
    for (int32_t i = 0; i < joint->count; i++) {
        join |= wedges_bury(joint, joint->wedges[i].from);
        for (int32_t k = 0; k < i; k++) {
            join |= point_alike(joint->wedges[i].from, joint->wedges[k].from);
        }
    }
    return join;
}

/* Whether they are equal but for rounding, which depends on the length of each one's edge. */
static bool normals_agree(unit_vec a, unit_vec b) {
    enum { ROUNDING = 16 };
    return abs64((int64_t)a.x - b.x) <= ROUNDING && abs64((int64_t)a.y - b.y) <= ROUNDING;
}

void grzi_joint_correct(const compound_joint *joint, vec by, impact *hit, child_id *id) {
    if (joint->count < 2 || joint->sunk || joint->partial || !wedges_join(joint)) {
        return;
    }
    /* Of several gaps, the mover is in the one that it came through. If it starts here with its
     * back to a child and no wide gap, there is no telling. */
    const vec back = vec_is_zero(by) ? (vec){0, -1} : vec_negate(by);
    const bool at_rest = vec_is_zero(joint->travel);
    const joint_wedge *wide = at_rest && hit->time == 0 ? wedge_after_wide_gap(joint) : NULL;
    const joint_wedge *after = wide ? wide : wedge_after_gap(joint, back);
    if (!after || (at_rest && !wide && wedges_bury(joint, back) && grzi_joint_is_pinch(joint))) {
        return;
    }
    const joint_wedge *before = wedge_before_gap(joint, after->from);
    const vec in = vec_negate(before->to);
    const vec out = after->from;
    const bool hits_in = vec_cross(in, by) > 0;
    const bool hits_out = vec_cross(out, by) > 0;
    if (vec_cross(in, out) > 0 && (hits_in == hits_out || at_rest)) {
        const unit_vec bisector = grzi_corner_bisector(in, out);
        hit->normal = normals_agree(hit->normal, bisector) ? hit->normal : bisector;
        return;
    }
    const unit_vec in_normal = edge_normal(in);
    const unit_vec out_normal = edge_normal(out);
    if (((hits_in || !hits_out) && normals_agree(hit->normal, in_normal)) ||
        ((hits_out || !hits_in) && normals_agree(hit->normal, out_normal))) {
        return;
    }
    /* Of two faces, the one that opposes the move more. */
    const bool take_in = vec_dot(in_normal, by) < vec_dot(out_normal, by);
    hit->normal = take_in ? in_normal : out_normal;
    *id = take_in ? before->id : after->id;
}
