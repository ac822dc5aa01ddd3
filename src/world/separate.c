/* Separation for a world's bodies: the arithmetic of grid/push.h, on pairs that the index finds.
 * All the pushes are added up first, and then each body slides by its own. */
#include <graze/overlap.h>

#include "grid/push.h"
#include "world/index.h"
#include "world/move_and_slide.h"

enum { PAIRS_AT_ONCE = 64, ITEMS_AT_ONCE = 2 * PAIRS_AT_ONCE };

COMPILE_ASSERT(pushes_fit_the_scratch, sizeof(item_pushes) <= NUMBERS_PER_BODY * sizeof(int32_t));

typedef struct world_crowd {
    grz_world *world;
    const grz_world_separate_options *options;
    uint32_t layers;     /* with the immovable ones */
    grz_shape_kind kind; /* of the members that can move */
    settle_rule rule;
    item_pushes *pushes; /* by slot */

    /* The pairs that wait to be parted. Pair i is of items 2i and 2i + 1. */
    int32_t searcher, item_count;
    int32_t slots[ITEMS_AT_ONCE];
    grz_fixed x[ITEMS_AT_ONCE], y[ITEMS_AT_ONCE], width[ITEMS_AT_ONCE], height[ITEMS_AT_ONCE];
} world_crowd;

static bool is_in_crowd(const world_crowd *crowd, int32_t slot) {
    const world_body *body = &crowd->world->arrays.bodies[slot];
    return body->group != EMPTY_GROUP && (body->layers & crowd->layers) && !body_blocks(body) &&
           !body->scenery;
}

static bool is_immovable(const world_crowd *crowd, int32_t slot) {
    return crowd->world->arrays.bodies[slot].layers & crowd->options->immovable_layers;
}

/* Whether a member is a circle or a box, as the crowd is. Only an immovable one need not be. */
static bool is_of_crowd_kind(const world_crowd *crowd, int32_t slot) {
    const world_arrays *arrays = &crowd->world->arrays;
    return crowd->kind == GRZ_BOX ? arrays->bodies[slot].is_box
                                  : arrays->hitboxes[slot].kind == GRZ_CIRCLE;
}

static grz_status read_member_weight(grz_fixed *out, const world_crowd *crowd, int32_t slot) {
    const grz_world_separate_options *options = crowd->options;
    const grz_fixed weight =
        options->weights && slot < options->count ? to_fixed(options->weights[slot]) : GRZ_ONE;
    *out = is_immovable(crowd, slot) ? IMMOVABLE : max32(weight, 1);
    return *out == IMMOVABLE || weight >= 0 ? GRZ_OK : check_size(weight, FIXED_HUGE);
}

static grz_status read_member_wish(vec *out, const world_crowd *crowd, int32_t slot) {
    const grz_world_separate_options *options = crowd->options;
    *out = (vec){0, 0};
    return options->moves && slot < options->count && !is_immovable(crowd, slot)
               ? read_move(out, options->moves[slot].x, options->moves[slot].y)
               : GRZ_OK;
}

static grz_status check_members(world_crowd *crowd) {
    const world_arrays *arrays = &crowd->world->arrays;
    grz_status status = GRZ_OK;
    crowd->kind = GRZ_NOTHING;
    for (int32_t slot = 0; status == GRZ_OK && slot < crowd->world->slot_count; slot++) {
        if (!is_in_crowd(crowd, slot)) {
            continue;
        }
        if (is_immovable(crowd, slot)) {
            grz_shape shape;
            status = grzi_world_sliding_shape(&shape, crowd->world, slot);
            continue;
        }
        crowd->kind = crowd->kind == GRZ_NOTHING ? arrays->hitboxes[slot].kind : crowd->kind;
        if (!is_of_crowd_kind(crowd, slot)) {
            return GRZ_ERROR_CROWD;
        }
        grz_fixed weight;
        vec wish;
        status = first_error(read_member_weight(&weight, crowd, slot),
                             read_member_wish(&wish, crowd, slot));
        crowd->pushes[slot] = (item_pushes){{0}, 0};
    }
    return status;
}

/* Adding up the pushes */

static void part_waiting_pairs(world_crowd *crowd) {
    const item_columns items = {.kind = crowd->kind == GRZ_BOX ? GRZ_BOXES : GRZ_CIRCLES,
                                .x = crowd->x,
                                .y = crowd->y,
                                .width = crowd->width,
                                .height = crowd->height};
    int32_t firsts[PAIRS_AT_ONCE];
    int32_t seconds[PAIRS_AT_ONCE];
    const pair_block pairs = {&items, crowd->slots, firsts, seconds, crowd->item_count / 2};
    for (int32_t i = 0; i < PAIRS_AT_ONCE; i++) {
        firsts[i] = i < pairs.count ? 2 * i : 0;
        seconds[i] = firsts[i] + 1;
    }
    parting_block partings;
    grzi_part_pairs(&partings, &pairs);
    for (int32_t i = 0; i < pairs.count; i++) {
        const int32_t a = crowd->slots[firsts[i]];
        const int32_t b = crowd->slots[seconds[i]];
        grz_fixed weights[2];
        read_member_weight(&weights[0], crowd, a);
        read_member_weight(&weights[1], crowd, b);
        grzi_push_by_weight(&crowd->pushes[a], &crowd->pushes[b],
                            (vec){partings.x[i], partings.y[i]}, weights[0], weights[1]);
    }
    crowd->item_count = 0;
}

/* As a batch has it: a box's corner and size, or a circle's centre and radius. */
static batch_item item_of_member(const world_crowd *crowd, int32_t slot) {
    const aabb bounds = crowd->world->arrays.bounds[slot];
    const vec size = vec_sub(bounds.max, bounds.min);
    const vec half = {size.x / 2, size.y / 2};
    return crowd->kind == GRZ_BOX ? (batch_item){.at = bounds.min, .size = size}
                                  : (batch_item){.at = vec_add(bounds.min, half), .size = half};
}

static void add_waiting_item(world_crowd *crowd, int32_t slot, batch_item item) {
    const int32_t i = crowd->item_count++;
    crowd->slots[i] = slot;
    crowd->x[i] = item.at.x;
    crowd->y[i] = item.at.y;
    crowd->width[i] = item.size.x;
    crowd->height[i] = item.size.y;
}

/* An immovable body of another kind has no place in the columns, so the pair is measured. */
static NEVER_INLINE void push_off_other_kind(world_crowd *crowd, int32_t member, int32_t other) {
    grz_shape shapes[2];
    grz_contact contact;
    grzi_world_sliding_shape(&shapes[0], crowd->world, member);
    grzi_world_sliding_shape(&shapes[1], crowd->world, other);
    if (grz_measure(&shapes[0], &shapes[1], &contact) == GRZ_OK && contact.hit) {
        vec push;
        read_position(&push, contact.push.x, contact.push.y);
        const vec parting = {push.x * (1 << PARTING_BITS), push.y * (1 << PARTING_BITS)};
        grzi_push_by_weight(&crowd->pushes[member], &crowd->pushes[other], parting, GRZ_ONE,
                            IMMOVABLE);
    }
}

/* Only the members that can move search, so each of them takes the immovable ones of any slot. */
static void pair_with_member(void *context, const grz_world *world, int32_t slot) {
    world_crowd *crowd = context;
    const bool immovable = is_immovable(crowd, slot);
    if ((slot < crowd->searcher && !immovable) || !is_in_crowd(crowd, slot)) {
        return;
    }
    if (immovable && !is_of_crowd_kind(crowd, slot)) {
        push_off_other_kind(crowd, crowd->searcher, slot);
        return;
    }
    const batch_item a = item_of_member(crowd, crowd->searcher);
    const batch_item b = item_of_member(crowd, slot);
    const vec apart = vec_sub(a.at, b.at);
    const int64_t reach = a.size.x + b.size.x;
    if (crowd->kind == GRZ_BOX
            ? aabb_overlap(world->arrays.bounds[crowd->searcher], world->arrays.bounds[slot])
            : vec_dot(apart, apart) <= reach * reach) {
        add_waiting_item(crowd, crowd->searcher, a);
        add_waiting_item(crowd, slot, b);
    }
    if (crowd->item_count == ITEMS_AT_ONCE) {
        part_waiting_pairs(crowd);
    }
}

static void add_up_pushes(world_crowd *crowd) {
    const grz_world *world = crowd->world;
    world_search search = {.visit = pair_with_member, .context = crowd};
    crowd->item_count = 0;
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        if (is_in_crowd(crowd, slot) && !is_immovable(crowd, slot)) {
            crowd->searcher = slot;
            search.box = world->arrays.bounds[slot];
            search.filter = (body_filter){crowd->layers, world->arrays.bodies[slot].handle};
            grzi_index_search(world, &search);
        }
    }
    part_waiting_pairs(crowd);
}

/* Moving by them */

/* Moves the members among PAIRS_AT_ONCE slots, and returns how many of them went anywhere. */
static int32_t move_members(const world_crowd *crowd, world_slider *moving, int32_t first) {
    item_pushes pushes[PAIRS_AT_ONCE] = {{{0}, 0}};
    grz_fixed dx[PAIRS_AT_ONCE] = {0};
    grz_fixed dy[PAIRS_AT_ONCE] = {0};
    int32_t slots[PAIRS_AT_ONCE];
    int32_t count = 0;
    for (int32_t slot = first; slot < min32(first + PAIRS_AT_ONCE, crowd->world->slot_count);
         slot++) {
        if (is_in_crowd(crowd, slot) && !is_immovable(crowd, slot)) {
            vec wish;
            read_member_wish(&wish, crowd, slot);
            pushes[count] = crowd->pushes[slot];
            dx[count] = wish.x;
            dy[count] = wish.y;
            slots[count++] = slot;
        }
    }
    grzi_settle_pushes(pushes, count, crowd->rule, dx, dy);
    int32_t moved = 0;
    for (int32_t i = 0; i < count; i++) {
        const vec move = {clamp32(dx[i], -MAX_EXTENT, MAX_EXTENT),
                          clamp32(dy[i], -MAX_EXTENT, MAX_EXTENT)};
        /* With wishes this is a body's one move of the tick, so even at rest it is to be carried.
         */
        if (crowd->options->moves || !vec_is_zero(move)) {
            moved += grzi_world_slider_move(moving, slots[i], move) == GRZ_OK &&
                     !vec_is_zero(moving->body.at);
        }
    }
    return moved;
}

int32_t grz_world_separate(grz_world *world, const grz_world_separate_options *options) {
    static const grz_world_separate_options defaults = {.count = 0};
    options = options ? options : &defaults;
    if (!world || options->count < 0) {
        return world ? GRZ_ERROR_NEGATIVE : GRZ_ERROR_NULL;
    }
    world_crowd crowd;
    world_slider moving;
    crowd.world = world;
    crowd.options = options;
    crowd.layers = options->layers ? options->layers | options->immovable_layers : UINT32_MAX;
    crowd.pushes = (item_pushes *)world->arrays.numbers;
    grz_status status = first_error(read_settle_rule(&crowd.rule, options->softness, 0),
                                    grzi_world_slider_open(&moving, world, options->slide));
    status = status != GRZ_OK ? status : check_members(&crowd);
    if (status != GRZ_OK) {
        return status;
    }
    moving.contacts = NULL;
    add_up_pushes(&crowd);
    int32_t moved = 0;
    for (int32_t first = 0; first < world->slot_count; first += PAIRS_AT_ONCE) {
        moved += move_members(&crowd, &moving, first);
    }
    return moved;
}
