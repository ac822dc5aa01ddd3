#include "move/setup.h"

enum { ALL_SIDES = GRZ_LEFT | GRZ_RIGHT | GRZ_UP | GRZ_DOWN };

ALWAYS_INLINE grz_status read_solid(solid_box *out, const grz_solid *solid) {
    const grz_rect box = solid->box;
    *out = (solid_box){.one_way = solid->one_way};
    return first_error(read_box(&out->box, box.x, box.y, box.width, box.height),
                       read_move(&out->by, solid->by.x, solid->by.y));
}

static solid_box get_callers_solid(const void *items, int32_t index) {
    solid_box solid;
    read_solid(&solid, (const grz_solid *)items + index);
    return solid;
}

grz_status grzi_move_setup(move_setup *out, const grz_tilemap *map,
                           const grz_move_options *options) {
    *out = (move_setup){.view = {.map = NULL}};
    grz_status status = map ? grzi_tile_view_read(&out->view, map) : GRZ_OK;
    if (!options) {
        return status;
    }
    out->solids = (solid_list){get_callers_solid, options->solids, options->solid_count};
    out->drop_through = options->drop_through;
    out->stay_grounded = options->stay_grounded;
    out->nudge_sides = options->nudge_sides ? options->nudge_sides : ALL_SIDES;
    out->touches = options->touches;
    out->touch_capacity = options->touch_capacity;
    status = first_error(status, read_size(&out->nudge, options->nudge, MAX_EXTENT));
    status = first_error(status, out->nudge_sides > ALL_SIDES ? GRZ_ERROR_OPTION : GRZ_OK);
    status = first_error(status, check_buffer(options->touches, options->touch_capacity));
    status = first_error(status, check_buffer(options->solids, options->solid_count));
    for (int32_t i = 0; status == GRZ_OK && i < options->solid_count; i++) {
        solid_box solid;
        status = read_solid(&solid, &options->solids[i]);
    }
    return status;
}
