#include "batch/view.h"
#include "draw/canvas.h"

void grz_draw_batch(const grz_canvas *canvas, const grz_batch *batch, grz_color color) {
    batch_view view;
    if (!canvas || grzi_view_open(&view, batch) != GRZ_OK) {
        return;
    }
    for (int32_t i = 0; i < view.count; i++) {
        batch_item item;
        grzi_view_item(&view, i, &item);
        if (item.layers) {
            grz_shape shape;
            view_shape(&shape, &view, i, &item);
            grzi_draw_shape(canvas, &shape, color);
        }
    }
}
