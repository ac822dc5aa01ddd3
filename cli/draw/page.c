#include "page.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    GAP = 16,
    HEADER_HEIGHT = 2 * GAP + 2 * LINE_HEIGHT,
    MIN_PANEL_WIDTH = 16 * LETTER_WIDTH,
    MIN_PAGE_WIDTH = 67 * LETTER_WIDTH, /* the longest key */
    PREFERRED_SIDE = 4096,              /* of a page whose scale is ours to choose */
    LARGEST_SIDE = 8192
};

typedef struct layout {
    double scale, width, height;
} layout;

void page_add(page *to, int32_t subject, grz_rect view, phrase title, int32_t lines) {
    if (to->count == MAX_PANELS) {
        to->left_out++;
        return;
    }
    double x = floor(view.x);
    double y = floor(view.y);
    view = (grz_rect){x, y, fmax(1, ceil(view.x + view.width) - x),
                      fmax(1, ceil(view.y + view.height) - y)};
    to->panels[to->count++] =
        (panel){.subject = subject, .view = view, .title = title, .lines = lines};
}

/* Shelf packing: sets the panels in rows, like words in a paragraph that is about as wide as it is
 * tall. */
static layout lay_out(page *pictured, double scale) {
    double area = 0;
    for (panel *each = pictured->panels; each < pictured->panels + pictured->count; each++) {
        each->width =
            (int32_t)fmin(LARGEST_SIDE, fmax(MIN_PANEL_WIDTH, ceil(each->view.width * scale)));
        each->height = (int32_t)fmin(LARGEST_SIDE, ceil(each->view.height * scale));
        area += (double)(each->width + GAP) * (each->height + (each->lines + 2) * LINE_HEIGHT);
    }
    double line_width = fmax(fmin(PREFERRED_SIDE, 1.4 * sqrt(area)), 1100);
    layout made = {scale, MIN_PAGE_WIDTH, HEADER_HEIGHT};
    int32_t x = GAP;
    int32_t y = HEADER_HEIGHT;
    for (panel *each = pictured->panels; each < pictured->panels + pictured->count; each++) {
        if (x > GAP && x + each->width + GAP > line_width) {
            x = GAP;
            y = (int32_t)made.height;
        }
        each->x = x;
        each->y = y + LINE_HEIGHT;
        x += each->width + GAP;
        made.width = fmax(made.width, x);
        made.height =
            fmax(made.height, each->y + each->height + each->lines * LINE_HEIGHT + GAP + 4);
    }
    return made;
}

/* A whole scale keeps pixels square; below 1, halves do as well as anything can. */
static layout choose_layout(page *pictured) {
    double side = 1;
    for (const panel *each = pictured->panels; each < pictured->panels + pictured->count; each++) {
        side = fmax(side, fmax(each->view.width, each->view.height));
    }
    layout made = lay_out(pictured, fmax(1, fmin(32, floor(pictured->ideal_side / side))));
    while (fmax(made.width, made.height) > PREFERRED_SIDE && side * made.scale > 32) {
        made = lay_out(pictured, made.scale > 1 ? made.scale - 1 : made.scale / 2);
    }
    return made;
}

static void paint_panel(const grz_canvas *whole, const page *pictured, const panel *shown,
                        double scale, bool mask_only) {
    paint_label(whole, shown->x, shown->y - LINE_HEIGHT, shown->width, shown->title.text,
                COLOR_QUIET);
    paint_rect(whole, shown->x, shown->y, shown->width, shown->height, COLOR_PANEL);
    int32_t width = (int32_t)ceil(shown->view.width * scale);
    grz_canvas view =
        canvas_part(whole, shown->x + (shown->width - width) / 2, shown->y, width, shown->height);
    view.camera = (grz_vec){shown->view.x, shown->view.y};
    view.zoom = scale;
    grz_canvas text = canvas_part(whole, shown->x, shown->y + shown->height + 8, shown->width,
                                  shown->lines * LINE_HEIGHT);
    pictured->paint(pictured, shown, &view, &text, mask_only);
}

exit_status page_save(page *pictured, const arguments *given, const char *output) {
    layout made = given_flag(given, "--scale")
                      ? lay_out(pictured, given_number(given, "--scale", 1))
                      : choose_layout(pictured);
    if (fmax(made.width, made.height) > LARGEST_SIDE) {
        return bad_input("%s: the picture would pass %d px on a side; lower --scale, or show less "
                         "with --frames, --level or --region",
                         given->files[0], LARGEST_SIDE);
    }
    grz_canvas whole = {.width = (int32_t)made.width, .height = (int32_t)made.height};
    whole.rgba = reallocate(NULL, (size_t)whole.width * (size_t)whole.height, 4);
    paint_clear(&whole, COLOR_PAGE);
    phrase scale =
        made.scale < 1 ? phrase_of("  1:%.7g", 1 / made.scale) : phrase_of("  %g:1", made.scale);
    int32_t x = paint_label(&whole, GAP, GAP, whole.width - 14 * LETTER_WIDTH,
                            base_name(given->files[0]), COLOR_TEXT);
    paint_label(&whole, x, GAP, whole.width, scale.text, COLOR_QUIET);
    grz_canvas key = canvas_part(&whole, GAP, GAP + LINE_HEIGHT, whole.width - GAP, LINE_HEIGHT);
    pictured->paint_key(&key);
    for (int32_t i = 0; i < pictured->count; i++) {
        paint_panel(&whole, pictured, &pictured->panels[i], made.scale,
                    given_flag(given, "--mask"));
    }

    grz_report report;
    grz_status status = grz_png_save(output, whole.rgba, whole.width, whole.height, &report);
    free(whole.rgba);
    if (status != GRZ_OK) {
        return bad_input("%s", report.error);
    }
    if (!given_flag(given, "--output")) {
        printf("Wrote %s\n", output);
    }
    return EXIT_OK;
}
