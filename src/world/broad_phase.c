/* The broad phase of a step: which bodies are close enough to test. Its cost follows what moves.
 *
 * A body is awake from when it is added, changed or moved, until it has been still for a step. Two
 * that are asleep touch if they did at the last step, so their pair is carried over. Each body that
 * is awake searches the index, in the groups that its own collides with.
 *
 * Where most of a group is awake, to sort it into a grid costs less than all those searches. Such a
 * group is a crowd, and crowds.c finds the pairs among crowds. */
#include "world/index.h"
#include "world/parts.h"

/* A search costs about as much as SEARCH_COST bodies in a grid, and a grid as much as MIN_SEARCHES
 * searches before it has any. */
enum { SEARCH_COST = 10, MIN_SEARCHES = 64 };

typedef struct pair_finder {
    grz_world *world;
    uint32_t partners[GROUP_COUNT]; /* the groups that each collides with */
    grz_fixed travels[GROUP_COUNT]; /* the longest in each, if there are fast bodies */
    int32_t total;

    /* The body that is searching. */
    int32_t slot;
    collision_filter filter;
    grz_fixed travel;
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

static void add_pair(pair_finder *finder, int32_t a, int32_t b) {
    const world_arrays *arrays = &finder->world->arrays;
    if (finder->total < arrays->room.pairs) {
        arrays->pairs[finder->total] = (grz_pair){min32(a, b), max32(a, b)};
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
static void pair_with_searcher(void *context, const grz_world *world, int32_t slot) {
    pair_finder *finder = context;
    const world_body *body = &world->arrays.bodies[slot];
    if (body->awake) {
        const grz_fixed travel = travel_length(world, slot);
        if (travel != finder->travel ? travel > finder->travel : slot <= finder->slot) {
            return;
        }
    }
    if ((body->group != MIXED_GROUP ||
         filters_collide(finder->filter, filter_of_body(world, body))) &&
        bodies_are_close(&world->arrays, finder->slot, slot)) {
        add_pair(finder, finder->slot, slot);
    }
}

static void search_from(pair_finder *finder, int32_t slot, uint32_t groups) {
    const grz_world *world = finder->world;
    const world_body *body = &world->arrays.bodies[slot];
    finder->slot = slot;
    finder->filter = filter_of_body(world, body);
    finder->travel = travel_length(world, slot);
    groups &= body->group == MIXED_GROUP ? groups_that_collide(world, finder->filter) : UINT32_MAX;

    const vec by = finder->travel > 0 ? world->arrays.travels[slot] : (vec){0, 0};
    world_search search = {.box = aabb_shift(world->arrays.bounds[slot], vec_negate(by)),
                           .by = by,
                           .filter = {UINT32_MAX, body->handle},
                           .visit = pair_with_searcher,
                           .context = finder};
    grz_shape shape;
    if (body->level > 0 && body->part_count == 0) {
        place_hitbox(&shape, &world->arrays.hitboxes[slot], vec_sub(body->at, by));
        search.shape = &shape;
    }
    for (; groups; groups &= groups - 1) {
        const int32_t group = lowest_bit(groups);
        search.skipped_groups = ~(UINT32_C(1) << group);
        search.margin = min32(finder->travel, finder->travels[group]);
        grzi_index_search(world, &search);
    }
}

/* Finds the pairs that have a body that is awake, but for those between two crowds. */
static void search_from_awake(pair_finder *finder, uint32_t crowds) {
    const grz_world *world = finder->world;
    const world_arrays *arrays = &world->arrays;
    uint32_t searched[EMPTY_GROUP + 1] = {0};
    bool any = false;
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        searched[group] = finder->partners[group] & ~(crowds >> group & 1 ? crowds : 0);
        any |= searched[group] && world->groups[group].awake_count > 0;
        finder->travels[group] = 0;
    }
    for (int32_t i = 0; any && world->counts.fast > 0 && i < world->awake_count; i++) {
        const int32_t group = arrays->bodies[arrays->awake[i]].group;
        if (group != EMPTY_GROUP) {
            finder->travels[group] =
                max32(finder->travels[group], travel_length(world, arrays->awake[i]));
        }
    }
    for (int32_t i = 0; any && i < world->awake_count; i++) {
        const uint32_t groups = searched[arrays->bodies[arrays->awake[i]].group];
        if (groups) {
            search_from(finder, arrays->awake[i], groups);
        }
    }
}

static void carry_sleeping_pairs(pair_finder *finder) {
    const grz_world *world = finder->world;
    const touch_list *last = &world->arrays.touches[LAST_STEP];
    for (int32_t i = 0; world->awake_count < world->slot_count && i < last->pair_count; i++) {
        const grz_pair pair = pair_key_slots(last->pairs[i]);
        if (pair_is_asleep(&world->arrays, pair)) {
            add_pair(finder, pair.a, pair.b);
        }
    }
}

int32_t grzi_world_find_pairs(grz_world *world) {
    pair_finder finder;
    finder.world = world;
    for (uint32_t left = world->groups_used; left; left &= left - 1) {
        const int32_t group = lowest_bit(left);
        finder.partners[group] = groups_that_collide(world, world->groups[group].filter);
    }
    uint32_t crowds = choose_crowds(&finder);
    finder.total = crowds ? grzi_world_pair_crowds(world, crowds, finder.partners) : 0;
    if (finder.total == TOO_MIXED) {
        crowds &= ~(UINT32_C(1) << MIXED_GROUP);
        finder.total = grzi_world_pair_crowds(world, crowds, finder.partners);
    }
    if (finder.total >= 0) {
        search_from_awake(&finder, crowds);
        carry_sleeping_pairs(&finder);
    }
    return finder.total;
}
