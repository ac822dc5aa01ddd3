/* Prints what release 1 baked for the SNES, as today's 16-bit library reads it. */
#include <stdio.h>

#include <cartridge.h>

static void print_rect(const char *label, const Rect *rect) {
    printf(", %s %dx%d at (%d, %d)", label, rect->width, rect->height, rect->x, rect->y);
}

int main(void) {
    for (s32 i = hero_tag_walk_first; i <= hero_tag_walk_last; i++) {
        const Circle *const head = hero_hitbox_head[i];
        printf("%d ms, pivot (%d, %d)", hero_milliseconds[i], hero_pivots[i].x, hero_pivots[i].y);
        print_rect("bounds", hero_bounds[i]);
        print_rect("body", hero_hitbox_body[i]);
        if (head) {
            printf(", head (%d, %d) radius %d", head->x, head->y, head->radius);
        }
        printf("\n");
    }
    for (s16 y = -4; y < 40; y += 8) {
        for (s16 x = -4; x < 72; x += 8) {
            printf("%d", collideMap(x, y, &room_map));
        }
        printf("\n");
    }
    return 0;
}
