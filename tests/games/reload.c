/* Hitbox files that change while the game runs. */
#include "playing.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "ship.h"

static char folder[] = "/tmp/graze-reload-XXXXXX";

static void rewrite(const char *text) {
    FILE *file = fopen("ship.hitbox.json", "w");
    assert_non_null(file);
    fputs(text, file);
    fclose(file);
    assets_refresh();
}

static double radius(void) {
    return grz_to_pixels(ship_cockpit(&w->ship, 0).radius);
}

TEST(the_game_follows_the_file_while_it_is_whole) {
    assert_int_equal(symlink(GAME_ASSETS "/ship.png", "ship.png"), 0);
    rewrite("{\"version\": 1, \"hitboxes\": [{\"circle\": [22, 24, 3]}]}");
    assets_use_folder(folder);
    sprites.ship = shell_sprite("ship.png");
    assert_non_null(sprites.ship);
    start_alone();
    plant(PELLET, 10, 0, 0, 0);

    const char *const broken[] = {"", "{\"version\": 1, \"hitboxes\": [{\"circle\": [22, 24, 9",
                                  "{\"version\": 1, \"hitboxes\": [{\"circle\": [22, 24, -9]}]}"};
    for (int32_t i = 0; i < COUNT_OF(broken); i++) {
        rewrite(broken[i]);
        hold(1, 0);
        assert_exactly(radius(), 3);
        assert_false(w->ship.struck);
    }

    /* Some editors take the old file away before they write the new one. */
    remove("ship.hitbox.json");
    assets_refresh();
    assert_exactly(radius(), 3);

    rewrite("{\"version\": 1, \"hitboxes\": [{\"circle\": [22, 24, 9]}]}");
    hold(1, 0);
    assert_exactly(radius(), 9);
    assert_true(w->ship.struck);
}

TEST(so_do_the_bullets) {
    start_alone();
    plant(PELLET, 30, 0, 0, 0);
    hold(1, 0);
    assert_false(w->ship.struck);
    sprites.bullets[PELLET] = sprites.ship;
    rewrite("{\"version\": 1, \"hitboxes\": [{\"circle\": [22, 24, 16]}]}");
    hold(1, 0);
    assert_true(w->ship.struck);
}

static int enter_folder(void **state) {
    return mkdtemp(folder) && chdir(folder) == 0 ? load_sprites(state) : -1;
}

static int remove_folder(void **state __attribute__((unused))) {
    remove("ship.hitbox.json");
    remove("ship.png");
    return rmdir(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_game_follows_the_file_while_it_is_whole),
        cmocka_unit_test(so_do_the_bullets)};
    return cmocka_run_group_tests(tests, enter_folder, remove_folder);
}
