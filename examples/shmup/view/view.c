#include "view.h"

/* Jolts what has been drawn so far upward. */
static void draw_quake(const grz_canvas *screen, const world *w) {
    const int32_t jolt = w->quake & 2 ? clamp(w->quake / 6 + 1, 1, 4) : 0;
    for (int32_t y = 0; jolt && y + jolt < SCREEN_HEIGHT; y++) {
        const picture below = {screen_pixel(screen, 0, y + jolt), SCREEN_WIDTH, 1, 0};
        paint_picture(screen, below, 0, y, NULL);
    }
}

void draw_frame(const grz_canvas *screen, const game_shell *shell) {
    draw_backdrop(screen, &shell->world);
    draw_terrain(screen, &shell->world);
    draw_actors(screen, shell);
    if (shell->hitboxes) {
        draw_inspector(screen, shell);
    } else {
        draw_quake(screen, &shell->world);
    }
    draw_hud(screen, shell);
}
