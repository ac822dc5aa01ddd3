/* Runs the scenario, and prints the most stack that each call took. stack.py wraps the calls. The
 * stack is painted before a call, and the lowest byte that has lost its paint is found after. */
#include <stdio.h>
#include <string.h>

#include "scenario.h"
#include "stack.h"

enum { DEPTH = 81920, BLOCK = 64, PAINT = 0xa5 };

static const unsigned char *painted;

__attribute__((noinline)) stack_use *stack_enter(stack_use *use) {
    unsigned char area[DEPTH];
    memset(area, PAINT, sizeof area);
    /* Lets the address out, so that the compiler keeps the paint. */
    __asm__ volatile("" : "=r"(painted) : "0"(area) : "memory");
    return use;
}

__attribute__((noinline)) void stack_leave(stack_use *const *entered) {
    size_t clean = 0;
    for (unsigned char lost = 0; !lost && clean < DEPTH; clean += lost ? 0 : BLOCK) {
        for (size_t i = 0; i < BLOCK; i++) {
            lost |= painted[clean + i] ^ PAINT;
        }
    }
    stack_use *use = *entered;
    if (DEPTH - clean > use->bytes) {
        use->bytes = DEPTH - clean;
        printf("%s %zu\n", use->name, use->bytes);
    }
}

int main(void) {
    for (int32_t part = 0; part < scenario_parts(); part++) {
        scenario_hash(part);
    }
    return 0;
}
