#include "move/setup.h"

ALWAYS_INLINE grz_status read_solid(solid_box *out, const grz_solid *solid) {
    const grz_rect box = solid->box;
    *out = (solid_box){.one_way = solid->one_way};
    return first_error(read_box(&out->box, box.x, box.y, box.width, box.height),
                       read_move(&out->by, solid->by.x, solid->by.y));
}

/* How far a solid came along one axis: from its start, rounded as it was a tick ago, to its end.
 * To round the move by itself would lose up to a unit in each tick, and the rider with it. */
static grz_fixed solid_travel(double end, double by) {
    const int64_t start = to_subunits(end) - to_subunits(by);
    const int64_t to_even = SUBUNITS / 2 - 1 + (start >> SUBUNIT_BITS & 1);
    return to_fixed(end) - (grz_fixed)((start + to_even) >> SUBUNIT_BITS);
}

static solid_box get_callers_solid(const void *items, int32_t index) {
    const grz_solid *given = (const grz_solid *)items + index;
    solid_box solid;
    read_solid(&solid, given);
    const vec at = solid.box.min;
    if (!is_zero(given->by.x) &&
        !(is_whole_units(given->box.x, at.x) && is_whole_units(given->by.x, solid.by.x))) {
        solid.by.x = solid_travel(given->box.x, given->by.x);
    }
    if (!is_zero(given->by.y) &&
        !(is_whole_units(given->box.y, at.y) && is_whole_units(given->by.y, solid.by.y))) {
        solid.by.y = solid_travel(given->box.y, given->by.y);
        /* The game's own sum was rounded too, at worst to the 24 bits of a float. */
        solid.slack = 1 + (grz_fixed)(abs64(at.y) >> 23);
    }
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

grz_status grzi_move_setup(move_setup *out, const grz_tilemap *map,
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
