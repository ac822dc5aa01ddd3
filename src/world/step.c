/* A step: find the close pairs, sort them, test each, and compare with the last step's touches.
 *
 * All that can fail comes first and writes only scratch, so a failed step changes nothing. */
#include "base/ranking.h"
#include "geometry/cast.h"
#include "world/runs.h"
#include "world/state.h"

/* Returns how many close pairs there are, having made room for them, or an error. */
static int32_t find_close_pairs(grz_world *world) {
    for (;;) {
        int32_t count = grzi_world_near_bodies(world);
        if (count >= 0 && count <= world->arrays.pair_room && world->map) {
            count = grzi_world_near_tiles(world, count);
        }
        if (count <= world->arrays.pair_room) {
            return count;
        }
        const grz_status status = grzi_world_reserve(world, 0, count);
        if (status != GRZ_OK) {
            return status;
        }
    }
}

/* Two stable counting sorts, by `b` and then by `a`. All tiles share the last place of the first,
 * which keeps them in the order that they came in. */
static void sort_close_pairs(const world_arrays *arrays, int32_t slots, int32_t count) {
    grz_pair *pairs = arrays->pairs;
    grz_pair *spare = arrays->spare_pairs;
    int32_t *by_a = arrays->starts;
    int32_t *by_b = by_a + slots + 1;
    fill_bytes(by_a, 0, 2 * ((size_t)slots + 1) * sizeof(int32_t));
    for (int32_t i = 0; i < count; i++) {
        by_a[pairs[i].a]++;
        by_b[min32(pairs[i].b, slots)]++;
    }
    for (int32_t slot = 0, a_end = 0, b_end = 0; slot <= slots; slot++) {
        by_a[slot] = a_end += by_a[slot];
        by_b[slot] = b_end += by_b[slot];
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        spare[--by_b[min32(pairs[i].b, slots)]] = pairs[i];
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        pairs[--by_a[spare[i].a]] = spare[i];
    }
}

typedef enum meeting { APART, MET, MET_IN_SWEEP } meeting;

static bool overlap_at(const grz_world *world, grz_pair pair, vec a_at, vec b_at) {
    grz_shape a;
    grz_shape b;
    grzi_world_shape(&a, world, pair.a, a_at);
    grzi_world_shape(&b, world, pair.b, b_at);
    return grzi_overlap(&a, &b);
}

/* The sweep is made as `b` sees it, so its point must then be carried along with `b`. */
static bool sweep_bodies(const grz_world *world, grz_pair pair, impact *hit) {
    const world_body *a = &world->arrays.bodies[pair.a];
    const world_body *b = &world->arrays.bodies[pair.b];
    const vec carry = body_travel(b);
    grz_shape mover;
    grz_shape obstacle;
    grzi_world_shape(&mover, world, pair.a, a->from);
    grzi_world_shape(&obstacle, world, pair.b, b->from);
    const motion move = {.mover = &mover, .by = vec_sub(body_travel(a), carry)};
    if (!grzi_sweep_any(&move, &obstacle, hit)) {
        return false;
    }
    hit->point = vec_add(hit->point, travel_until(carry, hit->time));
    return true;
}

static meeting test_bodies(const grz_world *world, grz_pair pair, bool touched, impact *hit) {
    const world_body *a = &world->arrays.bodies[pair.a];
    const world_body *b = &world->arrays.bodies[pair.b];
    if (!bodies_meet(a, b)) {
        return APART;
    }
    /* A sweep would find again the overlap that the last step reported, and delay the exit. */
    if ((a->fast || b->fast) && !(touched && overlap_at(world, pair, a->from, b->from))) {
        return sweep_bodies(world, pair, hit) ? MET_IN_SWEEP : APART;
    }
    const bool overlap = a->is_box && b->is_box ? aabb_overlap(a->bounds, b->bounds)
                                                : overlap_at(world, pair, a->at, b->at);
    return overlap ? MET : APART;
}

static meeting test_tile(const tile_touch *tile, bool touched, impact *hit) {
    *hit = tile->hit;
    return tile->swept && !(touched && tile->at_start) ? MET_IN_SWEEP : tile->at_end ? MET : APART;
}

static void describe_touch(touching_pair *out, const grz_world *world, grz_pair pair) {
    const world_body *low = &world->arrays.bodies[pair.a];
    out->slots = join_halves((uint32_t)pair.a, (uint32_t)min32(pair.b, TILE_SLOT));
    out->low = (pair_side){low->handle, low->user};
    out->low_layers = low->layers;
    if (pair.b >= TILE_SLOT) {
        out->high.cell = world->arrays.tiles[pair.b - TILE_SLOT].cell;
        out->high_layers = world->map_layers;
    } else {
        const world_body *high = &world->arrays.bodies[pair.b];
        out->high.body = (pair_side){high->handle, high->user};
        out->high_layers = high->layers;
    }
}

/* A slot may have got a new body, and a cell a new value. */
static bool same_touching_pair(const touching_pair *a, const touching_pair *b) {
    if (a->slots != b->slots || a->low.handle != b->low.handle) {
        return false;
    }
    const grz_cell *one = &a->high.cell;
    const grz_cell *other = &b->high.cell;
    return touches_tile(a) ? one->column == other->column && one->row == other->row &&
                                 one->value == other->value && one->kind == other->kind
                           : a->high.body.handle == b->high.body.handle;
}

static event_code make_event_code(ptrdiff_t place, grz_event_kind kind) {
    return (event_code)place << EVENT_KIND_BITS | kind;
}

static bool swept_event_before(const void *first, const void *second) {
    const swept_event *a = first;
    const swept_event *b = second;
    return a->hit.time != b->hit.time ? a->hit.time < b->hit.time : a->code < b->code;
}

/* Walks the sorted pairs and the last step's touches side by side. */
static void make_events(grz_world *world, int32_t pair_count) {
    const world_arrays arrays = world->arrays;
    const touching_pair *old = arrays.old_touches;
    const touching_pair *old_end = old + world->old_touch_count;
    touching_pair *now = arrays.touches;
    event_code *event = arrays.other_events;
    ranking swept = {arrays.swept_events, sizeof(swept_event), arrays.pair_room, swept_event_before,
                     0};

    for (int32_t i = 0; i < pair_count; i++) {
        const grz_pair pair = arrays.pairs[i];
        describe_touch(now, world, pair);
        for (; old < old_end && !touching_pair_before(now, old) && !same_touching_pair(old, now);
             old++) {
            *event++ = make_event_code(old - arrays.old_touches, GRZ_EXIT);
        }
        const bool touched = old < old_end && same_touching_pair(old, now);
        swept_event found;
        const meeting met = pair.b < TILE_SLOT
                                ? test_bodies(world, pair, touched, &found.hit)
                                : test_tile(&arrays.tiles[pair.b - TILE_SLOT], touched, &found.hit);
        if (met == APART) {
            continue;
        }
        found.code = make_event_code(now++ - arrays.touches, touched ? GRZ_STAY : GRZ_ENTER);
        old += touched;
        if (met == MET_IN_SWEEP) {
            grzi_ranking_add(&swept, &found);
        } else {
            *event++ = found.code;
        }
    }
    for (; old < old_end; old++) {
        *event++ = make_event_code(old - arrays.old_touches, GRZ_EXIT);
    }
    world->touch_count = (int32_t)(now - arrays.touches);
    world->other_count = (int32_t)(event - arrays.other_events);
    world->swept_count = grzi_ranking_finish(&swept);
}

int32_t grz_world_step(grz_world *world) {
    const int32_t pair_count = world ? find_close_pairs(world) : GRZ_ERROR_NULL;
    if (pair_count < 0) {
        return pair_count;
    }
    world_arrays *arrays = &world->arrays;
    touching_pair *last_touches = arrays->touches;
    arrays->touches = arrays->old_touches;
    arrays->old_touches = last_touches;
    world->old_touch_count = world->touch_count;

    sort_close_pairs(arrays, world->slot_count, pair_count);
    make_events(world, pair_count);
    for (world_body *body = arrays->bodies, *end = body + world->slot_count; body < end; body++) {
        body->from = body->at;
    }
    return world->swept_count + world->other_count;
}

grz_event grz_world_event(const grz_world *world, int32_t index) {
    if (!world || index < 0 || index >= world->swept_count + world->other_count) {
        return (grz_event){.kind = GRZ_NO_EVENT};
    }
    const world_arrays *arrays = &world->arrays;
    const swept_event *swept = index < world->swept_count ? &arrays->swept_events[index] : NULL;
    const event_code code = swept ? swept->code : arrays->other_events[index - world->swept_count];
    const grz_event_kind kind = (grz_event_kind)(code & ((1 << EVENT_KIND_BITS) - 1));
    const touching_pair *pair =
        (kind == GRZ_EXIT ? arrays->old_touches : arrays->touches) + (code >> EVENT_KIND_BITS);

    const bool tile = touches_tile(pair);
    const bool turned = !tile && pair->high_layers < pair->low_layers;
    const pair_side high = tile ? (pair_side){GRZ_NO_BODY, 0} : pair->high.body;
    const pair_side a = turned ? high : pair->low;
    const pair_side b = turned ? pair->low : high;
    const impact hit = swept ? swept->hit : (impact){.time = TIME_END};
    return (grz_event){.kind = kind,
                       .swept = swept != NULL,
                       .a = a.handle,
                       .b = b.handle,
                       .a_user = a.user,
                       .b_user = b.user,
                       .a_layers = turned ? pair->high_layers : pair->low_layers,
                       .b_layers = turned ? pair->low_layers : pair->high_layers,
                       .cell = tile ? pair->high.cell : (grz_cell){0},
                       .time = time_to_double(hit.time),
                       .point = vec_to_pixels(hit.point),
                       .normal = unit_to_doubles(turned ? vec_negate(hit.normal) : hit.normal)};
}
