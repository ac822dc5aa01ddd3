/* What a body moves through: a caller's map, solids and options, checked and in units. */
#ifndef GRAZE_SRC_MOVE_SETUP_H
#define GRAZE_SRC_MOVE_SETUP_H

#include <graze/move.h>

#include "tiles/map.h"

/* A grz_solid in units. One whose box has no area is not there. */
typedef struct solid_box {
    aabb box;
    vec by;
    bool one_way;
    vec slack; /* how far `box - by` may be from where it was a tick ago */
} solid_box;

/* No solid's slack and no batch's grain is more than this. */
enum { MAX_ROUNDING = GRZ_ONE };

/* A solid cannot matter to a body whose path is clear of this box. */
static inline aabb solid_reach(solid_box solid) {
    return aabb_grow(aabb_swept(solid.box, vec_negate(solid.by)), MAX_ROUNDING);
}

/* What rounding may have done to a body (see footing.h). All zero means nothing. */
typedef struct body_rounding {
    int32_t feet_doubt; /* from grzi_feet_doubt */
    vec grain;          /* the steps in which its position is stored */
} body_rounding;

/* Solids in whatever form their owner keeps them. `get` is asked for each several times in a move,
 * and gives numbers that are within the limits. */
typedef struct solid_list {
    solid_box (*get)(const void *items, int32_t index);
    const void *items;
    int32_t count;
} solid_list;

/* What a body moves through, and by which rules. */
typedef struct move_setup {
    tile_view view; /* its `map` is NULL if there is none */
    solid_list solids;
    bool drop_through, stay_grounded;
    grz_fixed nudge, step_up;
    uint32_t nudge_sides;
    grz_touch *touches;
    int32_t touch_capacity;
    body_rounding rounding;
    aabb *searched; /* if not NULL, it grows to hold every place where a move looks for solids */
} move_setup;

/* Whether a body with this move of its own follows slopes downhill. */
static inline bool stays_grounded(const move_setup *setup, vec own) {
    return setup->stay_grounded && setup->view.map && own.y >= 0;
}

/* Sums of a caller's lengths are taken in subunits, so that they are rounded only once. */
enum { SUBUNIT_BITS = 20, SUBUNITS = 1 << SUBUNIT_BITS };

int64_t grzi_to_subunits(double pixels);

/* Whether a length lost nothing when it was rounded to `units`. */
static inline bool is_whole_units(double pixels, grz_fixed units) {
    return magnitude_bits(pixels) == magnitude_bits(to_pixels(units));
}

/* Checks a caller's map and options, either of which may be NULL. A caller with solids of its own
 * then replaces `out->solids`. */
grz_status grzi_move_setup(move_setup *out, const grz_tilemap *map,
                           const grz_move_options *options);

grz_status grzi_read_solids(solid_list *out, const grz_move_options *options);

ALWAYS_INLINE grz_status read_length_option(grz_fixed *out, double pixels) {
    *out = 0;
    return is_zero(pixels) ? GRZ_OK : read_size(out, pixels, MAX_EXTENT);
}

/* grzi_move_setup, inline for the call whose cost it is a third of. It sets one field at a time, as
 * gcc would clear the whole with a slow string instruction. */
ALWAYS_INLINE grz_status read_move_setup(move_setup *out, const grz_tilemap *map,
                                         const grz_move_options *options) {
    enum { ALL_SIDES = GRZ_LEFT | GRZ_RIGHT | GRZ_UP | GRZ_DOWN };
    static const grz_move_options defaults = {.nudge = 0};
    options = options ? options : &defaults;
    out->view = (tile_view){.map = NULL};
    out->solids = (solid_list){.count = 0};
    out->drop_through = options->drop_through;
    out->stay_grounded = options->stay_grounded;
    out->nudge_sides = options->nudge_sides ? options->nudge_sides : ALL_SIDES;
    out->touches = options->touches;
    out->touch_capacity = options->touch_capacity;
    out->rounding = (body_rounding){.feet_doubt = 0};
    out->searched = NULL;
    grz_status status = map ? grzi_tile_view_read(&out->view, map) : GRZ_OK;
    status = first_error(status, read_length_option(&out->nudge, options->nudge));
    status = first_error(status, read_length_option(&out->step_up, options->step_up));
    status = first_error(status, out->nudge_sides > ALL_SIDES ? GRZ_ERROR_OPTION : GRZ_OK);
    status = first_error(status, check_buffer(options->touches, options->touch_capacity));
    return status == GRZ_OK && options->solid_count != 0 ? grzi_read_solids(&out->solids, options)
                                                         : status;
}

/* Whether any of the solids could matter to a body that stays within `path`. */
bool grzi_nears_a_solid(const move_setup *setup, aabb path);

#endif
