#include "draw/canvas.h"
#include "world/state.h"

static void draw_body(const grz_canvas *canvas, const grz_world *world, int32_t slot,
                      grz_color color) {
    grz_shape shape;
    grzi_world_shape(&shape, world, slot, world->arrays.bodies[slot].at);
    grzi_draw_shape(canvas, &shape, color);
}

void grz_draw_world(const grz_canvas *canvas, const grz_world *world, grz_color color,
                    grz_color touch_color) {
    if (!canvas || !world) {
        return;
    }
    grz_draw_tilemap(canvas, world->map, color);
    const aabb view = grzi_canvas_view(canvas);
    for (int32_t slot = 0; slot < world->slot_count; slot++) {
        const world_body *body = &world->arrays.bodies[slot];
        if (body->alive && aabb_touch(world->arrays.bounds[slot], view)) {
            draw_body(canvas, world, slot, color);
        }
    }
    for (int32_t i = 0; i < world->swept_count + world->other_count; i++) {
        const grz_event event = grz_world_event(world, i);
        const grz_body pair[] = {event.a, event.b};
        for (int32_t side = 0; side < 2 && event.kind != GRZ_EXIT; side++) {
            if (grz_world_has(world, pair[side])) {
                draw_body(canvas, world, handle_slot(pair[side]), touch_color);
            }
        }
        if (event.swept) {
            grz_draw_contact(canvas, event.point, event.normal, touch_color);
        }
    }
}
