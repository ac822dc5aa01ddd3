#include "fixture.h"

#include <string.h>

grz_world *new_world(void) {
    grz_world *world = NULL;
    assert_ok(grz_world_create(&world, &(grz_world_options){.bodies = 1, .pairs = 1}, grz_heap()));
    return world;
}

grz_body add_box(grz_world *world, double x, double y, double width, double height,
                 const grz_body_options *options) {
    grz_shape hitbox;
    grz_body body = GRZ_NO_BODY;
    assert_ok(grz_box(&hitbox, 0, 0, width, height));
    assert_ok(grz_world_add(world, &hitbox, x, y, options, &body));
    return body;
}

grz_body add_circle(grz_world *world, double x, double y, double radius,
                    const grz_body_options *options) {
    grz_shape hitbox;
    grz_body body = GRZ_NO_BODY;
    assert_ok(grz_circle(&hitbox, 0, 0, radius));
    assert_ok(grz_world_add(world, &hitbox, x, y, options, &body));
    return body;
}

grz_tilemap text_map(const char *cells, int32_t columns) {
    static const grz_tile tiles[128] = {['#'] = {.kind = GRZ_TILE_SOLID},
                                        ['-'] = {.kind = GRZ_TILE_ONE_WAY},
                                        ['/'] = {.kind = GRZ_TILE_FLOOR, .right = 16},
                                        ['o'] = {.kind = GRZ_TILE_TRIGGER},
                                        ['*'] = {.kind = GRZ_TILE_TRIGGER}};
    return (grz_tilemap){.cells = cells,
                         .columns = columns,
                         .rows = (int32_t)strlen(cells) / columns,
                         .tile_width = 16,
                         .tile_height = 16,
                         .tiles = tiles,
                         .tile_count = COUNT_OF(tiles),
                         .open = true};
}

const grz_mask *const *sample_masks(void) {
    static uint8_t memory[MASK_COUNT][GRZ_MASK_BYTES(12, 12)];
    static grz_mask ring;
    static grz_mask line;
    static const grz_mask *const list[MASK_COUNT] = {&ring, &line};
    if (!ring.words) {
        assert_ok(grz_mask_blank(&ring, 12, 12, memory[0], sizeof memory[0]));
        assert_ok(grz_mask_blank(&line, 6, 6, memory[1], sizeof memory[1]));
        for (int32_t i = 0; i < 12; i++) {
            grz_mask_set(&ring, i, 0, true);
            grz_mask_set(&ring, i, 11, true);
            grz_mask_set(&ring, 0, i, true);
            grz_mask_set(&ring, 11, i, true);
            grz_mask_set(&line, i / 2, i / 2, true);
        }
    }
    return list;
}

const grz_tilemap *scene_map(void) {
    static grz_tilemap map;
    map = text_map("#.......oo"
                   ".........."
                   "..##....*."
                   ".........."
                   "....o....#"
                   "#...o....#"
                   ".........."
                   "###..**.##",
                   10);
    return &map;
}

void lend_scene(grz_world *world) {
    assert_ok(grz_world_set_map(world, scene_map(), SCENE_MAP_LAYER));
    assert_ok(grz_world_set_masks(world, sample_masks(), MASK_COUNT));
}

void copy_world(grz_world *to, const grz_world *from) {
    const size_t bytes = grz_world_snapshot_bytes(from);
    void *snapshot = test_malloc(bytes);
    assert_ok(grz_world_snapshot(from, snapshot, bytes));
    assert_ok(grz_world_restore(to, snapshot, bytes));
    test_free(snapshot);
}

double random_real(rng *r, double low, double high) {
    return low + (high - low) * random_int(r, 0, 999983) / 999983;
}

double random_length(rng *r, int32_t low, int32_t high) {
    return random_chance(r, 60) ? random_int(r, low, high) : random_pixels(r, low, high);
}

grz_shape random_hitbox(rng *r) {
    const double x = random_length(r, -8, 8);
    const double y = random_length(r, -8, 8);
    const double width = random_length(r, 0, random_chance(r, 8) ? 150 : 24);
    const double height = random_length(r, 0, 24);
    grz_shape shape = {0};
    switch (random_int(r, 0, 10)) {
    case 0:
        break;
    case 1:
        assert_ok(grz_point(&shape, x, y));
        break;
    case 2:
    case 3:
        assert_ok(grz_circle(&shape, x, y, height));
        break;
    case 4:
        assert_ok(grz_capsule(&shape, x, y, x + width, y - height, height / 4));
        break;
    case 5:
        assert_ok(grz_ellipse(&shape, x, y, width + 2, height + 2, 10 * x));
        break;
    case 6:
        assert_ok(grz_mask_shape(&shape, sample_masks()[random_int(r, 0, MASK_COUNT - 1)], x, y));
        shape.flip_x = random_chance(r, 50);
        shape.flip_y = random_chance(r, 50);
        break;
    default:
        assert_ok(grz_box(&shape, x, y, width, height));
    }
    return shape;
}

grz_body_options random_options(rng *r) {
    grz_body_options options = {.user = random_bits(r)};
    options.layers = (uint32_t)random_int(r, 0, 7);
    options.layers <<= random_chance(r, 10) ? 29 : 0;
    options.layer_mask = random_chance(r, 40) ? 0 : (uint32_t)random_int(r, 1, 7);
    options.fast = random_chance(r, 20);
    options.solid = random_chance(r, 30);
    return options;
}

random_parts make_random_parts(rng *r) {
    random_parts parts = {.count = random_int(r, 0, 4), .odd = {.name = "odd"}};
    bool has_mask = false;
    for (int32_t i = 0; i < parts.count; i++) {
        parts.hitboxes[i] = (grz_hitbox){.name = i % 2 ? "odd" : "even", .shape = random_hitbox(r)};
        has_mask |= parts.hitboxes[i].shape.kind == GRZ_MASK;
    }
    parts.odd.layers = (uint32_t)random_int(r, 0, 7);
    parts.odd.layer_mask = (uint32_t)random_int(r, 0, 7);
    parts.pose.x = random_length(r, -5, 5);
    parts.pose.flip_x = random_chance(r, 50);
    parts.pose.angle = has_mask || random_chance(r, 50) ? 0 : random_length(r, 0, 360);
    return parts;
}

grz_status set_random_parts(grz_world *world, grz_body body, const random_parts *parts) {
    return grz_world_set_parts(
        world, body, parts->hitboxes, parts->count,
        &(grz_part_options){.pose = parts->pose, .layers = &parts->odd, .layer_count = 1});
}

/* A wall of two shapes and a trigger of two. */
static grz_status add_random_objects(grz_world *world, rng *r) {
    grz_shape shapes[4];
    for (int32_t i = 0; i < COUNT_OF(shapes); i++) {
        shapes[i] = random_hitbox(r);
    }
    const grz_object objects[] = {
        {.shapes = shapes, .shape_count = 2, .kind = GRZ_TILE_SOLID},
        {.shapes = shapes + 2, .shape_count = 2, .kind = GRZ_TILE_TRIGGER}};
    const grz_level level = {.objects = objects, .object_count = 2};
    const int32_t count = grz_world_add_objects(world, &level, NULL, NULL, NULL, 0);
    return count < 0 ? (grz_status)count : GRZ_OK;
}

/* Masks and parts do not rotate, and not all of them slide. */
static grz_status unless_unsuited(grz_status status) {
    return status == GRZ_ERROR_TURNED_MASK || status == GRZ_ERROR_SHAPE ||
                   status == GRZ_ERROR_NEEDS_CONVEX
               ? GRZ_OK
               : status;
}

int32_t random_call(grz_world *world, rng *r) {
    const grz_body body = grz_world_body(world, random_int(r, 0, 39));
    const double x = random_length(r, 0, SCENE_SIZE);
    const double y = random_length(r, 0, SCENE_SIZE);
    const grz_shape hitbox = random_hitbox(r);
    const random_parts parts = make_random_parts(r);
    grz_body_options options = random_options(r);
    options.scenery = random_chance(r, 10);
    options.disabled = random_chance(r, 10);
    options.one_way = random_chance(r, 10);
    if (random_chance(r, 12)) {
        return grz_world_step(world);
    }
    if (body == GRZ_NO_BODY) {
        return random_chance(r, 10) ? add_random_objects(world, r)
                                    : grz_world_add(world, &hitbox, x, y, &options, NULL);
    }
    switch (random_int(r, 0, 10)) {
    case 0:
        return grz_world_remove(world, body);
    case 1:
        return unless_unsuited(grz_world_set_shape(world, body, &hitbox));
    case 2:
        return grz_world_set_options(world, body, &options);
    case 3:
        return grz_world_teleport(world, body, x, y);
    case 4:
        return grz_world_slide(world, body, x / 4 - 25, y / 4 - 25, NULL, NULL);
    case 5:
        return set_random_parts(world, body, &parts);
    case 6:
        return unless_unsuited(grz_world_rotate_to(world, body, random_chance(r, 20) ? 0 : x));
    case 7:
    case 8:
        return unless_unsuited(
            grz_world_move_and_slide(world, body, x / 2 - 50, y / 2 - 50,
                                     &(grz_slide_options){.up.y = -options.solid}, NULL));
    default:
        return grz_world_move_to(world, body, x, y);
    }
}

uint64_t events_digest(const grz_world *world) {
    rng digest = {0};
    for (int32_t i = 0;; i++) {
        const grz_event event = grz_world_event(world, i);
        uint64_t words[sizeof event / 8];
        memcpy(words, &event, sizeof event);
        for (int32_t k = 0; k < COUNT_OF(words); k++) {
            digest.state = random_bits(&digest) ^ words[k];
        }
        if (event.kind == GRZ_NO_EVENT) {
            return digest.state;
        }
    }
}
