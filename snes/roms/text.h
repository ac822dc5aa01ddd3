/* Digits and capitals on the background, for the ROMs of this folder. */
#ifndef ROMS_TEXT_H
#define ROMS_TEXT_H

#include <snes/types.h>

/* Draws the font on the sheet's last five rows. It has colour 1, and a shadow of colour 2. */
void text_load(void);

/* `style` is added to each tile, as in bgSet. Any other ASCII character is a space. */
void text_put(u8 column, u8 row, const char *text, u16 style);

#endif
