/* The hero: buttons change a velocity, and one call of grz_move_and_slide does the rest. */
#include "hills.h"

static const double radius = 5, height = 18;
static const double run_speed = 1.6, run_gain = 0.2, climb_speed = 1;
static const double jump_speed = 4.25, fall_speed = 6;

void hero_spawn(player *hero, const grz_object *sign) {
    const grz_rect box = grz_bounds(sign->shapes);
    const grz_vec feet = {box.x + box.width, box.y + box.height};
    *hero = (player){0};
    grz_capsule(&hero->body, feet.x, feet.y - radius, feet.x, feet.y - height + radius, radius);
}

static bool touches(const player *hero, int32_t obstacle) {
    for (int32_t i = 0; i < hero->contact_count; i++) {
        if (hero->contacts[i].obstacle == obstacle) {
            return true;
        }
    }
    return false;
}

/* Up or down takes hold of the ladder, unless the hero is at that end of it already. */
static bool climbs(const player *hero, int32_t down) {
    if (!touches(hero, LADDER)) {
        return false;
    }
    if (hero->slid.on_floor) {
        return stands_on(hero, LADDER) ? down > 0 : down < 0;
    }
    return hero->climbing || down != 0;
}

static double approach(double value, double goal, double step) {
    return value < goal - step ? value + step : value > goal + step ? value - step : goal;
}

/* It starts from the last move's velocity, which has lost whatever was blocked. */
static grz_vec steer(player *hero, uint32_t buttons, uint32_t pressed) {
    const int32_t right = !!(buttons & BUTTON_RIGHT) - !!(buttons & BUTTON_LEFT);
    const int32_t down = !!(buttons & BUTTON_DOWN) - !!(buttons & BUTTON_UP);
    const bool held_up = hero->slid.on_floor || hero->slid.wedged || hero->climbing;
    const bool jumps = held_up && (pressed & BUTTON_A);
    const grz_vec last = hero->slid.velocity;
    hero->faces_left = right ? right < 0 : hero->faces_left;
    hero->climbing = !jumps && climbs(hero, down);
    if (hero->climbing) {
        return (grz_vec){right * climb_speed, down * climb_speed};
    }
    return (grz_vec){approach(last.x, right * run_speed, run_gain),
                     jumps ? -jump_speed : approach(last.y, fall_speed, GRAVITY)};
}

void hero_move(hills *h, uint32_t buttons, uint32_t pressed) {
    player *hero = &h->hero;
    const grz_vec move = steer(hero, buttons, pressed);
    const grz_slide_options options = {
        .up = {0, -1},
        .max_slope = 50,
        .step_up = 6, /* a stair is 5 px high */
        .snap_down = 6,
        .drop_through = hero->climbing,
        .contacts = hero->contacts,
        .contact_capacity = MAX_CONTACTS,
    };
    shell_collision_begin();
    grz_move_and_slide(&hero->body, move.x, move.y, h->obstacles, h->obstacle_count, &options,
                       &hero->slid);
    shell_collision_end();
    const int32_t count = hero->slid.contact_count;
    hero->contact_count = count < MAX_CONTACTS ? count : MAX_CONTACTS;
}
