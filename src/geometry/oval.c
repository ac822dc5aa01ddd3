#include "geometry/oval.h"

#include "geometry/angle.h"
#include "geometry/polygon.h"

enum { END_CORNERS = GRZ_MAX_CORNERS / 2 };

void grzi_make_oval(grz_shape *shape, vec axis, vec radii) {
    const vec ends[2] = {shape->points[shape->count - 1], shape->points[0]};
    /* Each end is half a turn. A capsule's has a corner on both its straight sides, so it takes one
     * step fewer than half a circle does. */
    const bool is_circle = vec_is_zero(axis);
    const int32_t steps = is_circle ? END_CORNERS : END_CORNERS - 1;
    const unit_vec side = is_circle ? (vec){UNIT, 0} : grzi_normalize(axis.y, -axis.x);
    set_kind(shape, GRZ_POLYGON, GRZ_MAX_CORNERS, 0);
    for (int32_t i = 0; i < END_CORNERS; i++) {
        const unit_vec spoke =
            vec_rotate(side, grzi_direction((uint16_t)(i * 2 * QUARTER_TURN / steps)));
        const vec out = {unit_times(spoke, radii.x).x, unit_times(spoke, radii.y).y};
        shape->points[i] = vec_add(ends[0], out);
        shape->points[END_CORNERS + i] = vec_sub(ends[1], out);
    }
    grzi_restore_convexity(shape);
}
