/* Whether a piece blocks a path, which for a one-way piece depends on the side that it meets. */
#ifndef GRAZE_SRC_SLIDE_ONE_WAY_H
#define GRAZE_SRC_SLIDE_ONE_WAY_H

#include "slide/touch.h"

/* A body does not rotate with a piece, so in a part of a tick its corners dig in by up to this. */
static inline int64_t deepest_dig(const slide_scene *scene) {
    const aabb body = scene->body_bounds;
    return (int64_t)(longer_side(vec_sub(body.max, body.min)) / 24 + SEAM_LIP + 1) * UNIT;
}

/* Whether a normal is on the side that a piece blocks from. The sides of a box that is a little
 * askew are not. If the one-way direction is a floor's normal, only a floor's normal counts, so a
 * platform is never a wall. The same goes for a ceiling. */
bool grzi_is_blocking_side(const slide_rules *rules, const child_tag *tag, unit_vec normal);

/* The way out of a piece for a point inside: the closest, unless that is on a side that does not
 * block. Then it is the closest edge that does. Returns false if there is none. */
bool grzi_blocking_exit(const slide_rules *rules, slide_piece *piece, vec at, half_plane *exit);

/* A one-way piece blocks a body that comes from outside it onto the right side, or onto a lip of
 * that side unless it is plainly leaving it. A body that is on its way through a platform does not
 * land on the joints in it. */
bool grzi_one_way_blocks(slide_scene *scene, slide_piece *piece, piece_entry entry, vec from,
                         vec by);

/* Whether a path that starts outside a piece is stopped by it. */
static inline bool piece_blocks(slide_scene *scene, slide_piece *piece, vec from, vec by,
                                piece_entry *entry) {
    return grzi_piece_cast(piece, from, by, entry) &&
           (vec_is_zero(piece->tag.one_way) || grzi_one_way_blocks(scene, piece, *entry, from, by));
}

#endif
