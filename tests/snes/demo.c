/* collision_demo.sfc beside the desktop arena: the same RAM and the same pixels in every frame. */
#include <string.h>

#include "arena.h"
#include "game.h"
#include "hash.h"
#include "rig.h"

enum { MOST_FRAMES = 3000 };

typedef struct frame {
    int32_t x, y, flags;
    int32_t banks[1 + ARENA_ENEMIES];
    uint64_t picture;
} frame;

/* Frame 0 is the start, and frame N follows N readings of the pad. */
typedef struct play {
    u16 keys[MOST_FRAMES];
    int32_t count;
    frame frames[MOST_FRAMES + 1];
    int32_t pictures;
    const uint8_t *arena, *oam;
} play;

static uint16_t on_pad(void *user, int32_t reading) {
    play *p = user;
    if (reading <= p->count) {
        frame *f = &p->frames[reading];
        f->x = word_at(p->arena + offsetof(Arena, player.x));
        f->y = word_at(p->arena + offsetof(Arena, player.y));
        f->flags = p->arena[offsetof(Arena, flags)];
        for (int32_t id = 0; id < COUNT_OF(f->banks); id++) {
            f->banks[id] = p->oam[4 * id + OAM_ATTRIBUTES] >> 1 & 7;
        }
    }
    return reading < p->count ? p->keys[reading] : 0;
}

static uint64_t hash_picture(const snes_picture *picture) {
    uint64_t hash = HASH_START;
    for (int32_t y = 0; y < SCREEN_HEIGHT; y++) {
        for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
            hash = hash_int(hash, picture->pixels[y][x]);
        }
    }
    return hash;
}

static void on_picture(void *user, const snes_picture *picture) {
    play *p = user;
    const bool screen_is_on = p->pictures > 0 || picture->pixels[ARENA_Y][ARENA_X] != 0;
    if (screen_is_on && p->pictures <= p->count) {
        p->frames[p->pictures++].picture = hash_picture(picture);
    }
}

static uint64_t desktop_picture(void) {
    static uint8_t rgba[SCREEN_HEIGHT][SCREEN_WIDTH][4];
    static snes_picture picture;
    the_game.draw(
        &(grz_canvas){.rgba = rgba[0][0], .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT});
    for (int32_t y = 0; y < SCREEN_HEIGHT; y++) {
        for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
            picture.pixels[y][x] = RGB(rgba[y][x][0] >> 3, rgba[y][x][1] >> 3, rgba[y][x][2] >> 3);
        }
    }
    return hash_picture(&picture);
}

static uint32_t buttons_of(u16 keys) {
    return (keys & KEY_LEFT ? BUTTON_LEFT : 0U) | (keys & KEY_RIGHT ? BUTTON_RIGHT : 0U) |
           (keys & KEY_UP ? BUTTON_UP : 0U) | (keys & KEY_DOWN ? BUTTON_DOWN : 0U);
}

static void compare_with_desktop(const play *p) {
    assert_true(the_game.start(&(game_setup){0}));
    for (int32_t i = 0; i <= p->count; i++) {
        if (i > 0) {
            the_game.update(buttons_of(p->keys[i - 1]));
        }
        int32_t trace[4];
        the_game.trace(trace);
        assert_int_equal(p->frames[i].x, trace[0]);
        assert_int_equal(p->frames[i].y, trace[1]);
        assert_int_equal(p->frames[i].flags, trace[2]);
        assert_int_equal(p->frames[i].picture, desktop_picture());
    }
}

/* Leaves the emulator open on the last frame, with the pad let go. */
static void play_on_both(play *p) {
    assert_true(emulator_open(ROM("collision_demo"), (emulator_hooks){on_pad, on_picture, p}));
    p->arena = variable("arena");
    p->oam = variable("oamMemory");
    assert_true(emulator_run_until(p->count + 3));
    assert_int_equal(word_at(variable("lag_frames")), 0);
    compare_with_desktop(p);
}

static void hold(play *p, int32_t frames, u16 keys) {
    while (frames-- > 0) {
        p->keys[p->count++] = keys;
    }
}

static void assert_square(int32_t x, int32_t y, u16 color) {
    for (int32_t i = 0; i < 64; i++) {
        assert_int_equal(emulator_picture()->pixels[y + i / 8][x + i % 8], color);
    }
}

TEST(the_player_slides_along_a_wall) {
    static play p;
    hold(&p, 30, KEY_DOWN);
    hold(&p, 10, KEY_DOWN | KEY_RIGHT);
    play_on_both(&p);
    assert_int_equal(p.frames[30].y, 152);
    assert_int_equal(p.frames[40].x, 140);
    assert_int_equal(p.frames[40].y, 152);
    assert_square(140, 152, 0x7FFF);
    assert_square(140, 160, 0x5294);
    assert_square(132, 152, 0);
    emulator_close();
}

TEST(each_enemy_turns_green_with_the_player) {
    static const Point enemies[] = {{80, 72}, {168, 72}, {80, 144}, {168, 144}};
    static play p;
    for (int32_t touched = 0; touched < 4; touched++) {
        memset(&p, 0, sizeof p);
        hold(&p, touched % 2 ? 24 : 20, touched % 2 ? KEY_RIGHT : KEY_LEFT);
        hold(&p, touched < 2 ? 17 : 13, touched < 2 ? KEY_UP : KEY_DOWN);
        play_on_both(&p);
        const frame *last = &p.frames[p.count];
        assert_int_equal(last[-1].flags, 0); /* the edges only touch */
        assert_int_equal(last->flags, 1 << touched);
        assert_square(last->x, last->y, 0x03E0);
        assert_int_not_equal(last->banks[0], last[-1].banks[0]);
        for (int32_t i = 0; i < 4; i++) {
            assert_square(enemies[i].x, enemies[i].y, i == touched ? 0x03E0 : 0x001F);
            assert_int_equal(last->banks[1 + i] == last->banks[0], i == touched);
        }
        emulator_close();
    }
}

TEST(random_play_is_the_same_in_every_frame) {
    static play p = {.count = MOST_FRAMES};
    random_keys(1, p.keys, p.count);
    play_on_both(&p);
    emulator_close();
    int32_t frames_touching = 0;
    for (int32_t i = 0; i <= p.count; i++) {
        frames_touching += p.frames[i].flags != 0;
    }
    assert_true(frames_touching > 20);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_player_slides_along_a_wall),
        cmocka_unit_test(each_enemy_turns_green_with_the_player),
        cmocka_unit_test(random_play_is_the_same_in_every_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
