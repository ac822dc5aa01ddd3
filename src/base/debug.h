/* Invariants. With GRZ_DEBUG defined, as it is for the tests, a broken one stops the program and
 * names itself. Without it they cost nothing. They are for faults of Graze's own: bad input from a
 * game gets a grz_status in either build.
 *
 * This is not assert(), because that is on unless a game turns it off. */
#ifndef GRAZE_SRC_BASE_DEBUG_H
#define GRAZE_SRC_BASE_DEBUG_H

#ifdef GRZ_DEBUG
#include <stdio.h>
#include <stdlib.h>

static inline void invariant_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "%s:%d: Graze's invariant does not hold: %s\n", file, line, condition);
    abort();
}

/* The condition is variadic, so that it may hold a compound literal. */
#define DEBUG_ASSERT(...)                                                                          \
    ((__VA_ARGS__) ? (void)0 : invariant_failed(__FILE__, __LINE__, #__VA_ARGS__))
#define DEBUG_ONLY(call) call
#else
#define DEBUG_ASSERT(...) ((void)0)
#define DEBUG_ONLY(call) ((void)0)
#endif

/* C99 has no _Static_assert. `name` says what must hold, and the compiler's error shows it. */
#define COMPILE_ASSERT(name, condition) typedef char(name)[(condition) ? 1 : -1]

#endif
