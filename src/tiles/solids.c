/* Moving solids: the one that a body stands on carries it, and then each in turn may push it. */
#include "tiles/walker.h"

static void ride_solid(walker *w) {
    level_part carrier = {.source = PART_OF_TILE};
    vec by = {0, 0};
    for (int32_t i = 0; i < w->setup.solids.count; i++) {
        const solid_box solid = walker_solid(w, i);
        const level_part part = solid_part(&solid, i, true);
        /* Of two solids underfoot, the body stays on the one that ends higher. */
        const bool preferred = !vec_is_zero(solid.by) && (carrier.source < 0 || solid.by.y < by.y);
        if (preferred && !aabb_is_empty(part.box) && walker_heeds(w, &part) &&
            grzi_part_contact(&part, w->body, (vec){0, 1}).face == FACE_FLAT) {
            carrier = part;
            by = solid.by;
        }
    }
    if (carrier.source >= 0) {
        grzi_note_touch(w, &carrier, FACE_FLAT, (vec){0, 1});
        grzi_travel(w, by);
    }
}

/* Pushes the body, which began the tick at `start`, out of one solid's way. Returns false if there
 * is no room for that. */
static bool yield_to_solid(walker *w, aabb start, int32_t index) {
    const solid_box solid = walker_solid(w, index);
    const level_part before = solid_part(&solid, index, true);
    if (vec_is_zero(solid.by) || aabb_is_empty(solid.box) || !walker_heeds(w, &before)) {
        return true;
    }
    /* As the solid sees it, the body has come along this line. */
    const vec relative = vec_sub(vec_sub(w->body.min, start.min), solid.by);
    const part_face face = grzi_part_contact(&before, start, relative).face;
    if (face == FACE_NONE) {
        return true;
    }
    const level_part after = solid_part(&solid, index, false);
    const vec way = vec_negate(face == FACE_WALL ? way_x(relative) : way_y(relative));
    grzi_travel(w, way_times(way, grzi_part_clearance(&after, w->body, way)));
    if (grzi_part_clearance(&after, w->body, way) > 0 && solid.one_way) {
        return true;
    }
    grzi_note_touch(w, &after, face, vec_negate(way));
    return grzi_part_clearance(&after, w->body, way) <= 0;
}

bool grzi_run_solids(walker *w) {
    const aabb start = w->body;
    w->rewound = false;
    w->solids_arrived = 0;
    ride_solid(w);
    bool whole = true;
    for (; whole && w->solids_arrived < w->setup.solids.count; w->solids_arrived++) {
        whole = yield_to_solid(w, start, w->solids_arrived);
    }
    w->blocked = 0;
    return whole;
}
