/* The small files that the command's tests work on. */
#ifndef TESTS_FIXTURES_H
#define TESTS_FIXTURES_H

#include "command.h"

#define ART_COLOR 0xc83232U

/* A PNG whose solid pixels are those that the shapes overlap. */
void write_art(const char *path, int32_t width, int32_t height, const grz_shape *shapes,
               int32_t count);

/* sheet.png: two frames of 16x16, with the boxes (4, 4, 8, 8) and (2, 6, 12, 4). Its hitbox file
 * has the frame size, and then `keys`. */
void write_sheet(const char *keys);

/* atlas.json, which cuts sheet.png up again, with tags and slices whose names are hard on C. */
void write_awkward_atlas(void);

/* cave.tmx and its tiles.tsx: 6x4 tiles of 16 px, with each kind of tile and some objects. */
void write_cave(void);
#define CAVE_OPTIONS "--one-way ledge --trigger water"

/* far.tmx: an infinite map with two chunks 960,000 px apart. */
void write_far_map(void);

/* Grows a rectangle, which starts from zero, to hold a pixel. Pixels come row after row. */
void include_pixel(grz_rect *bounds, int32_t x, int32_t y);

/* The pixels of a PNG that have this 0xRRGGBB colour, and the rectangle around them. */
int32_t find_color(const char *path, uint32_t color, grz_rect *bounds);

#endif
