/* The rules. Each tick moves the solids, steers the hero, and calls grz_move once. */
#include "platformer.h"

/* In pixels and ticks. Each is a whole number of 1/256 px, so every machine plays alike. */
static const double run_speed = 1.75;
static const double run_gain = 0.25;
static const double gravity = 0.25;
static const double jump_speed = 4.75;
static const double spring_speed = 7.75;
static const double fall_speed = 6;

/* Each mover goes from its place in the level at this velocity for a while, rests, and comes back.
 */
static const struct route {
    const char *name;
    grz_vec velocity;
    int32_t going, resting;
} routes[MOVERS] = {
    [FERRY] = {"ferry", {1, 0}, 96, 54},
    [CRUSHER] = {"crusher", {0, 3}, 16, 49},
    [RAM] = {"ram", {-0.75, 0}, 64, 1},
};

static bool same_name(const char *a, const char *b) {
    for (; *a && *a == *b; a++) {
        b++;
    }
    return *a == *b;
}

bool tile_is(const platformer *p, uint32_t value, const char *class_name) {
    return same_name(p->level->legend[value].name, class_name);
}

/* A solid tells Graze where it is now, and how far it has just come. */
static void move_solids(platformer *p) {
    for (int32_t i = 0; i < MOVERS; i++) {
        const struct route *route = &routes[i];
        const int32_t leg = route->going + route->resting;
        const int32_t way = p->tick % leg >= route->going ? 0 : p->tick / leg % 2 ? -1 : 1;
        grz_solid *solid = &p->movers[i];
        solid->by = (grz_vec){way * route->velocity.x, way * route->velocity.y};
        solid->box.x += solid->by.x;
        solid->box.y += solid->by.y;
    }
}

static void steer(player *hero, uint32_t buttons) {
    const int32_t way = !!(buttons & BUTTON_RIGHT) - !!(buttons & BUTTON_LEFT);
    const double lack = way * run_speed - hero->velocity.x;
    hero->velocity.x += lack > 0 ? run_gain : lack < 0 ? -run_gain : 0;
    hero->faces_left = way ? way < 0 : hero->faces_left;

    /* A press just before landing still counts. */
    hero->jump_held = buttons & BUTTON_A ? hero->jump_held + 1 : 0;
    if (hero->on_ground && hero->jump_held > 0 && hero->jump_held < 6) {
        hero->velocity.y = -jump_speed;
    } else if (hero->velocity.y < fall_speed) {
        hero->velocity.y += gravity;
    }
}

static void die(platformer *p) {
    p->deaths += p->hero.ticks_dead == 0;
    p->hero.ticks_dead = 1;
}

static void meet_trigger(platformer *p, grz_cell cell) {
    if (tile_is(p, cell.value, "coin")) {
        p->cells[cell.row * p->map.columns + cell.column] = 0;
        p->coins++;
    } else if (tile_is(p, cell.value, "spring")) {
        p->hero.velocity = (grz_vec){0, -spring_speed};
    } else if (tile_is(p, cell.value, "spikes")) {
        die(p);
    } else if (tile_is(p, cell.value, "flag") && p->ticks_won == 0) {
        p->ticks_won = 1;
    }
}

static void move_hero(platformer *p, uint32_t buttons) {
    player *hero = &p->hero;
    const grz_move_options options = {
        .drop_through = buttons & BUTTON_DOWN,
        .stay_grounded = true,
        .nudge = 5, /* a jump that clips a corner with its head slips past it */
        .nudge_sides = GRZ_UP,
        .solids = p->movers,
        .solid_count = MOVERS,
        .touches = p->touches,
        .touch_capacity = MAX_TOUCHES,
    };
    grz_moved moved;
    grz_touch ground;
    shell_collision_begin();
    grz_move(&hero->body, hero->velocity.x, hero->velocity.y, &p->map, &options, &moved);
    grz_probe(&hero->body, GRZ_DOWN, &p->map, &options, &ground);
    shell_collision_end();

    hero->on_ground = ground.hit && hero->velocity.y >= 0;
    if (moved.blocked & (GRZ_LEFT | GRZ_RIGHT)) {
        hero->velocity.x = 0;
    }
    if (moved.blocked & (hero->velocity.y < 0 ? GRZ_UP : GRZ_DOWN)) {
        hero->velocity.y = 0;
    }
    if (moved.crushed || moved.stuck) {
        die(p);
    }
    p->touch_count = moved.touch_count < MAX_TOUCHES ? moved.touch_count : MAX_TOUCHES;
    for (int32_t i = 0; i < p->touch_count; i++) {
        if (p->touches[i].cell.kind == GRZ_TILE_TRIGGER) {
            meet_trigger(p, p->touches[i].cell);
        }
    }
}

static void read_signs(platformer *p) {
    for (int32_t i = 0; i < p->level->object_count; i++) {
        const grz_object *object = &p->level->objects[i];
        const double x = object->position.x;
        if (same_name(object->class_name, "sign") && x > p->sign->position.x &&
            x <= p->hero.body.x + p->hero.body.width) {
            p->sign = object;
        }
    }
}

static void come_to_life(platformer *p) {
    const grz_vec feet = p->sign->position;
    p->hero = (player){.body = {feet.x, feet.y - 14, 10, 14}};
}

void play_tick(platformer *p, uint32_t buttons) {
    move_solids(p);
    if (p->hero.ticks_dead == 0) {
        steer(&p->hero, p->ticks_won ? 0 : buttons);
        move_hero(p, buttons);
        read_signs(p);
    } else if (++p->hero.ticks_dead > 40) {
        come_to_life(p);
    }
    p->ticks_won += p->ticks_won > 0;
    p->tick++;
}

bool play_start(platformer *p, const grz_level *level) {
    *p = (platformer){.level = level, .map = level->map, .sign = grz_level_object(level, "sign")};
    const int32_t columns = p->map.columns;
    if (!p->sign || p->map.rows > MAX_CELLS / columns) {
        return false;
    }
    for (int32_t i = 0; i < columns * p->map.rows; i++) {
        const int32_t row = i / columns;
        grz_cell cell;
        grz_tilemap_at(&level->map, i % columns * TILE, row * TILE, &cell);
        p->cells[i] = (uint16_t)cell.value;
    }
    p->map.cells = p->cells;
    p->map.cell_bytes = sizeof p->cells[0];

    for (int32_t i = 0; i < MOVERS; i++) {
        const grz_object *mover = grz_level_object(level, routes[i].name);
        if (!mover) {
            return false;
        }
        p->movers[i].box = grz_bounds(mover->shapes);
    }
    come_to_life(p);
    return true;
}
