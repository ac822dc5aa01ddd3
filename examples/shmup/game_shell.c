#include "game_shell.h"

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

static void new_game(game_shell *shell, bool attract) {
    world_start(&shell->world);
    shell->found = (findings){0};
    shell->attract = attract;
    shell->paused = false;
    shell->frozen = shell->over = 0;
}

void game_shell_start(game_shell *shell, const game_setup *setup) {
    new_game(shell, setup->attract);
    shell->hitboxes = setup->hitboxes;
    shell->growth = shell->growing = shell->best_score = shell->most_bullets = 0;
    shell->buttons = 0;
}

/* A radius key acts once, and repeats if it is held. */
static void tune_radius(game_shell *shell, uint32_t buttons) {
    const int32_t direction = !!(buttons & BUTTON_GROW) - !!(buttons & BUTTON_SHRINK);
    shell->growing = direction ? shell->growing + 1 : 0;
    if (shell->growing == 1 || (shell->growing > 15 && shell->growing % 3 == 0)) {
        const grz_fixed radius = ship_cockpit(&shell->world.ship, 0).radius;
        shell->growth =
            clamp(shell->growth + direction * FIXED(0.5), -radius, FIXED(MAX_RADIUS) - radius);
    }
}

/* Whether a wait that has lasted this long, at a frozen frame or a game's end, is over. */
static bool goes_on(const game_shell *shell, int32_t waited, uint32_t pressed) {
    return shell->attract ? waited > LINGER_TICKS : waited > HEED_TICKS && pressed & BUTTON_A;
}

static void play(game_shell *shell, uint32_t buttons) {
    world *w = &shell->world;
    const input in = {shell->attract ? pilot_buttons(w) : buttons & PLAY_BUTTONS, shell->growth};
    history_step(w, in, &shell->found);
    shell->frozen = shell->hitboxes && w->ship.struck;
    shell->over = w->ship.lives == 0 ? shell->over + 1 : 0;
    shell->most_bullets = clamp(bullets_total(w), shell->most_bullets, INT32_MAX);
    if (!shell->attract && w->score > shell->best_score) {
        shell->best_score = w->score;
    }
}

void game_shell_update(game_shell *shell, uint32_t buttons) {
    const uint32_t pressed = buttons & ~shell->buttons;
    shell->buttons = buttons;
    if (pressed & BUTTON_RESTART || (shell->attract && pressed & PLAY_BUTTONS)) {
        new_game(shell, false);
    } else if (goes_on(shell, shell->over, pressed)) {
        new_game(shell, shell->attract);
    }
    shell->hitboxes ^= !!(pressed & BUTTON_HITBOXES);
    if (shell->hitboxes) {
        tune_radius(shell, buttons);
    }

    if (shell->frozen) {
        const bool thaw =
            !shell->hitboxes || pressed & BUTTON_PAUSE || goes_on(shell, shell->frozen, pressed);
        shell->frozen = thaw ? 0 : shell->frozen + 1;
    } else if (pressed & BUTTON_PAUSE) {
        shell->paused = !shell->paused;
    }

    shell->rewinding = buttons & BUTTON_REWIND;
    if (shell->rewinding) {
        history_rewind(&shell->world, REWIND_SPEED, &shell->found);
        shell->frozen = shell->over = 0;
    } else if (!shell->paused && !shell->frozen && shell->over <= LINGER_TICKS) {
        /* The world stops soon after the last death, which so stays within reach of a rewind. */
        play(shell, buttons);
    }
}

uint64_t game_shell_hash(const game_shell *shell) {
    const int32_t modes[] = {shell->attract, shell->paused, shell->frozen > 0, shell->growth};
    return hash_ints(world_hash(&shell->world), modes, COUNT_OF(modes));
}
