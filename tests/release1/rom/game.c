/* A game for release 1's SNES library. It makes every collision call, and folds the
 * answers into `digest`. */
#include <snes.h>
#include <snes/collision.h>
#include <snes/graze.h>

#include "../frozen/baked/cartridge.h"

enum { FRAMES = 40 };

u16 digest;
Rect player;
u16 finished;

static const Rect coin = {14, 6, 12, 12};
static const Circle halo = {-300, -400, 520};
static const Point corners[] = {{10, 8}, {-2, -2}, {20, 12}};
static const Bullets bullets = {corners, sizeof(Point), 3, 4, 4};

static void fold(u16 answer) {
    digest = (u16)(digest * 31U + answer);
}

static void ask_about_rects(void) {
    s16 dx;
    s16 dy;
    fold(collideRect(&player, &coin));
    fold(collidePoint(player.x, player.y, &coin));
    fold(rectContains(&player, &coin));
    fold(collideRectEx(&player, &coin, &dx, &dy));
    fold((u16)dx);
    fold((u16)dy);
}

static void ask_about_additions(void) {
    static Circle body = {0, 0, 3};
    static u8 hits[2];
    rectGetCenter(&player, &body.x, &body.y);
    fold(collideCircle(&body, &halo));
    fold(collideCircleRect(&body, &coin));
    fold(collideRectBullets(&player, &bullets, hits, 2));
    fold(hits[0]);
}

static void ask_about_tiles(void) {
    s16 beside = (s16)(player.x + 6);
    fold(collideTile(beside, player.y, room_map.tiles, room_map.columns));
    fold(collideTileEx(beside, player.y, room_map.tiles, room_map.columns, 16));
    fold(collideRectTile(&coin, room_map.tiles, room_map.columns));
    fold(collideMap(beside, player.y, &room_map));
    fold(collideRectMap(&player, &room_map));
}

int main(void) {
    /* One a frame, so that no frame lags and the answers do not depend on speed. */
    static void (*const asks[])(void) = {ask_about_rects, ask_about_additions, ask_about_tiles};
    static char square[8 * 8];
    u8 i;
    for (i = 0; i != sizeof square; ++i) {
        square[i] = '1';
    }
    tilesFromText(1, 1, 1, square);
    setColor(SPRITE_COLOR(0, 1), RGB(31, 24, 0));
    rectInit(&player, 0, 0, 4, 4);
    rectSetPos(&player, 9, 9);
    setScreenOn();
    for (i = 0; i != FRAMES; ++i) {
        u16 pad = padHeld();
        fold(pad);
        fold(rectStep(&player, padX(pad), padY(pad), &room_map));
        asks[i % 3]();
        oamSet(0, player.x, player.y, 1, OAM_STYLE(3, 0));
        oam_update_flag = i & 1; /* the pad must be as fresh in a frame that copies no sprites */
        WaitForVBlank();
    }
    finished = 1;
    for (;;) {
        WaitForVBlank();
    }
    return 0;
}
