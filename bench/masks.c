/* Sprites whose boxes overlap and whose pixels just miss: one pixel nearer, they would hit. */
#include <math.h>
#include <stdlib.h>

#include <graze/graze.h>

#include "bench.h"
#include "random.h"

enum { PAIRS = 128, PLACES = 8192, KINDS = 4, TERRAIN_SIZE = 1024 };

typedef struct picture {
    int32_t size;
    uint8_t *alpha;
    grz_mask mask;
    void *memory;
} picture;

/* The second picture lies at (x, y) on the first. */
typedef struct placement {
    const picture *first, *second;
    float x, y;
} placement;

typedef struct mask_scene {
    picture sprites[KINDS], terrain;
    bool sub_pixel;
    rng random;
    placement places[PLACES]; /* each tick draws from these, so that no branch can be learnt */
    placement pairs[PAIRS];
    grz_shape shapes[PAIRS][2];
    bool hits[PAIRS];
} mask_scene;

static const double two_pi = 6.283185307179586;

/* A body with a few limbs, which fills nearly half of its frame. */
static bool creature_at(int32_t x, int32_t y, int32_t size, int32_t kind) {
    const double dx = (x + 0.5) / size - 0.5;
    const double dy = (y + 0.5) / size - 0.5;
    return hypot(dx, dy) < 0.36 + 0.14 * cos((kind + 3) * atan2(dy, dx) + kind);
}

/* Winding caves. */
static bool rock_at(int32_t x, int32_t y, int32_t size, int32_t kind) {
    (void)size, (void)kind;
    return sin(x / 41.0 + 2 * sin(y / 57.0)) + sin(y / 37.0 + sin(x / 13.0)) > 0.3;
}

static void paint(picture *p, int32_t size, int32_t kind,
                  bool (*solid)(int32_t, int32_t, int32_t, int32_t)) {
    p->size = size;
    p->alpha = bench_allocate((size_t)size, (size_t)size);
    p->memory = bench_allocate(1, GRZ_MASK_BYTES(size, size));
    for (int32_t i = 0; i < size * size; i++) {
        p->alpha[i] = solid(i % size, i / size, size, kind) ? 255 : 0;
    }
    const grz_pixels pixels = {
        .data = p->alpha, .width = size, .height = size, .format = GRZ_PIXELS_INDEXED};
    grz_mask_from_pixels(&p->mask, &pixels, p->memory, GRZ_MASK_BYTES(size, size));
}

/* The plain loop: the alpha bytes of the shared rectangle, up to the first hit. */
static bool alphas_overlap(const picture *a, const picture *b, int32_t dx, int32_t dy) {
    const int32_t left = dx > 0 ? dx : 0;
    const int32_t top = dy > 0 ? dy : 0;
    const int32_t right = a->size < dx + b->size ? a->size : dx + b->size;
    const int32_t bottom = a->size < dy + b->size ? a->size : dy + b->size;
    for (int32_t y = top; y < bottom; y++) {
        const uint8_t *a_row = a->alpha + y * a->size;
        const uint8_t *b_row = b->alpha + (y - dy) * b->size;
        for (int32_t x = left; x < right; x++) {
            if (a_row[x] >= 128 && b_row[x - dx] >= 128) {
                return true;
            }
        }
    }
    return false;
}

/* Between pixels, each lies over four of the other's. */
static bool plain_overlap(const placement *p, bool sub_pixel) {
    const int32_t x = (int32_t)floorf(p->x);
    const int32_t y = (int32_t)floorf(p->y);
    return alphas_overlap(p->first, p->second, x, y) ||
           (sub_pixel && (alphas_overlap(p->first, p->second, x + 1, y) ||
                          alphas_overlap(p->first, p->second, x, y + 1) ||
                          alphas_overlap(p->first, p->second, x + 1, y + 1)));
}

static void place_shapes(grz_shape shapes[2], const placement *p) {
    grz_mask_shape(&shapes[0], &p->first->mask, 0, 0);
    grz_mask_shape(&shapes[1], &p->second->mask, p->x, p->y);
}

/* Starts a sprite inside the other picture, and backs it out in a straight line until it is free.
 */
static bool find_near_miss(mask_scene *s, placement *out) {
    rng *r = &s->random;
    out->first = s->terrain.size ? &s->terrain : &s->sprites[random_int(r, 0, KINDS - 1)];
    out->second = &s->sprites[random_int(r, 0, KINDS - 1)];
    const int32_t room = out->first->size - out->second->size;
    const grz_vec start = {random_int(r, 0, room), random_int(r, 0, room)};
    const double heading = two_pi * random_int(r, 0, 999) / 1000;
    const double fraction = s->sub_pixel ? random_int(r, 1, 15) / 16.0 : 0;
    for (int32_t step = 0;; step++) {
        out->x = (float)(round(start.x + step * cos(heading)) + fraction);
        out->y = (float)(round(start.y + step * sin(heading)) + fraction);
        grz_shape shapes[2];
        place_shapes(shapes, out);
        if (!grz_overlap(&shapes[0], &shapes[1])) {
            const float size = (float)out->second->size;
            const float low = s->terrain.size ? -1 : -size;
            const float high = s->terrain.size ? (float)room + 1 : size;
            return step > 0 && fminf(out->x, out->y) > low && fmaxf(out->x, out->y) < high;
        }
    }
}

static void masks_move(void *state) {
    mask_scene *s = state;
    for (int32_t i = 0; i < PAIRS; i++) {
        s->pairs[i] = s->places[random_int(&s->random, 0, PLACES - 1)];
        place_shapes(s->shapes[i], &s->pairs[i]);
    }
}

static void masks_graze(void *state) {
    mask_scene *s = state;
    for (int32_t i = 0; i < PAIRS; i++) {
        s->hits[i] = grz_overlap(&s->shapes[i][0], &s->shapes[i][1]);
    }
}

static void masks_plain(void *state) {
    mask_scene *s = state;
    for (int32_t i = 0; i < PAIRS; i++) {
        s->hits[i] = plain_overlap(&s->pairs[i], s->sub_pixel);
    }
}

static uint64_t masks_answer(void *state) {
    const mask_scene *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < PAIRS; i++) {
        digest += bench_digest(i, s->hits[i]);
    }
    return digest;
}

typedef struct mask_workload {
    const char *name;
    int32_t size;
    bool on_terrain, sub_pixel;
    double target;
} mask_workload;

static void run_masks(bench *b, const mask_workload *row) {
    mask_scene *s = bench_allocate(1, sizeof *s);
    s->sub_pixel = row->sub_pixel;
    for (int32_t kind = 0; kind < KINDS; kind++) {
        paint(&s->sprites[kind], row->size, kind, creature_at);
    }
    if (row->on_terrain) {
        paint(&s->terrain, TERRAIN_SIZE, 0, rock_at);
    }
    for (int32_t found = 0; found < PLACES;) {
        found += find_near_miss(s, &s->places[found]);
    }
    bench_run(b, &(workload){.name = row->name,
                             .state = s,
                             .move = masks_move,
                             .repeats = PAIRS,
                             .targets = {[PEER_PLAIN] = row->target},
                             .contenders = {{PEER_GRAZE, s, masks_graze, masks_answer},
                                            {PEER_PLAIN, s, masks_plain, masks_answer}}});
    for (int32_t kind = 0; kind < KINDS; kind++) {
        free(s->sprites[kind].alpha);
        free(s->sprites[kind].memory);
    }
    free(s->terrain.alpha);
    free(s->terrain.memory);
    free(s);
}

void bench_masks(bench *b) {
    static const mask_workload rows[] = {
        {"mask-16", .size = 16, .target = 8},
        {"mask-64", .size = 64, .target = 25},
        {"mask-terrain", .size = 32, .on_terrain = true, .target = 50},
        {"mask-64-subpixel", .size = 64, .sub_pixel = true, .target = 1},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        if (bench_wants(b, rows[i].name)) {
            run_masks(b, &rows[i]);
        }
    }
}
