/* A picture made of panels: one for each frame of a sprite, or each part of a level. */
#ifndef CLI_PAGE_H
#define CLI_PAGE_H

#include "art.h"
#include "asset.h"
#include "render.h"

enum { MAX_PANELS = 256 };

typedef struct panel {
    int32_t subject; /* the index of a frame or a level */
    grz_rect view;   /* the part of it that is shown */
    phrase title;
    int32_t lines;               /* of text below it */
    int32_t x, y, width, height; /* on the page, once it is laid out */
} panel;

typedef struct page {
    const asset *shown;
    hitbox_palette palette; /* of a sprite */
    const level_art *art;   /* of each level, or NULL */
    panel panels[MAX_PANELS];
    int32_t count;
    int32_t left_out;
    double ideal_side; /* of the largest view, on the page */
    /* Paints a panel's view, then its lines of text. */
    void (*paint)(const struct page *whole, const panel *shown, const grz_canvas *view,
                  const grz_canvas *text, bool mask_only);
    void (*paint_key)(const grz_canvas *line);
} page;

void page_add(page *to, int32_t subject, grz_rect view, phrase title, int32_t lines);

/* Lays the panels out, paints them and writes the PNG. */
exit_status page_save(page *pictured, const arguments *given, const char *output);

/* These fill a page, in sprite.c and level.c. */
exit_status page_of_sprite(page *out, const arguments *given, const asset *loaded);
exit_status page_of_levels(page *out, const arguments *given, const asset *loaded);

#endif
