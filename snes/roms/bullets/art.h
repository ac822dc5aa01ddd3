/* The tiles, the colours and the backdrop. */
#ifndef ROMS_BULLETS_ART_H
#define ROMS_BULLETS_ART_H

#include <snes/types.h>

enum { BULLET_TILE = 1, SHIP_TILE = 32, SHIP_HITBOX_TILE = 34 };

/* The sprites' palette banks. Each arm of the spiral has one, from FIRST_ARM_BANK on. */
enum { SHIP_BANK, STRUCK_BANK, GRAZED_BANK, FIRST_ARM_BANK };

/* The background's. */
enum { SKY_BANK, FLOWER_BANK, LABEL_BANK, NUMBER_BANK };

/* The middle of the flower that fires the bullets. */
enum { FLOWER_X = 128, FLOWER_Y = 96 };

void art_load(void);

/* Makes the stars twinkle and the flower pulse. Call it in the vertical blank. */
void art_shimmer(u8 time);

#endif
