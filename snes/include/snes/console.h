/* Frames and the pad.
 *
 * When main starts, all memory is clear, every sprite is hidden and the screen is off. Load what
 * the game shows, call setScreenOn, and then end each frame's work with WaitForVBlank. */
#ifndef SNES_CONSOLE_H
#define SNES_CONSOLE_H

#include <snes/types.h>

#define KEY_B 0x8000U
#define KEY_Y 0x4000U
#define KEY_SELECT 0x2000U
#define KEY_START 0x1000U
#define KEY_UP 0x0800U
#define KEY_DOWN 0x0400U
#define KEY_LEFT 0x0200U
#define KEY_RIGHT 0x0100U
#define KEY_A 0x0080U
#define KEY_X 0x0040U
#define KEY_L 0x0020U
#define KEY_R 0x0010U

enum { FRAME_LINES = 262 };

/* These three count from setScreenOn. */
extern volatile u16 frame_count;
extern volatile u16 lag_frames; /* frames that ended before the game's work did */
extern u16 busiest_frame;       /* in scanlines of work, out of FRAME_LINES */

/* Shows the background and the sprites, from the next frame on. */
void setScreenOn(void);

/* Waits until the picture is drawn, and returns early in the vertical blank. */
void WaitForVBlank(void);

/* The KEY_ bits of the first pad at the last vertical blank, once the screen is on. */
u16 padHeld(void);

/* The D-pad among those keys as -1, 0 or 1. Right and down are positive. */
s16 padX(u16 keys);
s16 padY(u16 keys);

#endif
