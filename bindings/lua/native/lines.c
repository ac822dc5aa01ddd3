#include "native.h"

static void record_line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    grzl_lines *list = user;
    (void)color;
    if (list->count < list->capacity) {
        list->lines[list->count] = (grzl_line){x1, y1, x2, y2};
    }
    list->count += list->count < INT32_MAX;
}

void grzl_record(grz_canvas *canvas, grzl_lines *lines) {
    canvas->line = record_line;
    canvas->user = lines;
    lines->count = 0;
}
