/* What a body touches: the list that a move fills, and the probe. */
#include "pair/pair.h"
#include "tiles/walker.h"

static vec middle_of(aabb box) {
    return (vec){box.min.x + (box.max.x - box.min.x) / 2, box.min.y + (box.max.y - box.min.y) / 2};
}

static vec touch_point(const level_part *part, aabb body, part_face face, vec way) {
    if (face_is_slope(face)) {
        return slope_corner(part, body);
    }
    if (face == FACE_NONE) {
        return middle_of(part->box);
    }
    /* What the two have in common, of which a slope may give no more than its tip. */
    aabb common = {{max32(part->box.min.x, body.min.x), max32(part->box.min.y, body.min.y)},
                   {min32(part->box.max.x, body.max.x), min32(part->box.max.y, body.max.y)}};
    if (way.y * part->slant.y < 0) {
        common.min.x = common.max.x = part->slant.x < 0 ? part->box.max.x : part->box.min.x;
    }
    return middle_of(common);
}

/* A trigger has no face, and `way` is then zero. */
static grz_touch make_touch(const walker *w, const level_part *part, aabb body, part_face face,
                            vec way) {
    const vec point = touch_point(part, body, face, way);
    grz_touch touch = {.hit = true,
                       .solid = max32(part->source, PART_OF_TILE),
                       .cell = part->cell,
                       .normal = {-way.x, -way.y},
                       .point = vec_to_pixels(point)};
    if (face_is_slope(face)) {
        touch.normal = unit_to_doubles(grzi_normalize(part->slant.x, part->slant.y));
    }
    if (part->source == PART_OF_OUTSIDE) {
        touch.cell = grzi_outside_report(&w->setup.view, point);
    }
    return touch;
}

static bool same_touch(const grz_touch *a, const grz_touch *b) {
    return a->solid == b->solid && a->cell.column == b->cell.column && a->cell.row == b->cell.row &&
           a->normal.x == b->normal.x && a->normal.y == b->normal.y;
}

/* Adds a touch, unless it is the last in the list or among the first `earlier`. */
static void add_touch(walker *w, grz_touch touch, int32_t earlier) {
    grz_touch *list = w->setup.touches;
    const int32_t stored = min32(w->touch_count, w->setup.touch_capacity);
    if (stored > 0 && same_touch(&list[stored - 1], &touch)) {
        return;
    }
    for (int32_t i = min32(earlier, stored) - 1; i >= 0; i--) {
        if (same_touch(&list[i], &touch)) {
            return;
        }
    }
    if (stored < w->setup.touch_capacity) {
        list[stored] = touch;
    }
    w->touch_count += w->touch_count < INT32_MAX;
}

void grzi_note_touch(walker *w, const level_part *part, part_face face, vec way) {
    if (w->setup.touches) {
        add_touch(w, make_touch(w, part, w->body, face, way), w->touch_count);
    }
}

typedef struct touch_job {
    walker *w;
    aabb box;
    vec way;
    int32_t earlier; /* touches from before this scan, which alone can repeat in it */
} touch_job;

/* The face of a part that lies against one side of the job's box, if any. */
static part_face flush_face(const touch_job *job, const level_part *part) {
    const part_face face =
        walker_heeds(job->w, part) ? grzi_part_contact(part, job->box, job->way).face : FACE_NONE;
    if (face == FACE_FLAT && job->way.y * part->slant.y < 0 && slope_gap(part, job->box) == 0) {
        return FACE_SLOPE; /* at its very tip, so that a long slope has one normal throughout */
    }
    return face_is_slope(face) && job->way.x != 0 ? FACE_NONE : face;
}

static bool list_if_flush(tile_scan *scan, const level_part *part) {
    const touch_job *job = scan->job;
    const part_face face = flush_face(job, part);
    if (face != FACE_NONE) {
        add_touch(job->w, make_touch(job->w, part, job->box, face, job->way), job->earlier);
    }
    return true;
}

void grzi_note_flush(walker *w, aabb start, vec way) {
    if (w->setup.touches) {
        touch_job job = {w, aabb_union(start, w->body), way, w->touch_count};
        grzi_walker_scan(w, start, vec_sub(w->body.min, start.min), list_if_flush, &job);
    }
}

static bool passes_over(aabb box, vec by, const level_part *part) {
    if (!part->shape) {
        return part_overlaps(part, box) || grzi_part_contact(part, box, by).face != FACE_NONE;
    }
    grz_shape body;
    grz_shape trigger;
    int32_t time;
    set_box(&body, box);
    grzi_part_shape(&trigger, part);
    return grzi_sweep_time(&(motion){.mover = &body, .by = by}, &trigger, &time);
}

static bool list_if_trigger(tile_scan *scan, const level_part *part) {
    const touch_job *job = scan->job;
    if (part->cell.kind == GRZ_TILE_TRIGGER && passes_over(job->box, scan->by, part)) {
        add_touch(job->w, make_touch(job->w, part, job->box, FACE_NONE, job->way), job->earlier);
    }
    return true;
}

void grzi_note_triggers(walker *w, vec by) {
    if (w->setup.touches) {
        touch_job job = {w, w->body, {0, 0}, w->touch_count};
        grzi_walker_scan(w, w->body, by, list_if_trigger, &job);
    }
}

typedef struct probe_job {
    touch_job flush;
    int64_t best_rank;
    grz_touch best;
} probe_job;

/* Lower is better. Moving solids come in the order in which they would carry the body. */
static int64_t probe_rank(const touch_job *job, const level_part *part, part_face face) {
    const vec by = part->source >= 0 ? walker_solid(job->w, part->source).by : (vec){0, 0};
    if (!vec_is_zero(by)) {
        return by.y - MAX_EXTENT - 1;
    }
    const vec off = vec_sub(touch_point(part, job->box, face, job->way), middle_of(job->box));
    return abs64(vec_cross(off, job->way));
}

static bool keep_best_touch(tile_scan *scan, const level_part *part) {
    probe_job *job = scan->job;
    const part_face face = flush_face(&job->flush, part);
    const int64_t rank = face == FACE_NONE ? INT64_MAX : probe_rank(&job->flush, part, face);
    if (rank < job->best_rank) {
        job->best_rank = rank;
        job->best = make_touch(job->flush.w, part, job->flush.box, face, job->flush.way);
    }
    return true;
}

grz_status grz_probe(const grz_rect *body, grz_side side, const grz_tilemap *map,
                     const grz_move_options *options, grz_touch *touch) {
    if (touch) {
        *touch = (grz_touch){.solid = PART_OF_TILE};
    }
    if (!body || !touch) {
        return GRZ_ERROR_NULL;
    }
    const vec way = {(side == GRZ_RIGHT) - (side == GRZ_LEFT),
                     (side == GRZ_DOWN) - (side == GRZ_UP)};
    walker w = {.solids_arrived = INT32_MAX};
    grz_status status = read_box(&w.body, body->x, body->y, body->width, body->height);
    status = first_error(status, vec_is_zero(way) ? GRZ_ERROR_OPTION : GRZ_OK);
    status = first_error(status, grzi_move_setup(&w.setup, map, options));
    if (status != GRZ_OK || aabb_is_empty(w.body)) {
        return status;
    }
    probe_job job = {{&w, w.body, way, 0}, INT64_MAX, *touch};
    grzi_walker_scan(&w, w.body, way, keep_best_touch, &job);
    if (w.setup.view.status == GRZ_OK) {
        *touch = job.best;
    }
    return w.setup.view.status;
}
