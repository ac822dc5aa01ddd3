/* Loading a fuzzer's input, and checking what must hold of any result.
 *
 * The loaders never touch the disk. A reference to a file called "input" gets the input itself, one
 * to a fixture of tests/import gets that, and any other is absent. A failed check aborts.
 *
 * A fuzzing build has limits 256 times smaller, and ignores PNG and zlib checksums. Keep each input
 * that fails as a test, in tests/import/found/. */
#ifndef FUZZ_LOADERS_H
#define FUZZ_LOADERS_H

#include <stddef.h>
#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The input's size picks the options, so that one added byte tries others. */
void fuzz_sprite(const uint8_t *data, size_t size);
void fuzz_levels(const uint8_t *data, size_t size);

/* The input is the hitbox file of a sheet. */
void fuzz_hitbox_file(const uint8_t *data, size_t size);

#endif
