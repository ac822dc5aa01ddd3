/* What any ROM relies on: its header, its start, the pad, the sprites and the count of lag frames.
 */
#include <stdio.h>
#include <string.h>

#include "rig.h"

enum { WHITE = 0x7FFF };

static void check_header(const char *path, const char *title) {
    static uint8_t rom[0x8001];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(fread(rom, 1, sizeof rom, file), 0x8000);
    assert_int_equal(fclose(file), 0);
    u16 sum = 0;
    for (int32_t i = 0; i < 0x8000; i++) {
        sum = (u16)(sum + rom[i]);
    }
    assert_memory_equal(&rom[0x7FC0], title, 21);
    assert_int_equal(rom[0x7FD5], 0x20);           /* a slow LoROM */
    assert_int_equal(1024 << rom[0x7FD7], 0x8000); /* its size */
    assert_int_equal(word_at(&rom[0x7FDC]), (u16)~sum);
    assert_int_equal(word_at(&rom[0x7FDE]), sum);
    assert_in_range(word_at(&rom[0x7FEA]), 0x8000, 0xFFBF); /* the NMI's vector */
    assert_in_range(word_at(&rom[0x7FFC]), 0x8000, 0xFFBF); /* and reset's */
}

TEST(headers_and_checksums_are_valid) {
    check_header(ROM("collision_demo"), "COLLISION DEMO       ");
    check_header(ROM("bullets"), "BULLETS              ");
    check_header(ROM("benchmark"), "BENCHMARK            ");
}

static uint16_t hold_right_and_up(void *user, int32_t reading) {
    (void)user;
    (void)reading;
    return KEY_RIGHT | KEY_UP;
}

typedef struct outcome {
    uint8_t work_ram[WORK_RAM_BYTES], video_ram[VIDEO_RAM_BYTES];
    snes_picture picture;
} outcome;

/* Starts with each byte of memory 0, or else random and not 0. */
static void boot(const char *rom, rng *noise, outcome *out) {
    assert_true(emulator_open(rom, (emulator_hooks){.pad = hold_right_and_up}));
    uint8_t *work_ram = emulator_work_ram();
    uint8_t *video_ram = emulator_video_ram();
    for (int32_t i = 0; i < WORK_RAM_BYTES; i++) {
        work_ram[i] = video_ram[i % VIDEO_RAM_BYTES] = noise ? (u8)random_int(noise, 1, 255) : 0;
    }
    assert_true(emulator_run_until(30));
    memcpy(out->work_ram, work_ram, WORK_RAM_BYTES);
    memcpy(out->video_ram, video_ram, VIDEO_RAM_BYTES);
    out->picture = *emulator_picture();
    emulator_close();
}

TEST(nothing_depends_on_what_memory_held_at_power_on) {
    static const char *const roms[] = {ROM("collision_demo"), ROM("bullets")};
    static outcome clean;
    static outcome dirty;
    for (int32_t i = 0; i < COUNT_OF(roms); i++) {
        boot(roms[i], NULL, &clean);
        boot(roms[i], &(rng){7}, &dirty);
        assert_memory_equal(&clean, &dirty, sizeof clean);
    }
}

static void assert_only_white_in(int32_t left, int32_t top, int32_t size) {
    for (int32_t y = 0; y < SCREEN_HEIGHT; y++) {
        for (int32_t x = 0; x < SCREEN_WIDTH; x++) {
            const bool inside = x >= left && x < left + size && y >= top && y < top + size;
            assert_int_equal(emulator_picture()->pixels[y][x], inside ? WHITE : 0);
        }
    }
}

static void place_puppet(Point place) {
    write_words(variable("place"), &place, sizeof place);
    run_frames(4);
}

TEST(sprites_are_cut_off_at_each_edge_and_never_wrap) {
    static const Point places[] = {{-3, 50},  {0, 0},      {-12, -5},  {252, 220}, {-256, 9},
                                   {256, 50}, {-500, 100}, {100, 260}, {9, -200},  {-1, 223}};
    static const u8 ids[] = {0, 1, 66, 127};
    assert_true(emulator_open(ROM("puppet"), (emulator_hooks){0}));
    assert_true(emulator_run_until(1));
    *variable("publish") = 1;
    const uint8_t *oam = variable("oamMemory");
    for (int32_t i = 0; i < COUNT_OF(ids); i++) {
        *variable("id") = ids[i];
        *variable("hidden") = 0;
        for (int32_t j = 0; j < COUNT_OF(places); j++) {
            const bool large = (i + j) % 2;
            *variable("large") = large;
            place_puppet(places[j]);
            assert_only_white_in(places[j].x, places[j].y, large ? 16 : 8);
            assert_int_equal(high_bits(oam, ids[i]),
                             (places[j].x < 0 ? NINTH_X_BIT : 0) | (large ? LARGE_BIT : 0));
        }
        *variable("hidden") = 1;
        run_frames(4);
        assert_only_white_in(0, 0, 0);
    }
    assert_int_equal(high_bits(oam, 0), NINTH_X_BIT | LARGE_BIT); /* its neighbour left it alone */
    emulator_close();
}

TEST(sprites_move_only_when_the_flag_is_set) {
    assert_true(emulator_open(ROM("puppet"), (emulator_hooks){0}));
    assert_true(emulator_run_until(1));
    place_puppet((Point){40, 60});
    assert_only_white_in(0, 0, 0);
    *variable("publish") = 1;
    run_frames(4);
    assert_only_white_in(40, 60, 8);
    emulator_close();
}

TEST(a_slow_frame_is_counted) {
    assert_true(emulator_open(ROM("puppet"), (emulator_hooks){0}));
    assert_true(emulator_run_until(5));
    assert_int_equal(word_at(variable("lag_frames")), 0);
    *variable("frames_to_waste") = 3;
    run_frames(10);
    assert_int_equal(word_at(variable("lag_frames")), 3);
    emulator_close();
}

/* No mix of these two, by bytes or by a shift, is either of them. */
enum { EVEN_KEYS = KEY_B | KEY_UP | KEY_A | KEY_R, ODD_KEYS = KEY_Y | KEY_LEFT | KEY_X };

static uint16_t alternate_keys(void *user, int32_t reading) {
    (void)user;
    return reading % 2 ? ODD_KEYS : EVEN_KEYS;
}

TEST(the_pad_is_whole_at_any_time_in_a_lag_frame) {
    enum { FRAMES = 120 };
    assert_true(emulator_open(ROM("pad"), (emulator_hooks){.pad = alternate_keys}));
    assert_true(emulator_run_until(FRAMES));
    u16 seen[FRAMES];
    read_words(seen, variable("seen"), sizeof seen);
    assert_in_range(word_at(variable("lag_frames")), FRAMES - 5, FRAMES);
    for (int32_t i = 1; i < FRAMES - 5; i++) {
        assert_int_equal(seen[i], seen[i - 1] == ODD_KEYS ? EVEN_KEYS : ODD_KEYS);
    }
    emulator_close();
}

/* The emulator powers on with the latch off, so the ROM turns it on and starts again. */
TEST(starting_turns_the_latch_of_the_pad_off) {
    assert_true(emulator_open(ROM("pad"), (emulator_hooks){0}));
    assert_true(emulator_run_until(5));
    *variable("restart") = 1;
    run_frames(20);
    assert_int_equal(*variable("restart"), 0);
    assert_true(word_at(variable("lag_frames")) > 0); /* main is under way again */
    assert_int_equal(*variable("latched_at_start"), 0);
    emulator_close();
}

TEST(the_example_in_the_manual_plays) {
    assert_true(emulator_open(ROM("manual"), (emulator_hooks){.pad = hold_right_and_up}));
    assert_true(emulator_run_until(3));
    const uint8_t *oam = variable("oamMemory");
    assert_int_equal(emulator_picture()->pixels[oam[OAM_Y] + 4][oam[OAM_X] + 3], WHITE);
    assert_true(emulator_run_until(42));
    assert_int_equal(emulator_picture()->pixels[oam[OAM_Y] + 4][oam[OAM_X] + 3], RGB(31, 24, 0));
    assert_int_equal(word_at(variable("lag_frames")), 0);
    emulator_close();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(headers_and_checksums_are_valid),
        cmocka_unit_test(nothing_depends_on_what_memory_held_at_power_on),
        cmocka_unit_test(sprites_are_cut_off_at_each_edge_and_never_wrap),
        cmocka_unit_test(sprites_move_only_when_the_flag_is_set),
        cmocka_unit_test(a_slow_frame_is_counted),
        cmocka_unit_test(the_pad_is_whole_at_any_time_in_a_lag_frame),
        cmocka_unit_test(starting_turns_the_latch_of_the_pad_off),
        cmocka_unit_test(the_example_in_the_manual_plays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
