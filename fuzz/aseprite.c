/* Aseprite files. */
#include "harness/loaders.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_sprite(data, size);
    return 0;
}
