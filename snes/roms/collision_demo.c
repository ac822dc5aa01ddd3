/* The arena on the console. Its rules are in examples/arena, beside the desktop game. */
#include <snes.h>

#include "../../examples/arena/arena.h"

enum { SQUARE_TILE = 1 };
enum { PLAYER_SPRITE, FIRST_ENEMY_SPRITE };

/* There is one tile, so a sprite's colour is its palette bank. */
enum { WHITE_BANK, RED_BANK, GREEN_BANK };

static const char square[] = "11111111"
                             "11111111"
                             "11111111"
                             "11111111"
                             "11111111"
                             "11111111"
                             "11111111"
                             "11111111";

Arena arena;

static void draw_walls(void) {
    const u8 *tile = arena_map;
    u8 row;
    u8 column;
    for (row = 0; row != ARENA_ROWS; ++row) {
        for (column = 0; column != ARENA_COLUMNS; ++column) {
            if (*tile++ != 0) {
                bgSet((u8)(ARENA_X / 8 + column), (u8)(ARENA_Y / 8 + row), SQUARE_TILE);
            }
        }
    }
}

static void draw_square(u8 id, const Rect *r, u8 bank) {
    oamSet(id, r->x, r->y, SQUARE_TILE, OAM_STYLE(3, bank));
}

static void draw_sprites(void) {
    u8 i;
    draw_square(PLAYER_SPRITE, &arena.player, arena.flags != 0 ? GREEN_BANK : WHITE_BANK);
    for (i = 0; i != ARENA_ENEMIES; ++i) {
        draw_square((u8)(FIRST_ENEMY_SPRITE + i), &arena_enemies[i],
                    arena.flags >> i & 1 ? GREEN_BANK : RED_BANK);
    }
    oam_update_flag = 1;
}

int main(void) {
    setColor(BG_COLOR(0, 1), ARENA_GREY);
    setColor(SPRITE_COLOR(WHITE_BANK, 1), ARENA_WHITE);
    setColor(SPRITE_COLOR(RED_BANK, 1), ARENA_RED);
    setColor(SPRITE_COLOR(GREEN_BANK, 1), ARENA_GREEN);
    tilesFromText(SQUARE_TILE, 1, 1, square);
    draw_walls();
    arena_start(&arena);
    draw_sprites();
    setScreenOn();

    for (;;) {
        u16 pad = padHeld();
        arena_update(&arena, padX(pad), padY(pad));
        draw_sprites();
        WaitForVBlank();
    }
    return 0;
}
