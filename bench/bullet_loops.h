/* Three loops that a game might write over its bullets. Each takes a quick test with no branch, and
 * a full test for the bullets that pass it. The compiler inlines both, and vectorises the first in
 * the last two loops. Which of those is quicker depends on the layout and the CPU. */
#ifndef BENCH_BULLET_LOOPS_H
#define BENCH_BULLET_LOOPS_H

#include <string.h>

#include "bullet_scene.h"

typedef bool quick_test(const bullet_pool *pool, size_t i, const bullet *player);

/* Writes entry `found` of the scene's list, and returns whether to keep it. */
typedef bool full_test(const bullet_pool *pool, int32_t i, const bullet *player, bullet_scene *s,
                       int32_t found);

typedef enum bullet_loop {
    ONE_BY_ONE,
    BY_FLAGS, /* writes a flag for each bullet, and then passes over the flags eight at a time */
    BY_BLOCKS /* makes a word of bits for each 32 bullets */
} bullet_loop;

BENCH_INLINE void run_loop(bullet_scene *s, bullet_loop loop, quick_test *quick, full_test *full) {
    enum { FLAGS = 2048, BLOCK = 32 };
    const bullet_pool pool = s->pool;
    int32_t found = 0;
    for (int32_t p = 0; p < s->player_count; p++) {
        const bullet player = s->players[p];
        int32_t i = 0;
        while (loop == BY_FLAGS && i < pool.count) {
            const int32_t size = LESSER(pool.count - i, FLAGS);
            uint8_t flags[FLAGS + 8];
            for (int32_t k = 0; k < size; k++) {
                flags[k] = quick(&pool, (size_t)i + (size_t)k, &player);
            }
            memset(flags + size, 0, 8);
            for (int32_t k = 0; k < size; k += 8) {
                uint64_t word;
                for (memcpy(&word, flags + k, 8); word; word &= word - 1) {
                    found += full(&pool, i + k + __builtin_ctzll(word) / 8, &player, s, found);
                }
            }
            i += size;
        }
        for (; loop == BY_BLOCKS && i + BLOCK <= pool.count; i += BLOCK) {
            uint32_t bits = 0;
            for (int32_t k = 0; k < BLOCK; k++) {
                bits |= (uint32_t)quick(&pool, (size_t)i + (size_t)k, &player) << k;
            }
            for (; bits; bits &= bits - 1) {
                found += full(&pool, i + __builtin_ctz(bits), &player, s, found);
            }
        }
        for (; i < pool.count; i++) {
            if (quick(&pool, (size_t)i, &player)) {
                found += full(&pool, i, &player, s, found);
            }
        }
    }
    s->hit_count = found;
}

/* The three loops as ticks, in the order of bullet_loop. */
typedef struct bullet_loops {
    void (*ticks[3])(void *state);
} bullet_loops;

/* Defines NAME_loops from the tests NAME_quick and NAME_full. */
#define BULLET_LOOPS(name)                                                                         \
    static void name##_one_by_one(void *state) {                                                   \
        run_loop(state, ONE_BY_ONE, name##_quick, name##_full);                                    \
    }                                                                                              \
    static void name##_by_flags(void *state) {                                                     \
        run_loop(state, BY_FLAGS, name##_quick, name##_full);                                      \
    }                                                                                              \
    static void name##_by_blocks(void *state) {                                                    \
        run_loop(state, BY_BLOCKS, name##_quick, name##_full);                                     \
    }                                                                                              \
    static const bullet_loops name##_loops = {                                                     \
        {name##_one_by_one, name##_by_flags, name##_by_blocks}}

/* A workload of Graze against those loops. */
static inline workload bullet_workload(const char *name, bullet_scene *s, const bullet_loops *loops,
                                       double target) {
    return (workload){
        .name = name,
        .state = s,
        .move = bullet_scene_move,
        .repeats = s->player_count,
        .targets = {[PEER_PLAIN] = target},
        .contenders = {{PEER_GRAZE, s, bullet_scene_graze, bullet_scene_answer},
                       {PEER_NAIVE, s, loops->ticks[ONE_BY_ONE], bullet_scene_answer},
                       {PEER_PLAIN, s, loops->ticks[BY_FLAGS], bullet_scene_answer},
                       {PEER_PLAIN, s, loops->ticks[BY_BLOCKS], bullet_scene_answer}}};
}

#endif
