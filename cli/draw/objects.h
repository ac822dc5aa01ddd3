/* A level's objects and their titles, over its cells. */
#ifndef CLI_OBJECTS_H
#define CLI_OBJECTS_H

#include "render.h"

#include <graze/level.h>

#define COLOR_SOLID 0x465480ffU
#define COLOR_SLOPE 0x3f7a86ffU
#define COLOR_EDGE 0xa9bcf5ffU
#define COLOR_ONE_WAY 0x4df0a0ffU
#define COLOR_TRIGGER 0xffd24dffU
#define COLOR_OBJECT 0xff8ae2ffU
#define COLOR_MARKER 0x9aa0b4ffU

static inline bool rects_touch(grz_rect a, grz_rect b) {
    return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height &&
           b.y <= a.y + a.height;
}

/* The bounds of an object's shapes, or its position if it has none. */
grz_rect object_extent(const grz_object *object);

void paint_objects(const grz_canvas *view, const grz_level *level, grz_rect visible);

#endif
