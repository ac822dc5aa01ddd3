/* Seeded random numbers, the same on every machine. */
#ifndef SHELL_DICE_H
#define SHELL_DICE_H

#include <stdint.h>

/* Any state will do as a seed. */
typedef struct dice {
    uint32_t state;
} dice;

/* Bits that look random but follow from `value`: scenery can be drawn from it with no state. */
static inline uint32_t scramble(uint32_t value) {
    value = (value ^ value >> 16) * 0x85ebca6bU;
    value = (value ^ value >> 13) * 0xc2b2ae35U;
    return value ^ value >> 16;
}

/* From `low` to `high`, both included. C leaves the order of arguments and operands open, so roll
 * only once in an expression. */
static inline int32_t dice_roll(dice *d, int32_t low, int32_t high) {
    d->state += 0x9e3779b9U;
    const uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return (int32_t)(low + (int64_t)(scramble(d->state) * choices >> 32));
}

#endif
