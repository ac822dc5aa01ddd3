#include "base/root.h"

uint64_t grzi_uint128_divide(uint128 value, uint64_t divisor) {
    if (value.high >= divisor) {
        return UINT64_MAX;
    }
    if (value.high == 0) {
        return value.low / divisor;
    }
#ifdef HAVE_INT128
    return (uint64_t)(((native_uint128)value.high << 64 | value.low) / divisor);
#else
    /* Long division: the remainder stays in the high half as the quotient fills the low. */
    for (int32_t bit = 0; bit < 64; bit++) {
        const bool carry = value.high >> 63;
        value = uint128_shift_left(value, 1);
        if (carry || value.high >= divisor) {
            value.high -= divisor;
            value.low |= 1;
        }
    }
    return value.low;
#endif
}

uint64_t grzi_uint128_sqrt(uint128 value) {
    DEBUG_ASSERT(value.high >> 63 == 0);
    const int32_t bits = value.high ? 64 + bit_length(value.high) : bit_length(value.low);
    if (bits == 0) {
        return 0;
    }
    /* Newton's method. From a guess that is too high, it falls until it reaches the root. */
#ifdef HARDWARE_SQRT
    /* The root of the top 62 bits, rounded up, has half of the answer's bits right. */
    const int32_t dropped = max32(bits - 61, 2) / 2;
    const uint64_t top = dropped < 32 ? value.high << (64 - 2 * dropped) | value.low >> 2 * dropped
                                      : value.high >> (2 * dropped - 64);
    uint64_t root = (fixed_sqrt((int64_t)top, 0) + 1) << dropped;
#else
    uint64_t root = UINT64_MAX >> (64 - (bits + 1) / 2);
#endif
    for (;;) {
        const uint64_t quotient = grzi_uint128_divide(value, root);
        if (quotient >= root) {
            return root;
        }
        root = quotient + (root - quotient) / 2;
    }
}
