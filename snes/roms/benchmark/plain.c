/* The C of the hot calls under other names, so that one ROM can time it beside the assembly. */
#undef GRZ_SNES_ASM
#define collideRect plain_rect
#define collideTile plain_tile
#define collideRectBullets plain_bullets
#include "../../src/hot.c" /* NOLINT(bugprone-suspicious-include) */
