#include "slide/scene.h"

enum { SPAN_REACH = 2 * GRZ_ONE };

NEVER_INLINE int64_t grzi_lowest_height(const grz_shape *shape, unit_vec up) {
    const vec *points = shape->points;
    if (shape->kind == GRZ_BOX) {
        return vec_dot((vec){points[up.x < 0].x, points[up.y < 0].y}, up);
    }
    int64_t lowest = INT64_MAX;
    for (int32_t i = 0; i < shape->count; i++) {
        lowest = min64(lowest, vec_dot(points[i], up));
    }
    return lowest - (int64_t)shape->radius * UNIT;
}

void grzi_scene_enter(slide_scene *scene, const grz_shape *body) {
    DEBUG_ASSERT(shape_is_convex(body) && !shape_is_empty(body));
    set_kind(&scene->body, body->kind, body->count, body->radius);
    for (int32_t i = 0; i < body->count; i++) {
        scene->body.points[i] = body->points[i];
    }
    /* With no thickness it could rest on a segment and be on neither side, or slip down a seam. */
    if (shape_is_round(body) && body->radius == 0) {
        set_kind(&scene->body, body->count == 1 ? GRZ_CIRCLE : GRZ_CAPSULE, body->count, 1);
    }
    scene->body_bounds = shape_bounds(&scene->body);
    scene->sole = grzi_lowest_height(&scene->body, scene->rules.up);
    scene->status = GRZ_OK;
    scene->moment = MOMENT_NOW;
    scene->skip_moving = false;
    scene->span_reach = SPAN_REACH;
    scene->count = GATHERED_PIECES + 1;
}

NEVER_INLINE void grzi_scene_obstacles(slide_scene *scene, aabb region, obstacle_visitor *visit,
                                       void *context) {
    const grz_status status =
        scene->source.find(scene->source.data, scene_cover(scene, region), visit, context);
    scene->status = first_error(scene->status, status);
}

typedef struct piece_search {
    slide_scene *scene;
    aabb region;
    piece_visitor *visit; /* NULL to gather them */
    void *context;
} piece_search;

/* In a hollow, many of a mask's spans reach into a round body's bounds and not into the body. */
static bool is_past_round_corner(const slide_scene *scene, aabb positions, aabb span) {
    const grz_fixed radius = scene->body.radius;
    const aabb core = aabb_grow(scene_cover(scene, positions), -radius);
    return aabb_gap_squared(core, span) > (int64_t)radius * radius;
}

static void make_piece_of_child(void *context, const grz_shape *shape, const child_tag *tag) {
    const piece_search *search = context;
    slide_scene *scene = search->scene;
    if (!tag->blocks || (scene->rules.drop_through && !vec_is_zero(tag->one_way))) {
        return;
    }
    if (tag->pixels.mask && is_past_round_corner(scene, search->region, shape_box(shape))) {
        return;
    }
    if (search->visit) {
        slide_piece piece;
        grzi_piece_make(&piece, &scene->body, shape, tag);
        search->visit(search->context, &piece);
    } else if (scene->count < GATHERED_PIECES) {
        grzi_piece_make(&scene->pieces[scene->count], &scene->body, shape, tag);
        scene->pieces[scene->count++].is_gathered = true;
    } else {
        scene->count = GATHERED_PIECES + 1;
    }
}

static void search_obstacle(void *context, const obstacle_view *obstacle) {
    const piece_search *search = context;
    slide_scene *scene = search->scene;
    const child_search children = {scene_cover(scene, search->region), scene->span_reach,
                                   scene->moment, make_piece_of_child, context};
    if (obstacle_moves(obstacle)) {
        if (scene->skip_moving) {
            return;
        }
        if (!search->visit && aabb_touch(grzi_obstacle_reach(obstacle), children.region)) {
            scene->any_moving = true;
            scene->widest_turn = max32(scene->widest_turn, (int32_t)abs64(obstacle_turn(obstacle)));
        }
    }
    const grz_status status = grzi_obstacle_children(obstacle, &children);
    scene->status = first_error(scene->status, status);
}

NEVER_INLINE void grzi_scene_gather(slide_scene *scene, aabb region, int32_t moment,
                                    bool skip_moving) {
    scene->moment = moment;
    scene->skip_moving = skip_moving;
    scene->any_moving = false;
    scene->widest_turn = 0;
    scene->region = region;
    scene->count = 0;
    piece_search search = {scene, region, NULL, NULL};
    grzi_scene_obstacles(scene, region, search_obstacle, &search);
}

void grzi_obstacle_pieces(slide_scene *scene, const obstacle_view *obstacle, aabb region,
                          piece_visitor *visit, void *context) {
    piece_search search = {scene, region, visit, context};
    search_obstacle(&search, obstacle);
}

NEVER_INLINE void grzi_scene_pieces(slide_scene *scene, aabb region, piece_visitor *visit,
                                    void *context) {
    if (scene->count > GATHERED_PIECES || !aabb_contains(scene->region, region)) {
        piece_search search = {scene, region, visit, context};
        grzi_scene_obstacles(scene, region, search_obstacle, &search);
        return;
    }
    for (int32_t i = 0; i < scene->count; i++) {
        if (aabb_touch(scene->pieces[i].bounds, region)) {
            visit(context, &scene->pieces[i]);
        }
    }
}

NEVER_INLINE aabb grzi_stretch_region(vec from, vec by, int32_t stretch, int32_t count) {
    if (count == 1) {
        return path_region(from, by);
    }
    const vec start = travel_until(by, stretch_start(stretch, count));
    const vec end = travel_until(by, stretch_start(stretch + 1, count));
    return aabb_grow(path_region(vec_add(from, start), vec_sub(end, start)), 1);
}
