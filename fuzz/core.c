/* Compares the core's fast paths with slow references, on shapes and crowds made from the input. */
#include "core/map.h"
#include "core/overlaps.h"
#include "core/pair.h"
#include "core/searches.h"
#include "core/separation.h"
#include "core/sweeps.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double grains[] = {1.0 / 256, 3.0 / 256, 0.5, 1, 1, 4 + 1.0 / 256, 64, 512};
    static const double places[] = {0, 0, -1000, 1040000};
    static void (*const checks[])(void) = {
        check_pair,        check_pair,  check_map,      check_hits,  check_sector,
        check_batch_sweep, check_pairs, check_searches, check_shots, check_separation};
    input.next = data;
    input.end = data + size;
    input.noise = 0;
    uint32_t seed = 0;
    for (int32_t i = 0; i < 3; i++) {
        seed = seed << 8 | take_byte();
    }
    input.noise = seed * 2654435761U; /* Fibonacci hashing, so that the first bytes are mixed too */
    input.grain = TAKE_ONE_OF(grains);
    input.far = TAKE_ONE_OF(places);
    TAKE_ONE_OF(checks)();
    return 0;
}
