/* The pairs among groups that are mostly awake, from grids that are built afresh.
 *
 * Groups that collide with the same groups are one crowd, and only crowds that collide go through a
 * grid together. Thousands of bullets in one spot that ignore each other then make no pairs.
 *
 * Many crowds would take many passes. So the groups whose bodies collide with each other may be
 * pooled in one crowd, whose pairs are then filtered. A heap of those has many pairs anyway. */
#include "world/parts.h"

/* A body with its travel can be larger than the grid takes, so the grid mostly sees the world at a
 * quarter of its size. */
enum { GRID_SHRINK_BITS = 2 };

/* A crowd's bodies are columns of `count` numbers each, end to end in the world's scratch. */
typedef enum crowd_column { CROWD_X, CROWD_Y, CROWD_WIDTH, CROWD_HEIGHT, CROWD_SLOT } crowd_column;

/* A crowd that has most of the slots takes a place for each of them, and needs no CROWD_SLOT. The
 * places of other slots have no width, so the grid leaves them out. */
typedef struct crowd_columns {
    int32_t *numbers;
    int32_t count;
    uint32_t groups, partners;
    bool mixed; /* its bodies do not all collide with the same others */
    bool by_slot;
} crowd_columns;

static int32_t *column_of_crowd(const crowd_columns *crowd, crowd_column column) {
    return crowd->numbers + (size_t)column * (size_t)crowd->count;
}

static int32_t slot_in_crowd(const crowd_columns *crowd, int32_t place) {
    return crowd->by_slot ? place : column_of_crowd(crowd, CROWD_SLOT)[place];
}

/* Unless the bounds decide, a box is shrunk, and reaches past its far edges so that bounds which
 * only touch share area in the grid. */
ALWAYS_INLINE void put_in_crowd(const crowd_columns *crowd, int32_t place, aabb box, bool exact) {
    const int32_t shift = exact ? 0 : GRID_SHRINK_BITS;
    const vec corner = {box.min.x >> shift, box.min.y >> shift};
    column_of_crowd(crowd, CROWD_X)[place] = corner.x;
    column_of_crowd(crowd, CROWD_Y)[place] = corner.y;
    column_of_crowd(crowd, CROWD_WIDTH)[place] = (box.max.x >> shift) - corner.x + !exact;
    column_of_crowd(crowd, CROWD_HEIGHT)[place] = (box.max.y >> shift) - corner.y + !exact;
}

static aabb travelled_bounds(const world_arrays *arrays, int32_t slot) {
    return aabb_swept(arrays->bounds[slot], vec_negate(arrays->travels[slot]));
}

static void gather_by_list(crowd_columns crowd, const grz_world *world) {
    const world_arrays arrays = world->arrays;
    const bool exact = bounds_decide(world);
    const bool sweeping = world->counts.fast > 0;
    int32_t place = 0;
    for (uint32_t left = crowd.groups; left; left &= left - 1) {
        const body_group *group = &world->groups[lowest_bit(left)];
        for (uint32_t levels = group->levels; levels; levels &= levels - 1) {
            int32_t slot = group->shelves[lowest_bit(levels)].first;
            for (; slot != NO_SLOT; slot = arrays.shelf_links[slot].next, place++) {
                column_of_crowd(&crowd, CROWD_SLOT)[place] = slot;
                put_in_crowd(&crowd, place,
                             sweeping ? travelled_bounds(&arrays, slot) : arrays.bounds[slot],
                             exact);
            }
        }
    }
}

static void gather_by_slot(crowd_columns crowd, const grz_world *world, int32_t members) {
    const world_arrays arrays = world->arrays;
    const bool exact = bounds_decide(world);
    const bool sweeping = world->counts.fast > 0;
    for (int32_t slot = 0; slot < crowd.count; slot++) {
        put_in_crowd(&crowd, slot, sweeping ? travelled_bounds(&arrays, slot) : arrays.bounds[slot],
                     exact);
    }
    for (int32_t slot = 0; members < crowd.count && slot < crowd.count; slot++) {
        const bool is_member = (uint64_t)crowd.groups >> arrays.bodies[slot].group & 1;
        column_of_crowd(&crowd, CROWD_WIDTH)[slot] *= is_member;
    }
}

/* The groups that share a crowd with the first of some. */
static uint32_t groups_of_crowd(uint32_t groups, const uint32_t *partners, bool pool) {
    const int32_t first = lowest_bit(groups);
    const bool pooled = pool && (partners[first] >> first & 1);
    uint32_t found = 0;
    for (; groups; groups &= groups - 1) {
        const int32_t i = lowest_bit(groups);
        found |= (pooled ? partners[i] >> i & 1 : (uint32_t)(partners[i] == partners[first])) << i;
    }
    return found;
}

/* Its columns begin at `*numbers`, which moves past them. */
static crowd_columns gather_crowd(const grz_world *world, uint32_t groups, const uint32_t *partners,
                                  int32_t **numbers) {
    crowd_columns crowd = {.numbers = *numbers, .groups = groups};
    int32_t members = 0;
    for (uint32_t left = groups; left; left &= left - 1) {
        const int32_t i = lowest_bit(left);
        crowd.partners |= partners[i];
        crowd.mixed |= i == MIXED_GROUP || partners[i] != partners[lowest_bit(groups)];
        members += world->groups[i].count;
    }
    *numbers += NUMBERS_PER_BODY * (size_t)members;
    crowd.by_slot = CROWD_SLOT * world->slot_count <= NUMBERS_PER_BODY * members;
    crowd.count = crowd.by_slot ? world->slot_count : members;
    if (crowd.by_slot) {
        gather_by_slot(crowd, world, members);
    } else {
        gather_by_list(crowd, world);
    }
    return crowd;
}

static grz_batch crowd_batch(const crowd_columns *crowd) {
    return (grz_batch){.count = crowd->count,
                       .kind = GRZ_BOXES,
                       .format = GRZ_FIXED_24_8,
                       .x = GRZ_ARRAY(column_of_crowd(crowd, CROWD_X)),
                       .y = GRZ_ARRAY(column_of_crowd(crowd, CROWD_Y)),
                       .width = GRZ_ARRAY(column_of_crowd(crowd, CROWD_WIDTH)),
                       .height = GRZ_ARRAY(column_of_crowd(crowd, CROWD_HEIGHT))};
}

/* An error passes through, and the sum stops where no world could hold it. */
static int32_t add_found(int32_t total, int32_t found) {
    return found < 0 ? found : (int32_t)min64((int64_t)total + found, GRZ_MAX_PAIRS + 1);
}

/* Adds the pairs between the grid's crowd and another, or itself, to `total`. It leaves out those
 * of mixed crowds that exclude each other. So that these take no room, the grid lists its pairs in
 * the scratch of the tiles, which is far larger. */
static int32_t pair_with_grid(const grz_world *world, const grz_grid *grid,
                              const crowd_columns *own, const crowd_columns *other, int32_t total) {
    const world_arrays arrays = world->arrays;
    const bool mixed = own->mixed || other->mixed;
    if (own == other && own->by_slot && !mixed) {
        const int32_t used = min32(total, arrays.room.pairs);
        const int32_t found =
            grz_grid_pairs(grid, NULL, arrays.pairs + used, arrays.room.pairs - used);
        return add_found(total, found);
    }
    const int32_t capacity =
        (int32_t)((size_t)arrays.room.pairs * sizeof(tile_touch) / sizeof(grz_pair));
    grz_pair *listed = (void *)arrays.tiles;
    const crowd_columns sides[2] = {*own, *other};
    const grz_batch others = crowd_batch(other);
    const int32_t found = own == other ? grz_grid_pairs(grid, NULL, listed, capacity)
                                       : grz_grid_against(grid, &others, NULL, listed, capacity);
    if (found < 0 || found > capacity) {
        return mixed && found > 0 ? TOO_MIXED : add_found(total, found);
    }
    for (int32_t i = 0; i < found; i++) {
        const grz_pair pair = ordered_pair(slot_in_crowd(&sides[0], listed[i].a),
                                           slot_in_crowd(&sides[1], listed[i].b));
        if (mixed && !bodies_collide(world, pair)) {
            continue;
        }
        if (total < arrays.room.pairs) {
            arrays.pairs[total] = pair;
        }
        total++;
    }
    return add_found(total, 0);
}

/* Of two crowds, the smaller goes in the grid. */
static bool crowd_leads(const crowd_columns *own, const crowd_columns *other) {
    return own->count != other->count ? own->count < other->count : own <= other;
}

int32_t grzi_world_pair_crowds(const grz_world *world, uint32_t groups, const uint32_t *partners,
                               bool pool) {
    const world_arrays *arrays = &world->arrays;
    crowd_columns crowds[GROUP_COUNT];
    crowd_columns *end = crowds;
    int32_t *numbers = arrays->numbers;
    for (uint32_t left = groups; left;) {
        if (!(partners[lowest_bit(left)] & groups)) {
            left &= left - 1;
            continue;
        }
        *end = gather_crowd(world, groups_of_crowd(left, partners, pool), partners, &numbers);
        left &= ~end++->groups;
    }

    int32_t total = 0;
    for (const crowd_columns *own = crowds; own < end; own++) {
        const grz_grid *grid = NULL;
        for (const crowd_columns *other = crowds; other < end; other++) {
            if (!(own->partners & other->groups) || !crowd_leads(own, other)) {
                continue;
            }
            const grz_batch batch = crowd_batch(own);
            const grz_status status = grid ? GRZ_OK
                                           : grz_grid_build(&grid, &batch, NULL, arrays->grid,
                                                            GRZ_GRID_BYTES(arrays->room.bodies));
            total = status != GRZ_OK ? status : pair_with_grid(world, grid, own, other, total);
            if (total < 0) {
                return total;
            }
        }
    }
    return total;
}
