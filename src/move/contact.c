#include "move/contact.h"

NEVER_INLINE grz_fixed grzi_length_at(grz_fixed length, move_time time) {
    const uint128 product = abs_product(length, time.numerator);
    return (grz_fixed)grzi_uint128_divide(product, (uint64_t)time.denominator) * sign64(length);
}
