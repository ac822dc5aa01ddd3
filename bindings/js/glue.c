/* What JavaScript cannot do through the public calls: give C a function pointer, and read a handle
 * without making a BigInt. */
#include "glue.h"

static void *allocate(void *user, size_t bytes) {
    (void)user;
    return grzj_allocate(bytes);
}

static void release(void *user, void *memory, size_t bytes) {
    (void)user;
    grzj_release(memory, bytes);
}

static void line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    (void)user;
    grzj_line(x1, y1, x2, y2, color);
}

grz_status grzj_world_create(grz_world **out, const grz_world_options *options) {
    return grz_world_create(out, options, (grz_allocator){allocate, release, NULL});
}

void grzj_canvas_connect(grz_canvas *canvas) {
    canvas->line = line;
}

int32_t grzj_living_index(const grz_world *world, const grz_body *body) {
    if (*body == GRZ_NO_BODY) {
        return GRZJ_NOBODY;
    }
    return grz_world_has(world, *body) ? grz_body_index(*body) : GRZJ_REMOVED;
}
