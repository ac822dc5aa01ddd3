/* Queries by shape, by sweep and by ray. */
#include "world/query.h"

#include "pair/sweep.h"
#include "tiles/sweep.h"
#include "world/blocking.h"
#include "world/pages.h"
#include "world/parts.h"
#include "world/rotation.h"

/* Most queries find no more bodies than this, and those are sorted with no heap. */
enum { FEW_BODIES = 64, RANK_STEP = 8 };

typedef struct overlap_query {
    const grz_shape *shape;
    uint32_t layers;
    bool blocking;
    top_k found;
    int32_t few_count;
    int32_t few[FEW_BODIES + RANK_STEP]; /* slots that are not yet in `found` */
} overlap_query;

static bool handle_before(const void *a, const void *b) {
    return handle_slot(*(const grz_body *)a) < handle_slot(*(const grz_body *)b);
}

static bool overlaps_shape(const overlap_query *search, const grz_shape *shape) {
    if (!search->blocking) {
        return grzi_overlap(search->shape, shape);
    }
    const compound children = grzi_shape_compound(shape);
    return grzi_is_inside(search->shape, &children);
}

static bool overlaps_a_part(const overlap_query *search, const grz_world *world, int32_t slot) {
    part_cursor part;
    for (start_parts(&part, world, slot, world->arrays.bodies[slot].at); grzi_next_part(&part);) {
        if ((part.layers & search->layers) && overlaps_shape(search, &part.shape)) {
            return true;
        }
    }
    return false;
}

static void overlap_body(void *context, const grz_world *world, int32_t slot) {
    overlap_query *search = context;
    const world_body *body = &world->arrays.bodies[slot];
    const bool overlaps = body->is_box && search->shape->kind == GRZ_BOX
                              ? aabb_overlap(world->arrays.bounds[slot], shape_box(search->shape))
                              : overlaps_a_part(search, world, slot);
    if (overlaps && search->few_count < FEW_BODIES) {
        search->few[search->few_count++] = slot;
    } else if (overlaps) {
        grzi_top_k_add(&search->found, &body->handle);
    }
}

static void overlap_solid_body(void *context, const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    if (body->solid && !body->one_way) {
        overlap_body(context, world, slot);
    }
}

/* A rank sort: each slot goes to the place that is the count of those below it. It has no branch to
 * mispredict, and compilers do the counting in vectors. Returns the total. */
static int32_t list_overlaps(overlap_query *search, const grz_world *world, grz_body *bodies) {
    const int32_t count = search->few_count;
    if (search->found.total > 0) {
        for (int32_t i = 0; i < count; i++) {
            grzi_top_k_add(&search->found, &world->arrays.bodies[search->few[i]].handle);
        }
        return grzi_top_k_finish(&search->found);
    }
    for (int32_t k = 0; k < RANK_STEP; k++) {
        search->few[count + k] = INT32_MAX;
    }
    const int32_t padded = round_up(count, RANK_STEP);
    for (int32_t i = 0; i < count; i++) {
        const int32_t slot = search->few[i];
        int32_t rank = 0;
        for (int32_t k = 0; k < padded; k++) {
            rank += search->few[k] < slot;
        }
        if (rank < search->found.capacity) {
            bodies[rank] = world->arrays.bodies[slot].handle;
        }
    }
    return count;
}

/* Lists the map after `total` bodies if the shape is inside it. Returns the new total. */
static NEVER_INLINE int32_t list_map(const overlap_query *search, const grz_world *world,
                                     grz_body *bodies, int32_t total) {
    tile_view view;
    const grz_status status = grzi_tile_view_read(&view, world->map);
    if (status != GRZ_OK) {
        return status;
    }
    const compound map = grzi_map_compound(&view);
    const bool inside = grzi_is_inside(search->shape, &map);
    if (inside && total < search->found.capacity) {
        bodies[total] = GRZ_NO_BODY;
    }
    return view.status == GRZ_OK ? total + inside : view.status;
}

int32_t grz_world_overlap(const grz_world *world, const grz_shape *shape,
                          const grz_world_query *query, grz_body *bodies, int32_t capacity) {
    const grz_status status = first_error(world ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL,
                                          check_buffer(bodies, capacity));
    if (status != GRZ_OK || shape_is_empty(shape)) {
        return status;
    }
    const body_filter filter = filter_of_query(query);
    overlap_query search;
    search.shape = shape;
    search.layers = filter.layer_mask;
    search.blocking = query && query->blocking;
    search.found = (top_k){bodies, sizeof *bodies, capacity, handle_before, 0};
    search.few_count = 0;
    grzi_index_search(world,
                      &(world_search){.box = shape_bounds(shape),
                                      .filter = filter,
                                      .visit = search.blocking ? overlap_solid_body : overlap_body,
                                      .context = &search,
                                      .shape = shape,
                                      .margin = search.blocking /* for a point's radius */});
    const int32_t total = list_overlaps(&search, world, bodies);
    return search.blocking && world->map && (world->map_layers & search.layers)
               ? list_map(&search, world, bodies, total)
               : total;
}

typedef struct world_sweep {
    world_obstacles obstacles;
    motion move;
    hit_list hits;
    int32_t first_time;  /* of the hits so far */
    int32_t shapes_near; /* along the path; if there is one, its own sweep left the stop clear */
} world_sweep;

static bool world_hit_before(const void *a, const void *b) {
    return grzi_impact_before(&((const grz_world_hit *)a)->impact,
                              &((const grz_world_hit *)b)->impact);
}

static void add_world_hit(world_sweep *sweep, const impact *hit, int32_t index,
                          grz_world_hit *result) {
    sweep->first_time = min32(sweep->first_time, hit->time);
    grzi_hit_list_add(&sweep->hits, hit, index, result);
}

static NEVER_INLINE bool sweep_one_way(const world_sweep *sweep, const world_body *body,
                                       const grz_shape *shape, impact *hit) {
    const one_way_shape plank = {shape, 0, body_angle(sweep->obstacles.world, body)};
    const compound top = {grzi_find_in_one_way, &plank, grzi_shape_compound(shape).segment_length};
    child_id id;
    return grzi_sweep_compound(&sweep->move, &top, hit, &id);
}

static inline bool sweep_part(const world_sweep *sweep, const world_body *body,
                              const part_cursor *part, impact *hit) {
    if (!(part->layers & sweep->obstacles.filter.layer_mask)) {
        return false;
    }
    return sweep->obstacles.blocking && body->one_way
               ? sweep_one_way(sweep, body, &part->shape, hit)
               : grzi_sweep(&sweep->move, &part->shape, hit);
}

static void sweep_body(void *context, const grz_world *world, int32_t slot) {
    world_sweep *sweep = context;
    const world_body *body = &world->arrays.bodies[slot];
    if (sweep->obstacles.blocking && !body_blocks(body)) {
        return;
    }
    parts_impact first = {.found = false};
    part_cursor part;
    for (start_parts(&part, world, slot, body->at); grzi_next_part(&part);) {
        impact hit;
        sweep->shapes_near++;
        if (sweep_part(sweep, body, &part, &hit)) {
            keep_first_impact(&first, &hit, (part_pair){0, part.bit});
        }
    }
    if (first.found) {
        add_world_hit(
            sweep, &first.hit, slot,
            &(grz_world_hit){.body = body->handle, .user = body->user, .parts = first.parts.b});
    }
}

typedef struct children_search {
    child_query query;
    uint32_t layers;
    bool blocking;
    slot_page page;
} children_search;

static void find_in_body(void *context, const grz_world *world, int32_t slot) {
    const children_search *search = context;
    const world_body *body = &world->arrays.bodies[slot];
    if (search->blocking && !body_blocks(body)) {
        return;
    }
    part_cursor part;
    for (start_parts(&part, world, slot, body->at); grzi_next_part(&part);) {
        if (!(part.layers & search->layers)) {
            continue;
        }
        if (search->blocking && body->one_way) {
            grzi_find_in_one_way(&(one_way_shape){&part.shape, slot, body_angle(world, body)},
                                 &search->query);
        } else {
            grzi_shape_children(&part.shape, slot, &search->query);
        }
    }
}

static void page_body(void *context, const grz_world *world, int32_t slot) {
    (void)world;
    add_to_page(&((children_search *)context)->page, slot);
}

static void find_in_world(const void *data, const child_query *asked) {
    const world_obstacles *obstacles = data;
    children_search search;
    search.query = *asked;
    search.query.skip_one_way |= obstacles->skip_one_way;
    search.layers = obstacles->filter.layer_mask;
    search.blocking = obstacles->blocking;
    if (obstacles->view) {
        const compound map = grzi_map_compound(obstacles->view);
        map.find(map.data, &search.query);
    }
    const world_search near = {.box = shape_bounds(asked->move->mover),
                               .by = asked->move->by,
                               .filter = obstacles->filter,
                               .visit = obstacles->in_order ? page_body : find_in_body,
                               .context = &search,
                               .shape = asked->move->mover,
                               .margin = asked->move->margin + PATH_SLACK,
                               .region = &asked->region};
    start_pages(&search.page);
    do {
        grzi_index_search(obstacles->world, &near);
        for (int32_t i = 0; i < search.page.count; i++) {
            find_in_body(&search, obstacles->world, search.page.slots[i]);
        }
    } while (turn_page(&search.page));
}

compound grzi_world_compound(const world_obstacles *obstacles) {
    return (compound){find_in_world, obstacles, 0};
}

static int32_t run_sweep(world_sweep *sweep, bool first_only) {
    const world_obstacles *obstacles = &sweep->obstacles;
    impact hit;
    grz_cell cell;
    if (obstacles->view && grzi_map_sweep(obstacles->view, &sweep->move, &hit, &cell)) {
        add_world_hit(sweep, &hit, FROM_TILE, &(grz_world_hit){.cell = cell});
    }
    grzi_index_search(obstacles->world,
                      &(world_search){.box = shape_bounds(sweep->move.mover),
                                      .by = sweep->move.by,
                                      .filter = obstacles->filter,
                                      .visit = sweep_body,
                                      .context = sweep,
                                      .shape = sweep->move.mover,
                                      .margin = PATH_SLACK,
                                      .until = first_only ? &sweep->first_time : NULL});
    const compound all = grzi_world_compound(obstacles);
    const bool several = obstacles->view || sweep->shapes_near > 1;
    const int32_t total = grzi_hit_list_finish(&sweep->hits, &all, several);
    return first_only ? min32(total, 1) : total;
}

/* The parts of a body that a sweep hits at a time, as near as two sweeps agree on one. */
static uint32_t parts_hit_at(const world_sweep *sweep, int32_t slot, int32_t time) {
    const grz_world *world = sweep->obstacles.world;
    const world_body *body = &world->arrays.bodies[slot];
    uint32_t parts = 0;
    part_cursor part;
    for (start_parts(&part, world, slot, body->at); grzi_next_part(&part);) {
        impact hit;
        if (part.bit && sweep_part(sweep, body, &part, &hit) &&
            abs64(hit.time - time) <= TIME_END >> 15) {
            parts |= part.bit;
        }
    }
    return parts;
}

static int32_t sweep_as_one_surface(world_sweep *sweep) {
    enum { SEGMENT_LENGTH = 128 * GRZ_ONE }; /* so that a near hit spares the rest of the path */
    world_obstacles *obstacles = &sweep->obstacles;
    obstacles->skip_one_way = false;
    obstacles->in_order = true;
    const compound all = {find_in_world, obstacles, SEGMENT_LENGTH};
    impact hit;
    child_id id;
    if (!grzi_sweep_compound(&sweep->move, &all, &hit, &id)) {
        return 0;
    }
    grz_world_hit result = {.body = GRZ_NO_BODY};
    if (id.index >= 0) {
        result.body = obstacles->world->arrays.bodies[id.index].handle;
        result.user = obstacles->world->arrays.bodies[id.index].user;
        result.parts = parts_hit_at(sweep, id.index, hit.time);
    } else {
        result.cell = id.index == FROM_OUTSIDE ? grzi_outside_report(obstacles->view, id.point)
                                               : grzi_cell_report(obstacles->view, id.cell);
    }
    add_world_hit(sweep, &hit, max32(id.index, FROM_TILE), &result);
    return grzi_hit_list_finish(&sweep->hits, &all, false);
}

int32_t grz_world_sweep(const grz_world *world, const grz_shape *shape, double dx, double dy,
                        const grz_world_query *query, grz_world_hit *hits, int32_t capacity) {
    const bool first_only = query && query->first_only;
    const bool blocking = query && query->blocking;
    tile_view view;
    world_sweep sweep;
    view.status = GRZ_OK;
    sweep.first_time = TIME_END;
    sweep.shapes_near = 0;
    sweep.obstacles = (world_obstacles){.world = world,
                                        .filter = filter_of_query(query),
                                        .blocking = blocking,
                                        .skip_one_way = !blocking};
    sweep.move = (motion){.mover = shape, .ignore_leaving = query && query->ignore_leaving};
    start_hit_list(&sweep.hits, &sweep.move,
                   (top_k){hits, sizeof *hits, first_only ? min32(capacity, 1) : capacity,
                           world_hit_before, 0},
                   offsetof(grz_world_hit, impact));
    grz_status status = world && shape ? grzi_shape_check_limits(shape) : GRZ_ERROR_NULL;
    status = first_error(status, read_move(&sweep.move.by, dx, dy));
    status = first_error(status, check_buffer(hits, capacity));
    if (status == GRZ_OK && world->map && (world->map_layers & sweep.obstacles.filter.layer_mask)) {
        status = grzi_tile_view_read(&view, world->map);
        sweep.obstacles.view = &view;
    }
    const int32_t total = status != GRZ_OK || shape_is_empty(shape) ? 0
                          : query && query->one_surface             ? sweep_as_one_surface(&sweep)
                                                                    : run_sweep(&sweep, first_only);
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
