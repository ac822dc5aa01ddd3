/* Titles are placed greedily, those of objects that collide first. One that finds no room is left
 * out, and a marker's must also keep off the collision. */
#include "objects.h"

#include "text.h"

#include <math.h>
#include <string.h>

enum { LONGEST_TITLE = 24, LONGEST_MARKER_TITLE = 16, MAX_TITLES = 1024, PADDING = 2 };

typedef struct title_layout {
    const grz_canvas *view;
    grz_rect taken[MAX_TITLES]; /* on the page */
    int32_t count;
} title_layout;

grz_rect object_extent(const grz_object *object) {
    grz_rect extent = {object->position.x, object->position.y, 0, 0};
    for (int32_t i = 0; i < object->shape_count; i++) {
        grz_rect bounds = grz_bounds(&object->shapes[i]);
        extent = i ? rect_union(extent, bounds) : bounds;
    }
    return extent;
}

/* It collides with nothing. */
static bool is_marker(const grz_object *object) {
    return object->kind == GRZ_TILE_EMPTY;
}

static grz_color object_color(const grz_object *object) {
    return is_marker(object)                  ? COLOR_MARKER
           : object->kind == GRZ_TILE_TRIGGER ? COLOR_TRIGGER
                                              : COLOR_OBJECT;
}

static void paint_object(const grz_canvas *view, const grz_object *object) {
    grz_color color = object_color(object);
    shape_style style = is_marker(object) ? (shape_style){.line = with_alpha(color, 90)}
                                          : (shape_style){with_alpha(color, 50), color, NULL};
    /* A wall that is cut into the map has shown already, as the cells that it fills. */
    for (int32_t i = 0; i < object->shape_count && !object->in_map; i++) {
        paint_outline(view, outline_of(&object->shapes[i]), style);
    }
    if (object->shape_count == 0) {
        paint_outline(view, (outline){GRZ_POINT, 1, 0, {object->position}}, style);
    }
}

/* The name or, if that is missing or long, the class. What is still long ends with a whole word. */
static phrase title_of(const grz_object *object) {
    size_t longest = is_marker(object) ? LONGEST_MARKER_TITLE : LONGEST_TITLE;
    bool by_class = *object->class_name && (!*object->name || strlen(object->name) > longest);
    const char *text = by_class ? object->class_name : object->name;
    if (strlen(text) <= longest) {
        return phrase_of("%s", text);
    }
    size_t end = longest - 2;
    while (end > 0 && !strchr(" _-", text[end])) {
        end--;
    }
    return phrase_of("%.*s..", (int)(end > 0 ? end : longest - 2), text);
}

/* Whether a rectangle of the page has a surface or an object's outline in it. */
static bool shows_collision(const grz_canvas *view, grz_rect room) {
    for (int32_t y = (int32_t)room.y; y < fmin(room.y + room.height, view->height); y++) {
        for (int32_t x = (int32_t)room.x; x < fmin(room.x + room.width, view->width); x++) {
            grz_color color = color_of(screen_pixel(view, x, y), 255);
            if (color == COLOR_EDGE || color == COLOR_ONE_WAY || color == COLOR_TRIGGER ||
                color == COLOR_OBJECT) {
                return true;
            }
        }
    }
    return false;
}

static bool is_free(const title_layout *titles, grz_rect room) {
    for (int32_t i = 0; i < titles->count; i++) {
        if (rects_touch(titles->taken[i], room)) {
            return false;
        }
    }
    return true;
}

/* A title goes above its object, or else below it. A marker often stands at the feet of some art,
 * so its title tries below first. */
static void paint_title(title_layout *titles, const grz_object *object, grz_rect extent) {
    const grz_canvas *view = titles->view;
    phrase title = title_of(object);
    grz_vec top = to_screen(view, (grz_vec){extent.x + extent.width / 2, extent.y});
    int32_t width = text_width(title.text, 1) + 2 * PADDING;
    int32_t height = FONT_HEIGHT + 2 * PADDING;
    int32_t x = (int32_t)fmax(0, fmin(top.x - width / 2.0, view->width - width));
    double above = top.y - height - 4;
    double below = top.y + extent.height * view->zoom + 4;
    const double places[] = {is_marker(object) ? below : above, is_marker(object) ? above : below};
    for (size_t i = 0; i < sizeof places / sizeof *places && *title.text; i++) {
        int32_t y = (int32_t)fmax(0, fmin(places[i], view->height - height));
        grz_rect room = {x, y, width, height};
        if (is_free(titles, room) && !(is_marker(object) && shows_collision(view, room))) {
            uint32_t strength = is_marker(object) ? 170 : 255;
            titles->taken[titles->count++] = room;
            paint_rect(view, x, y, width, height, with_alpha(COLOR_PAGE, strength * 3 / 4));
            paint_text(view, x + PADDING, y + PADDING, title.text, 1,
                       with_alpha(object_color(object), strength));
            return;
        }
    }
}

void paint_objects(const grz_canvas *view, const grz_level *level, grz_rect visible) {
    for (int32_t markers = 1; markers >= 0; markers--) {
        for (int32_t i = 0; i < level->object_count; i++) {
            const grz_object *object = &level->objects[i];
            if (is_marker(object) == markers && rects_touch(visible, object_extent(object))) {
                paint_object(view, object);
            }
        }
    }
    title_layout titles = {.view = view};
    for (int32_t markers = 0; markers <= 1 && view->zoom >= 1; markers++) {
        for (int32_t i = 0; i < level->object_count && titles.count < MAX_TITLES; i++) {
            const grz_object *object = &level->objects[i];
            grz_rect extent = object_extent(object);
            if (is_marker(object) == markers && rects_touch(visible, extent)) {
                paint_title(&titles, object, extent);
            }
        }
    }
}
