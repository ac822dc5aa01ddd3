/* The 128 sprites, of 8 or 16 px. Those with lower numbers are drawn in front. */
#ifndef SNES_SPRITE_H
#define SNES_SPRITE_H

#include <snes/types.h>

/* A sprite's four bytes in oamMemory, from 4 * its number on. */
enum { OAM_X, OAM_Y, OAM_TILE, OAM_ATTRIBUTES };

/* After the sprites comes the high table, with two bits for each: its ninth x bit, and its size. */
enum { OAM_SPRITES = 128, OAM_HIGH_TABLE = 512, OAM_BYTES = 544 };

/* The attributes: a priority from 0 to 3, and a palette bank from 0 to 7. */
#define OAM_STYLE(priority, bank) ((u8)((priority) << 4 | (bank) << 1))

/* Write to it freely. Set the flag when it is whole: the next vertical blank copies it to the
 * picture processor, and clears the flag. */
extern u8 oamMemory[OAM_BYTES];
extern volatile u8 oam_update_flag;

/* Puts a sprite's top-left corner anywhere: one that straddles an edge is cut off there, and one
 * that is beyond it is hidden and does not wrap around. */
void oamSet(u8 id, s16 x, s16 y, u8 tile, u8 attributes);

/* A large sprite shows its tile, the next, and the two below those on the sheet. */
void oamSetLarge(u8 id, u8 large);

void oamHide(u8 id);

#endif
