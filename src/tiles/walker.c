#include "tiles/walker.h"

void grzi_walker_scan(walker *w, aabb box, vec by, part_visitor *visit, void *job) {
    tile_scan scan = scan_of_box(&box, by, visit, job);
    bool going = !w->setup.view.map || grzi_scan_map(&w->setup.view, &scan);
    for (int32_t i = 0; going && i < w->setup.solids.count; i++) {
        const solid_box solid = walker_solid(w, i);
        const level_part part = solid_part(&solid, i, w->rewound);
        const bool present = w->rewound || i < w->solids_arrived || vec_is_zero(solid.by);
        if (present && !aabb_is_empty(part.box) && aabb_touch(part.box, scan.reach)) {
            going = visit(&scan, &part);
        }
    }
}

typedef struct look_job {
    const walker *w;
    aabb box;
    walk_stop stop;
} look_job;

/* A length times a time, rounded away from zero and then some. */
static grz_fixed generous_share(grz_fixed length, move_time time) {
    const int64_t steps = 1 << 10;
    return (grz_fixed)(length * (time.over * steps / time.under + 1) / steps + sign64(length));
}

static bool keep_first_stop(tile_scan *scan, const level_part *part) {
    look_job *job = scan->job;
    if (!walker_heeds(job->w, part)) {
        return true;
    }
    const part_contact contact = grzi_part_contact(part, job->box, scan->by);
    if (contact.face == FACE_NONE) {
        return true;
    }
    const int32_t order = compare_times(contact.time, job->stop.contact.time);
    if (order < 0 || (order == 0 && contact.face < job->stop.contact.face)) {
        job->stop = (walk_stop){contact, *part};
        grzi_scan_shorten(scan, (vec){generous_share(scan->by.x, contact.time),
                                      generous_share(scan->by.y, contact.time)});
    }
    return true;
}

walk_stop grzi_walker_look(walker *w, aabb box, vec by) {
    look_job job = {w, box, {.contact = {FACE_NONE, {1, 1}}}};
    grzi_walker_scan(w, box, by, keep_first_stop, &job);
    return job.stop;
}

typedef struct depth_job {
    aabb box;
    vec way;
    grz_fixed depth;
} depth_job;

static bool keep_deepest(tile_scan *scan, const level_part *part) {
    depth_job *job = scan->job;
    if (!part->shape && kind_is_solid(part->cell.kind) && part_overlaps(part, job->box)) {
        job->depth = max32(job->depth, grzi_part_clearance(part, job->box, job->way));
    }
    return true;
}

grz_fixed grzi_walker_depth(walker *w, aabb box, vec way) {
    depth_job job = {box, way, 0};
    grzi_walker_scan(w, box, (vec){0, 0}, keep_deepest, &job);
    return job.depth;
}
