/* A game in either kit. It prints what each of Graze's calls answers. */
#include <snes.h>
#include <stdio.h>

#include "graze.h"

int main(void) {
    static const u8 tiles[] = {0, 7, 0, 0};
    static const TileMap map = {tiles, 2, 2, 8};
    static const Point corners[] = {{-30000, 0}, {-3, -3}};
    static const Bullets bullets = {corners, sizeof(Point), 2, 4, 4};
    static const Circle sun = {-15000, -20000, 25000};
    static const Circle touching = {15000, 20000, 25000};
    static const Circle apart = {15001, 20000, 25000};
    Rect player = {0, 0, 8, 8};
    u8 hit = 0;
    printf("circles %d%d", collideCircle(&sun, &touching), collideCircle(&sun, &apart));
    printf("%d, ", collideCircleRect(&sun, &player));
    printf("map %d%d, ", collideMap(8, 0, &map), collideRectMap(&player, &map));
    printf("bullets %d", collideRectBullets(&player, &bullets, &hit, 1));
    printf("%d, step %d", hit, rectStep(&player, 2, 2, &map));
    printf(" to %d %d\n", player.x, player.y);
    return 0;
}
