#include "slide/whole_tiles.h"

bool grzi_slide_on_whole_tiles(const tile_view *view, tile_slide *slide) {
    (void)view, (void)slide;
    return false;
}
