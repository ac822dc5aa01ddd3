#include "ship.h"

#include "bullets.h"
#include "effects.h"
#include "sprites.h"

enum { LIVES = 3, BOMBS = 3, RELOAD_TICKS = 4, ABSENT_TICKS = 60, SHIELD_TICKS = 150 };

static const grz_fixed_vec home = {FIXED(SCREEN_WIDTH / 2), FIXED(SCREEN_HEIGHT - 70)};

void ship_start(ship *s) {
    /* A bomb key that is still down from the key press that began the game is no new press. */
    *s = (ship){.at = home, .lives = LIVES, .bombs = BOMBS, .buttons = BUTTON_BOMB};
}

grz_fixed_vec ship_velocity(uint32_t buttons) {
    const int32_t x = !!(buttons & BUTTON_RIGHT) - !!(buttons & BUTTON_LEFT);
    const int32_t y = !!(buttons & BUTTON_DOWN) - !!(buttons & BUTTON_UP);
    const grz_fixed speed = buttons & BUTTON_B ? FIXED(1.5) : FIXED(4);
    const grz_fixed along_each = x && y ? speed * FIXED(0.7072) / GRZ_ONE : speed;
    return (grz_fixed_vec){x * along_each, y * along_each};
}

grz_fixed_vec ship_confine(grz_fixed_vec at) {
    return (grz_fixed_vec){clamp(at.x, FIXED(12), FIXED(SCREEN_WIDTH - 12)),
                           clamp(at.y, FIXED(HUD_HEIGHT + 16), FIXED(SCREEN_HEIGHT - 18))};
}

grz_shape ship_cockpit(const ship *s, grz_fixed growth) {
    grz_shape cockpit = hitbox_at(sprites.ship, s->at);
    if (cockpit.kind == GRZ_CIRCLE) {
        const grz_vec centre = grz_position(&cockpit);
        const grz_fixed radius = clamp(cockpit.radius + growth, 0, FIXED(GRZ_MAX_RADIUS));
        grz_circle(&cockpit, centre.x, centre.y, grz_to_pixels(radius));
    }
    return cockpit;
}

static void blow_up(world *w) {
    ship *s = &w->ship;
    explode(w, s->at, 40);
    w->shock = (shock){.at = s->at, .radius = 1};
    s->lives--;
    *s = (ship){.at = home,
                .lives = s->lives,
                .bombs = s->lives ? BOMBS : 0,
                .absent = ABSENT_TICKS,
                .shield = SHIELD_TICKS};
}

/* Focus gathers the fan into a stream. */
static void shoot(world *w, bool focused) {
    for (int32_t gun = -2; gun <= 2; gun++) {
        const grz_fixed_vec muzzle = {gun * FIXED(focused ? 5 : 8), FIXED(gun * gun * 4 - 14)};
        const grz_fixed angle = FIXED(270) + (focused ? 0 : gun * FIXED(4.5));
        fire(w, plus(w->ship.at, muzzle),
             (volley){SHOT, .middle = {.angle = angle, .speed = FIXED(13)}});
    }
}

void ship_update(world *w, uint32_t buttons) {
    ship *s = &w->ship;
    if (s->struck) {
        blow_up(w);
    }
    const uint32_t pressed = buttons & ~s->buttons;
    s->buttons = buttons;
    s->absent -= s->absent > 0;
    if (!ship_is_flying(s)) {
        return;
    }
    s->shield -= s->shield > 0;
    s->glint -= s->glint > 0;

    const grz_fixed_vec from = s->at;
    s->at = ship_confine(plus(from, ship_velocity(buttons)));
    s->moved = (grz_fixed_vec){s->at.x - from.x, s->at.y - from.y};
    if (buttons & BUTTON_A && (w->tick % RELOAD_TICKS == 0 || pressed & BUTTON_A)) {
        shoot(w, buttons & BUTTON_B);
    }
    if (pressed & BUTTON_BOMB && s->bombs > 0) {
        s->bombs--;
        s->shield = SHIELD_TICKS;
        w->shock = (shock){.at = s->at, .radius = 1, .damage = 4};
        w->quake = 30;
    }
}
