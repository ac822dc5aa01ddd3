#include "draw/canvas.h"
#include "pair/pair.h"

void grz_draw_laser(const grz_canvas *canvas, const grz_laser *laser, grz_color color) {
    grz_status status;
    const int64_t count = grzi_laser_pieces(laser, &status);
    for (int64_t i = 0; i < count; i++) {
        grz_shape piece;
        grzi_laser_piece(&piece, laser, i);
        grz_draw_shape(canvas, &piece, color);
    }
}
