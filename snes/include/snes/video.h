/* Colours, tiles and one background. The console takes these calls only while the screen is off,
 * or in the vertical blank: the 30 or so scanlines after WaitForVBlank returns. */
#ifndef SNES_VIDEO_H
#define SNES_VIDEO_H

#include <snes/types.h>

enum { SCREEN_WIDTH = 256, SCREEN_HEIGHT = 224 };

/* A colour in BGR555, from parts of 0 to 31. */
#define RGB(red, green, blue) ((u16)((blue) << 10 | (green) << 5 | (red)))

/* The background and the sprites each have 8 banks of 16 colours. Colour 0 of a bank is clear, and
 * BG_COLOR(0, 0) is what shows behind everything. */
#define BG_COLOR(bank, color) ((u8)((bank) << 4 | (color)))
#define SPRITE_COLOR(bank, color) ((u8)(128 | (bank) << 4 | (color)))

/* Add these to the tile in bgSet. */
#define BG_BANK(bank) ((u16)((bank) << 10))
#define BG_IN_FRONT 0x2000U /* of sprites whose priority is under 3 */

void setColor(u8 index, u16 color);
void setColors(u8 first, const u16 *colors, u8 count);

/* The background and the sprites share a sheet of 16 by 16 tiles of 8 px. This draws a block of
 * it from text, row after row: 1 to 9 and a to f are colours, and anything else is clear.
 * The background starts out filled with tile 0. */
enum { SHEET_COLUMNS = 16 };
void tilesFromText(u8 first, u8 columns, u8 rows, const char *pixels);

/* Sets one of the background's 32 by 28 cells. */
void bgSet(u8 column, u8 row, u16 tile);

#endif
