/* The order of one tick, and the calls on plain values. */
#include "slide/slide.h"

#include "slide/carry.h"
#include "slide/floor.h"
#include "slide/list.h"
#include "slide/push_out.h"
#include "slide/settle.h"
#include "slide/stride.h"

enum { DEGREE_BITS = 16, USUAL_SLOPE = 45 << DEGREE_BITS, STEEPEST_SLOPE = 89 << DEGREE_BITS };

static unit_vec slope_limit(int64_t degrees) {
    /* A slope that was drawn at the very limit is still a floor once its ends are rounded. */
    enum { ALLOWANCE = 16 };
    return grzi_direction((uint16_t)(min64(degrees, STEEPEST_SLOPE) / 360 + ALLOWANCE));
}

static grz_status read_max_slope(slide_rules *out, double max_slope) {
    const int64_t degrees =
        is_zero(max_slope) ? USUAL_SLOPE : scale_double(max_slope, DEGREE_BITS, 30);
    if (degrees < 0 || degrees > 90 << DEGREE_BITS) {
        return is_nan(max_slope) ? GRZ_ERROR_NAN : GRZ_ERROR_OPTION;
    }
    /* To work this out would be a sixth of a move in the open. */
    const unit_vec usual = {758084557, 760413907};
    DEBUG_ASSERT(vec_equal(usual, slope_limit(USUAL_SLOPE)));
    const unit_vec steepest = degrees == USUAL_SLOPE ? usual : slope_limit(degrees);
    out->floor_cosine = steepest.x;
    out->floor_sine = steepest.y;
    return GRZ_OK;
}

grz_status grzi_slider_open(slider *body, obstacle_source source,
                            const grz_slide_options *options) {
    static const grz_slide_options defaults = {0};
    options = options ? options : &defaults;
    slide_rules *rules = &body->scene.rules;
    body->scene.source = source;
    body->log.contacts = options->contacts;
    body->log.capacity = options->contact_capacity;
    body->log.follow = NULL;
    rules->drop_through = options->drop_through;
    rules->footing = USUAL_FOOTING;
    grz_status status = grzi_read_direction(&rules->up, options->up);
    status = first_error(status, read_max_slope(rules, options->max_slope));
    status = first_error(status, read_size(&rules->step_up, options->step_up, MAX_EXTENT));
    status = first_error(status, read_size(&rules->snap_down, options->snap_down, MAX_EXTENT));
    status = first_error(status, read_size(&rules->nudge, options->nudge, MAX_EXTENT));
    status = first_error(status, read_size(&rules->max_push, options->max_push, MAX_EXTENT));
    if (rules->max_push == 0 && !is_zero(options->max_push)) {
        rules->max_push = 1;
    }
    return first_error(status, check_buffer(options->contacts, options->contact_capacity));
}

/* By default just less than the body's thickness, which cannot take it right through anything. */
static grz_fixed push_limit(const slide_scene *scene) {
    const vec size = vec_sub(scene->body_bounds.max, scene->body_bounds.min);
    const grz_fixed thickness = scene->body.radius ? 2 * scene->body.radius : min32(size.x, size.y);
    return scene->rules.max_push ? scene->rules.max_push : max32(thickness - 1, GRZ_ONE);
}

/* Where most moves stay, with their slides, steps and snaps. A long move gathers nothing ahead. */
static aabb likely_region(const slide_rules *rules, vec at, vec move) {
    enum { MOST = 32 * GRZ_ONE };
    const grz_fixed speed = longer_side(move);
    if (speed > MOST) {
        return aabb_grow((aabb){at, at}, floor_depth(rules));
    }
    const aabb path =
        aabb_grow(path_region(at, move), speed / 2 + 4 * SEAM_LIP + floor_depth(rules));
    return aabb_union(
        aabb_shift(path, units_along(rules->up, min32(speed, MOST))),
        aabb_shift(path, units_along(rules->up, -min32(rules->snap_down + speed, MOST))));
}

static void begin_tick(slider *body) {
    body->at = body->carried = body->velocity = (vec){0, 0};
    body->outcome = 0;
    body->wedged = false;
    body->log.count = body->log.trail.count = 0;
}

/* The early-out for a body with nothing near its path, and no floor to find below it. */
static bool move_in_the_open(slider *body, vec move) {
    const slide_scene *scene = &body->scene;
    const aabb path = aabb_grow(path_region(body->at, move), floor_depth(&scene->rules));
    if (scene->count > 0 || scene->status != GRZ_OK || !aabb_contains(scene->region, path)) {
        return false;
    }
    slider_arrive(body, body->at);
    slider_arrive(body, move);
    body->velocity = move;
    return true;
}

/* Any tick, once the pieces are gathered. */
static void run_tick(slider *body, vec move) {
    slide_scene *scene = &body->scene;
    const bool any_moving = scene->any_moving;
    const int32_t turn = scene->widest_turn;
    if (any_moving) {
        grzi_scene_gather(scene, scene->region, 0, false);
    }
    const bool freed =
        scene->status == GRZ_OK && grzi_push_body_out(scene, &body->at, push_limit(scene), &move);
    slider_arrive(body, body->at);
    if (!freed) {
        body->outcome = GRZ_STUCK;
        return;
    }
    if (any_moving) {
        const vec start = body->at;
        const bool spared = grzi_carry_and_push(body, turn);
        body->carried = vec_sub(body->at, start);
        if (!spared) {
            body->outcome |= GRZ_CRUSHED;
            return;
        }
        grzi_log_triggers(&body->log, scene);
        grzi_scene_gather(scene, likely_region(&scene->rules, body->at, move), MOMENT_NOW, false);
    }
    grzi_slide_own_move(body, move);
}

static grz_status check_arrival(const slider *body, const grz_shape *shape) {
    const int32_t count = shape->kind == GRZ_BOX ? 1 : shape->count;
    for (int32_t i = 0; i < count; i++) {
        const vec point = vec_add(shape->points[i], body->at);
        if (!in_range(point.x, MAX_POSITION) || !in_range(point.y, MAX_POSITION)) {
            return GRZ_ERROR_POSITION;
        }
    }
    return GRZ_OK;
}

grz_status grzi_slider_move(slider *body, const grz_shape *shape, vec move) {
    begin_tick(body);
    if (shape_is_empty(shape)) {
        body->at = body->velocity = move;
        return check_arrival(body, shape);
    }
    slide_scene *scene = &body->scene;
    grzi_scene_enter(scene, shape);
    grzi_scene_gather(scene, likely_region(&scene->rules, body->at, move), MOMENT_NOW, false);
    if (scene->any_moving || !(move_in_the_open(body, move) || grzi_stride_on_floor(body, move))) {
        run_tick(body, move);
    }
    if (body->outcome & GRZ_ON_FLOOR) {
        grzi_log_surface(&body->log, &body->floor);
    }
    grzi_log_triggers(&body->log, scene);
    return first_error(scene->status, check_arrival(body, shape));
}

static void clear_slid(grz_slid *slid) {
    clear_record(slid, sizeof *slid);
    slid->floor.obstacle = slid->wall.obstacle = -1;
}

void grzi_slider_report(slider *body, grz_slid *slid) {
    clear_slid(slid);
    slid->on_floor = body->outcome & GRZ_ON_FLOOR;
    slid->on_wall = body->outcome & GRZ_ON_WALL;
    slid->on_ceiling = body->outcome & GRZ_ON_CEILING;
    slid->stuck = body->outcome & GRZ_STUCK;
    slid->crushed = body->outcome & GRZ_CRUSHED;
    slid->wedged = body->wedged;
    slid->contact_count = body->log.count;
    slid->travel = vec_to_pixels(body->at);
    slid->carried = vec_to_pixels(body->carried);
    slid->velocity = vec_to_pixels(body->velocity);
    if (slid->on_wall) {
        grzi_middle_of_surface(&body->scene, &body->wall);
        grzi_surface_report(&body->wall, &slid->wall);
    }
    if (slid->on_floor) {
        grzi_surface_report(&body->floor, &slid->floor);
        if (body->floor.on_ledge) {
            slid->floor.normal = unit_to_doubles(body->scene.rules.up);
        }
    }
}

static grz_status check_sliding_shape(const grz_shape *shape) {
    const grz_status status = grzi_shape_check_limits(shape);
    return status == GRZ_OK && shape->kind == GRZ_MASK ? GRZ_ERROR_NEEDS_CONVEX : status;
}

static grz_status finish_call(grz_status status, slider *body, grz_shape *shape, grz_slid *slid) {
    if (status == GRZ_OK) {
        shift_shape(shape, body->at);
    }
    if (slid && status == GRZ_OK) {
        grzi_slider_report(body, slid);
    } else if (slid) {
        clear_slid(slid);
    }
    return status;
}

grz_status grz_move_and_slide(grz_shape *body, double dx, double dy, const grz_obstacle *obstacles,
                              int32_t count, const grz_slide_options *options, grz_slid *slid) {
    const obstacle_list list = {obstacles, count};
    slider moving;
    vec move;
    grz_status status = first_error(check_sliding_shape(body), read_move(&move, dx, dy));
    status = first_error(status, grzi_slider_open(&moving, grzi_list_source(&list), options));
    if (status == GRZ_OK) {
        status = grzi_slider_move(&moving, body, move);
    }
    return finish_call(status, &moving, body, slid);
}

grz_status grz_push_out(grz_shape *body, const grz_obstacle *obstacles, int32_t count,
                        double max_push, grz_slid *slid) {
    const obstacle_list list = {obstacles, count};
    const grz_slide_options options = {.max_push = max_push};
    slider moving;
    grz_status status = first_error(check_sliding_shape(body),
                                    grzi_slider_open(&moving, grzi_list_source(&list), &options));
    begin_tick(&moving);
    if (status == GRZ_OK && !shape_is_empty(body)) {
        slide_scene *scene = &moving.scene;
        grzi_scene_enter(scene, body);
        if (!grzi_push_body_out(scene, &moving.at, push_limit(scene), NULL)) {
            moving.outcome = GRZ_STUCK;
        }
        status = first_error(scene->status, check_arrival(&moving, body));
    }
    return finish_call(status, &moving, body, slid);
}
