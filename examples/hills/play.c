/* The level as a list of obstacles, and the order of a tick: the platforms move, then each body. */
#include "hash.h"
#include "hills.h"

enum { TICKS_TO_REVIVE = 40 };

static const char *const names[TRIGGERS] = {
    [SAND] = "sand", [LADDER] = "ladder", [SEESAW] = "see-saw", [LIFT] = "lift"};

/* The sand is a mask as large as the level, so its pixels are the level's own. */
static grz_obstacle pour_sand(hills *h) {
    const grz_object *dune = h->objects[SAND];
    grz_mask_blank(&h->sand, LEVEL_WIDTH, LEVEL_HEIGHT, h->sand_memory, sizeof h->sand_memory);
    for (int32_t i = 0; i < dune->shape_count; i++) {
        grz_mask_paint(&h->sand, &dune->shapes[i], true);
    }
    grz_mask_shape(&h->sand_shape, &h->sand, 0, 0);
    return (grz_obstacle){.shape = &h->sand_shape};
}

uint64_t sand_hash(const hills *h) {
    uint64_t hash = HASH_START;
    for (int32_t i = 0; i < (LEVEL_WIDTH + 31) / 32 * (LEVEL_HEIGHT + 8); i++) { /* see grz_mask */
        hash = hash_int(hash, h->sand.words[i]);
    }
    return hash;
}

/* A platform starts where it is in the level, and its pose is that of its middle. */
static grz_obstacle mount(platform *p, const grz_shape *shape) {
    const grz_rect box = grz_bounds(shape);
    const grz_vec middle = {box.x + box.width / 2, box.y + box.height / 2};
    p->pose = p->previous = (grz_pose){.x = middle.x, .y = middle.y, .pivot = middle};
    return (grz_obstacle){.shape = shape, .pose = &p->pose, .previous = &p->previous};
}

static const char *find_objects(hills *h) {
    const grz_level *level = h->level;
    for (int32_t i = SAND; i < TRIGGERS; i++) {
        h->objects[i] = grz_level_object(level, names[i]);
        if (!h->objects[i] || h->objects[i]->shape_count == 0) {
            return "it needs objects called sand, ladder, see-saw and lift";
        }
    }
    const int32_t path_id = (int32_t)grz_property_number(h->objects[LIFT]->properties, "path", 0);
    const grz_object *path = grz_level_object_by_id(level, path_id);
    if (!path || !path->polyline) {
        return "the lift needs a property \"path\" that refers to a polyline";
    }
    h->lift_path = path->polyline;
    h->sign = grz_level_object(level, "sign");
    return h->sign && h->sign->shape_count > 0 ? NULL : "it needs a sign to start at";
}

const char *play_start(hills *h, const grz_level *level) {
    *h = (hills){.level = level, .obstacle_count = TRIGGERS};
    const char *problem = find_objects(h);
    if (problem) {
        return problem;
    }
    /* The loader has cut the hills and the stairs, which are polygons, into the level's map. */
    h->obstacles[GROUND] = (grz_obstacle){.map = &level->map};
    h->obstacles[SAND] = pour_sand(h);
    /* One box is the whole ladder: its top bears the hero, and all of it is a trigger. */
    h->obstacles[LADDER] =
        (grz_obstacle){.shape = h->objects[LADDER]->shapes, .one_way = {0, -1}, .trigger = true};
    h->obstacles[SEESAW] = mount(&h->seesaw, h->objects[SEESAW]->shapes);
    h->obstacles[LIFT] = mount(&h->lift, h->objects[LIFT]->shapes);

    for (const grz_object *o = level->objects; o < level->objects + level->object_count; o++) {
        if (o->kind == GRZ_TILE_TRIGGER && o != h->objects[LADDER]) {
            if (h->obstacle_count == MAX_OBSTACLES) {
                return "it has too many triggers";
            }
            h->objects[h->obstacle_count] = o;
            h->obstacles[h->obstacle_count++] = (grz_obstacle){.shape = o->shapes, .trigger = true};
        }
    }
    hero_spawn(&h->hero, h->sign);
    return NULL;
}

static void move_lift(hills *h) {
    const double speed = grz_property_number(h->objects[LIFT]->properties, "speed", 0) / 60;
    grz_vec at;
    grz_polyline_follow(h->lift_path, speed * h->tick, &at);
    h->lift.previous = h->lift.pose;
    h->lift.pose.x = at.x;
    h->lift.pose.y = at.y;
}

/* A damped spring holds it level, and the hero's weight tips it. */
static void move_seesaw(hills *h) {
    grz_pose *pose = &h->seesaw.pose;
    const double lever = stands_on(&h->hero, SEESAW) ? h->hero.slid.floor.point.x - pose->x : 0;
    h->seesaw_spin += lever / 300 - pose->angle / 700 - h->seesaw_spin / 12;
    h->seesaw.previous = *pose;
    pose->angle += h->seesaw_spin;
}

/* A trigger's properties say what it does. */
static void meet_triggers(hills *h) {
    bool dies = h->hero.slid.crushed;
    for (int32_t i = 0; i < h->hero.contact_count; i++) {
        const int32_t obstacle = h->hero.contacts[i].obstacle;
        if (obstacle >= TRIGGERS) {
            const grz_object *object = h->objects[obstacle];
            h->sign = grz_property_find(object->properties, "hint") ? object : h->sign;
            h->ticks_won += !h->ticks_won && is_marked(object, "goal");
            dies = dies || is_marked(object, "deadly");
        }
    }
    if (dies) {
        h->hero = (player){.body = h->hero.body, .ticks_dead = 1};
        h->deaths++;
    }
}

void play_tick(hills *h, uint32_t buttons) {
    buttons = h->ticks_won ? 0 : buttons;
    const uint32_t pressed = buttons & ~h->last_buttons;
    h->last_buttons = buttons;
    h->ticks_won += h->ticks_won > 0;

    move_lift(h);
    move_seesaw(h);
    if (h->hero.ticks_dead == 0) {
        hero_move(h, buttons, pressed);
        if (pressed & BUTTON_BOMB) {
            grenade_throw(h, buttons & BUTTON_DOWN);
        }
        meet_triggers(h);
    } else if (++h->hero.ticks_dead > TICKS_TO_REVIVE) {
        hero_spawn(&h->hero, h->sign);
    }
    grenades_move(h);
    h->tick++;
}
