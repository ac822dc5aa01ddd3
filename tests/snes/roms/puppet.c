/* A ROM that puts a white sprite where a test tells it to, and is as slow as it is told to be. */
#include <snes.h>

Point place;
u8 id;
u8 large;
u8 hidden;
u8 publish;
u8 frames_to_waste;

int main(void) {
    static char square[16 * 16];
    u16 i;
    for (i = 0; i != sizeof square; ++i) {
        square[i] = 'f';
    }
    tilesFromText(2, 2, 2, square);
    setColor(SPRITE_COLOR(7, 15), RGB(31, 31, 31));
    setScreenOn();
    for (;;) {
        u16 until = (u16)(frame_count + frames_to_waste);
        frames_to_waste = 0;
        while (frame_count != until) {
            padHeld();
        }
        oamSetLarge(id, large);
        oamSet(id, place.x, place.y, 2, OAM_STYLE(3, 7));
        if (hidden) {
            oamHide(id);
        }
        oam_update_flag = publish;
        WaitForVBlank();
    }
    return 0;
}
