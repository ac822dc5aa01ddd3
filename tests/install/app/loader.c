#include <graze/import.h>
#include <stdio.h>

int main(void) {
    const uint8_t pixels[] = {0, 0, 0, 255, 0, 0, 0, 0};
    const grz_sprite *sprite;
    if (grz_png_save("dot.png", pixels, 2, 1, NULL) ||
        grz_sprite_load(&sprite, "dot.png", NULL, NULL)) {
        return 1;
    }
    printf("%d solid\n", (int)grz_mask_count(&sprite->frames[0].mask));
    grz_sprite_free(sprite);
    return 0;
}
