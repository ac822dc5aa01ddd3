/* Move and slide, for the forms that are built on it. To run it over any kind of obstacles:
 *
 *     slider body;
 *     grzi_slider_open(&body, source, options);
 *     grzi_slider_move(&body, shape, move);
 *     grzi_slider_report(&body, slid);
 *
 * and then shift the shape by body.at. One slider can serve many bodies in turn. */
#ifndef GRAZE_SRC_SLIDE_SLIDE_H
#define GRAZE_SRC_SLIDE_SLIDE_H

#include "slide/slider.h"

/* Units, for slide_rules.footing. */
enum { USUAL_FOOTING = 3 };

/* Checks a caller's options, which may be NULL. */
grz_status grzi_slider_open(slider *body, obstacle_source source, const grz_slide_options *options);

/* The whole of one tick, for a shape that is checked and is no mask. */
grz_status grzi_slider_move(slider *body, const grz_shape *shape, vec move);

void grzi_slider_report(slider *body, grz_slid *slid);

#endif
