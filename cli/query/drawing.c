/* The picture of `graze query --draw`: one panel for each answer, zoomed to fit. */
#include <graze/import.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "paint.h"
#include "query.h"

enum {
    PANEL_WIDTH = 256,
    PANEL_HEIGHT = 192,
    PANEL_MARGIN = 16,
    CAPTION_HEIGHT = 24,
    DRAWING_COLUMNS = 4,
    DRAWING_PITCH = DRAWING_COLUMNS * PANEL_WIDTH * 4,
    MAX_PANELS = 256
};

struct query_drawing {
    int64_t count; /* of panels asked for */
    grz_canvas panel;
    uint8_t rgba[MAX_PANELS / DRAWING_COLUMNS * PANEL_HEIGHT * DRAWING_PITCH];
};

query_drawing *query_drawing_new(void) {
    return calloc(1, sizeof(query_drawing));
}

static grz_canvas blank_panel(query_drawing *drawing, int64_t index) {
    const grz_canvas panel = {.rgba = drawing->rgba +
                                      index / DRAWING_COLUMNS * PANEL_HEIGHT * DRAWING_PITCH +
                                      index % DRAWING_COLUMNS * PANEL_WIDTH * 4,
                              .width = PANEL_WIDTH,
                              .height = PANEL_HEIGHT,
                              .pitch = DRAWING_PITCH};
    paint_clear(&panel, 0x14161effU);
    paint_border(&panel, 0, 0, PANEL_WIDTH, PANEL_HEIGHT, 0x2c3040ffU);
    return panel;
}

const grz_canvas *query_panel(query *q, grz_rect view, const char *caption) {
    if (!q->drawing || q->drawing->count++ >= MAX_PANELS) {
        return NULL;
    }
    grz_canvas *panel = &q->drawing->panel;
    *panel = blank_panel(q->drawing, q->drawing->count - 1);

    char title[64];
    const char *name = json_string_value(json_object_get(q->object, "name"));
    snprintf(title, sizeof title, "line %" PRId64 ": %s", q->line, caption);
    paint_text(panel, 6, 6, title, 1, 0xe8eaf0ffU);
    paint_text(panel, 6, 16, name ? name : "", 1, 0x8890a4ffU);

    panel->zoom = fmin((PANEL_WIDTH - 2 * PANEL_MARGIN) / fmax(view.width, 1),
                       (PANEL_HEIGHT - CAPTION_HEIGHT - 2 * PANEL_MARGIN) / fmax(view.height, 1));
    panel->camera =
        (grz_vec){view.x + (view.width - PANEL_WIDTH / panel->zoom) / 2,
                  view.y + (view.height - (PANEL_HEIGHT + CAPTION_HEIGHT) / panel->zoom) / 2};
    return panel;
}

exit_status query_drawing_finish(query_drawing *drawing, const char *path) {
    if (!drawing) {
        return bad_input("%s: %s", path, grz_message(GRZ_ERROR_MEMORY));
    }
    if (drawing->count > MAX_PANELS) {
        warn("%s shows the first %d of %" PRId64 " answers", path, MAX_PANELS, drawing->count);
        drawing->count = MAX_PANELS;
    }
    while (drawing->count == 0 || drawing->count % DRAWING_COLUMNS != 0) {
        blank_panel(drawing, drawing->count++);
    }
    grz_report report;
    const grz_status status =
        grz_png_save(path, drawing->rgba, DRAWING_COLUMNS * PANEL_WIDTH,
                     (int32_t)drawing->count / DRAWING_COLUMNS * PANEL_HEIGHT, &report);
    free(drawing);
    return status == GRZ_OK ? EXIT_OK : bad_input("%s", report.error);
}
