/* Plays a build of game.c in the emulator, and prints how it ends. */
#include <stdio.h>

#include <snes.h>

#include "emulator.h"

static uint16_t keys_at(void *user, int32_t reading) {
    static const uint16_t keys[] = {KEY_LEFT | KEY_UP, KEY_RIGHT | KEY_A, KEY_RIGHT | KEY_DOWN,
                                    KEY_RIGHT, KEY_DOWN | KEY_B};
    (void)user;
    return keys[reading / 8 % 5];
}

static int word(const char *name, int index) {
    const uint8_t *bytes = emulator_variable(name);
    return bytes ? bytes[2 * index] | bytes[2 * index + 1] << 8 : -1;
}

int main(int argc, char **argv) {
    if (argc != 2 || !emulator_open(argv[1], (emulator_hooks){.pad = keys_at}) ||
        !emulator_run_until(45)) {
        return 1;
    }
    const int x = word("player", 0);
    const int y = word("player", 1);
    printf("finished %d, lag %d\n", word("finished", 0), word("lag_frames", 0));
    printf("digest %04x\n", (unsigned)word("digest", 0));
    printf("player at (%d, %d) in %04x\n", x, y, emulator_picture()->pixels[y & 127][x & 127]);
    emulator_close();
    return 0;
}
