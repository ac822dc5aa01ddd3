#include "geometry/unit.h"

unit_vec grzi_normalize(int64_t x, int64_t y) {
    if (x == 0 || y == 0) {
        return x == y ? (vec){0, -UNIT} : (vec){sign64(x) * UNIT, sign64(y) * UNIT};
    }
    return with_signs(normalize_sizes(abs64(x), abs64(y)), x, y);
}
