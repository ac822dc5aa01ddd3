#include "draw/canvas.h"
#include "world/parts.h"

static void draw_body(const grz_canvas *canvas, const grz_world *world, int32_t slot,
                      grz_color color) {
    part_cursor part;
    for (start_parts(&part, world, slot, world->arrays.bodies[slot].at); grzi_next_part(&part);) {
        grzi_draw_shape(canvas, &part.shape, color);
    }
}

static void draw_toucher(const grz_canvas *canvas, const grz_world *world, grz_body body,
                         grz_color color) {
    if (grz_world_has(world, body) && !world->arrays.bodies[handle_slot(body)].disabled) {
        draw_body(canvas, world, handle_slot(body), color);
    }
}

/* For a world whose events do not tell all that touches. */
static void draw_touches(const grz_canvas *canvas, const grz_world *world, grz_color color) {
    const touch_list *touches = &world->arrays.touches[LAST_STEP];
    const body_record *records = world->arrays.records[LAST_STEP];
    for (int32_t i = 0; i < touches->pair_count; i++) {
        draw_toucher(canvas, world, records[pair_key_slots(touches->pairs[i]).a].handle, color);
        draw_toucher(canvas, world, records[pair_key_slots(touches->pairs[i]).b].handle, color);
    }
    for (int32_t i = 0; i < touches->tile_count; i++) {
        draw_toucher(canvas, world, records[touches->tiles[i].slot].handle, color);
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
        if (body->alive && !body->disabled && aabb_touch(world->arrays.bounds[slot], view)) {
            draw_body(canvas, world, slot, color);
        }
    }
    if (world->omit_stay) {
        draw_touches(canvas, world, touch_color);
    }
    for (int32_t i = 0; i < world->swept_count + world->other_count; i++) {
        const grz_event event = grz_world_event(world, i);
        if (event.kind != GRZ_EXIT && !world->omit_stay) {
            draw_toucher(canvas, world, event.a, touch_color);
            draw_toucher(canvas, world, event.b, touch_color);
        }
        if (event.swept) {
            grz_draw_contact(canvas, event.point, event.normal, touch_color);
        }
    }
}
