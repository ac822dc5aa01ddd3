/* A frame's hitboxes against another frame's, and against a batch. */
#include <string.h>

#include "figure.h"

enum { BOXES = 5 };

typedef struct actor {
    test_mask masks[BOXES];
    grz_hitbox boxes[BOXES];
    grz_shape placed[BOXES];
    grz_frame frame;
    grz_pose pose;
    const char *name; /* of the boxes that are asked about */
} actor;

static void make_actor(actor *a, rng *r) {
    static const char *const names[] = {"hit", "hurt", NULL};
    const bool has_masks = random_chance(r, 50);
    a->frame = (grz_frame){.hitboxes = a->boxes, .hitbox_count = BOXES};
    a->pose = (grz_pose){.x = random_pixels(r, -4, 4), .pivot = {5, 5}};
    a->pose.flip_x = random_chance(r, 50);
    a->pose.angle = has_masks ? 0 : random_real(r, 0, 360);
    a->name = names[random_int(r, 0, 2)];
    for (int32_t i = 0; i < BOXES; i++) {
        a->boxes[i] = (grz_hitbox){.name = names[random_int(r, 0, 1)]};
        do {
            a->boxes[i].shape = random_target(r, &a->masks[i], 4);
        } while (a->boxes[i].shape.kind == GRZ_MASK && !has_masks);
        assert_ok(grz_place(&a->placed[i], &a->boxes[i].shape, &a->pose));
        if (a->name && strcmp(a->name, a->boxes[i].name) != 0) {
            a->placed[i] = (grz_shape){0};
        }
    }
}

TEST(the_pairs_are_those_that_overlap_and_the_point_is_in_both) {
    static actor a, b;
    rng r = {9};
    int32_t all = 0;
    for (int32_t round = 0; round < 1000; round++) {
        make_actor(&a, &r);
        make_actor(&b, &r);
        grz_hitbox_pair pairs[BOXES * BOXES];
        const int32_t capacity = round % 4 ? COUNT_OF(pairs) : 2;
        const int32_t total = grz_frame_pairs(&a.frame, &a.pose, a.name, &b.frame, &b.pose, b.name,
                                              pairs + COUNT_OF(pairs) - capacity, capacity);
        const grz_hitbox_pair *found = pairs + COUNT_OF(pairs) - capacity;
        int32_t count = 0;
        for (int32_t i = 0; i < BOXES * BOXES; i++) {
            const grz_shape *first = &a.placed[i / BOXES];
            const grz_shape *second = &b.placed[i % BOXES];
            if (reference_overlap(first, second, REFERENCE_OVERLAP) && count++ < capacity) {
                const figure point = dot_at(found->point);
                assert_int_equal(found->a * BOXES + found->b, i);
                assert_true(gap_to_shape(&point, first) <= 1.0 / 16);
                assert_true(gap_to_shape(&point, second) <= 1.0 / 16);
                found++;
            }
        }
        assert_int_equal(total, count);
        all += total;
    }
    assert_true(all > 1500);
}

TEST(two_boxes_meet_in_the_middle_of_what_they_share) {
    grz_hitbox boxes[] = {{.name = "hit"}, {.name = "hurt"}};
    assert_ok(grz_box(&boxes[0].shape, 10, 10, 4, 2));
    assert_ok(grz_box(&boxes[1].shape, 0, 0, 40, 60));
    const grz_frame f = {.hitboxes = boxes, .hitbox_count = 2};
    grz_hitbox_pair pair;
    assert_int_equal(grz_frame_pairs(&f, NULL, "hit", &f, NULL, "hurt", &pair, 1), 1);
    assert_true(pair.point.x == 12 && pair.point.y == 11);
    assert_int_equal(grz_frame_pairs(&f, NULL, "hit", &f, &(grz_pose){.x = 13}, "hurt", &pair, 1),
                     1);
    assert_true(pair.point.x == 13.5 && pair.point.y == 11);
    assert_int_equal(grz_frame_pairs(&f, NULL, "kick", &f, NULL, NULL, NULL, 0), 0);

    const grz_pose bad = {.x = NAN};
    assert_status(grz_frame_pairs(&f, &bad, NULL, &f, NULL, NULL, &pair, 1), GRZ_ERROR_NAN);
    assert_status(grz_frame_pairs(&f, NULL, NULL, &f, &bad, NULL, &pair, 1), GRZ_ERROR_NAN);
    assert_status(grz_frame_pairs(NULL, NULL, NULL, &f, NULL, NULL, &pair, 1), GRZ_ERROR_NULL);
    assert_status(grz_frame_pairs(&f, NULL, "kick", NULL, NULL, NULL, &pair, 1), GRZ_ERROR_NULL);
    assert_status(grz_frame_pairs(&f, NULL, NULL, &f, NULL, NULL, NULL, 1), GRZ_ERROR_NULL);

    const grz_batch empty = {0};
    assert_status(grz_frame_batch_hits(&f, &bad, NULL, &empty, NULL, NULL, 0), GRZ_ERROR_NAN);
    assert_status(grz_frame_batch_hits(NULL, NULL, NULL, &empty, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_frame_batch_hits(&f, NULL, "kick", NULL, NULL, NULL, 0), GRZ_ERROR_NULL);
    assert_status(grz_frame_batch_hits(&f, NULL, NULL, &empty, NULL, NULL, 1), GRZ_ERROR_NULL);
    assert_status(grz_frame_batch_hits(&f, NULL, NULL, &empty, &(grz_query){.graze = -1}, NULL, 0),
                  GRZ_ERROR_NEGATIVE);
}

TEST(a_batch_hits_each_part_as_its_items_do_in_any_slices) {
    enum { COUNT = 1200, ROOM = COUNT * BOXES };
    static float x[COUNT], y[COUNT];
    static bool alive[COUNT];
    static grz_hitbox_hit hits[ROOM];
    static actor boss;
    rng r = {10};
    int32_t most = 0;
    for (int32_t round = 0; round < 40; round++) {
        make_actor(&boss, &r);
        const grz_batch batch = {.count = COUNT,
                                 .kind = round % 2 ? GRZ_BOXES : GRZ_CIRCLES,
                                 .x = GRZ_ARRAY(x),
                                 .y = GRZ_ARRAY(y),
                                 .radius = GRZ_SAME(1.5),
                                 .width = GRZ_SAME(3),
                                 .height = GRZ_SAME(1),
                                 .layers = GRZ_ARRAY(alive)};
        for (int32_t i = 0; i < COUNT; i++) {
            const int32_t range = round % 4 < 2 ? 12 : 60;
            x[i] = (float)random_real(&r, -range, range);
            y[i] = (float)random_real(&r, -range, range);
            alive[i] = random_chance(&r, 90);
        }
        grz_query query = {.graze = round % 3, .slice_count = round % 7};
        int32_t total = 0;
        do {
            total += grz_frame_batch_hits(&boss.frame, &boss.pose, boss.name, &batch, &query,
                                          hits + total, ROOM - total);
        } while (++query.slice < query.slice_count);

        int32_t count = 0;
        for (int32_t i = 0; i < ROOM; i++) {
            grz_shape item;
            const grz_shape *part = &boss.placed[i / COUNT];
            assert_ok(grz_batch_item(&item, &batch, i % COUNT));
            const bool hit = reference_overlap(&item, part, REFERENCE_OVERLAP);
            if (hit || (query.graze > 0 && reference_overlap(&item, part, round % 3 * GRZ_ONE))) {
                assert_int_equal(hits[count].hitbox * COUNT + hits[count].item, i);
                assert_int_equal(hits[count++].kind, hit ? GRZ_HIT : GRZ_GRAZE);
            }
        }
        assert_int_equal(total, count);
        grz_hitbox_hit first = hits[0];
        assert_int_equal(grz_frame_batch_hits(&boss.frame, &boss.pose, boss.name, &batch,
                                              &(grz_query){.graze = query.graze}, &first, 1),
                         total);
        assert_int_equal(first.item, hits[0].item);
        most = total > most ? total : most;
    }
    assert_true(most > 1300);
}

int run_frame_tests(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pairs_are_those_that_overlap_and_the_point_is_in_both),
        cmocka_unit_test(two_boxes_meet_in_the_middle_of_what_they_share),
        cmocka_unit_test(a_batch_hits_each_part_as_its_items_do_in_any_slices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
