/* What every cmocka test includes first. */
#ifndef TESTS_TESTING_H
#define TESTS_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <graze/graze.h>

#include "random.h"

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* Declares a test that has no use for cmocka's state. */
#define TEST(name) static void name(void **state __attribute__((unused)))

#define assert_status(call, status) assert_string_equal(grz_message(call), grz_message(status))
#define assert_ok(call) assert_status(call, GRZ_OK)

/* cmocka's own assert_float_equal narrows to float, which hides a unit far from the origin. */
#define assert_near(actual, expected, tolerance)                                                   \
    check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_exactly(actual, expected) assert_near(actual, expected, 0)

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line);

#endif
