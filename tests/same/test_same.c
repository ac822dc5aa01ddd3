#include "support/testing.h"

#include <inttypes.h>
#include <stdio.h>

#include "scenario.h"

TEST(the_scenario_gives_the_recorded_hashes) {
    FILE *file = fopen(SOURCE_DIR "/tests/same/hashes.txt", "r");
    assert_non_null(file);
    for (int32_t part = 0; part < SCENARIO_PARTS; part++) {
        char recorded[32];
        char found[32];
        assert_non_null(fgets(recorded, sizeof recorded, file));
        snprintf(found, sizeof found, "%016" PRIx64 "\n", scenario_hash(part));
        assert_string_equal(found, recorded);
    }
    fclose(file);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_scenario_gives_the_recorded_hashes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
