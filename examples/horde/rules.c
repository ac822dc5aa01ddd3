/* The rules. Each tick, everyone says where they want to go, Graze moves them, and one grid of
 * where they ended serves the gun, the shots and the bites. */
#include "horde.h"

/* In pixels and ticks. */
static const double hero_speed = 1.5;
static const double safe_distance = 200; /* nothing hatches nearer to the hero */
static const double bite_reach = 2;
static const double gun_range = 180;
static const double shot_speed = 20; /* over three times an enemy's width */

enum { SHOT_TICKS = 24, SHOT_POWER = 2, NOVA_SHOTS = 360, NOVA_POWER = 9, NOVA_HEALING = 200 };
enum { EGGS_A_TICK = 1000, TICKS_TO_TURN = 8, TICKS_TO_FULL_SPEED = 3600, TICKS_TO_TOUGHEN = 3600 };

/* For grz_separate, and then for the grid. */
static uint8_t memory[GRZ_SEPARATE_BYTES(MAX_CREATURES)];

grz_batch horde_crowd(const horde *h) {
    return (grz_batch){.count = h->creature_count,
                       .x = GRZ_FIELD(h->creatures, x),
                       .y = GRZ_FIELD(h->creatures, y),
                       .radius = GRZ_FIELD(h->creatures, radius),
                       .layers = GRZ_FIELD(h->creatures, layer),
                       .velocity_x = GRZ_FIELD(h->creatures, dx),
                       .velocity_y = GRZ_FIELD(h->creatures, dy)};
}

static double angle_from_hero(const horde *h, const creature *enemy) {
    return grz_angle(enemy->x - h->creatures[0].x, enemy->y - h->creatures[0].y);
}

/* Moving */

/* The horde starts at half its speed. */
static void turn_to_hero(const horde *h, creature *enemy) {
    const double rage = h->tick < TICKS_TO_FULL_SPEED ? (double)h->tick / TICKS_TO_FULL_SPEED : 1;
    const double speed = h->nests[enemy->nest].speed * (1 + rage) / 2;
    const double heading = angle_from_hero(h, enemy) + 180;
    const grz_vec direction = grz_direction(heading);
    enemy->heading = (int16_t)heading;
    enemy->wish_x = (float)(direction.x * speed);
    enemy->wish_y = (float)(direction.y * speed);
}

/* Enemies take turns to look for the hero, which spreads the trigonometry over several ticks. */
static void steer_enemies(horde *h) {
    for (int32_t i = 1; i < h->creature_count; i++) {
        creature *enemy = &h->creatures[i];
        if ((i + h->tick) % TICKS_TO_TURN == 0) {
            turn_to_hero(h, enemy);
        }
        enemy->dx = enemy->wish_x;
        enemy->dy = enemy->wish_y;
    }
}

static void move_hero(horde *h, uint32_t buttons) {
    const int32_t across = !!(buttons & BUTTON_RIGHT) - !!(buttons & BUTTON_LEFT);
    const int32_t down = !!(buttons & BUTTON_DOWN) - !!(buttons & BUTTON_UP);
    const double speed = across && down ? hero_speed * 0.7071 : hero_speed;
    const grz_obstacle walls = {.map = &h->level->map};
    grz_move_and_slide(&h->hero, across * speed, down * speed, &walls, 1, NULL, NULL);

    const grz_vec at = grz_position(&h->hero);
    h->creatures[0].x = (float)at.x;
    h->creatures[0].y = (float)at.y;
}

/* Separation changes the moves and not the positions, so it can push nobody into a wall. */
static void move_enemies(horde *h) {
    const grz_batch crowd = horde_crowd(h);
    const grz_separate_options jostle = {.as_moves = true,
                                         .weight = GRZ_FIELD(h->creatures, radius),
                                         .immovable = GRZ_FIELD(h->creatures, is_hero)};
    const grz_obstacle walls = {.map = &h->level->map};
    grz_separate(&crowd, &jostle, memory, sizeof memory);
    grz_move_and_slide_batch(&crowd, &walls, 1, NULL, NULL);
}

/* Fighting */

static void fire(horde *h, double angle, int16_t power) {
    const grz_vec direction = grz_direction(angle);
    h->shots[h->next_shot] = (shot){.x = h->creatures[0].x,
                                    .y = h->creatures[0].y,
                                    .dx = (float)(direction.x * shot_speed),
                                    .dy = (float)(direction.y * shot_speed),
                                    .power = power,
                                    .ticks_left = SHOT_TICKS,
                                    .flying = true};
    h->next_shot = (h->next_shot + 1) % MAX_SHOTS;
}

/* Auto-aim: a shot at each of the nearest enemies that no wall hides. */
static void aim(horde *h, const grz_grid *grid) {
    const grz_vec eye = grz_position(&h->hero);
    grz_neighbour nearest[SIGHTS];
    const int32_t count = grz_grid_nearest(grid, &h->hero, gun_range,
                                           &(grz_grid_query){.layers = ENEMY}, nearest, SIGHTS);
    for (int32_t i = 0, fired = 0; i < count && fired < horde_barrels(h); i++) {
        const creature *enemy = &h->creatures[nearest[i].index];
        grz_impact wall;
        grz_tilemap_ray(&h->level->map, eye.x, eye.y, enemy->x - eye.x, enemy->y - eye.y, &wall,
                        NULL);
        if (!wall.hit) {
            fire(h, angle_from_hero(h, enemy), SHOT_POWER);
            fired++;
        }
        h->sights[h->sight_count++] =
            (sight){wall.hit ? wall.point : (grz_vec){enemy->x, enemy->y}, wall.hit};
    }
}

/* A shrine heals, charges the gun, and sends out a ring of shots that pierce. */
static void use_shrines(horde *h) {
    for (shrine *s = h->shrines; s < h->shrines + h->shrine_count; s++) {
        if (h->tick >= s->lit_at && grz_overlap(&h->hero, s->object->shapes)) {
            for (int32_t i = 0; i < NOVA_SHOTS; i++) {
                fire(h, i * 360.0 / NOVA_SHOTS, NOVA_POWER);
            }
            const int32_t healed = h->health + NOVA_HEALING;
            h->health = healed < FULL_HEALTH ? healed : FULL_HEALTH;
            h->charge = FULL_CHARGE;
            h->novas++;
            s->lit_at = h->tick + (int32_t)grz_property_number(s->object->properties, "rest", 600);
        }
    }
}

static void wound(horde *h, creature *enemy) {
    if (--enemy->health <= 0) {
        enemy->layer = 0;
        h->splats[h->kills++ % SPLATS] =
            (splat){(int32_t)enemy->x, (int32_t)enemy->y, h->nests[enemy->nest].look, h->tick};
    }
}

/* A shot stops at the first thing in its path. If it has power left, it goes on next tick. */
static void strike(horde *h, shot *s, const grz_shot_hit *hit) {
    s->x = (float)hit->position.x;
    s->y = (float)hit->position.y;
    if (hit->item < 0) {
        s->power = 0;                           /* a wall */
    } else if (h->creatures[hit->item].layer) { /* unless another shot has just killed it */
        s->power--;
        wound(h, &h->creatures[hit->item]);
    }
}

static void move_shots(horde *h, const grz_grid *grid) {
    static grz_shot_hit hits[MAX_SHOTS];
    const grz_batch shots = {.count = MAX_SHOTS,
                             .x = GRZ_FIELD(h->shots, x),
                             .y = GRZ_FIELD(h->shots, y),
                             .radius = GRZ_SAME(1),
                             .layers = GRZ_FIELD(h->shots, flying),
                             .velocity_x = GRZ_FIELD(h->shots, dx),
                             .velocity_y = GRZ_FIELD(h->shots, dy)};
    const int32_t count = grz_sweep_shots(&shots, grid, &h->level->map,
                                          &(grz_query){.layers = ENEMY}, hits, MAX_SHOTS);
    const grz_shot_hit *hit = hits; /* they come in the order of the shots */
    for (int32_t i = 0; i < MAX_SHOTS; i++) {
        shot *s = &h->shots[i];
        if (hit < hits + count && hit->shot == i) {
            strike(h, s, hit++);
        } else if (s->flying) {
            s->x += s->dx;
            s->y += s->dy;
        }
        if (s->flying && (s->power == 0 || --s->ticks_left == 0)) {
            s->flying = false;
        }
    }
}

/* Separation keeps a lone enemy just clear of the hero, so a bite needs some reach. */
static void suffer_bites(horde *h, const grz_grid *grid) {
    const grz_query in_reach = {.layers = ENEMY, .graze = bite_reach};
    h->bites = grz_grid_hits(grid, &h->hero, &in_reach, NULL, 0);
    h->health = h->bites < h->health ? h->health - h->bites : 0;
}

static void fight(horde *h) {
    const grz_batch crowd = horde_crowd(h);
    const grz_grid *grid = NULL;
    grz_grid_build(&grid, &crowd, NULL, memory, sizeof memory);
    h->sight_count = h->bites = 0;
    if (h->health > 0) {
        aim(h, grid);
        use_shrines(h);
        suffer_bites(h, grid);
        h->charge -= h->charge > 0;
        h->ticks_alive++;
    }
    move_shots(h, grid);
}

/* Hatching */

/* A dead enemy tries one spot in its nest on each tick, until it finds one that is free. */
static void hatch(horde *h, creature *enemy) {
    const nest *home = &h->nests[enemy->nest];
    const double x = home->area.x + dice_roll(&h->dice, 0, (int32_t)home->area.width);
    const double y = home->area.y + dice_roll(&h->dice, 0, (int32_t)home->area.height);
    grz_shape egg;
    if (grz_circle(&egg, x, y, home->radius) == GRZ_OK &&
        !grz_within(&egg, &h->hero, safe_distance) && !grz_tilemap_overlap(&h->level->map, &egg)) {
        enemy->x = (float)x;
        enemy->y = (float)y;
        enemy->health = (int16_t)(home->health + h->ticks_alive / TICKS_TO_TOUGHEN);
        enemy->layer = ENEMY;
    }
}

static void hatch_enemies(horde *h) {
    for (int32_t i = 1, eggs = 0; i < h->creature_count && eggs < EGGS_A_TICK; i++) {
        if (!h->creatures[i].layer) {
            hatch(h, &h->creatures[i]);
            eggs++;
        }
    }
}

void horde_tick(horde *h, uint32_t buttons) {
    steer_enemies(h);
    shell_collision_begin();
    hatch_enemies(h);
    move_hero(h, h->health > 0 ? buttons : 0);
    move_enemies(h);
    fight(h);
    shell_collision_end();
    h->tick++;
}
