#include "cabinet.h"

#include "bullets.h"
#include "hash.h"
#include "history.h"
#include "pilot.h"
#include "ship.h"

enum {
    PLAY_BUTTONS =
        BUTTON_LEFT | BUTTON_RIGHT | BUTTON_UP | BUTTON_DOWN | BUTTON_A | BUTTON_B | BUTTON_BOMB,
    REWIND_SPEED = 2,
    MAX_RADIUS = 32,
    HEED_TICKS = 45,   /* after a death, before the fire button counts as "go on" */
    LINGER_TICKS = 180 /* for which the attract mode shows a death */
};

static void new_game(cabinet *c, bool attract) {
    world_start(&c->world);
    c->found = (findings){0};
    c->attract = attract;
    c->paused = false;
    c->frozen = c->over = 0;
}

void cabinet_start(cabinet *c, const game_setup *setup) {
    new_game(c, setup->attract);
    c->hitboxes = setup->hitboxes;
    c->growth = c->growing = c->best_score = c->most_bullets = 0;
    c->buttons = 0;
}

/* A radius key acts once, and repeats if it is held. */
static void tune_radius(cabinet *c, uint32_t buttons) {
    const int32_t way = !!(buttons & BUTTON_GROW) - !!(buttons & BUTTON_SHRINK);
    c->growing = way ? c->growing + 1 : 0;
    if (c->growing == 1 || (c->growing > 15 && c->growing % 3 == 0)) {
        const grz_fixed radius = ship_cockpit(&c->world.ship, 0).radius;
        c->growth = clamp(c->growth + way * FIXED(0.5), -radius, FIXED(MAX_RADIUS) - radius);
    }
}

/* Whether a wait that has lasted this long, at a frozen frame or a game's end, is over. */
static bool goes_on(const cabinet *c, int32_t waited, uint32_t pressed) {
    return c->attract ? waited > LINGER_TICKS : waited > HEED_TICKS && pressed & BUTTON_A;
}

static void play(cabinet *c, uint32_t buttons) {
    world *w = &c->world;
    const input in = {c->attract ? pilot_buttons(w) : buttons & PLAY_BUTTONS, c->growth};
    history_step(w, in, &c->found);
    c->frozen = c->hitboxes && w->ship.struck;
    c->over = w->ship.lives == 0 ? c->over + 1 : 0;
    c->most_bullets = clamp(bullets_total(w), c->most_bullets, INT32_MAX);
    if (!c->attract && w->score > c->best_score) {
        c->best_score = w->score;
    }
}

void cabinet_update(cabinet *c, uint32_t buttons) {
    const uint32_t pressed = buttons & ~c->buttons;
    c->buttons = buttons;
    if (pressed & BUTTON_RESTART || (c->attract && pressed & PLAY_BUTTONS)) {
        new_game(c, false);
    } else if (goes_on(c, c->over, pressed)) {
        new_game(c, c->attract);
    }
    c->hitboxes ^= !!(pressed & BUTTON_HITBOXES);
    if (c->hitboxes) {
        tune_radius(c, buttons);
    }

    if (c->frozen) {
        const bool thaw = !c->hitboxes || pressed & BUTTON_PAUSE || goes_on(c, c->frozen, pressed);
        c->frozen = thaw ? 0 : c->frozen + 1;
    } else if (pressed & BUTTON_PAUSE) {
        c->paused = !c->paused;
    }

    c->rewinding = buttons & BUTTON_REWIND;
    if (c->rewinding) {
        history_rewind(&c->world, REWIND_SPEED, &c->found);
        c->frozen = c->over = 0;
    } else if (!c->paused && !c->frozen && c->over <= LINGER_TICKS) {
        /* The world stops soon after the last death, which so stays within reach of a rewind. */
        play(c, buttons);
    }
}

uint64_t cabinet_hash(const cabinet *c) {
    const int32_t modes[] = {c->attract, c->paused, c->frozen > 0, c->growth};
    return hash_ints(world_hash(&c->world), modes, COUNT_OF(modes));
}
