/* A level's objects as bodies. They are gone through twice: to check and count, and then to add. */
#include "world/parts.h"

typedef struct object_adder {
    grz_world *world; /* NULL to check and count alone */
    const grz_body_options *options;
    grz_body *bodies;
    int32_t capacity;
    int32_t body_count, part_count;
} object_adder;

/* The shapes of an object that make one body. */
typedef struct object_shapes {
    const grz_shape *shapes;
    grz_vec position;
} object_shapes;

static grz_status get_object_shape(world_part *out, const void *data, int32_t index) {
    const object_shapes *object = data;
    const grz_shape *shape = &object->shapes[index];
    out->layers = out->layer_mask = 0;
    const grz_status status = grz_shape_check(shape);
    return status != GRZ_OK ? status
                            : grz_place(&out->shape, shape, &(grz_pose){.pivot = object->position});
}

static grz_status add_shapes(object_adder *adder, const object_shapes *object, int32_t count,
                             const grz_body_options *options) {
    const part_source source = {get_object_shape, object, count};
    const grz_vec position = object->position;
    world_part whole;
    vec at;
    grz_status status = first_error(read_position(&at, position.x, position.y),
                                    count > 1 ? grzi_world_bound_parts(&whole.shape, &source)
                                              : get_object_shape(&whole, object, 0));
    status = status != GRZ_OK ? status : grzi_world_check_place(&whole.shape, at);
    if (status == GRZ_OK && adder->world) {
        grz_body body = GRZ_NO_BODY;
        status = grz_world_add(adder->world, &whole.shape, position.x, position.y, options, &body);
        DEBUG_ASSERT(status == GRZ_OK);
        if (count > 1) {
            grzi_world_put_parts(adder->world, handle_slot(body), &source);
        }
        if (adder->body_count < adder->capacity) {
            adder->bodies[adder->body_count] = body;
        }
    }
    adder->body_count++;
    adder->part_count += count > 1 ? count : 0;
    const bool too_many = max32(adder->body_count, adder->part_count) > GRZ_MAX_BODIES;
    return first_error(status, too_many ? GRZ_ERROR_MEMORY : GRZ_OK);
}

/* grz_world_slide takes a solid body's bounds, so a wall's convex shapes must each be a body. A
 * trigger's are parts, so that to cross from one to the next is no new event. */
static grz_status add_object(object_adder *adder, const grz_object *object, int32_t index) {
    grz_body_options options = adder->options ? *adder->options : (grz_body_options){0};
    options.user += (uint64_t)index;
    options.solid |= object->kind == GRZ_TILE_SOLID || object->kind == GRZ_TILE_ONE_WAY;
    options.one_way |= object->kind == GRZ_TILE_ONE_WAY;
    options.scenery = true;
    const int32_t most = options.solid ? 1 : GRZ_MAX_PARTS;
    grz_status status = check_buffer(object->shapes, object->shape_count);
    for (int32_t first = 0; status == GRZ_OK && first < object->shape_count; first += most) {
        status = add_shapes(adder, &(object_shapes){&object->shapes[first], object->position},
                            min32(most, object->shape_count - first), &options);
    }
    return status;
}

static bool object_is_chosen(const grz_object *object, const char *name) {
    return name ? same_text(object->name, name) || same_text(object->class_name, name) ||
                      same_text(object->layer, name)
                : object->kind != GRZ_TILE_EMPTY && !object->in_map;
}

static grz_status add_chosen_objects(object_adder *adder, const grz_level *level,
                                     const char *name) {
    grz_status status = check_buffer(level->objects, level->object_count);
    for (int32_t i = 0; status == GRZ_OK && i < level->object_count; i++) {
        if (object_is_chosen(&level->objects[i], name)) {
            status = add_object(adder, &level->objects[i], i);
        }
    }
    return status;
}

int32_t grz_world_add_objects(grz_world *world, const grz_level *level, const char *name,
                              const grz_body_options *options, grz_body *bodies, int32_t capacity) {
    object_adder counter = {.options = options};
    grz_status status = world && level ? check_buffer(bodies, capacity) : GRZ_ERROR_NULL;
    status = status != GRZ_OK ? status : add_chosen_objects(&counter, level, name);
    if (status != GRZ_OK) {
        return status;
    }
    const world_room needed = {.bodies = grzi_world_slots_needed(world, counter.body_count),
                               .parts = world->pool.used + counter.part_count};
    object_adder adder = {world, options, bodies, capacity, 0, 0};
    status = grzi_world_reserve(world, needed);
    status = status != GRZ_OK ? status : add_chosen_objects(&adder, level, name);
    return status != GRZ_OK ? status : adder.body_count;
}
