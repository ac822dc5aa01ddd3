/* A level's art, which the loaders do not keep: parts of images, each placed by an affine map. */
#ifndef CLI_ART_H
#define CLI_ART_H

#include <graze/draw.h>
#include <graze/import.h>

typedef struct art_image {
    const uint8_t *rgba; /* NULL if the file is not there, or is no PNG or Aseprite file */
    int32_t width, height;
} art_image;

typedef struct art_piece {
    const art_image *image;
    int32_t x, y, width, height; /* the part of the image, which lies inside it */
    grz_vec corner;              /* where that part's top-left corner goes in the level */
    grz_vec across, down;        /* and where its top side and its left side lead from there */
    double opacity;
} art_piece;

typedef struct level_art {
    art_piece *pieces; /* from back to front */
    int32_t count;
} level_art;

/* The art of each of the levels that were loaded from `path`, or NULL with the cause in the report.
 * It leaves out what lies outside `region`, unless that has no width. A missing image is no error.
 */
const level_art *art_load(const char *path, const grz_levels *levels, grz_rect region,
                          grz_report *report);
void art_free(const level_art *all);

grz_rect piece_bounds(const art_piece *piece);

/* Paints art at full strength, through the canvas's camera and zoom. */
void paint_art(const grz_canvas *canvas, const level_art *art);

#endif
