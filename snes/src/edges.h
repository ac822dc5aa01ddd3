/* A rectangle's far edges. Where int has 16 bits the sum is unsigned, and would compare wrongly
 * with a negative coordinate if it were not converted. */
#ifndef SNES_EDGES_H
#define SNES_EDGES_H

#define RIGHT(r) ((s16)((r)->x + (r)->width))
#define BOTTOM(r) ((s16)((r)->y + (r)->height))

#endif
