/* The core asks the CPU once, at whichever call comes first. */
#include "support/testing.h"

#include <pthread.h>

static void *ask_kernel(void *answer) {
    *(const char **)answer = grz_kernel();
    return NULL;
}

/* This must be the program's first call into Graze. */
TEST(threads_that_all_ask_first_get_the_right_kernel) {
    pthread_t threads[8];
    const char *answers[COUNT_OF(threads)];
    for (int32_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_create(&threads[i], NULL, ask_kernel, &answers[i]), 0);
    }
    for (int32_t i = 0; i < COUNT_OF(threads); i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    }
    for (int32_t i = 0; i < COUNT_OF(threads); i++) {
        assert_string_equal(answers[i], grz_kernel());
    }
#ifdef __x86_64__
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    const bool has_avx512 = __builtin_cpu_supports("avx512vbmi2");
    assert_string_equal(grz_kernel(), has_avx512 ? "avx512" : has_avx2 ? "avx2" : "sse2");
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_all_ask_first_get_the_right_kernel)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
