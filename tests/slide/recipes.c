/* The table of recipes in docs/slide.md. */
#include "stage.h"

static stage level;
static const frame screen = {{0, 0}, {1, 0}};
static const grz_slide_options walker = {.up = {0, -1}, .snap_down = 4};

static grz_shape standing(double x, double sole, double height) {
    grz_shape hero;
    assert_ok(grz_capsule(&hero, x, sole - height + 6, x, sole - 6, 6));
    return hero;
}

TEST(wall_jumps_climb_a_shaft) {
    clear_stage(&level);
    add_block(&level, screen, -30, -900, 10, 900);
    add_block(&level, screen, 20, -900, 10, 900);
    grz_shape hero = standing(0, 0, 24);
    grz_vec move = {2, -4};
    int32_t jumps = 0;
    for (int32_t tick = 0; tick < 100; tick++) {
        const grz_slid slid = slide(&level, &hero, move, &walker);
        move = (grz_vec){slid.velocity.x, slid.velocity.y + 0.25};
        if (slid.on_wall && !slid.on_floor) {
            assert_int_equal(slid.wall.obstacle, ++jumps % 2);
            move = (grz_vec){2 * slid.wall.normal.x, -4};
        }
    }
    assert_true(jumps == 7 && grz_position(&hero).y < -200);
}

TEST(an_enemy_turns_at_a_ledge_and_not_at_a_slope) {
    clear_stage(&level);
    add_line(&level, (grz_vec[]){{0, 0}, {40, 0}, {70, 20}, {100, 20}}, 4, false);
    grz_shape enemy = standing(20, 0, 16);
    double direction = 1;
    int32_t turns = 0;
    for (int32_t tick = 0; tick < 400; tick++) {
        grz_shape scout = enemy;
        if (!slide(&level, &scout, (grz_vec){12 * direction, 0}, &walker).on_floor) {
            assert_true(fabs(grz_position(&enemy).x - 50) > 35);
            direction = -direction;
            turns++;
        }
        assert_true(slide(&level, &enemy, (grz_vec){direction * 50 / 60, 0.5}, &walker).on_floor);
    }
    assert_true(turns >= 3);
}

TEST(an_enemy_is_stomped_from_above_and_hurts_from_the_side) {
    enum { ENEMY = 1 };
    clear_stage(&level);
    add_block(&level, screen, -50, 0, 100, 8);
    grz_obstacle *enemy = add_block(&level, screen, -8, -16, 16, 16);
    enemy->trigger = true;
    enemy->one_way = walker.up;
    grz_slide_contact contacts[4];
    const grz_slide_options options = {
        .up = walker.up, .contacts = contacts, .contact_capacity = 4};
    grz_shape hero = standing(3, -30, 24);
    assert_int_equal(slide(&level, &hero, (grz_vec){1, 40}, &options).floor.obstacle, ENEMY);
    hero = standing(-15, 0, 24);
    const grz_slid slid = slide(&level, &hero, (grz_vec){2, 0.5}, &options);
    assert_true(slid.floor.obstacle != ENEMY && slid.contact_count == 2);
    assert_true(contacts[1].trigger && contacts[1].obstacle == ENEMY);
}

static bool place_is_free(grz_shape copy) {
    grz_slid slid;
    assert_ok(grz_push_out(&copy, level.obstacles, level.count, 0, &slid));
    return !slid.stuck && slid.travel.x == 0 && slid.travel.y == 0;
}

TEST(a_place_on_the_floor_is_free_though_the_shapes_overlap) {
    clear_stage(&level);
    add_block(&level, screen, -50, 0, 100, 100);
    const grz_shape hero = standing(0, 0, 24);
    assert_true(grz_overlap(&hero, level.obstacles[0].shape));
    assert_true(place_is_free(hero));
    assert_false(place_is_free(standing(0, UNIT_PX, 24)));
    assert_false(place_is_free(standing(0, 60, 24)));
}

TEST(a_hero_crouches_through_a_tunnel_and_stands_up_after_it) {
    clear_stage(&level);
    add_line(&level, (grz_vec[]){{-50, 3}, {150, -9}}, 2, false);
    add_block(&level, screen, 20, -40, 30, 20);
    grz_shape hero = standing(0, -1, 14);
    for (int32_t tick = 0; tick < 90; tick++) {
        assert_false(slide(&level, &hero, (grz_vec){50 / 60.0, 2}, &walker).on_wall);
        const double x = grz_position(&hero).x;
        const bool may_stand = place_is_free(standing(x, extent(&hero, screen, 0, 1), 24));
        assert_true(x < 14 || x > 56 ? may_stand : x < 20 || x > 50 || !may_stand);
    }
}

TEST(a_ladder_of_tiles_is_climbed_stood_on_and_gone_down) {
    enum { GROUND = 1, RUNG, TOP };
    static const uint8_t cells[] = {TOP, RUNG, RUNG, GROUND};
    static const grz_tile tiles[] = {{.kind = GRZ_TILE_EMPTY},
                                     {.kind = GRZ_TILE_SOLID},
                                     {.kind = GRZ_TILE_TRIGGER},
                                     {.kind = GRZ_TILE_ONE_WAY}};
    clear_stage(&level);
    level.map = (grz_tilemap){.cells = cells,
                              .columns = 1,
                              .rows = 4,
                              .tile_width = 16,
                              .tile_height = 16,
                              .tiles = tiles,
                              .tile_count = 4,
                              .open = true};
    level.obstacles[level.count++] = (grz_obstacle){.map = &level.map};
    grz_shape hero = standing(8, 48, 24);
    for (int32_t direction = -1; direction <= 1; direction += 2) {
        grz_slide_contact contacts[8];
        grz_slide_options options = {.up = walker.up, .contacts = contacts, .contact_capacity = 8};
        for (int32_t tick = 0; tick < 80; tick++) {
            const double dy = options.drop_through ? direction * 50 / 60.0 : 0.5;
            const grz_slid slid = slide(&level, &hero, (grz_vec){0, dy}, &options);
            options.drop_through = false;
            for (int32_t i = 0; i < slid.contact_count; i++) {
                options.drop_through |=
                    contacts[i].cell.value >= RUNG && (contacts[i].trigger || direction > 0);
            }
        }
        assert_exactly(extent(&hero, screen, 0, 1), direction < 0 ? 0 : 48);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wall_jumps_climb_a_shaft),
        cmocka_unit_test(an_enemy_turns_at_a_ledge_and_not_at_a_slope),
        cmocka_unit_test(an_enemy_is_stomped_from_above_and_hurts_from_the_side),
        cmocka_unit_test(a_place_on_the_floor_is_free_though_the_shapes_overlap),
        cmocka_unit_test(a_hero_crouches_through_a_tunnel_and_stands_up_after_it),
        cmocka_unit_test(a_ladder_of_tiles_is_climbed_stood_on_and_gone_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
