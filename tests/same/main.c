/* Prints the kernel in use, then the hash of each part of the scenario. */
#include <stdio.h>

#include "scenario.h"

int main(void) {
    puts(grz_kernel());
    for (int32_t part = 0; part < scenario_parts(); part++) {
        const uint64_t hash = scenario_hash(part);
        printf("%08lx%08lx\n", (unsigned long)(hash >> 32), (unsigned long)(hash & 0xffffffffU));
    }
    return 0;
}
