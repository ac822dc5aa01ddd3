/* Queries by shape, by sweep and by ray. */
#include "world/query.h"

#include "pair/sweep.h"
#include "tiles/sweep.h"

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
    world_obstacles obstacles;
    motion move;
    hit_list hits;
} world_sweep;

static bool world_hit_before(const void *a, const void *b) {
    return grzi_impact_before(&((const grz_world_hit *)a)->impact,
                              &((const grz_world_hit *)b)->impact);
}

static void sweep_body(void *context, const grz_world *world, int32_t slot) {
    world_sweep *sweep = context;
    const world_body *body = &world->arrays.bodies[slot];
    grz_shape shape;
    impact hit;
    if (grzi_sweep(&sweep->move, shape_now(&shape, world, slot), &hit)) {
        grz_world_hit result = {.body = body->handle, .user = body->user};
        grzi_hit_list_add(&sweep->hits, &hit, slot, &result);
    }
}

static void find_in_body(void *query, const grz_world *world, int32_t slot) {
    grz_shape shape;
    grzi_shape_children(shape_now(&shape, world, slot), slot, query);
}

static void find_in_world(const void *data, const child_query *asked) {
    const world_obstacles *obstacles = data;
    child_query query = *asked;
    query.skip_one_way |= obstacles->skip_one_way;
    grzi_index_search(
        obstacles->world,
        &(world_search){query.region, {0, 0}, obstacles->filter, find_in_body, &query});
    if (obstacles->view) {
        const compound map = grzi_map_compound(obstacles->view);
        map.find(map.data, &query);
    }
}

compound grzi_world_compound(const world_obstacles *obstacles) {
    return (compound){find_in_world, obstacles, 0};
}

static int32_t run_sweep(world_sweep *sweep) {
    const world_obstacles *obstacles = &sweep->obstacles;
    impact hit;
    grz_cell cell;
    if (obstacles->view && grzi_map_sweep(obstacles->view, &sweep->move, &hit, &cell)) {
        grz_world_hit result = {.cell = cell};
        grzi_hit_list_add(&sweep->hits, &hit, FROM_TILE, &result);
    }
    grzi_index_search(obstacles->world,
                      &(world_search){shape_bounds(sweep->move.mover), sweep->move.by,
                                      obstacles->filter, sweep_body, sweep});
    const compound all = grzi_world_compound(obstacles);
    return grzi_hit_list_finish(&sweep->hits, &all, true);
}

int32_t grz_world_sweep(const grz_world *world, const grz_shape *shape, double dx, double dy,
                        const grz_world_query *query, grz_world_hit *hits, int32_t capacity) {
    tile_view view = {.status = GRZ_OK};
    world_sweep sweep;
    sweep.obstacles =
        (world_obstacles){.world = world, .filter = filter_of_query(query), .skip_one_way = true};
    sweep.move = (motion){.mover = shape, .ignore_leaving = query && query->ignore_leaving};
    start_hit_list(&sweep.hits, &sweep.move,
                   (top_k){hits, sizeof *hits, capacity, world_hit_before, 0},
                   offsetof(grz_world_hit, impact));
    grz_status status = world ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL;
    status = first_error(status, read_move(&sweep.move.by, dx, dy));
    status = first_error(status, check_buffer(hits, capacity));
    if (status == GRZ_OK && world->map && (world->map_layers & sweep.obstacles.filter.layer_mask)) {
        status = grzi_tile_view_read(&view, world->map);
        sweep.obstacles.view = &view;
    }
    const int32_t total = status == GRZ_OK && !shape_is_empty(shape) ? run_sweep(&sweep) : 0;
    status = first_error(status, view.status);
    if (hits && capacity > 0 && (status != GRZ_OK || total == 0)) {
        *hits = (grz_world_hit){.body = GRZ_NO_BODY};
        grzi_miss_report(&hits->impact, shape, status == GRZ_OK ? &sweep.move.by : NULL);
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
