/* The rounding rule of docs/rules.md, for references that must not borrow the library's. */
#ifndef TESTS_UNITS_H
#define TESTS_UNITS_H

#include <math.h>

/* The nearest whole number of 1/256 px, with a tie going to the even one. NaN stays NaN. */
static inline double nearest_units(double pixels) {
    return nearbyint(pixels * 256);
}

#endif
