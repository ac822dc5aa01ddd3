#include "draw/canvas.h"
#include "world/parts.h"

static void draw_body(const grz_canvas *canvas, const grz_world *world, int32_t slot,
                      grz_color color) {
    part_cursor part;
    for (start_parts(&part, world, slot, world->arrays.bodies[slot].at); next_part(&part);) {
        grzi_draw_shape(canvas, &part.shape, color);
    }
}

/* Draws a body that touched something at the last step, if it is still there. */
static void draw_toucher(const grz_canvas *canvas, const grz_world *world, int32_t slot,
                         grz_color color) {
    const world_body *body = &world->arrays.bodies[slot];
    if (body->group != EMPTY_GROUP &&
        body->handle == world->arrays.records[LAST_STEP][slot].handle) {
        draw_body(canvas, world, slot, color);
    }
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
        if (body->group != EMPTY_GROUP && aabb_touch(world->arrays.bounds[slot], view)) {
            draw_body(canvas, world, slot, color);
        }
    }
    const touch_list *touches = &world->arrays.touches[LAST_STEP];
    for (int32_t i = 0; i < touches->pair_count; i++) {
        draw_toucher(canvas, world, pair_key_slots(touches->pairs[i]).a, touch_color);
        draw_toucher(canvas, world, pair_key_slots(touches->pairs[i]).b, touch_color);
    }
    for (int32_t i = 0; i < touches->tile_count; i++) {
        draw_toucher(canvas, world, touches->tiles[i].slot, touch_color);
    }
    for (int32_t i = 0; i < world->swept_count; i++) {
        const grz_event event = grz_world_event(world, i);
        grz_draw_contact(canvas, event.point, event.normal, touch_color);
    }
}
