#include "page.h"

#include "cells.h"
#include "objects.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Tiles smaller than this on the page are plain dots of colour. */
enum { DETAIL_SIZE = 4 };

typedef struct painter {
    const grz_canvas *view;
    const grz_tilemap *map;
    grz_rect visible;
    bool detailed;
} painter;

/* Fills whole pixels, and at least one, so that neighbours leave no seam and nothing vanishes. */
static void fill(const grz_canvas *view, grz_rect rect, grz_color color) {
    grz_vec low = to_screen(view, (grz_vec){rect.x, rect.y});
    grz_vec high = to_screen(view, (grz_vec){rect.x + rect.width, rect.y + rect.height});
    int32_t x = (int32_t)floor(low.x);
    int32_t y = (int32_t)floor(low.y);
    paint_rect(view, x, y, high.x >= x + 1 ? (int32_t)floor(high.x) - x : 1,
               high.y >= y + 1 ? (int32_t)floor(high.y) - y : 1, color);
}

static outline slope_of(const grz_tile *tile, grz_rect cell) {
    double base = tile->kind == GRZ_TILE_FLOOR ? cell.y + cell.height : cell.y;
    double rise = tile->kind == GRZ_TILE_FLOOR ? -1 : 1;
    outline slope = {.kind = GRZ_POLYGON,
                     .points = {{cell.x, base},
                                {cell.x, base + rise * tile->left},
                                {cell.x + cell.width, base + rise * tile->right},
                                {cell.x + cell.width, base}}};
    slope.count = convex_hull(slope.points, 4);
    return slope;
}

static grz_color kind_color(grz_tile_kind kind) {
    return kind == GRZ_TILE_ONE_WAY   ? COLOR_ONE_WAY
           : kind == GRZ_TILE_TRIGGER ? COLOR_TRIGGER
           : kind == GRZ_TILE_SOLID   ? COLOR_SOLID
                                      : COLOR_SLOPE;
}

static void paint_box(const painter *with, grz_tile_kind kind, grz_rect box) {
    grz_color color = kind_color(kind);
    bool passable = kind == GRZ_TILE_ONE_WAY || kind == GRZ_TILE_TRIGGER;
    fill(with->view, box,
         passable && with->detailed ? with_alpha(color, kind == GRZ_TILE_TRIGGER ? 110 : 36)
                                    : color);
    if (kind == GRZ_TILE_ONE_WAY && with->detailed) {
        box.height = fmin(box.height, 3 / with->view->zoom);
        fill(with->view, box, color);
    }
}

static void paint_cell(void *user, const grz_cell *cell, grz_rect rect) {
    const painter *with = user;
    const grz_tile *tile = tile_of(with->map, cell->value);
    if (!rects_touch(with->visible, rect)) {
        return;
    }
    if (with->detailed && (tile->kind == GRZ_TILE_FLOOR || tile->kind == GRZ_TILE_CEILING)) {
        paint_outline(with->view, slope_of(tile, rect), (shape_style){.fill = COLOR_SLOPE});
    } else if (!with->detailed || tile->shape_count == 0) {
        paint_box(with, tile->kind, rect);
    } else {
        for (int32_t i = 0; i < tile->shape_count; i++) {
            outline shape =
                outline_transformed(outline_of(&tile->shapes[i]), 1, (grz_vec){rect.x, rect.y});
            grz_color color = kind_color(tile->kind);
            if (tile->shapes[i].kind == GRZ_BOX) {
                paint_box(with, tile->kind, outline_bounds(&shape));
            } else if (tile->kind == GRZ_TILE_SOLID) {
                paint_outline(with->view, shape, (shape_style){color, color, NULL});
            } else {
                paint_outline(with->view, shape, (shape_style){with_alpha(color, 70), color, NULL});
            }
        }
    }
}

static bool is_ground(const grz_canvas *view, int32_t x, int32_t y) {
    if (x < 0 || y < 0 || x >= view->width || y >= view->height) {
        return true;
    }
    grz_color color = color_of(screen_pixel(view, x, y), 255);
    return color == COLOR_SOLID || color == COLOR_SLOPE || color == COLOR_EDGE;
}

/* Lights the surfaces: the rim of all the ground, and not of each tile. */
static void paint_edges(const grz_canvas *view, int32_t width) {
    for (int32_t y = 0; y < view->height; y++) {
        for (int32_t x = 0; x < view->width; x++) {
            if (is_ground(view, x, y) &&
                !(is_ground(view, x - width, y) && is_ground(view, x + width, y) &&
                  is_ground(view, x, y - width) && is_ground(view, x, y + width))) {
                paint_rect(view, x, y, 1, 1, COLOR_EDGE);
            }
        }
    }
}

static void paint_grid(const painter *with) {
    const grz_tilemap *map = with->map;
    const grz_canvas *view = with->view;
    grz_vec corner = to_screen(view, map->origin);
    grz_vec step = {map->tile_width * view->zoom, map->tile_height * view->zoom};
    for (int32_t i = 0; (i - 1) * step.x < view->width; i++) {
        paint_rect(view, (int32_t)floor(fmod(corner.x, step.x) + i * step.x), 0, 1, view->height,
                   0xffffff0c);
    }
    for (int32_t i = 0; (i - 1) * step.y < view->height; i++) {
        paint_rect(view, 0, (int32_t)floor(fmod(corner.y, step.y) + i * step.y), view->width, 1,
                   0xffffff0c);
    }
}

/* The ground is found by its colours, so the art is mixed in afterwards. That looks the same as
 * see-through collision over faint art. Surfaces and thin lines stay as they are. */
static void mix_in_art(const grz_canvas *view, const level_art *art) {
    enum { ART_ALPHA = 64 };
    grz_canvas backdrop = *view;
    backdrop.pitch = view->width * 4;
    backdrop.rgba = reallocate(NULL, (size_t)view->height, (size_t)backdrop.pitch);
    paint_clear(&backdrop, COLOR_PANEL);
    paint_art(&backdrop, art);
    for (int32_t y = 0; y < view->height; y++) {
        for (int32_t x = 0; x < view->width; x++) {
            grz_color over = color_of(screen_pixel(view, x, y), 255);
            grz_color under = color_of(screen_pixel(&backdrop, x, y), 255);
            bool is_line = over == COLOR_EDGE || over == COLOR_ONE_WAY;
            if (under != COLOR_PANEL && !is_line) {
                paint_rect(view, x, y, 1, 1, with_alpha(under, ART_ALPHA));
            }
        }
    }
    free(backdrop.rgba);
}

static void paint(const page *whole, const panel *shown, const grz_canvas *view,
                  const grz_canvas *text, bool mask_only) {
    (void)mask_only;
    const grz_level *level = &whole->shown->levels->levels[shown->subject];
    double tile_size = fmin(level->map.tile_width, level->map.tile_height) * view->zoom;
    painter with = {.view = view,
                    .map = &level->map,
                    .visible = shown->view,
                    .detailed = tile_size >= DETAIL_SIZE};
    visit_cells(&level->map, paint_cell, &with);
    if (with.detailed) {
        paint_edges(view, tile_size >= 4 * DETAIL_SIZE ? 2 : 1);
    }
    if (whole->art && whole->art[shown->subject].count > 0) {
        mix_in_art(view, &whole->art[shown->subject]);
    } else if (tile_size >= 2 * DETAIL_SIZE) {
        paint_grid(&with);
    }
    paint_objects(view, level, shown->view);
    grz_rect seen = shown->view;
    paint_text(text, 0, 0,
               phrase_of("%.0fx%.0f at %.0f, %.0f", seen.width, seen.height, seen.x, seen.y).text,
               1, COLOR_QUIET);
}

static void paint_key(const grz_canvas *line) {
    static const struct {
        grz_color color;
        const char *name;
    } entries[] = {{COLOR_SOLID, "solid"},     {COLOR_SLOPE, "slope"},   {COLOR_ONE_WAY, "one-way"},
                   {COLOR_TRIGGER, "trigger"}, {COLOR_OBJECT, "object"}, {COLOR_MARKER, "marker"}};
    int32_t x = 0;
    for (size_t i = 0; i < sizeof entries / sizeof *entries; i++) {
        paint_rect(line, x, 0, LETTER_HEIGHT, LETTER_HEIGHT, entries[i].color);
        x = paint_label(line, x + LINE_HEIGHT, 0, line->width, entries[i].name, COLOR_QUIET) + 16;
    }
}

static int by_x(const void *a, const void *b) {
    double difference = ((const grz_rect *)a)->x - ((const grz_rect *)b)->x;
    return (difference > 0) - (difference < 0);
}

static void transpose(grz_rect *rects, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        rects[i] = (grz_rect){rects[i].y, rects[i].x, rects[i].height, rects[i].width};
    }
}

/* Sorts pieces by x. Returns how many lie before the widest gap, or 0 if no gap is wide. */
static int32_t split_at_gap(grz_rect *pieces, int32_t count, double extent) {
    qsort(pieces, (size_t)count, sizeof *pieces, by_x);
    double widest = fmax(2048, extent / 8);
    double reached = pieces[0].x;
    int32_t before = 0;
    for (int32_t i = 0; i < count; i++) {
        if (pieces[i].x - reached > widest) {
            widest = pieces[i].x - reached;
            before = i;
        }
        reached = fmax(reached, pieces[i].x + pieces[i].width);
    }
    return before;
}

/* Gives a panel to each group of pieces that lies far from the rest, by a recursive XY-cut: it
 * splits at the widest gap in x, or else in y, and does the same to each half. */
static void add_islands(page *to, int32_t level, grz_rect *pieces, int32_t count, int32_t cuts) {
    grz_rect all = pieces[0];
    for (int32_t i = 1; i < count; i++) {
        all = rect_union(all, pieces[i]);
    }
    double extent = fmax(all.width, all.height);
    int32_t before = cuts ? split_at_gap(pieces, count, extent) : 0;
    if (cuts && !before) {
        transpose(pieces, count);
        before = split_at_gap(pieces, count, extent);
        transpose(pieces, count);
    }
    if (before) {
        add_islands(to, level, pieces, before, cuts - 1);
        add_islands(to, level, pieces + before, count - before, cuts - 1);
    } else {
        page_add(to, level, all, phrase_of("%s", to->shown->levels->levels[level].name), 1);
    }
}

static void add_level(page *to, int32_t index) {
    enum { MAX_CUTS = 6 };
    const grz_level *level = &to->shown->levels->levels[index];
    const grz_tilemap *map = &level->map;
    grz_rect *pieces =
        reallocate(NULL, (size_t)block_count(map) + (size_t)level->object_count, sizeof *pieces);
    int32_t count = 0;
    /* A level with nothing in it shows one tile. */
    pieces[0] = (grz_rect){map->origin.x, map->origin.y, map->tile_width, map->tile_height};
    for (int32_t i = 0; i < block_count(map); i++) {
        pieces[count++] = block_rect(map, block_at(map, i));
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        pieces[count++] = object_extent(&level->objects[i]);
    }
    add_islands(to, index, pieces, count > 0 ? count : 1, MAX_CUTS);
    free(pieces);
}

static exit_status no_such_level(const asset *loaded, const char *wanted) {
    phrase names = {""};
    for (int32_t i = 0; i < loaded->levels->count; i++) {
        names = phrase_of("%s%s%s", names.text, i ? ", " : "",
                          quoted(loaded->levels->levels[i].name).text);
    }
    return bad_input("%s: there is no level %s; the levels are %s", loaded->path,
                     quoted(wanted).text, names.text);
}

exit_status page_of_levels(page *out, const arguments *given, const asset *loaded) {
    const char *wanted = given_text(given, "--level", NULL);
    grz_rect region = given_rect(given, "--region");
    if (given_flag(given, "--frames")) {
        return bad_usage(given->verb, "--frames is for sprites, and %s is a level", loaded->path);
    }
    if (given_flag(given, "--region") && (region.width <= 0 || region.height <= 0)) {
        return bad_usage(given->verb, "--region needs a width and a height above 0");
    }
    for (int32_t i = 0; i < loaded->levels->count; i++) {
        const grz_level *level = &loaded->levels->levels[i];
        if (wanted && strcmp(wanted, level->name) != 0) {
            continue;
        }
        if (region.width > 0) {
            page_add(out, i, region, phrase_of("%s", level->name), 1);
        } else {
            add_level(out, i);
        }
    }
    if (out->count > 0 && !given_flag(given, "--mask")) {
        grz_report report;
        out->art = art_load(loaded->path, loaded->levels, region, &report);
        if (!out->art) {
            warn("the art is not drawn: %s", report.error);
        }
    }
    out->ideal_side = out->count == 1 ? 1400 : 900;
    out->paint = paint;
    out->paint_key = paint_key;
    return wanted && !out->count ? no_such_level(loaded, wanted) : EXIT_OK;
}
