/* bullets.sfc: its sprites, its hits and grazes, and its share of a frame. */
#include <stdlib.h>
#include <string.h>

#include "../../snes/roms/bullets/art.h"
#include "../../snes/roms/bullets/swarm.h"
#include "rig.h"

enum { FRAMES = 1500, WHITE = 0x7FFF };

typedef struct watch {
    u16 keys[FRAMES];
    const uint8_t *swarm, *oam;
    Bullet before[SWARM_SIZE];
    int32_t still, misplaced, straddling;
} watch;

static int32_t pixel_of(s16 fine) {
    return (fine + FINE(256)) / FINE(1) - 256; /* rounds down */
}

static bool sprite_shows(const uint8_t *oam, int32_t id, int32_t x, int32_t y) {
    const uint8_t *sprite = &oam[4 * id];
    if (x <= -8 || x >= SCREEN_WIDTH || y <= -8 || y >= SCREEN_HEIGHT) {
        return sprite[OAM_Y] == SCREEN_HEIGHT;
    }
    return sprite[OAM_X] == (u8)x && sprite[OAM_Y] == (u8)y &&
           high_bits(oam, id) == (x < 0 ? NINTH_X_BIT : 0);
}

/* Only counts, because a failed assertion would jump out of the emulator's own stack. */
static uint16_t watch_the_swarm(void *user, int32_t reading) {
    watch *w = user;
    Bullet now[SWARM_SIZE];
    read_words(now, w->swarm, sizeof now);
    for (int32_t i = 0; i < SWARM_SIZE && reading > 0; i++) {
        const Point at = now[i].at;
        const Bullet before = w->before[i];
        const bool flew_on =
            at.x == before.at.x + before.speed.x && at.y == before.at.y + before.speed.y;
        /* One that was shot in this frame gets its sprite in the next. */
        w->misplaced += flew_on && !sprite_shows(w->oam, FIRST_BULLET_SPRITE + i, pixel_of(at.x),
                                                 pixel_of(at.y));
        w->still += at.x == before.at.x && at.y == before.at.y;
        w->straddling += flew_on && at.x < 0;
    }
    w->misplaced += high_bits(w->oam, 0) != LARGE_BIT;
    memcpy(w->before, now, sizeof now);
    return reading < FRAMES ? w->keys[reading] : 0;
}

static long count_of(const char *name) {
    return strtol((const char *)variable(name), NULL, 10);
}

TEST(all_128_sprites_take_at_most_70_percent_of_a_frame) {
    static watch w;
    random_keys(2, w.keys, FRAMES);
    /* The frames are busiest with the ship at the flower's rim, where bullets are thickest. */
    for (int32_t i = 0; i < 500; i++) {
        w.keys[i] = i < 38 ? KEY_UP : 0;
    }
    assert_true(emulator_open(ROM("bullets"), (emulator_hooks){watch_the_swarm, NULL, &w}));
    w.swarm = variable("swarm");
    w.oam = variable("oamMemory");
    assert_true(emulator_run_until(FRAMES));

    const int32_t lines = word_at(variable("busiest_frame"));
    print_message("The busiest frame took %d of %d scanlines; bullets waited %d times.\n", lines,
                  FRAME_LINES, w.still);
    assert_in_range(lines, FRAME_LINES / 4, FRAME_LINES * 70 / 100);
    assert_int_equal(word_at(variable("lag_frames")), 0);
    assert_int_equal(w.misplaced, 0);
    assert_true(w.still < FRAMES * SWARM_SIZE / 500);
    assert_true(w.straddling > FRAMES);
    assert_true(count_of("hit_count") > 10);
    assert_true(count_of("graze_count") > 100);
    emulator_close();
}

static uint16_t held_keys(void *user, int32_t reading) {
    (void)reading;
    return *(const u16 *)user;
}

/* Stops every bullet in a corner, and the first with its hitbox at (x, y) in 1/64 px. */
static void leave_one_bullet(int32_t x, int32_t y) {
    const Bullet parked[SWARM_SIZE] = {{.at = {(s16)(x - FINE(2)), (s16)(y - FINE(2))}}};
    write_words(variable("swarm"), parked, sizeof parked);
    run_frames(4);
}

/* The ship starts with the middle of its sprite at (128, 192). */
TEST(a_near_miss_grazes_once_and_only_the_hitbox_is_hit) {
    assert_true(emulator_open(ROM("bullets"), (emulator_hooks){0}));
    assert_true(emulator_run_until(1));
    leave_one_bullet(0, 0);
    memset(variable("graze_count"), '0', 4);
    static const struct {
        int32_t x, grazes, hits;
    } approach[] = {
        {FINE(137), 0, 0}, {FINE(137) - 1, 1, 0}, {FINE(130), 1, 0}, {FINE(130) - 1, 1, 1}};
    for (int32_t i = 0; i < COUNT_OF(approach); i++) {
        leave_one_bullet(approach[i].x, FINE(190));
        assert_int_equal(count_of("graze_count"), approach[i].grazes);
        assert_int_equal(count_of("hit_count"), approach[i].hits);
    }
    emulator_close();
}

TEST(b_swaps_in_the_tile_that_shows_the_hitbox) {
    u16 keys = 0;
    assert_true(emulator_open(ROM("bullets"), (emulator_hooks){held_keys, NULL, &keys}));
    assert_true(emulator_run_until(1));
    leave_one_bullet(0, 0);
    assert_int_equal(variable("oamMemory")[OAM_TILE], SHIP_TILE);
    assert_int_not_equal(emulator_picture()->pixels[190][126], WHITE);
    keys = KEY_B;
    run_frames(4);
    assert_int_equal(variable("oamMemory")[OAM_TILE], SHIP_HITBOX_TILE);
    for (int32_t y = 184; y < 200; y++) {
        for (int32_t x = 120; x < 136; x++) {
            assert_int_equal(emulator_picture()->pixels[y][x] == WHITE,
                             x >= 126 && x < 130 && y >= 190 && y < 194);
        }
    }
    emulator_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_128_sprites_take_at_most_70_percent_of_a_frame),
        cmocka_unit_test(a_near_miss_grazes_once_and_only_the_hitbox_is_hit),
        cmocka_unit_test(b_swaps_in_the_tile_that_shows_the_hitbox),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
