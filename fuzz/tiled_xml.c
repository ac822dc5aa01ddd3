/* Tiled's maps, tilesets and templates in XML. */
#include "harness/loaders.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    fuzz_levels(data, size);
    return 0;
}
