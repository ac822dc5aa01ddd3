#include "support/testing.h"

#include <inttypes.h>
#include <stdio.h>

#include "scenario.h"

static void check_parts(const char *path, int32_t first, int32_t end) {
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    for (int32_t part = first; part < end; part++) {
        char recorded[32];
        char found[32];
        assert_non_null(fgets(recorded, sizeof recorded, file));
        snprintf(found, sizeof found, "%016" PRIx64 "\n", scenario_hash(part));
        assert_string_equal(found, recorded);
    }
    fclose(file);
}

TEST(the_scenario_gives_the_recorded_hashes) {
    check_parts(SOURCE_DIR "/tests/same/hashes.txt", 0, RELEASE_1_PARTS);
    check_parts(SOURCE_DIR "/tests/same/added_hashes.txt", RELEASE_1_PARTS, scenario_parts());
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_scenario_gives_the_recorded_hashes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
