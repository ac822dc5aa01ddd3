#include "pair/sector.h"
#include "draw/canvas.h"
#include "geometry/arc.h"

void grz_draw_sector(const grz_canvas *canvas, const grz_sector *sector, grz_color color) {
    enum { CHORDS_IN_A_TURN = 128 };
    circle_sector checked;
    if (!canvas || grzi_sector_read(&checked, sector) != GRZ_OK) {
        return;
    }
    const int32_t chords = (int32_t)ceil_div(checked.spread, WHOLE_TURN / CHORDS_IN_A_TURN);
    vec from = sector_rim(&checked, checked.edges[0]);
    for (int32_t i = 1; i <= chords; i++) {
        const uint16_t angle = (uint16_t)(checked.start + checked.spread * i / chords);
        const vec to = sector_rim(&checked, grzi_direction(angle));
        grzi_draw_segment(canvas, from, to, color);
        from = to;
    }
    for (int32_t i = 0; i < 2 && checked.spread < WHOLE_TURN; i++) {
        grzi_draw_segment(canvas, checked.circle.points[0], sector_rim(&checked, checked.edges[i]),
                          color);
    }
}
