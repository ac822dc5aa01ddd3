/* Plays a ROM with no window, and saves the last picture. */
#include <graze/import.h>
#include <snes/console.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emulator.h"
#include "replay.h"

enum { EXIT_USAGE = 2 };

typedef struct player {
    replay input;
    bool finished;
} player;

static uint16_t next_keys(void *user, int32_t reading) {
    /* In the order of REPLAY_LETTERS. */
    static const uint16_t keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, KEY_A, KEY_B};
    player *p = user;
    uint32_t buttons = 0;
    uint16_t held = 0;
    (void)reading;
    p->finished = !replay_next(&p->input, &buttons);
    for (size_t i = 0; i < sizeof keys / sizeof keys[0]; i++) {
        held |= buttons >> i & 1 ? keys[i] : 0;
    }
    return held;
}

static bool save(const char *path, const snes_picture *picture) {
    static uint8_t rgba[SCREEN_HEIGHT * SCREEN_WIDTH * 4];
    uint8_t *out = rgba;
    for (int32_t i = 0; i < SCREEN_HEIGHT * SCREEN_WIDTH; i++) {
        for (int32_t shift = 0; shift < 15; shift += 5) {
            const int32_t channel = picture->pixels[i / SCREEN_WIDTH][i % SCREEN_WIDTH] >> shift;
            *out++ = (uint8_t)((channel & 31) * 255 / 31);
        }
        *out++ = 255;
    }
    grz_report report = {0};
    if (grz_png_save(path, rgba, SCREEN_WIDTH, SCREEN_HEIGHT, &report) != GRZ_OK) {
        (void)fprintf(stderr, "%s\n", report.error);
        return false;
    }
    return true;
}

int main(int argc, char **argv) {
    if (argc != 4) {
        (void)fputs("Usage: snes_screenshot ROM.sfc PICTURE.png INPUT\n"
                    "INPUT is the text of a replay, such as '30 RU'.\n",
                    stderr);
        return EXIT_USAGE;
    }
    player p = {0};
    if (!replay_open(&p.input, argv[3], strlen(argv[3]))) {
        (void)fprintf(stderr, "the input's line %lld: %s\n", (long long)p.input.line,
                      p.input.error);
        return EXIT_USAGE;
    }
    if (!emulator_open(argv[1], (emulator_hooks){.pad = next_keys, .user = &p})) {
        return EXIT_FAILURE;
    }
    bool played = true;
    for (int32_t readings = 1; played && !p.finished; readings++) {
        played = emulator_run_until(readings);
    }
    const bool saved = played && save(argv[2], emulator_picture());
    emulator_close();
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
