/* Debug drawing: outlines through the game's own line function, or into a buffer of pixels. */
#ifndef GRAZE_DRAW_H
#define GRAZE_DRAW_H

#include "batch.h"
#include "grid.h"
#include "laser.h"
#include "move.h"
#include "sector.h"
#include "slide.h"
#include "world.h"

/* 0xRRGGBBAA. */
typedef uint32_t grz_color;

/* Where outlines go: set `line`, or `rgba` with its size, or both. */
typedef struct grz_canvas {
    void (*line)(void *user, double x1, double y1, double x2, double y2, grz_color color);
    void *user;

    uint8_t *rgba; /* four bytes a pixel, in that order; lines are clipped and blended */
    int32_t width, height;
    int32_t pitch; /* bytes from one row to the next, at least 4 * width; 0 if they are packed */

    grz_vec camera; /* the place in the world that is drawn at the top-left corner */
    double zoom;    /* 0 means 1 */
    GRZ_RESERVED;
} grz_canvas;

/* A line between two places in the world. */
GRZ_API void grz_draw_line(const grz_canvas *canvas, double x1, double y1, double x2, double y2,
                           grz_color color);

/* The outline of a shape of any kind. A point is a small cross. */
GRZ_API void grz_draw_shape(const grz_canvas *canvas, const grz_shape *shape, grz_color color);

/* A contact: its point, and an arrow along its normal. */
GRZ_API void grz_draw_contact(const grz_canvas *canvas, grz_vec point, grz_vec normal,
                              grz_color color);

/* The outlines of a laser's circles and links. */
GRZ_API void grz_draw_laser(const grz_canvas *canvas, const grz_laser *laser, grz_color color);

/* The outline of a sector. */
GRZ_API void grz_draw_sector(const grz_canvas *canvas, const grz_sector *sector, grz_color color);

/* The outline of each living item. */
GRZ_API void grz_draw_batch(const grz_canvas *canvas, const grz_batch *batch, grz_color color);

/* The outline of each occupied cell. */
GRZ_API void grz_draw_grid(const grz_canvas *canvas, const grz_grid *grid, grz_color color);

/* The outline of each solid tile, the top of each one-way tile, and a cross on each trigger. A
 * canvas with a size draws only those in view. */
GRZ_API void grz_draw_tilemap(const grz_canvas *canvas, const grz_tilemap *map, grz_color color);

/* Each touch that a move listed, as a contact. Pass at most the capacity of the list. */
GRZ_API void grz_draw_touches(const grz_canvas *canvas, const grz_touch *touches, int32_t count,
                              grz_color color);

/* The outline of each obstacle of move and slide, at its present pose. */
GRZ_API void grz_draw_obstacles(const grz_canvas *canvas, const grz_obstacle *obstacles,
                                int32_t count, grz_color color);

/* The outlines of a world's tiles and bodies. Bodies that touched something at the last step get
 * `touch_color`, as do the contacts of its swept events. */
GRZ_API void grz_draw_world(const grz_canvas *canvas, const grz_world *world, grz_color color,
                            grz_color touch_color);

#endif
