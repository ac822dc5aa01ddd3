#include <graze/graze.h>
#include <stdio.h>

int main(void) {
    static const float xs[] = {50, 3, 9};
    static const float ys[] = {0, 4, 0};
    const grz_batch bullets = {
        .count = 3, .x = GRZ_ARRAY(xs), .y = GRZ_ARRAY(ys), .radius = GRZ_SAME(3)};
    grz_shape player;
    grz_circle(&player, 0, 0, 2);
    printf("%s %s %d\n", grz_version(), grz_kernel(),
           (int)grz_batch_hits(&bullets, &player, NULL, NULL, 0));
    return 0;
}
