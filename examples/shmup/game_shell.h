/* The game shell: what surrounds play and is not rewound with it, such as the attract mode, pause
 * and the hitbox view. The window and the input belong to the platform's shell, in examples/shell.
 */
#ifndef SHMUP_GAME_SHELL_H
#define SHMUP_GAME_SHELL_H

#include "world.h"

typedef struct game_shell {
    world world;
    findings found; /* in the last tick */
    bool attract, paused, rewinding, hitboxes;
    int32_t frozen; /* ticks since a death stopped the hitbox view; 0 while it runs */
    int32_t over;   /* ticks since the last life was lost */
    grz_fixed growth;
    int32_t growing; /* ticks for which a radius key has been held */
    uint32_t buttons;
    int32_t best_score, most_bullets;
} game_shell;

void game_shell_start(game_shell *shell, const game_setup *setup);
void game_shell_update(game_shell *shell, uint32_t buttons);
uint64_t game_shell_hash(const game_shell *shell);

#endif
