#include "world/move_and_slide.h"

#include "world/parts.h"
#include "world/path.h"
#include "world/tick.h"

grz_status grzi_world_slider_open(world_slider *out, grz_world *world,
                                  const grz_slide_options *options) {
    static const obstacle_view bare_map = {.index = -1};
    world_surroundings *surroundings = &out->surroundings;
    surroundings->world = out->world = world;
    surroundings->map = bare_map;
    surroundings->met_motion = &out->met_motion;
    out->contacts = options ? options->contacts : NULL;
    return first_error(grzi_slider_open(&out->body, grzi_world_source(surroundings), options),
                       world->map ? grzi_tile_view_read(&surroundings->map.tiles, world->map)
                                  : GRZ_OK);
}

/* A part with layers of its own, such as a fist, is no part of what walls stop. */
grz_status grzi_world_sliding_shape(grz_shape *out, const grz_world *world, int32_t slot) {
    const world_body *body = &world->arrays.bodies[slot];
    if (body->part_count == 0) {
        place_hitbox(out, &world->arrays.hitboxes[slot], body->at);
        return world->arrays.hitboxes[slot].kind == GRZ_MASK ? GRZ_ERROR_NEEDS_CONVEX : GRZ_OK;
    }
    int32_t count = 0;
    part_cursor part;
    for (start_parts(&part, world, slot, body->at); grzi_next_part(&part);) {
        if (part.layers != body->layers || part.layer_mask != body->layer_mask ||
            shape_is_empty(&part.shape)) {
            continue;
        }
        if (count++ == 0) {
            *out = part.shape;
        } else {
            set_box(out, aabb_union(shape_bounds(out), shape_bounds(&part.shape)));
        }
    }
    return count == 0 || out->kind == GRZ_MASK ? GRZ_ERROR_NEEDS_CONVEX : GRZ_OK;
}

typedef struct path_follower {
    body_path path;
    vec origin;
} path_follower;

static void follow_slider(void *context, vec at) {
    path_follower *follower = context;
    grzi_path_extend(&follower->path, vec_add(follower->origin, at));
}

/* A body with corners counts as changed, so that it stays awake even if it has come back to its
 * start. */
static void keep_path(grz_world *world, int32_t slot, body_path *path) {
    grzi_path_extend(path, world->arrays.bodies[slot].at);
    if (path->count > 2 || world->arrays.bodies[slot].corner_count > 0) {
        grzi_world_detach(world, slot);
        grzi_path_write(path, world, slot);
        grzi_world_attach(world, slot);
    }
}

grz_status grzi_world_slider_move(world_slider *moving, int32_t slot, vec move) {
    grz_world *world = moving->world;
    world_body *body = &world->arrays.bodies[slot];
    slide_log *log = &moving->body.log;
    const bool swept = body->fast && !body->disabled;
    const bool only_slides = body->slid || vec_is_zero(world->arrays.travels[slot]);
    moving->surroundings.mover = body;
    moving->surroundings.with_sensors = moving->contacts;
    moving->met_motion = false;

    /* A slider keeps its trail only while it has a list of contacts, which may have no room. */
    grz_slide_contact unlisted;
    path_follower follower;
    log->contacts = moving->contacts || !swept ? moving->contacts : &unlisted;
    log->capacity = moving->contacts ? log->capacity : 0;
    log->follow = swept ? follow_slider : NULL;
    log->follower = &follower;
    follower.origin = body->at;
    grzi_path_read(&follower.path, world, slot);

    grz_shape shape;
    grz_status status = grzi_world_sliding_shape(&shape, world, slot);
    status = status != GRZ_OK ? status : grzi_slider_move(&moving->body, &shape, move);
    status = status != GRZ_OK ? status : grzi_world_shift(world, slot, moving->body.at);
    log->contacts = moving->contacts;
    log->follower = NULL;
    if (status != GRZ_OK) {
        return status;
    }
    log->count = moving->contacts ? log->count : 0;
    if (swept) {
        keep_path(world, slot, &follower.path);
    }
    body->carried = body->carried || moving->met_motion;
    body->slid = only_slides && body_blocks(body) && !vec_is_zero(world->arrays.travels[slot]);
    grzi_tick_note(world, slot);
    return GRZ_OK;
}

grz_status grz_world_move_and_slide(grz_world *world, grz_body body, double dx, double dy,
                                    const grz_slide_options *options, grz_slid *slid) {
    world_slider moving;
    vec move;
    grz_status status = first_error(check_handle(world, body), read_move(&move, dx, dy));
    status = status != GRZ_OK ? status : grzi_world_slider_open(&moving, world, options);
    status = status != GRZ_OK ? status : grzi_world_slider_move(&moving, handle_slot(body), move);
    if (slid && status == GRZ_OK) {
        grzi_slider_report(&moving.body, slid);
    } else if (slid) {
        *slid = (grz_slid){.floor = {.obstacle = -1}};
    }
    return status;
}
