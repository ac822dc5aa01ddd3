/* A hit as part of a surface: with no seams between pieces, and with ledges to stand on. */
#ifndef GRAZE_SRC_SLIDE_SURFACE_H
#define GRAZE_SRC_SLIDE_SURFACE_H

#include "slide/touch.h"

/* As grzi_describe_facet, and then corrects the hit by the pieces or the pixels around it. */
void grzi_describe_surface(slide_scene *scene, slide_piece *piece, feature touched, vec by,
                           surface_hit *hit);

/* The surface of an edge that is a floor, and is neither of a mask nor near another piece. */
void grzi_lone_edge_surface(const slide_scene *scene, slide_piece *piece, int32_t edge, vec stop,
                            surface_hit *out);

/* Whether the point a pixel up a slope from a corner of an outline is inside a solid piece. */
bool grzi_is_buried_uphill(slide_scene *scene, const minkowski *outline, int32_t corner,
                           unit_vec slope);

#endif
