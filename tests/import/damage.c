/* Inputs that once broke a parser, and each fixture cut short and with bytes changed, through the
 * fuzzers' own checks. Those abort on a broken promise. */
#include "loading.h"

#include <glob.h>

#include "harness/loaders.h"

typedef void loader(const uint8_t *data, size_t size);

/* A copy of the exact size lets the address sanitizer see a read past the end. */
static void load_copy(loader *load, const char *data, size_t size) {
    uint8_t *const copy = malloc(size + (size == 0));
    assert_non_null(copy);
    load(memcpy(copy, data, size), size);
    free(copy);
}

static void load_each(loader *load, const char *pattern, int32_t damaged_copies) {
    glob_t found;
    rng r = {6};
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const blob whole = read_blob(found.gl_pathv[i]);
        load_copy(load, whole.data, whole.size);
        for (int32_t k = 0; k < damaged_copies && whole.size > 1; k++) {
            blob changed = whole;
            const size_t at = (size_t)(random_bits(&r) % whole.size);
            changed.data[at] = whole.data[random_bits(&r) % whole.size];
            load_copy(load, changed.data, k % 4 ? whole.size : at);
        }
    }
    globfree(&found);
}

TEST(what_the_fuzzers_found_stays_mended) {
    load_each(fuzz_levels, SOURCE_DIR "/tests/import/found/levels/*", 0);
    load_each(fuzz_sprite, SOURCE_DIR "/tests/import/found/sprites/*", 0);
}

TEST(damaged_fixtures_give_a_sound_result_or_an_error) {
    load_each(fuzz_sprite, FIXTURES "*.png", 20);
    load_each(fuzz_sprite, FIXTURES "*.aseprite", 100);
    load_each(fuzz_sprite, FIXTURES "*.json", 60);
    load_each(fuzz_hitbox_file, FIXTURES "*.hitbox.json", 100);
    load_each(fuzz_levels, FIXTURES "*.t*", 60);
    load_each(fuzz_levels, FIXTURES "sets/*", 60);
    load_each(fuzz_levels, FIXTURES "*.ldtk", 100);
    load_each(fuzz_levels, FIXTURES "*.world", 40);
    load_each(fuzz_levels, FIXTURES "*.csv", 60);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_the_fuzzers_found_stays_mended),
        cmocka_unit_test(damaged_fixtures_give_a_sound_result_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
