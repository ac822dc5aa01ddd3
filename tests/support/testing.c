#include "testing.h"

#include <math.h>

void check_near(double actual, double expected, double tolerance, const char *what,
                const char *file, int line) {
    if (!(fabs(actual - expected) <= tolerance)) {
        print_error("%s is %.17g, not %.17g\n", what, actual, expected);
        _fail(file, line);
    }
}
