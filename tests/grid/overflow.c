/* More pairs than an int32_t can count. That is seconds of work, so it runs on one kernel. */
#include "support/testing.h"

#include <stdlib.h>

TEST(a_total_past_the_limit_is_capped_and_writes_only_the_buffer) {
    enum { COUNT = 66000 };
    const grz_batch pile = {
        .count = COUNT, .x = GRZ_SAME(3), .y = GRZ_SAME(4), .radius = GRZ_SAME(1)};
    void *memory = malloc(GRZ_GRID_BYTES(COUNT));
    const grz_grid *grid;
    grz_pair pairs[2] = {{-1, -1}, {-1, -1}};
    assert_ok(grz_grid_build(&grid, &pile, NULL, memory, GRZ_GRID_BYTES(COUNT)));
    assert_int_equal(grz_grid_pairs(grid, NULL, pairs, 1), INT32_MAX);
    assert_true(pairs[0].a >= 0 && pairs[0].a < pairs[0].b);
    assert_int_equal(pairs[1].a, -1);
    free(memory);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_total_past_the_limit_is_capped_and_writes_only_the_buffer)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
