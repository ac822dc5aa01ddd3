/* The move is made as if the floor were an endless line and the only obstacle, so that each cast is
 * one division. It stands if the path that comes out is abreast of the floor's edge throughout, and
 * a plane separates it from each other piece. */
#include "slide/stride.h"

#include "slide/deflect.h"
#include "slide/floor.h"
#include "slide/one_way.h"
#include "slide/surface.h"
#include "slide/walk.h"

/* Units: further from the path than rounding, or a search for a seam, can go. */
enum { STRIDE_MARGIN = 8 * SEAM_LIP };

/* The corners of a stride's path, and the lowest point that it looks for a floor at. */
enum { STRIDE_START, STRIDE_END, STRIDE_BEND, STRIDE_PROBE, STRIDE_POINTS };

typedef struct floor_line {
    slide_piece *piece;
    int32_t edge;
    vec corner, span;
    int64_t reach; /* as in slide_piece */
    unit_vec normal;
} floor_line;

/* Times the edge's length. It is below 0 inside. */
static int64_t height_over(const floor_line *line, vec at) {
    return vec_cross(vec_sub(at, line->corner), line->span) - line->reach;
}

/* When a path from outside goes in, or -1. */
static int32_t time_to_line(const floor_line *line, vec from, vec by) {
    const int64_t gap = height_over(line, from);
    const int64_t speed = vec_cross(line->span, by);
    return gap < speed ? time_fraction(gap, speed) : -1;
}

/* How far below a position the line is, times TIME_END, or -1 if it is too far to stand on. */
static int64_t fall_to_line(const floor_line *line, const slide_rules *rules, vec at) {
    const grz_fixed depth = floor_depth(rules);
    const int64_t fall = (int64_t)depth * time_to_line(line, at, units_along(rules->up, -depth));
    return fall < footing_limit(rules) ? fall : -1;
}

/* Where a path that goes in at a time stops. Returns false if no whole point there is free. */
static bool stop_at_line(vec *out, const floor_line *line, vec from, vec by, int32_t time) {
    *out = from;
    if (!is_worth_going(by, time)) {
        return true;
    }
    vec travels[4];
    const int32_t count = grzi_whole_travels(travels, by, time, line->normal);
    for (int32_t i = 0; i < count; i++) {
        *out = vec_add(from, travels[i]);
        if (height_over(line, *out) >= 0) {
            return true;
        }
    }
    return false;
}

static bool is_abreast(const floor_line *line, vec at) {
    const int64_t along = vec_dot(vec_sub(at, line->corner), line->span);
    const int64_t margin = (int64_t)2 * STRIDE_MARGIN * longer_side(line->span);
    return along > margin && along < vec_dot(line->span, line->span) - margin;
}

static bool find_floor_line(floor_line *line, slide_scene *scene, vec at) {
    const slide_rules *rules = &scene->rules;
    for (line->piece = scene->pieces; line->piece < scene->pieces + scene->count; line->piece++) {
        const minkowski *outline = &line->piece->outline;
        for (line->edge = 0; line->edge < outline->count; line->edge++) {
            line->corner = outline->corners[line->edge];
            line->span = minkowski_edge(outline, line->edge);
            if (vec_cross(rules->up, line->span) <= 0 || !is_abreast(line, at)) {
                continue;
            }
            line->reach = grzi_piece_edge_reach(line->piece, line->edge);
            if (height_over(line, at) >= 0 && fall_to_line(line, rules, at) >= 0) {
                const child_tag *tag = &line->piece->tag;
                line->normal = grzi_piece_edge_normal(line->piece, line->edge);
                return !tag->pixels.mask && is_floor_normal(rules, line->normal) &&
                       grzi_is_blocking_side(rules, tag, line->normal);
            }
        }
    }
    return false;
}

/* Whether the tangent that is closest to one end of the path has all of it well outside. */
static bool keeps_clear_of(slide_piece *piece, const vec *path) {
    bool clear = false;
    for (int32_t end = STRIDE_END; end >= STRIDE_START && !clear; end--) {
        const half_plane tangent = grzi_piece_exit(piece, path[end]);
        clear = true;
        for (int32_t i = 0; i < STRIDE_POINTS; i++) {
            clear &= plane_depth(tangent, path[i]) < -(int64_t)STRIDE_MARGIN * UNIT;
        }
    }
    return clear;
}

static bool meets_only_line(slide_scene *scene, const floor_line *line, const vec *path) {
    const aabb region = aabb_grow(points_bounds(path, STRIDE_POINTS), STRIDE_MARGIN);
    bool alone = aabb_contains(scene->region, region);
    for (int32_t i = STRIDE_END; i < STRIDE_POINTS; i++) {
        alone &= is_abreast(line, path[i]);
    }
    for (slide_piece *piece = scene->pieces; alone && piece < scene->pieces + scene->count;
         piece++) {
        alone = piece == line->piece || !aabb_touch(piece->bounds, region) ||
                keeps_clear_of(piece, path);
    }
    return alone;
}

/* For a move that leads into the floor: what is left of it goes along. */
static bool plan_slide(vec *path, const floor_line *line, const slide_rules *rules, vec move,
                       int32_t time) {
    if (!stop_at_line(&path[STRIDE_BEND], line, path[STRIDE_START], move, time)) {
        return false;
    }
    const vec rest = vec_sub(path[STRIDE_END], path[STRIDE_BEND]);
    const vec leg = grzi_deflect_across(rules, line->normal, across_left(rules, move, rest));
    path[STRIDE_END] = path[STRIDE_PROBE] = vec_add(path[STRIDE_BEND], leg);
    /* Under a slanted `up`, one that stands may only have crept. */
    return height_over(line, path[STRIDE_END]) >= 0 &&
           (part_across(rules, move) != 0 ||
            vec_cross(vec_sub(path[STRIDE_END], path[STRIDE_START]), rules->up) == 0);
}

/* For a move that has left the floor: it snaps back down. */
static bool plan_snap(vec *path, const floor_line *line, const slide_rules *rules, vec move) {
    const vec over = path[STRIDE_BEND];
    const vec down = snap_cast(rules, rules->snap_down, part_across(rules, move));
    const int32_t time = time_to_line(line, over, down);
    path[STRIDE_PROBE] = vec_add(over, units_along(rules->up, -floor_depth(rules)));
    return rules->snap_down > 0 && time >= 0 &&
           stop_at_line(&path[STRIDE_END], line, over, down, time) &&
           vec_dot(vec_sub(over, path[STRIDE_END]), rules->up) <= (int64_t)rules->snap_down * UNIT;
}

bool grzi_stride_on_floor(slider *body, vec move) {
    slide_scene *scene = &body->scene;
    const slide_rules *rules = &scene->rules;
    floor_line line;
    if (!rules_have_up(rules) || scene->count > GATHERED_PIECES ||
        fine_along(move, rules->up) > 0 || !find_floor_line(&line, scene, body->at)) {
        return false;
    }
    vec path[STRIDE_POINTS];
    path[STRIDE_START] = body->at;
    path[STRIDE_END] = path[STRIDE_BEND] = path[STRIDE_PROBE] = vec_add(body->at, move);
    const int32_t time = time_to_line(&line, body->at, move);
    const bool slides = time >= 0;
    if (slides && !plan_slide(path, &line, rules, move, time)) {
        return false;
    }
    const int64_t fall = fall_to_line(&line, rules, path[STRIDE_END]);
    if ((fall < 0 && (slides || !plan_snap(path, &line, rules, move))) ||
        !meets_only_line(scene, &line, path)) {
        return false;
    }

    if (body->log.contacts) {
        slider_arrive(body, path[STRIDE_START]);
        slider_arrive(body, path[STRIDE_BEND]);
        if (slides) {
            grzi_lone_edge_surface(scene, line.piece, line.edge, body->at, &body->floor);
            grzi_log_surface(&body->log, &body->floor);
        }
    }
    slider_arrive(body, path[STRIDE_END]);
    grzi_lone_edge_surface(scene, line.piece, line.edge, footing_stop(rules, body->at, fall),
                           &body->floor);
    body->outcome = GRZ_ON_FLOOR;
    body->velocity = nearest_whole(fine_ray(quarter_right(rules->up), part_across(rules, move)));
    return true;
}
