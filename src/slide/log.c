#include "slide/log.h"

#include "slide/floor.h"

static bool is_same_contact(const grz_slide_contact *a, const grz_slide_contact *b) {
    return a->obstacle == b->obstacle && a->body == b->body && a->cell.column == b->cell.column &&
           a->cell.row == b->cell.row && double_bits(a->normal.x) == double_bits(b->normal.x) &&
           double_bits(a->normal.y) == double_bits(b->normal.y);
}

NEVER_INLINE static void log_contact(slide_log *log, const grz_slide_contact *contact) {
    for (int32_t i = 0; i < min32(log->count, log->capacity); i++) {
        if (is_same_contact(&log->contacts[i], contact)) {
            return;
        }
    }
    if (log->count < log->capacity) {
        log->contacts[log->count] = *contact;
    }
    log->count += log->count < INT32_MAX;
}

NEVER_INLINE void grzi_surface_report(const surface_hit *hit, grz_slide_contact *out) {
    clear_record(out, sizeof *out);
    out->obstacle = hit->tag.index;
    out->body = hit->tag.body;
    out->cell = hit->tag.cell;
    out->normal = unit_to_doubles(hit->normal);
    out->point = vec_to_pixels(hit_point(hit));
}

NEVER_INLINE void grzi_log_surface(slide_log *log, const surface_hit *hit) {
    if (log->contacts) {
        grz_slide_contact contact;
        grzi_surface_report(hit, &contact);
        log_contact(log, &contact);
    }
}

NEVER_INLINE void grzi_log_touch(slide_log *log, slide_scene *scene, const surface_hit *hit) {
    if (log->contacts) {
        surface_hit middle = *hit;
        if (log->capacity > 0) {
            grzi_middle_of_surface(scene, &middle);
        }
        grzi_log_surface(log, &middle);
    }
}

typedef struct trigger_search {
    slide_log *log;
    slide_scene *scene;
    vec from, by;
    aabb region;
    const obstacle_view *obstacle;
} trigger_search;

/* Of a mask, the whole and not the span that the search happened to come to first. */
static aabb trigger_bounds(const grz_shape *shape, const child_tag *tag) {
    const grz_mask *mask = tag->pixels.mask;
    const vec at = tag->pixels.at;
    return mask ? (aabb){at, vec_add(at, (vec){mask->width * GRZ_ONE, mask->height * GRZ_ONE})}
                : shape_bounds(shape);
}

/* By the rules of grz_overlap, but to stand on a one-way trigger is enough. */
static void note_trigger(void *context, const grz_shape *shape, const child_tag *tag) {
    const trigger_search *search = context;
    if (!tag->trigger) {
        return;
    }
    minkowski still;
    minkowski swept;
    grzi_minkowski_difference(&still, &search->scene->body, shape);
    grzi_minkowski_extrude(&swept, &still, search->by);
    if (tag->blocks && search->obstacle->trigger) {
        swept.radius += SEAM_LIP;
    }
    swept.round = swept.round && (!tag->blocks || search->obstacle->trigger);
    if (minkowski_contains(&swept, search->from)) {
        const aabb box = trigger_bounds(shape, tag);
        const grz_slide_contact contact = {
            .obstacle = tag->index,
            .trigger = true,
            .body = tag->body,
            .cell = tag->cell,
            .point =
                vec_to_pixels((vec){(box.min.x + box.max.x) / 2, (box.min.y + box.max.y) / 2})};
        log_contact(search->log, &contact);
    }
}

static void search_for_triggers(void *context, const obstacle_view *obstacle) {
    trigger_search *search = context;
    slide_scene *scene = search->scene;
    if (obstacle->trigger || (obstacle->tiles.map && obstacle->tiles.map->tiles)) {
        const child_search children = {scene_cover(scene, search->region), scene->span_reach,
                                       MOMENT_NOW, note_trigger, search};
        search->obstacle = obstacle;
        scene->status = first_error(scene->status, grzi_obstacle_children(obstacle, &children));
    }
}

void grzi_log_triggers(slide_log *log, slide_scene *scene) {
    slide_trail *trail = &log->trail;
    if (!log->contacts) {
        return;
    }
    for (int32_t i = 0; log->follow && i < trail->count; i++) {
        log->follow(log->follower, trail->points[i]);
    }
    /* A body that stayed where it was has a path of no length. */
    for (int32_t i = trail->count > 1; i < trail->count; i++) {
        const vec from = trail->points[max32(i - 1, 0)];
        trigger_search search = {log,          scene, from, vec_sub(trail->points[i], from),
                                 {from, from}, NULL};
        const int32_t count = stretch_count(scene, search.by);
        for (int32_t stretch = 0; stretch < count; stretch++) {
            search.region =
                aabb_grow(grzi_stretch_region(from, search.by, stretch, count), SEAM_LIP);
            grzi_scene_obstacles(scene, search.region, search_for_triggers, &search);
        }
    }
    trail->points[0] = trail->points[trail->count - 1];
    trail->count = 1;
}

NEVER_INLINE void grzi_log_position(slide_log *log, slide_scene *scene, vec at) {
    slide_trail *trail = &log->trail;
    if (!log->contacts || (trail->count > 0 && vec_equal(at, trail->points[trail->count - 1]))) {
        return;
    }
    if (trail->count == TRAIL_POINTS) {
        grzi_log_triggers(log, scene);
    }
    trail->points[trail->count++] = at;
}
