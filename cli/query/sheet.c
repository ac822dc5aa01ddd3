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
    SHEET_COLUMNS = 4,
    SHEET_PITCH = SHEET_COLUMNS * PANEL_WIDTH * 4,
    MAX_PANELS = 256
};

struct query_sheet {
    int64_t count; /* of panels asked for */
    grz_canvas panel;
    uint8_t rgba[MAX_PANELS / SHEET_COLUMNS * PANEL_HEIGHT * SHEET_PITCH];
};

query_sheet *query_sheet_new(void) {
    return calloc(1, sizeof(query_sheet));
}

static grz_canvas blank_panel(query_sheet *sheet, int64_t index) {
    const grz_canvas panel = {.rgba = sheet->rgba +
                                      index / SHEET_COLUMNS * PANEL_HEIGHT * SHEET_PITCH +
                                      index % SHEET_COLUMNS * PANEL_WIDTH * 4,
                              .width = PANEL_WIDTH,
                              .height = PANEL_HEIGHT,
                              .pitch = SHEET_PITCH};
    paint_clear(&panel, 0x14161effU);
    paint_border(&panel, 0, 0, PANEL_WIDTH, PANEL_HEIGHT, 0x2c3040ffU);
    return panel;
}

const grz_canvas *query_panel(query *q, grz_rect view, const char *caption) {
    if (!q->sheet || q->sheet->count++ >= MAX_PANELS) {
        return NULL;
    }
    grz_canvas *panel = &q->sheet->panel;
    *panel = blank_panel(q->sheet, q->sheet->count - 1);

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

exit_status query_sheet_finish(query_sheet *sheet, const char *path) {
    if (!sheet) {
        return bad_input("%s: %s", path, grz_message(GRZ_ERROR_MEMORY));
    }
    if (sheet->count > MAX_PANELS) {
        warn("%s shows the first %d of %" PRId64 " answers", path, MAX_PANELS, sheet->count);
        sheet->count = MAX_PANELS;
    }
    while (sheet->count == 0 || sheet->count % SHEET_COLUMNS != 0) {
        blank_panel(sheet, sheet->count++);
    }
    grz_report report;
    const grz_status status =
        grz_png_save(path, sheet->rgba, SHEET_COLUMNS * PANEL_WIDTH,
                     (int32_t)sheet->count / SHEET_COLUMNS * PANEL_HEIGHT, &report);
    free(sheet);
    return status == GRZ_OK ? EXIT_OK : bad_input("%s", report.error);
}
