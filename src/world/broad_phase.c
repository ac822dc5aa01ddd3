/* The broad phase of a step: which bodies are close enough to test. Its cost follows what moves.
 *
 * A body is awake from when it is added, changed or moved, until it has been still for a step. Two
 * that are asleep touch if they did at the last step, so their pair is carried over. Each body that
 * is awake searches the index, in the groups that its own collides with. Small bodies do so in
 * batches: see probes.h.
 *
 * Where most of a group is awake, to sort it into a grid costs less than all those searches. Such a
 * group is a crowd, and crowds.c finds the pairs among crowds, asleep or not. */
#include "world/parts.h"
#include "world/probes.h"

/* A search costs about as much as SEARCH_COST bodies in a grid, and a grid as much as MIN_SEARCHES
 * searches before it has any. */
enum { SEARCH_COST = 10, MIN_SEARCHES = 64 };

/* A small body that has come no further than this searches all of the box around its path. */
enum { SHORT_TRAVEL = 32 * GRZ_ONE };

typedef struct pair_finder {
    grz_world *world;
    uint32_t partners[GROUP_COUNT]; /* the groups that each collides with */
    bool exact;
    int32_t total;
    int32_t searcher; /* the slot that search_along_path is busy with */
} pair_finder;

static uint32_t groups_that_collide(const grz_world *world, collision_filter filter) {
    uint32_t found = 0;
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        found |= (uint32_t)filters_collide(filter, world->groups[group].filter) << group;
    }
    return found;
}

static uint32_t choose_crowds(const pair_finder *finder) {
    const grz_world *world = finder->world;
    uint32_t crowds = 0;
    uint32_t left = world->arrays.room.bodies < MIN_GRID_BODIES ? 0 : world->groups_used;
    for (; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        int32_t searches = 0;
        for (uint32_t others = finder->partners[group] | UINT32_C(1) << group; others;
             others &= others - 1) {
            searches += world->groups[lowest_bit(others)].awake_count;
        }
        const bool pays =
            searches >= MIN_SEARCHES && world->groups[group].count <= SEARCH_COST * searches;
        crowds |= (uint32_t)pays << group;
    }
    return crowds;
}

static void add_pair(pair_finder *finder, grz_pair pair) {
    const world_arrays *arrays = &finder->world->arrays;
    if (finder->total < arrays->room.pairs) {
        arrays->pairs[finder->total] = pair;
    }
    finder->total += finder->total < INT32_MAX;
}

/* How far a body has come on its longer axis, if that can matter. */
static grz_fixed travel_length(const grz_world *world, int32_t slot) {
    return world->counts.fast > 0 ? major_length(world->arrays.travels[slot]) : 0;
}

static bool bodies_are_close(const world_arrays *arrays, int32_t a, int32_t b) {
    if (arrays->bodies[a].fast || arrays->bodies[b].fast) {
        return aabb_touch(aabb_swept(arrays->bounds[a], vec_negate(arrays->travels[a])),
                          aabb_swept(arrays->bounds[b], vec_negate(arrays->travels[b])));
    }
    return arrays->bodies[a].is_box && arrays->bodies[b].is_box
               ? aabb_overlap(arrays->bounds[a], arrays->bounds[b])
               : aabb_touch(arrays->bounds[a], arrays->bounds[b]);
}

/* Of two bodies that are awake, the pair is found by the one that came further. Its search need
 * then allow for no longer a travel than its own. */
static void pair_if_close(void *context, int32_t searcher, int32_t slot) {
    pair_finder *finder = context;
    const grz_world *world = finder->world;
    const world_body *body = &world->arrays.bodies[slot];
    if (body->awake) {
        const grz_fixed lead = travel_length(world, searcher) - travel_length(world, slot);
        if (lead != 0 ? lead < 0 : slot <= searcher) {
            return;
        }
    }
    const grz_pair pair = ordered_pair(searcher, slot);
    if ((body->group != MIXED_GROUP || bodies_collide(world, pair)) &&
        bodies_are_close(&world->arrays, searcher, slot) &&
        (!finder->exact || grzi_world_pair_meets(world, pair))) {
        add_pair(finder, pair);
    }
}

static void pair_with_searcher(void *context, const grz_world *world, int32_t slot) {
    (void)world;
    pair_if_close(context, ((const pair_finder *)context)->searcher, slot);
}

/* A large body, or a long path, may leave most of its box empty. */
static void search_along_path(pair_finder *finder, int32_t slot, int32_t group, vec by,
                              grz_fixed margin) {
    const grz_world *world = finder->world;
    const world_body *body = &world->arrays.bodies[slot];
    world_search search = {.box = aabb_shift(world->arrays.bounds[slot], vec_negate(by)),
                           .by = by,
                           .filter = {UINT32_MAX, body->handle},
                           .visit = pair_with_searcher,
                           .context = finder,
                           .margin = margin,
                           .skipped_groups = ~(UINT32_C(1) << group)};
    grz_shape shape;
    if (body->level > 0 && body->part_count == 0) {
        place_hitbox(&shape, &world->arrays.hitboxes[slot], vec_sub(body->at, by));
        search.shape = &shape;
    }
    finder->searcher = slot;
    grzi_index_search(world, &search);
}

/* `longest` has the longest travel in each group. */
static void search_from(pair_finder *finder, probe_batch *probes, int32_t slot, uint32_t groups,
                        const grz_fixed *longest) {
    const grz_world *world = finder->world;
    const world_body *body = &world->arrays.bodies[slot];
    const grz_fixed travel = travel_length(world, slot);
    const vec by = travel > 0 ? world->arrays.travels[slot] : (vec){0, 0};
    if (body->group == MIXED_GROUP) {
        groups &= groups_that_collide(world, filter_of_body(world, body));
    }
    for (; groups; groups &= groups - 1) {
        const int32_t group = lowest_bit(groups);
        const grz_fixed margin = min32(travel, longest[group]);
        if (body->level == 0 && travel <= SHORT_TRAVEL) {
            const aabb path = aabb_swept(world->arrays.bounds[slot], vec_negate(by));
            grzi_probes_add(probes, slot, group, aabb_grow(path, margin));
        } else {
            search_along_path(finder, slot, group, by, margin);
        }
    }
}

/* Finds the pairs that have a body that is awake, but for those between two crowds. Its stack
 * must not be added to the grid's. */
static NEVER_INLINE void search_from_awake(pair_finder *finder, uint32_t crowds) {
    const grz_world *world = finder->world;
    const world_arrays *arrays = &world->arrays;
    uint32_t searched[EMPTY_GROUP + 1] = {0};
    bool any = false;
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        searched[group] = finder->partners[group] & ~(crowds >> group & 1 ? crowds : 0);
        any |= searched[group] && world->groups[group].awake_count > 0;
    }
    if (!any) {
        return;
    }
    grz_fixed longest[EMPTY_GROUP + 1] = {0};
    for (int32_t i = 0; world->counts.fast > 0 && i < world->awake_count; i++) {
        const int32_t group = arrays->bodies[arrays->awake[i]].group;
        longest[group] = max32(longest[group], travel_length(world, arrays->awake[i]));
    }
    probe_batch probes;
    probes.world = world;
    probes.visit = pair_if_close;
    probes.context = finder;
    probes.count = 0;
    for (int32_t i = 0; i < world->awake_count; i++) {
        const uint32_t groups = searched[arrays->bodies[arrays->awake[i]].group];
        if (groups) {
            search_from(finder, &probes, arrays->awake[i], groups, longest);
        }
    }
    grzi_probes_flush(&probes);
}

/* But for those between two crowds, which the grids found. */
static void carry_sleeping_pairs(pair_finder *finder, uint32_t crowds) {
    const grz_world *world = finder->world;
    const world_body *bodies = world->arrays.bodies;
    const touch_list *last = &world->arrays.touches[LAST_STEP];
    bool any = false;
    for (uint32_t left = world->groups_used & ~crowds; left; left &= left - 1) {
        const body_group *group = &world->groups[lowest_bit(left)];
        any |= group->awake_count < group->count;
    }
    for (int32_t i = 0; any && i < last->pair_count; i++) {
        const grz_pair pair = pair_key_slots(last->pairs[i]);
        if (pair_is_asleep(&world->arrays, pair) &&
            !(crowds >> bodies[pair.a].group & crowds >> bodies[pair.b].group & 1)) {
            add_pair(finder, pair);
        }
    }
}

int32_t grzi_world_find_pairs(grz_world *world, bool exact) {
    pair_finder finder;
    finder.world = world;
    finder.exact = exact;
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        finder.partners[group] = groups_that_collide(world, world->groups[group].filter);
    }
    uint32_t crowds = exact ? 0 : choose_crowds(&finder);
    finder.total = crowds ? grzi_world_pair_crowds(world, crowds, finder.partners, true) : 0;
    if (finder.total == TOO_MIXED) {
        crowds &= ~(UINT32_C(1) << MIXED_GROUP);
        finder.total = grzi_world_pair_crowds(world, crowds, finder.partners, false);
    }
    if (finder.total >= 0) {
        search_from_awake(&finder, crowds);
        carry_sleeping_pairs(&finder, crowds);
    }
    return finder.total;
}
