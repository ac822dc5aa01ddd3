/* Drawing, which changes nothing in the game. */
#ifndef SHMUP_VIEW_H
#define SHMUP_VIEW_H

#include "game_shell.h"
#include "paint.h"

#define INK 0xf0f6ffffU
#define FAINT_INK 0x8ea0d0ffU
#define GOLD_INK 0xffd860ffU
#define PINK_INK 0xff4fa4ffU
#define CYAN_INK 0x5ce0ffffU
#define PANEL 0x070818d0U

void draw_frame(const grz_canvas *screen, const game_shell *shell);

/* Its layers, from the back to the front. */
void draw_backdrop(const grz_canvas *screen, const world *w);
void draw_terrain(const grz_canvas *screen, const world *w);
void draw_actors(const grz_canvas *screen, const game_shell *shell);
void draw_inspector(const grz_canvas *screen, const game_shell *shell);
void draw_hud(const grz_canvas *screen, const game_shell *shell);

/* A colour with another alpha, which is held to 0..255. */
static inline grz_color faded(grz_color color, int32_t alpha) {
    return (color & ~255U) | (uint32_t)clamp(alpha, 0, 255);
}

/* A coordinate to the nearest pixel. The offset keeps it above zero, where division rounds down. */
static inline int32_t to_screen(grz_fixed coordinate) {
    return (coordinate + FIXED(4096.5)) / GRZ_ONE - 4096;
}

static inline void paint_centred(const grz_canvas *screen, picture art, grz_fixed_vec at,
                                 paint_style style) {
    paint_picture(screen, art, to_screen(at.x) - art.width / 2, to_screen(at.y) - art.height / 2,
                  &style);
}

#endif
