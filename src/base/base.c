#include "base/number.h"

const char *grz_version(void) {
    return GRZ_VERSION;
}

grz_fixed grzi_round_slowly(double pixels) {
    return to_fixed(pixels);
}

grz_fixed grz_to_fixed(double pixels) {
    const grz_fixed value = to_fixed(pixels);
    return in_range(value, FIXED_HUGE - 1) ? value : FIXED_NAN;
}

double grz_to_pixels(grz_fixed fixed) {
    return to_pixels(fixed);
}
