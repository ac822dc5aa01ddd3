#include "slide/obstacle.h"

#include "geometry/place.h"
#include "mask/bits.h"
#include "slide/fine.h"
#include "tiles/traverse.h"

static rigid_pose pose_at_moment(const obstacle_view *obstacle, int32_t moment) {
    if (moment == MOMENT_NOW) {
        return obstacle->now;
    }
    const rigid_pose from = obstacle->before;
    const vec by = vec_sub(obstacle->now.at, from.at);
    const vec part = {(grz_fixed)round_div((int64_t)by.x * moment, MOMENT_NOW),
                      (grz_fixed)round_div((int64_t)by.y * moment, MOMENT_NOW)};
    const int64_t turn = round_div((int64_t)obstacle_turn(obstacle) * moment, MOMENT_NOW);
    return (rigid_pose){vec_add(from.at, part), (uint16_t)(from.angle + turn)};
}

NEVER_INLINE static vec rotated_by_angle(vec v, uint16_t angle) {
    return angle ? vec_rotate(v, grzi_direction(angle)) : v;
}

/* The difference of two rounded places, and not a rounded difference, so that errors do not add up
 * from tick to tick. */
vec grzi_obstacle_shift(const obstacle_view *obstacle, vec point, int32_t from, int32_t to) {
    const rigid_pose a = pose_at_moment(obstacle, from);
    const rigid_pose b = pose_at_moment(obstacle, to);
    if (a.angle == b.angle) {
        return vec_sub(b.at, a.at);
    }
    const vec local = rotated_by_angle(vec_sub(point, a.at), (uint16_t)(0 - a.angle));
    return vec_add(vec_sub(b.at, a.at),
                   vec_sub(rotated_by_angle(local, b.angle), rotated_by_angle(local, a.angle)));
}

/* An arm that is cut short here still ends past every position, and rotates without overflow. */
static grz_fixed scaled_arm(grz_fixed arm, int32_t scale) {
    const int64_t longest = INT64_C(3) * MAX_POSITION;
    return (grz_fixed)max64(-longest,
                            min64(round_shift((int64_t)arm * scale, SCALE_BITS), longest));
}

NEVER_INLINE vec grzi_seen_from_pivot(const obstacle_view *obstacle, vec point) {
    const vec pivot = obstacle->pivot;
    const vec frame = obstacle->frame;
    if (obstacle->flip_x) {
        point.x = (frame.x ? frame.x : 2 * pivot.x) - point.x;
    }
    if (obstacle->flip_y) {
        point.y = (frame.y ? frame.y : 2 * pivot.y) - point.y;
    }
    const vec arm = vec_sub(point, pivot);
    const vec scale = obstacle->scale;
    return vec_is_zero(scale) ? arm : (vec){scaled_arm(arm.x, scale.x), scaled_arm(arm.y, scale.y)};
}

static aabb own_bounds(const obstacle_view *obstacle) {
    if (obstacle->shape) {
        return shape_bounds(obstacle->shape);
    }
    if (!obstacle->polyline) {
        return obstacle->tiles.bounds;
    }
    aabb bounds = {{MAX_POSITION, MAX_POSITION}, {-MAX_POSITION, -MAX_POSITION}};
    for (int32_t i = 0; i < obstacle->polyline->count; i++) {
        const grz_vec point = obstacle->polyline->points[i];
        vec at;
        if (read_position(&at, point.x, point.y) == GRZ_OK) {
            bounds = aabb_union(bounds, (aabb){at, at});
        }
    }
    return bounds;
}

aabb grzi_obstacle_reach(const obstacle_view *obstacle) {
    if (obstacle->tiles.map && !obstacle->tiles.map->open) {
        return (aabb){{-FIXED_HUGE, -FIXED_HUGE}, {FIXED_HUGE, FIXED_HUGE}};
    }
    const aabb own = own_bounds(obstacle);
    vec ends[2];
    ends[0] = grzi_seen_from_pivot(obstacle, own.min);
    ends[1] = grzi_seen_from_pivot(obstacle, own.max);
    aabb local = points_bounds(ends, 2);
    if (obstacle->before.angle || obstacle->now.angle) {
        /* Half as much again is more than the diagonal. */
        const grz_fixed side = max32(longer_side(local.min), longer_side(local.max));
        local = aabb_grow((aabb){{0, 0}, {0, 0}}, side + side / 2 + 1);
    }
    return aabb_union(aabb_shift(local, obstacle->before.at), aabb_shift(local, obstacle->now.at));
}

/* A search, on its way through one obstacle. */
typedef struct child_walk {
    const obstacle_view *obstacle;
    const child_search *search;
    rigid_pose pose;
    child_tag tag;
} child_walk;

static void offer_spans(child_walk *walk, const grz_shape *mask) {
    const child_search *search = walk->search;
    const pixel_area rows = pixels_under(mask, aabb_grow(search->region, 1));
    const pixel_area reach = pixels_under(mask, aabb_grow(search->region, search->span_reach));
    walk->tag.pixels = (placed_mask){mask->mask, mask->points[0], mask->flip_x, mask->flip_y};
    for (int32_t y = rows.top; y < rows.bottom; y++) {
        for (pixel_span span = {0, reach.left}; next_span(&span, mask, reach.right, y);) {
            if (span.left < rows.right && span.right > rows.left) {
                grz_shape box;
                pixel_box(&box, mask, (pixel_area){span.left, y, span.right, y + 1});
                search->visit(search->context, &box, &walk->tag);
            }
        }
    }
}

static grz_status offer_shape(child_walk *walk) {
    const obstacle_view *obstacle = walk->obstacle;
    const grz_shape *shape = obstacle->shape;
    const vec shift = vec_sub(walk->pose.at, obstacle->pivot);
    grz_shape placed;
    if (walk->pose.angle || obstacle->flip_x || obstacle->flip_y || !vec_is_zero(shift) ||
        !vec_is_zero(obstacle->scale)) {
        const grz_pose pose = {.x = to_pixels(walk->pose.at.x),
                               .y = to_pixels(walk->pose.at.y),
                               .pivot = vec_to_pixels(obstacle->pivot),
                               .angle = walk->pose.angle * (90.0 / QUARTER_TURN),
                               .flip_x = obstacle->flip_x,
                               .flip_y = obstacle->flip_y,
                               .size = vec_to_pixels(obstacle->frame),
                               .scale = {(double)obstacle->scale.x / SCALE_ONE,
                                         (double)obstacle->scale.y / SCALE_ONE}};
        const grz_status status = grz_place(&placed, shape, &pose);
        if (status != GRZ_OK) {
            return status;
        }
        shape = &placed;
    }
    if (shape->kind == GRZ_MASK) {
        offer_spans(walk, shape);
    } else if (!shape_is_empty(shape) && aabb_touch(shape_bounds(shape), walk->search->region)) {
        walk->search->visit(walk->search->context, shape, &walk->tag);
    }
    return GRZ_OK;
}

static grz_status offer_segments(const child_walk *walk) {
    const grz_polyline *line = walk->obstacle->polyline;
    const unit_vec rotation = walk->pose.angle ? grzi_direction(walk->pose.angle) : (vec){UNIT, 0};
    const int32_t first = line->closed && line->count > 2 ? -1 : 0;
    grz_shape segment;
    set_kind(&segment, GRZ_CAPSULE, 2, 0);
    vec last = {0, 0};
    for (int32_t i = first; i < line->count; i++) {
        const grz_vec point = line->points[i < 0 ? line->count - 1 : i];
        vec own;
        const grz_status status = read_position(&own, point.x, point.y);
        if (status != GRZ_OK) {
            return status;
        }
        const vec local = grzi_seen_from_pivot(walk->obstacle, own);
        const vec at =
            vec_add(walk->pose.angle ? vec_rotate(local, rotation) : local, walk->pose.at);
        if (i > first && longer_side(vec_sub(local, last)) > MAX_EXTENT) {
            return GRZ_ERROR_EXTENT;
        }
        last = local;
        segment.points[0] = i > first ? segment.points[1] : at;
        segment.points[1] = at;
        if (i > first && aabb_touch(points_bounds(segment.points, 2), walk->search->region)) {
            walk->search->visit(walk->search->context, &segment, &walk->tag);
        }
    }
    return GRZ_OK;
}

static bool offer_tile(traversal *path, const level_collider *collider) {
    const child_walk *walk = path->context;
    const grz_tile_kind kind = collider->cell.kind;
    child_tag tag = walk->tag;
    tag.cell = collider->cell;
    tag.blocks = tag.blocks && kind != GRZ_TILE_TRIGGER;
    tag.trigger = tag.trigger || !kind_is_solid(kind);
    if (kind == GRZ_TILE_ONE_WAY && vec_is_zero(tag.one_way)) {
        tag.one_way = (unit_vec){0, -UNIT};
    }
    const vec shift = vec_sub(walk->pose.at, walk->obstacle->pivot);
    if (collider->source == FROM_OUTSIDE) {
        /* The outside's cell is the one next to the middle of the region. */
        const aabb box = collider->box;
        const vec middle = {path->reach.min.x / 2 + path->reach.max.x / 2,
                            path->reach.min.y / 2 + path->reach.max.y / 2};
        tag.cell = grzi_outside_report(&walk->obstacle->tiles,
                                       (vec){clamp32(middle.x, box.min.x, box.max.x - 1),
                                             clamp32(middle.y, box.min.y, box.max.y - 1)});
    }
    grz_shape shape;
    grzi_collider_shape(&shape, collider);
    shift_shape(&shape, shift);
    if (!shape_is_empty(&shape)) {
        walk->search->visit(walk->search->context, &shape, &tag);
    }
    return true;
}

static grz_status offer_tiles(child_walk *walk) {
    tile_view tiles = walk->obstacle->tiles;
    const aabb region =
        aabb_shift(walk->search->region, vec_sub(walk->obstacle->pivot, walk->pose.at));
    traversal path = box_traversal(&region, (vec){0, 0}, offer_tile, walk);
    grzi_traverse_map(&tiles, &path);
    return tiles.status;
}

/* A normal stays square to its surface, so each of its parts takes the other axis's scale. */
static unit_vec posed_one_way(const obstacle_view *obstacle, uint16_t angle) {
    const vec scale = obstacle->scale;
    unit_vec own = obstacle->one_way;
    if (vec_is_zero(own)) {
        return own;
    }
    if (scale.x != scale.y) {
        own = grzi_normalize((int64_t)own.x * scale.y, (int64_t)own.y * scale.x);
    }
    return rotated_by_angle(
        (unit_vec){obstacle->flip_x ? -own.x : own.x, obstacle->flip_y ? -own.y : own.y}, angle);
}

grz_status grzi_obstacle_children(const obstacle_view *obstacle, const child_search *search) {
    child_walk walk;
    walk.obstacle = obstacle;
    walk.search = search;
    walk.pose = pose_at_moment(obstacle, search->moment);
    walk.tag = (child_tag){.index = obstacle->index,
                           .blocks = !obstacle->trigger || !vec_is_zero(obstacle->one_way),
                           .trigger = obstacle->trigger,
                           .shift = vec_sub(obstacle->now.at, obstacle->before.at),
                           .turn = obstacle_turn(obstacle),
                           .body = obstacle->body,
                           .one_way = posed_one_way(obstacle, walk.pose.angle)};
    return obstacle->shape      ? offer_shape(&walk)
           : obstacle->polyline ? offer_segments(&walk)
                                : offer_tiles(&walk);
}
