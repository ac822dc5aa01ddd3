/* Loading a sprite again. */
#ifndef GRAZE_IMPORT_SPRITE_LOAD_H
#define GRAZE_IMPORT_SPRITE_LOAD_H

#include <graze/import.h>

/* The options that give the same frames and masks as a sprite has. */
grz_sprite_options grzi_options_of(const grz_sheet *sheet);

/* grz_sprite_free, for grzi_defer. */
void grzi_free_sprite(void *sprite);

#endif
