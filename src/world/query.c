/* Queries by shape, by sweep and by ray. */
#include "base/top_k.h"
#include "world/index.h"
#include "world/runs.h"

static body_filter filter_of_query(const grz_world_query *query) {
    return (body_filter){query && query->layers ? query->layers : UINT32_MAX,
                         query ? query->ignore : GRZ_NO_BODY};
}

static const grz_shape *shape_now(grz_shape *out, const grz_world *world, int32_t slot) {
    grzi_world_shape(out, world, slot, world->arrays.bodies[slot].at);
    return out;
}

typedef struct overlap_query {
    const grz_shape *shape;
    top_k found;
} overlap_query;

static bool handle_before(const void *a, const void *b) {
    return handle_slot(*(const grz_body *)a) < handle_slot(*(const grz_body *)b);
}

static void overlap_body(void *context, const grz_world *world, int32_t slot) {
    overlap_query *search = context;
    const world_body *body = &world->arrays.bodies[slot];
    grz_shape shape;
    if (body->is_box && search->shape->kind == GRZ_BOX
            ? aabb_overlap(world->arrays.bounds[slot], shape_box(search->shape))
            : grzi_overlap(search->shape, shape_now(&shape, world, slot))) {
        grzi_top_k_add(&search->found, &body->handle);
    }
}

int32_t grz_world_overlap(const grz_world *world, const grz_shape *shape,
                          const grz_world_query *query, grz_body *bodies, int32_t capacity) {
    const grz_status status = first_error(world ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL,
                                          check_buffer(bodies, capacity));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    overlap_query search = {shape, {bodies, sizeof *bodies, capacity, handle_before, 0}};
    grzi_index_search(
        world, &(world_search){
                   shape_bounds(shape), {0, 0}, filter_of_query(query), overlap_body, &search});
    return grzi_top_k_finish(&search.found);
}

typedef struct world_sweep {
    const grz_world *world;
    body_filter filter;
    tile_view *view; /* NULL if the map is not asked */
    motion move;
    top_k found;
    impact first;
    int32_t first_index;
} world_sweep;

static bool world_hit_before(const void *a, const void *b) {
    return grzi_impact_before(&((const grz_world_hit *)a)->impact,
                              &((const grz_world_hit *)b)->impact);
}

static void note_hit(world_sweep *sweep, const impact *hit, int32_t index, grz_world_hit report) {
    if (sweep->found.total == 0 || hit->time < sweep->first.time ||
        (hit->time == sweep->first.time && index < sweep->first_index)) {
        sweep->first = *hit;
        sweep->first_index = index;
    }
    report.impact = grzi_impact_report(&sweep->move, hit, index);
    grzi_top_k_add(&sweep->found, &report);
}

static void sweep_body(void *context, const grz_world *world, int32_t slot) {
    world_sweep *sweep = context;
    const world_body *body = &world->arrays.bodies[slot];
    grz_shape shape;
    impact hit;
    if (grzi_sweep_any(&sweep->move, shape_now(&shape, world, slot), &hit)) {
        note_hit(sweep, &hit, slot, (grz_world_hit){.body = body->handle, .user = body->user});
    }
}

typedef struct obstacle_visit {
    aabb region;
    piece_visit *visit;
} obstacle_visit;

static void offer_body(void *context, const grz_world *world, int32_t slot) {
    const obstacle_visit *search = context;
    grz_shape shape;
    shape_now(&shape, world, slot);
    grzi_shape_pieces(&shape).visit(&shape, search->region, search->visit);
}

static bool offer_solid_tile(traversal *path, const level_collider *collider) {
    if (kind_is_solid(collider->cell.kind)) {
        grz_shape shape;
        grzi_collider_shape(&shape, collider);
        grzi_visit_piece(path->context, &shape, 0);
    }
    return true;
}

/* All that a sweep asks about, as pieces. */
static void visit_obstacles(const void *data, aabb region, piece_visit *visit) {
    const world_sweep *sweep = data;
    obstacle_visit search = {region, visit};
    grzi_index_search(sweep->world,
                      &(world_search){region, {0, 0}, sweep->filter, offer_body, &search});
    if (sweep->view) {
        traversal path = box_traversal(&region, (vec){0, 0}, offer_solid_tile, visit);
        grzi_traverse_map(sweep->view, &path);
    }
}

static int32_t run_sweep(world_sweep *sweep, grz_world_hit *hits) {
    impact hit;
    grz_cell cell;
    if (sweep->view && grzi_sweep_any_map(&sweep->move, sweep->view, &hit, &cell)) {
        note_hit(sweep, &hit, -1, (grz_world_hit){.cell = cell});
    }
    grzi_index_search(sweep->world, &(world_search){shape_bounds(sweep->move.mover), sweep->move.by,
                                                    sweep->filter, sweep_body, sweep});

    const int32_t total = grzi_top_k_finish(&sweep->found);
    if (total > 0 && sweep->found.capacity > 0) {
        /* The first stop is the one that a game takes, so it must be clear of every obstacle. */
        grzi_stop_any_before(&sweep->move, &(piece_source){visit_obstacles, sweep, 0},
                             &sweep->first);
        hits->impact = grzi_impact_report(&sweep->move, &sweep->first, sweep->first_index);
    }
    return total;
}

static grz_world_hit world_miss(grz_vec start, vec travel) {
    const vec stop = vec_add((vec){to_fixed(start.x), to_fixed(start.y)}, travel);
    return (grz_world_hit){
        .impact = {
            .index = -1, .time = 1, .travel = vec_to_pixels(travel), .stop = vec_to_pixels(stop)}};
}

int32_t grz_world_sweep(const grz_world *world, const grz_shape *shape, double dx, double dy,
                        const grz_world_query *query, grz_world_hit *hits, int32_t capacity) {
    tile_view view = {.status = GRZ_OK};
    world_sweep sweep = {.world = world,
                         .filter = filter_of_query(query),
                         .move = {.mover = shape, .ignore_leaving = query && query->ignore_leaving},
                         .found = {hits, sizeof *hits, capacity, world_hit_before, 0}};
    grz_status status = world ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL;
    status = first_error(status, read_move(&sweep.move.by, dx, dy));
    status = first_error(status, check_buffer(hits, capacity));
    if (status == GRZ_OK && world->map && (world->map_layers & sweep.filter.layer_mask)) {
        status = grzi_tile_view_read(&view, world->map);
        sweep.view = &view;
    }
    const int32_t total = status == GRZ_OK && !shape_is_empty(shape) ? run_sweep(&sweep, hits) : 0;
    status = first_error(status, view.status);
    if (hits && capacity > 0 && (status != GRZ_OK || total == 0)) {
        *hits = world_miss(grz_position(shape), status == GRZ_OK ? sweep.move.by : (vec){0, 0});
    }
    return status == GRZ_OK ? total : status;
}

int32_t grz_world_ray(const grz_world *world, double x, double y, double dx, double dy,
                      const grz_world_query *query, grz_world_hit *hits, int32_t capacity) {
    grz_shape start;
    const grz_status status = grz_point(&start, x, y);
    const int32_t total =
        grz_world_sweep(world, status == GRZ_OK ? &start : NULL, dx, dy, query, hits, capacity);
    return status == GRZ_OK ? total : status;
}
