/* The border between the wasm and src/wasm.ts, beside the public API. */
#ifndef BINDINGS_JS_GLUE_H
#define BINDINGS_JS_GLUE_H

#include <graze/graze.h>

/* Imported from JavaScript. */
void *grzj_allocate(size_t bytes);
void grzj_release(void *memory, size_t bytes);
void grzj_line(double x1, double y1, double x2, double y2, grz_color color);

/* A world on JavaScript's heap. */
grz_status grzj_world_create(grz_world **out, const grz_world_options *options);

/* Sends a canvas's lines to grzj_line. */
void grzj_canvas_connect(grz_canvas *canvas);

enum { GRZJ_NOBODY = -1, GRZJ_REMOVED = -2 };

/* A body's index, or one of the above. */
int32_t grzj_living_index(const grz_world *world, const grz_body *body);

#endif
