/* What the tests that run the emulator share. ROM_DIR is where the build leaves the ROMs. */
#ifndef TESTS_SNES_RIG_H
#define TESTS_SNES_RIG_H

#include <snes.h>

#include "emulator.h"
#include "support/testing.h"

#define ROM(name) ROM_DIR "/" name ".sfc"

static inline uint8_t *variable(const char *name) {
    uint8_t *found = emulator_variable(name);
    assert_non_null(found);
    return found;
}

/* The console's words are little-endian, whatever this machine's are. */
static inline u16 word_at(const uint8_t *bytes) {
    return (u16)(bytes[0] | bytes[1] << 8);
}

static inline void read_words(void *to, const uint8_t *from, size_t bytes) {
    for (size_t i = 0; i < bytes / 2; i++) {
        ((u16 *)to)[i] = word_at(from + 2 * i);
    }
}

static inline void write_words(uint8_t *to, const void *from, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        to[i] = (uint8_t)(((const u16 *)from)[i / 2] >> i % 2 * 8);
    }
}

static inline void run_frames(int32_t frames) {
    for (int32_t i = 0; i < frames; i++) {
        emulator_run();
    }
}

/* A sprite's two bits of the high table. */
enum { NINTH_X_BIT = 1, LARGE_BIT = 2 };
static inline int32_t high_bits(const uint8_t *oam, int32_t id) {
    return oam[OAM_HIGH_TABLE + id / 4] >> id % 4 * 2 & 3;
}

/* Any of the pad's buttons, each held for a while, as a player would. */
static inline void random_keys(uint64_t seed, u16 *keys, int32_t count) {
    rng r = {seed};
    for (int32_t i = 0; i < count; i++) {
        keys[i] = i > 0 && random_chance(&r, 90) ? keys[i - 1] : (u16)(random_bits(&r) & 0xFFF0);
    }
}

#endif
