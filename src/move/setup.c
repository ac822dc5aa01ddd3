#include "move/setup.h"

NEVER_INLINE int64_t grzi_to_subunits(double pixels) {
    return scale_double(pixels, FIXED_BITS + SUBUNIT_BITS, 50);
}

static NEVER_INLINE grz_status read_solid(solid_box *out, const grz_solid *solid) {
    const grz_rect box = solid->box;
    *out = (solid_box){.one_way = solid->one_way};
    return first_error(read_box(&out->box, box.x, box.y, box.width, box.height),
                       read_move(&out->by, solid->by.x, solid->by.y));
}

/* Mends a solid's `travel` along one axis to run from its start, rounded as it was a tick ago, to
 * its end `at`. To round the move by itself would lose up to a unit in each tick, and the rider
 * with it. Returns the slack, as the game's own sum was rounded too, at worst to a float's 24 bits.
 */
static grz_fixed round_travel(grz_fixed *travel, grz_fixed at, double end, double by) {
    if (is_zero(by) || (is_whole_units(end, at) && is_whole_units(by, *travel))) {
        return 0;
    }
    const int64_t start = grzi_to_subunits(end) - grzi_to_subunits(by);
    const int64_t to_even = SUBUNITS / 2 - 1 + (start >> SUBUNIT_BITS & 1);
    *travel = at - (grz_fixed)((start + to_even) >> SUBUNIT_BITS);
    return 1 + (grz_fixed)(abs64(at) >> 23);
}

static solid_box get_callers_solid(const void *items, int32_t index) {
    const grz_solid *given = (const grz_solid *)items + index;
    solid_box solid;
    read_solid(&solid, given);
    solid.slack.x = round_travel(&solid.by.x, solid.box.min.x, given->box.x, given->by.x);
    solid.slack.y = round_travel(&solid.by.y, solid.box.min.y, given->box.y, given->by.y);
    return solid;
}

grz_status grzi_read_solids(solid_list *out, const grz_move_options *options) {
    *out = (solid_list){get_callers_solid, options->solids, options->solid_count};
    grz_status status = check_buffer(options->solids, options->solid_count);
    for (int32_t i = 0; status == GRZ_OK && i < options->solid_count; i++) {
        solid_box solid;
        status = read_solid(&solid, &options->solids[i]);
    }
    return status;
}

NEVER_INLINE grz_status grzi_move_setup(move_setup *out, const grz_tilemap *map,
                                        const grz_move_options *options) {
    return read_move_setup(out, map, options);
}

bool grzi_nears_a_solid(const move_setup *setup, aabb path) {
    if (setup->searched) {
        *setup->searched = aabb_union(*setup->searched, path);
    }
    for (int32_t i = 0; i < setup->solids.count; i++) {
        if (aabb_touch(solid_reach(setup->solids.get(setup->solids.items, i)), path)) {
            return true;
        }
    }
    return false;
}
