/* Tile maps. */
#ifndef GRAZE_FUZZ_CORE_MAP_H
#define GRAZE_FUZZ_CORE_MAP_H

#include "../../tests/geometry/reference.h"
#include "input.h"

enum { SIDE = 8 };

typedef struct level {
    grz_tilemap map;
    grz_tile tiles[4];
    uint8_t cells[SIDE * SIDE];
} level;

/* Returns false if the map is refused. */
static bool take_level(level *out, bool with_slopes) {
    const double width = take_size() + input.grain;
    const double height = take_size() + input.grain;
    *out = (level){.map = {.cells = out->cells,
                           .columns = SIDE,
                           .rows = SIDE,
                           .tile_width = width,
                           .tile_height = height,
                           .origin = {input.far, -input.far},
                           .tiles = out->tiles,
                           .tile_count = 4,
                           .open = true},
                   .tiles = {{.kind = GRZ_TILE_EMPTY},
                             {.kind = GRZ_TILE_SOLID},
                             {.kind = GRZ_TILE_FLOOR, .right = height},
                             {.kind = GRZ_TILE_CEILING, .left = height}}};
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        out->cells[i] = take_byte() % (with_slopes ? 4 : 2);
    }
    return grz_tilemap_check(&out->map) == GRZ_OK;
}

static bool overlaps_a_solid_tile(const level *l, const grz_shape *shape) {
    const double width = l->map.tile_width;
    const double height = l->map.tile_height;
    bool overlaps = false;
    for (int32_t row = 0; row < SIDE; row++) {
        for (int32_t column = 0; column < SIDE; column++) {
            grz_shape tile = {0};
            grz_box(&tile, input.far + column * width, row * height - input.far, width, height);
            overlaps |= l->cells[row * SIDE + column] == 1 &&
                        reference_overlap(shape, &tile, REFERENCE_OVERLAP);
        }
    }
    return overlaps;
}

/* A map against its tiles taken one at a time, and a free body that must stay free. */
static void check_map(void) {
    mask_store store;
    level l;
    const grz_shape shape = take_shape(&store, input.far);
    const bool with_slopes = one_in(2);
    if (!take_level(&l, with_slopes)) {
        return;
    }
    EXPECT(with_slopes || overlaps_a_solid_tile(&l, &shape) == grz_tilemap_overlap(&l.map, &shape));
    grz_rect body = grz_bounds(&shape);
    for (int32_t moves = 0; moves < 4; moves++) {
        const grz_move_options options = {
            .stay_grounded = moves & 1, .nudge = take_size() / 4, .step_up = moves & 6};
        const double dx = take_offset();
        grz_moved moved;
        grz_shape box;
        if (grz_move(&body, dx, take_offset(), &l.map, &options, &moved) == GRZ_OK &&
            grz_box(&box, body.x, body.y, body.width, body.height) == GRZ_OK) {
            EXPECT(moved.stuck || !grz_tilemap_overlap(&l.map, &box));
        }
    }
}

#endif
