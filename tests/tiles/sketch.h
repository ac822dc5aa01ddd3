/* Small maps, drawn as text with a bar between rows: "..|##".
 *
 *   .  empty      #  solid      -  one-way      *  trigger      _  solid in its lower half
 *   /  \   floors at 45 degrees         a b  a two-tile floor that rises, and c d one that falls
 *   7  F   ceilings at 45 degrees, thick on the right and on the left
 *   e f    a two-tile ceiling that sinks to the right        o  a solid disc    ?  a round trigger
 */
#ifndef TESTS_SKETCH_H
#define TESTS_SKETCH_H

#include "support/testing.h"

enum { SKETCH_CELLS = 4096 };

/* The map points into the sketch, so a sketch must not be copied. A cell's value is its letter. */
typedef struct sketch {
    grz_tilemap map;
    uint8_t cells[SKETCH_CELLS];
    grz_tile tiles[128];
    grz_shape half, disc;
} sketch;

/* An empty map with the table above. */
void sketch_blank(sketch *out, int32_t columns, int32_t rows, double width, double height);

void sketch_draw(sketch *out, const char *text, double tile_size);

/* Fills about `percent` of the cells with letters drawn from `letters`, and empties the rest. */
void sketch_scatter(sketch *level, rng *r, const char *letters, int32_t percent);

#define assert_at(body, expected_x, expected_y)                                                    \
    do {                                                                                           \
        assert_exactly((body).x, expected_x);                                                      \
        assert_exactly((body).y, expected_y);                                                      \
    } while (0)

#endif
