#include "stage.h"

#include "enemies.h"
#include "ship.h"

enum { REST_TICKS = 240, HARDEST_STAGE = 4 };

typedef struct wave {
    int32_t tick;
    enemy_kind kind;
    int32_t count, interval; /* ticks from each to the next */
    int32_t x, step;         /* where the first comes in, and how far along each next one does */
} wave;

static const wave waves[] = {
    {60, DART, 6, 12, 190, 0},      {170, DART, 6, 12, 450, 0},       {290, MANTA, 2, 0, 230, 180},
    {400, DART, 8, 10, 170, 12},    {470, DART, 8, 10, 470, -12},     {540, CARRIER, 1, 0, 320, 0},
    {700, MANTA, 2, 30, 180, 280},  {860, LANCER, 2, 20, 210, 220},   {960, DART, 10, 9, 160, 36},
    {1100, MANTA, 4, 25, 185, 90},  {1240, LANCER, 3, 30, 460, -140}, {1330, DART, 8, 10, 200, 0},
    {1370, DART, 8, 10, 440, 0},    {1480, CARRIER, 2, 50, 220, 200}, {1700, DART, 12, 8, 480, -29},
    {1760, MANTA, 3, 20, 200, 120}, {BOSS_TICK, BOSS, 1, 0, 320, 0},
};

void stage_update(world *w) {
    for (const wave *v = waves; v < waves + COUNT_OF(waves); v++) {
        for (int32_t i = 0; i < v->count; i++) {
            if (w->stage_tick == v->tick + i * v->interval) {
                enemy_spawn(w, v->kind, v->x + i * v->step);
            }
        }
    }
    w->stage_tick++;
}

void stage_clear(world *w) {
    w->stage++;
    w->stage_tick = -REST_TICKS;
    w->ship.lives += w->ship.lives > 0 && w->ship.lives < MAX_LIVES;
}

bool stage_wants_room(const world *w) {
    return w->stage_tick > BOSS_TICK - SCREEN_HEIGHT - 60;
}

int32_t harder(const world *w, int32_t count) {
    return count + count * clamp(w->stage, 0, HARDEST_STAGE) / 5;
}
