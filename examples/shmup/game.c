/* A bullet-hell shoot-em-up, as the platform's shell sees it. */
#include "bullets.h"
#include "sprites.h"
#include "view/view.h"

static game_shell shmup;

static bool start(const game_setup *setup) {
    if (!sprites_load()) {
        return false;
    }
    game_shell_start(&shmup, setup);
    return true;
}

static void update(uint32_t buttons) {
    game_shell_update(&shmup, buttons);
}

static void draw(const grz_canvas *screen) {
    draw_frame(screen, &shmup);
}

static uint64_t state_hash(void) {
    return game_shell_hash(&shmup);
}

static void summary(void) {
    const world *w = &shmup.world;
    shell_report("attract", shmup.attract);
    shell_report("stage", w->stage + 1);
    shell_report("score", w->score);
    shell_report("graze", w->grazes);
    shell_report("lives", w->ship.lives);
    shell_report("bombs", w->ship.bombs);
    shell_report("bullets", bullets_total(w));
    shell_report("most bullets", shmup.most_bullets);
}

static int32_t trace(int32_t numbers[4]) {
    const world *w = &shmup.world;
    numbers[0] = w->ship.at.x / GRZ_ONE;
    numbers[1] = w->ship.at.y / GRZ_ONE;
    numbers[2] = w->ship.lives;
    numbers[3] = bullets_total(w);
    return 4;
}

const game the_game = {
    .name = "shmup",
    .controls = "Arrows move, Z fires, Shift focuses, X bombs, C rewinds, P pauses, R restarts.\n"
                "H shows the hitboxes, where + and - change the ship's radius.",
    .width = SCREEN_WIDTH,
    .height = SCREEN_HEIGHT,
    .scale = 1,
    .hitbox_view = &shmup.hitboxes,
    .start = start,
    .update = update,
    .draw = draw,
    .state_hash = state_hash,
    .summary = summary,
    .trace = trace,
};
