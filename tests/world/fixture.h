/* What the world's tests share: short ways to build a scene, and random scenes. */
#ifndef TESTS_WORLD_FIXTURE_H
#define TESTS_WORLD_FIXTURE_H

#include "support/testing.h"

#define OPTIONS(...) (&(grz_body_options){__VA_ARGS__})

#define assert_vec(actual, expected_x, expected_y)                                                 \
    do {                                                                                           \
        const grz_vec asserted = (actual);                                                         \
        assert_near(asserted.x, expected_x, 1.0 / 256);                                            \
        assert_near(asserted.y, expected_y, 1.0 / 256);                                            \
    } while (0)

#define assert_event(world, index, expected_kind, expected_a, expected_b)                          \
    do {                                                                                           \
        assert_int_equal(grz_world_event(world, index).kind, expected_kind);                       \
        assert_int_equal(grz_world_event(world, index).a, expected_a);                             \
        assert_int_equal(grz_world_event(world, index).b, expected_b);                             \
    } while (0)

grz_world *new_world(void);
grz_body add_box(grz_world *world, double x, double y, double width, double height,
                 const grz_body_options *options);
grz_body add_circle(grz_world *world, double x, double y, double radius,
                    const grz_body_options *options);

/* An open map of 16 px tiles, from rows of text end to end: '#' is solid, '-' one-way, '/' a slope,
 * and 'o' and '*' are triggers. It borrows the text. */
grz_tilemap text_map(const char *cells, int32_t columns);

/* A ring of 12 x 12 px, and a slanting line of 6 x 6. */
enum { MASK_COUNT = 2 };
const grz_mask *const *sample_masks(void);

/* Scenery for random play, about 200 px across. The map is on layer 4. */
enum { SCENE_SIZE = 200, SCENE_MAP_LAYER = 4 };
const grz_tilemap *scene_map(void);
void lend_scene(grz_world *world);

/* Takes a snapshot, and restores it in another world or the same. */
void copy_world(grz_world *to, const grz_world *from);

/* From `low` to `high`, and hardly ever a whole number of units. */
double random_real(rng *r, double low, double high);

/* Often a whole number, so that shapes come to touch exactly. */
double random_length(rng *r, int32_t low, int32_t high);
grz_shape random_hitbox(rng *r);
grz_body_options random_options(rng *r);

/* Up to four hitboxes, of which those named "odd" have layers of their own. */
typedef struct random_parts {
    grz_hitbox hitboxes[4];
    int32_t count;
    grz_part_layers odd;
    grz_pose pose;
} random_parts;

random_parts make_random_parts(rng *r);
grz_status set_random_parts(grz_world *world, grz_body body, const random_parts *parts);

/* One random call on a world, chosen by `r` and the world's state alone. Returns its status. */
int32_t random_call(grz_world *world, rng *r);

/* A hash of every byte of the last step's events. */
uint64_t events_digest(const grz_world *world);

#endif
