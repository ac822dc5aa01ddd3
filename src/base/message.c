#include <graze/base.h>

static const char *const messages[] = {
    [-GRZ_OK] = "no error",
    [-GRZ_ERROR_NULL] = "a pointer that is needed is NULL",
    [-GRZ_ERROR_NAN] = "a number is NaN",
    [-GRZ_ERROR_POSITION] = "a position is past the limit of 1,048,576 px, or outside its mask",
    [-GRZ_ERROR_NEGATIVE] = "a size, radius, scale or count is negative",
    [-GRZ_ERROR_EXTENT] = "a size is past the limit of 16,384 px, or a radius past 8,192 px",
    [-GRZ_ERROR_MOVE] = "a move is past the limit of 16,384 px",
    [-GRZ_ERROR_ANGLE] = "an angle is past the limit of 16,777,216",
    [-GRZ_ERROR_OPTION] = "an option has a value that it does not take",
    [-GRZ_ERROR_MEMORY] = "there is not enough memory",
    [-GRZ_ERROR_SHAPE] = "a shape is malformed, or of a kind that this call does not take",
    [-GRZ_ERROR_CONCAVE] = "the polygon is concave or crosses itself: split it with grz_decompose",
    [-GRZ_ERROR_DEGENERATE] = "the polygon is degenerate: it has under three corners, or no area",
    [-GRZ_ERROR_CORNERS] = "the polygon has more than 16 corners: split it with grz_decompose",
    [-GRZ_ERROR_NEEDS_CONVEX] = "this needs a convex shape, not a mask; or a mask is its own brush",
    [-GRZ_ERROR_TURNED_MASK] = "a mask cannot be turned in place: use grz_mask_turns_make",
    [-GRZ_ERROR_READ_ONLY] = "the mask is a constant, so its pixels cannot change",
    [-GRZ_ERROR_COLUMN] = "a column of the batch is missing, or its values do not fit the format",
    [-GRZ_ERROR_MAP_SIZE] = "the tile map has no size, or reaches past the limit of 1,048,576 px",
    [-GRZ_ERROR_TILE_SIZE] = "the tile size is zero, negative or past the limit of 16,384 px",
    [-GRZ_ERROR_TILE] = "an entry of the tile table is malformed, or reaches outside its tile",
    [-GRZ_ERROR_CHUNKS] = "the map's chunks have no size, or are not sorted by row and column",
    [-GRZ_ERROR_STALE] = "the handle is stale: its body was removed, or never existed",
    [-GRZ_ERROR_SNAPSHOT] = "the snapshot is damaged, or is not a snapshot",
    [-GRZ_ERROR_FILE] = "a file could not be read or written",
    [-GRZ_ERROR_FORMAT] = "a file is damaged, or in no format that Graze reads",
    [-GRZ_ERROR_UNSUPPORTED] = "a file uses a feature that Graze does not support",
    [-GRZ_ERROR_LIMIT] = "a file is past one of the limits on size",
    [-GRZ_ERROR_NAME] = "nothing in the file has that name",
    [-GRZ_ERROR_UNLISTED_MASK] = "a body's mask is not in the list given to grz_world_set_masks",
    [-GRZ_ERROR_OTHER_MAP] = "the snapshot was taken with another map: call grz_world_set_map",
    [-GRZ_ERROR_PARTS] = "a body has more than 32 parts",
    [-GRZ_ERROR_SCALE] = "a mask cannot be scaled in place: use grz_mask_transform",
    [-GRZ_ERROR_SWING] = "a swing is past 360 degrees, or its pivot past 16,384 px from the shape",
    [-GRZ_ERROR_SHAPE_INDEX] = "an item's shape_index is past the end of the table of shapes",
    [-GRZ_ERROR_EXTRAS] = ("extras do not suit this batch: a table or an angle needs GRZ_SHAPES, a "
                           "table takes the place of shape, and moves and separation take none"),
    [-GRZ_ERROR_CROWD] = "the bodies of a crowd that can move must be all circles or all boxes",
};

const char *grz_message(int32_t status) {
    const int32_t known = (int32_t)(sizeof messages / sizeof messages[0]);
    if (status <= -known) {
        return "an error that this version does not know";
    }
    return messages[status < 0 ? -status : 0];
}
