/* Queries by shape, by sweep and by ray. */
#include "base/ranking.h"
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

typedef struct overlap_job {
    const grz_shape *shape;
    ranking found;
} overlap_job;

static bool handle_before(const void *a, const void *b) {
    return handle_slot(*(const grz_body *)a) < handle_slot(*(const grz_body *)b);
}

static void overlap_body(void *context, const grz_world *world, int32_t slot) {
    overlap_job *job = context;
    const world_body *body = &world->arrays.bodies[slot];
    grz_shape shape;
    if (body->is_box && job->shape->kind == GRZ_BOX
            ? aabb_overlap(world->arrays.bounds[slot], shape_box(job->shape))
            : grzi_overlap(job->shape, shape_now(&shape, world, slot))) {
        grzi_ranking_add(&job->found, &body->handle);
    }
}

int32_t grz_world_overlap(const grz_world *world, const grz_shape *shape,
                          const grz_world_query *query, grz_body *bodies, int32_t capacity) {
    const grz_status status = first_error(world ? grzi_shape_usable(shape) : GRZ_ERROR_NULL,
                                          check_buffer(bodies, capacity));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    overlap_job job = {shape, {bodies, sizeof *bodies, capacity, handle_before, 0}};
    grzi_index_search(
        world,
        &(world_search){shape_bounds(shape), {0, 0}, filter_of_query(query), overlap_body, &job});
    return grzi_ranking_finish(&job.found);
}

typedef struct world_sweep {
    const grz_world *world;
    body_filter filter;
    tile_view *view; /* NULL if the map is not asked */
    motion move;
    ranking found;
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
    grzi_ranking_add(&sweep->found, &report);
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
    const obstacle_visit *job = context;
    grz_shape shape;
    shape_now(&shape, world, slot);
    grzi_shape_pieces(&shape).visit(&shape, job->region, job->visit);
}

static bool offer_solid_tile(tile_scan *scan, const level_part *part) {
    if (kind_is_solid(part->cell.kind)) {
        grz_shape shape;
        grzi_part_shape(&shape, part);
        grzi_visit_piece(scan->job, &shape, 0);
    }
    return true;
}

/* All that a sweep asks about, as pieces. */
static void visit_obstacles(const void *data, aabb region, piece_visit *visit) {
    const world_sweep *sweep = data;
    obstacle_visit job = {region, visit};
    grzi_index_search(sweep->world,
                      &(world_search){region, {0, 0}, sweep->filter, offer_body, &job});
    if (sweep->view) {
        tile_scan scan = scan_of_box(&region, (vec){0, 0}, offer_solid_tile, visit);
        grzi_scan_map(sweep->view, &scan);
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

    const int32_t total = grzi_ranking_finish(&sweep->found);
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
    grz_status status = world ? grzi_shape_usable(shape) : GRZ_ERROR_NULL;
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
