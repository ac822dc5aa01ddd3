/* The k nearest bodies, by searches that widen until one holds k of them. */
#include "base/top_k.h"
#include "world/closest.h"
#include "world/parts.h"
#include "world/query.h"

enum { FIRST_RADIUS = 16 * GRZ_ONE, RADIUS_GROWTH = 3 };

typedef struct nearest_bodies {
    const grz_shape *shape;
    bool blocking;
    grz_fixed radius;
    world_search search;
    top_k found;
} nearest_bodies;

static bool world_neighbour_before(const void *first, const void *second) {
    const grz_world_neighbour *a = first;
    const grz_world_neighbour *b = second;
    return a->distance != b->distance ? a->distance < b->distance
                                      : handle_slot(a->body) < handle_slot(b->body);
}

/* How far away a body can be and still get on the list. The heap has its furthest on top. */
static double distance_to_beat(const nearest_bodies *search) {
    const grz_world_neighbour *furthest = search->found.items;
    return search->found.total < search->found.capacity ? to_pixels(search->radius)
                                                        : furthest->distance;
}

/* A distance is rounded, so the exact test decides what is near enough, as far as that reaches. */
static void measure_body(void *context, const grz_world *world, int32_t slot) {
    nearest_bodies *search = context;
    const world_body *body = &world->arrays.bodies[slot];
    const bool is_exact = search->radius <= MAX_RADIUS;
    if ((search->blocking && !body_blocks(body)) ||
        grzi_boxes_are_beyond(search->search.box, world->arrays.bounds[slot],
                              distance_to_beat(search))) {
        return;
    }
    closest_contact best;
    part_cursor part;
    best.found = false;
    for (start_parts(&part, world, slot, body->at); grzi_next_part(&part);) {
        if ((part.layers & search->search.filter.layer_mask) &&
            (!is_exact || grzi_within(search->shape, &part.shape, search->radius))) {
            grzi_keep_closer(&best, search->shape, &part.shape, search->search.margin);
        }
    }
    if (best.found && (is_exact || best.contact.distance <= to_pixels(search->radius))) {
        grzi_top_k_add(&search->found, &(grz_world_neighbour){.body = body->handle,
                                                              .user = body->user,
                                                              .distance = best.contact.distance});
    }
}

int32_t grz_world_nearest(const grz_world *world, const grz_shape *shape, double max_distance,
                          const grz_world_query *query, grz_world_neighbour *neighbours,
                          int32_t k) {
    grz_fixed limit;
    grz_status status = world ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL;
    status = first_error(status, read_size(&limit, max_distance, FIXED_HUGE));
    status = first_error(status, check_buffer(neighbours, k));
    if (status != GRZ_OK || k == 0 || shape_is_empty(shape)) {
        return status;
    }
    nearest_bodies search;
    search.shape = shape;
    search.blocking = query && query->blocking;
    for (int64_t radius = FIRST_RADIUS;; radius *= RADIUS_GROWTH) {
        search.radius = (grz_fixed)min64(radius, limit);
        search.found = (top_k){neighbours, sizeof *neighbours, k, world_neighbour_before, 0};
        search.search = (world_search){.box = shape_bounds(shape),
                                       .filter = filter_of_query(query),
                                       .visit = measure_body,
                                       .context = &search,
                                       .shape = radius <= MAX_RADIUS ? shape : NULL,
                                       .margin = min32(search.radius, WIDEST_MARGIN)};
        grzi_index_search(world, &search.search);
        /* A body just past the radius could tie, once rounded, with one that is right on it. */
        if (radius >= limit ||
            distance_to_beat(&search) < to_pixels((grz_fixed)(radius - distance_slack(radius)))) {
            return min32(grzi_top_k_finish(&search.found), k);
        }
    }
}
