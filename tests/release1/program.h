/* What the programs of this folder share. It stands in for tests/support, which is built on today's
 * headers. */
#ifndef TESTS_RELEASE1_PROGRAM_H
#define TESTS_RELEASE1_PROGRAM_H

#include <stdio.h>
#include <stdlib.h>

#include <graze/graze.h>

#define COUNT_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
#define REQUIRE_OK(call) REQUIRE((call) == GRZ_OK)

static inline void require(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, condition);
        exit(EXIT_FAILURE);
    }
}

/* Exactly this much memory, at an odd address. That is the hardest case for a size macro, and
 * AddressSanitizer sees any byte past it. */
static inline void *exact_block(size_t bytes) {
    uint8_t *const block = malloc(bytes + 1);
    REQUIRE(block != NULL);
    return block + 1;
}

static inline void free_block(void *block) {
    free((uint8_t *)block - 1);
}

/* Returns the size of a file, which must be less than the capacity. */
static inline size_t read_file(const char *path, void *data, size_t capacity) {
    FILE *const file = fopen(path, "rb");
    REQUIRE(file != NULL);
    const size_t size = fread(data, 1, capacity, file);
    REQUIRE(size < capacity && !ferror(file));
    fclose(file);
    return size;
}

#endif
