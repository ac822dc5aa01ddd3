/* In release 1 a game could use the names of the calls that it did not link. */
#include <snes/collision.h>

static const u8 tiles[] = {0, 1};
static const Rect box = {0, 0, 8, 8};

u8 collideCircle(void) {
    return collideRect(&box, &box);
}

int main(void) {
    return collideCircle() + collideRectTile(&box, tiles, 2);
}
