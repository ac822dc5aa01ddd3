/* A round sprite against its twin or against a terrain, always with bounds that overlap. */
#include <math.h>
#include <stdlib.h>

#include <graze/graze.h>

#include "calls.h"
#include "random.h"

enum { WORD = 64, TERRAIN = 1024 };

/* The same pixels in three forms. */
typedef struct picture {
    int32_t size;
    grz_mask mask;
    uint8_t memory[GRZ_MASK_BYTES(TERRAIN, TERRAIN)];
    uint64_t words[TERRAIN / WORD + 1][TERRAIN]; /* a strip of rows for each 64 columns */
    uint8_t alpha[TERRAIN * TERRAIN];
} picture;

typedef struct mask_workload {
    const char *name;
    int32_t size, target_size;
    bool near_miss; /* the two discs are a pixel or two short of touching */
    double target;
} mask_workload;

typedef struct mask_scene {
    const mask_workload *row;
    picture sprite, target;
    grz_shape placed[CALLS], target_shape;
    rng random;
    int32_t x[CALLS], y[CALLS];
    float values[CALLS];
} mask_scene;

static void paint(picture *p, int32_t size) {
    p->size = size;
    grz_mask_blank(&p->mask, size, size, p->memory, sizeof p->memory);
    for (int32_t y = 0; y < size; y++) {
        for (int32_t x = 0; x < size; x++) {
            const bool in_disc = hypot(x + 0.5 - size / 2.0, y + 0.5 - size / 2.0) < size * 0.45;
            if (size == TERRAIN ? y > TERRAIN / 2.0 + 40 * sin(x / 50.0) : in_disc) {
                grz_mask_set(&p->mask, x, y, true);
                p->words[x / WORD][y] |= UINT64_C(1) << x % WORD;
                p->alpha[y * size + x] = 255;
            }
        }
    }
}

static void place_sprites(void *state) {
    mask_scene *s = state;
    rng *r = &s->random;
    const int32_t size = s->sprite.size;
    for (int32_t i = 0; i < CALLS; i++) {
        if (s->row->near_miss) {
            const grz_vec d = grz_direction(random_int(r, 0, 3599) / 10.0);
            s->x[i] = (int32_t)lround(d.x * (size * 0.9 + 1.5));
            s->y[i] = (int32_t)lround(d.y * (size * 0.9 + 1.5));
        } else if (s->target.size == TERRAIN) {
            s->x[i] = random_int(r, 0, TERRAIN - size - 1);
            s->y[i] = random_int(r, 440, 539);
        } else {
            s->x[i] = random_int(r, 1 - size, size - 1);
            s->y[i] = random_int(r, 1 - size, size - 1);
        }
        grz_mask_shape(&s->placed[i], &s->sprite.mask, s->x[i], s->y[i]);
    }
}

BENCH_INLINE float graze(const mask_scene *s, int32_t i) {
    return truth(grz_overlap(&s->placed[i], &s->target_shape));
}

/* A word for each row, shifted and ANDed. Without `stop_early` the compiler vectorises it. */
BENCH_INLINE float bit_rows(const mask_scene *s, int32_t i, bool stop_early) {
    const int32_t x = s->x[i];
    const int32_t y = s->y[i];
    const int32_t first = GREATER(0, -y);
    const int32_t end = LESSER(s->sprite.size, s->target.size - y);
    const uint64_t *own = s->sprite.words[0];
    const uint64_t *left = s->target.words[GREATER(x, 0) / WORD];
    const uint64_t *right = s->target.words[GREATER(x, 0) / WORD + 1];
    uint64_t any = 0;
    if (x < 0) {
        for (int32_t r = first; r < end && !(stop_early && any); r++) {
            any |= own[r] & left[r + y] << -x;
        }
    } else if (s->target.size <= WORD) {
        for (int32_t r = first; r < end && !(stop_early && any); r++) {
            any |= own[r] & left[r + y] >> x;
        }
    } else {
        const int32_t shift = x % WORD;
        for (int32_t r = first; r < end && !(stop_early && any); r++) {
            any |= own[r] & (left[r + y] >> shift | right[r + y] << 1 << (WORD - 1 - shift));
        }
    }
    return truth(any != 0);
}

BENCH_INLINE float rows_to_first_hit(const mask_scene *s, int32_t i) {
    return bit_rows(s, i, true);
}

BENCH_INLINE float all_rows(const mask_scene *s, int32_t i) {
    return bit_rows(s, i, false);
}

/* The alpha bytes of the shared rectangle, up to the first hit. */
BENCH_INLINE float alpha_bytes(const mask_scene *s, int32_t i) {
    const picture *a = &s->sprite;
    const picture *b = &s->target;
    const int32_t dx = s->x[i];
    const int32_t dy = s->y[i];
    for (int32_t y = GREATER(0, -dy); y < LESSER(a->size, b->size - dy); y++) {
        for (int32_t x = GREATER(0, -dx); x < LESSER(a->size, b->size - dx); x++) {
            if (a->alpha[y * a->size + x] >= 128 && b->alpha[(y + dy) * b->size + x + dx] >= 128) {
                return 1;
            }
        }
    }
    return 0;
}

TICK_OF_CALLS(mask_scene, graze)
TICK_OF_CALLS(mask_scene, rows_to_first_hit)
TICK_OF_CALLS(mask_scene, all_rows)
TICK_OF_CALLS(mask_scene, alpha_bytes)

static void run_masks(bench *b, const mask_workload *row) {
    mask_scene *s = bench_allocate(1, sizeof *s);
    s->row = row;
    paint(&s->sprite, row->size);
    paint(&s->target, row->target_size);
    grz_mask_shape(&s->target_shape, &s->target.mask, 0, 0);
    bench_run(b, &(workload){.name = row->name,
                             .state = s,
                             .move = place_sprites,
                             .repeats = CALLS,
                             .values = s->values,
                             .targets = {[PEER_PLAIN] = row->target},
                             .contenders = {{PEER_GRAZE, s, graze_tick, NULL},
                                            {PEER_PLAIN, s, rows_to_first_hit_tick, NULL},
                                            {PEER_PLAIN, s, all_rows_tick, NULL},
                                            {PEER_NAIVE, s, alpha_bytes_tick, NULL}}});
    free(s);
}

void bench_masks(bench *b) {
    static const mask_workload rows[] = {
        {"mask-16", 16, 16, false, 1.2},
        {"mask-64", 64, 64, false, 1.25},
        {"mask-64-near", 64, 64, true, 1.6},
        {"mask-terrain", 32, TERRAIN, false, 0.8},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        if (bench_wants(b, rows[i].name)) {
            run_masks(b, &rows[i]);
        }
    }
}
