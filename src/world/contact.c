/* The point and the normal of an event, which a step leaves until they are asked for. */
#include "world/closest.h"
#include "world/parts.h"

/* Masks are searched within this margin of each other at first, and then ever wider. */
enum { FIRST_CONTACT_MARGIN = 4 * GRZ_ONE };

typedef struct event_contact {
    const grz_world *world;
    const grz_event *event;
    grz_fixed margin;
    closest_contact best;
    bool has_collider; /* the event's cell is not empty now */
} event_contact;

/* How many pixels a mask shares with a shape that has gone by (x, y) pixels. */
static NEVER_INLINE int64_t pixels_shared(const grz_shape *mask, const grz_shape *other, int32_t x,
                                          int32_t y) {
    grz_shape moved = *other;
    grz_shared shared;
    shift_shape(&moved, (vec){x * GRZ_ONE, y * GRZ_ONE});
    return grz_shared_pixels(mask, &moved, &shared) == GRZ_OK ? shared.pixels : 0;
}

/* A mask's children are spans one pixel high, which are all about as deep, and whose normals mostly
 * point up or down. The gradient of the shared area follows its outline. */
static void follow_mask_outline(grz_contact *contact, const grz_shape *a, const grz_shape *b) {
    const grz_shape *mask = b->kind == GRZ_MASK ? b : a;
    const grz_shape *other = mask == b ? a : b;
    const int64_t sign = mask == b ? 1 : -1;
    const int64_t x = pixels_shared(mask, other, -1, 0) - pixels_shared(mask, other, 1, 0);
    const int64_t y = pixels_shared(mask, other, 0, -1) - pixels_shared(mask, other, 0, 1);
    if (x != 0 || y != 0) {
        contact->normal = unit_to_doubles(grzi_normalize(sign * x, sign * y));
    }
}

/* Halfway between the deepest points can be outside a shape that is deep in the other. */
static void describe_overlap(grz_contact *contact, const grz_shape *a, const grz_shape *b) {
    contact->on_a = contact->on_b = vec_to_pixels(grzi_common_point(a, b));
    if (a->kind == GRZ_MASK || b->kind == GRZ_MASK) {
        follow_mask_outline(contact, a, b);
    }
}

/* Measures the parts of body `a` against a shape on these layers. */
static void measure_against(event_contact *search, const grz_shape *b, uint32_t layers,
                            uint32_t layer_mask) {
    const int32_t slot = handle_slot(search->event->a);
    part_cursor a;
    for (start_parts(&a, search->world, slot, search->world->arrays.bodies[slot].at);
         grzi_next_part(&a);) {
        const bool names_parts = search->event->a_parts || search->event->b_parts;
        const bool counts = !names_parts || ((a.layers & layer_mask) && (layers & a.layer_mask));
        if (counts && grzi_keep_closer(&search->best, &a.shape, b, search->margin) &&
            search->best.contact.hit) {
            describe_overlap(&search->best.contact, &a.shape, b);
        }
    }
}

static void measure_bodies(event_contact *search) {
    const int32_t slot = handle_slot(search->event->b);
    part_cursor b;
    for (start_parts(&b, search->world, slot, search->world->arrays.bodies[slot].at);
         grzi_next_part(&b);) {
        measure_against(search, &b.shape, b.layers, b.layer_mask);
    }
}

static bool measure_collider(traversal *path, const level_collider *collider) {
    event_contact *search = path->context;
    if (collider->source == FROM_TILE && same_cell(&collider->cell, &search->event->cell)) {
        grz_shape shape;
        grzi_collider_shape(&shape, collider);
        measure_against(search, &shape, search->event->b_layers, UINT32_MAX);
        search->has_collider = true;
    }
    return true;
}

/* A cell that has been emptied, such as a coin that was just taken, counts as its whole box. */
static grz_status measure_tile(event_contact *search) {
    const vec cell = {search->event->cell.column, search->event->cell.row};
    tile_view view;
    const grz_status status =
        search->world->map ? grzi_tile_view_read(&view, search->world->map) : GRZ_ERROR_NULL;
    if (status != GRZ_OK || !cell_in_map(&view, cell)) {
        return first_error(status, GRZ_ERROR_POSITION);
    }
    const aabb box = cell_box(&view, cell);
    traversal path = box_traversal(&box, (vec){0, 0}, measure_collider, search);
    grzi_traverse_map(&view, &path);
    if (!search->has_collider) {
        grz_shape shape;
        set_box(&shape, box);
        measure_against(search, &shape, search->event->b_layers, UINT32_MAX);
    }
    return view.status;
}

static grz_status find_contact(event_contact *search) {
    for (search->margin = FIRST_CONTACT_MARGIN;;
         search->margin = min32(2 * search->margin, WIDEST_MARGIN)) {
        grz_status status = GRZ_OK;
        search->best.found = false;
        if (search->event->b == GRZ_NO_BODY) {
            status = measure_tile(search);
        } else {
            measure_bodies(search);
        }
        const bool is_sure =
            search->best.found && search->best.contact.distance <= to_pixels(search->margin);
        if (status != GRZ_OK || is_sure || search->margin == WIDEST_MARGIN) {
            return first_error(status, search->best.found ? GRZ_OK : GRZ_ERROR_SHAPE);
        }
    }
}

grz_status grz_world_contact(const grz_world *world, grz_event *event) {
    if (!world || !event || event->swept) {
        return world && event ? GRZ_OK : GRZ_ERROR_NULL;
    }
    event_contact search = {.world = world, .event = event};
    grz_status status =
        first_error(check_handle(world, event->a),
                    event->b == GRZ_NO_BODY ? GRZ_OK : check_handle(world, event->b));
    status = status != GRZ_OK ? status : find_contact(&search);
    if (status == GRZ_OK) {
        event->point = vec_to_pixels(grzi_halfway_point(&search.best.contact));
        event->normal = search.best.contact.normal;
    }
    return status;
}
