/* Single calls on two shapes, drawn afresh each tick from a pool that fits the first cache. */
#include <stdlib.h>

#include <graze/graze.h>

#include "calls.h"
#include "lengths.h"
#include "plain_shapes.h"

enum { POOL = 128 };

/* Shape a moves `by`, which is aimed near shape b. */
typedef struct call {
    int32_t a, b;
    float2 by;
} call;

typedef struct shape_scene {
    plain_shape plain[POOL];
    grz_shape shapes[POOL];
    rng random;
    int32_t percent_overlapping;
    call calls[CALLS];
    float values[CALLS];
    plain_contact contacts[CALLS];
} shape_scene;

static void make_hexagon(plain_shape *p, rng *r) {
    const int32_t start = random_int(r, 0, 359);
    for (int32_t i = 0; i < SIDES; i++) {
        const grz_vec d = grz_direction(start + i * 60 + random_int(r, 0, 29));
        p->corners[i] = (float2){p->x + (float)round(d.x * p->radius * 16) / 16,
                                 p->y + (float)round(d.y * p->radius * 16) / 16};
    }
    for (int32_t i = 0; i < SIDES; i++) {
        const float2 to = p->corners[(i + 1) % SIDES];
        const float2 edge = {to.x - p->corners[i].x, to.y - p->corners[i].y};
        const float length = hypotf(edge.x, edge.y);
        p->normals[i] = (float2){edge.y / length, -edge.x / length};
    }
}

static void fill_pool(shape_scene *s, grz_shape_kind kind) {
    rng *r = &s->random;
    for (int32_t i = 0; i < POOL; i++) {
        plain_shape *p = &s->plain[i];
        p->x = any_length(r, 100, 200);
        p->y = any_length(r, 100, 200);
        p->radius = any_length(r, 8, 24);
        p->width = any_length(r, 16, 48);
        p->height = any_length(r, 16, 48);
        make_hexagon(p, r);
        grz_vec corners[SIDES];
        for (int32_t k = 0; k < SIDES; k++) {
            corners[k] = (grz_vec){p->corners[k].x, p->corners[k].y};
        }
        if (kind == GRZ_CIRCLE) {
            grz_circle(&s->shapes[i], p->x, p->y, p->radius);
        } else if (kind == GRZ_BOX) {
            grz_box(&s->shapes[i], p->x, p->y, p->width, p->height);
        } else {
            grz_polygon(&s->shapes[i], corners, SIDES);
        }
    }
}

static void draw_calls(void *state) {
    shape_scene *s = state;
    rng *r = &s->random;
    for (call *c = s->calls; c < s->calls + CALLS; c++) {
        const bool overlap = random_chance(r, s->percent_overlapping);
        do {
            c->a = random_int(r, 0, POOL - 1);
            c->b = random_int(r, 0, POOL - 1);
        } while (c->a == c->b || grz_overlap(&s->shapes[c->a], &s->shapes[c->b]) != overlap);
        c->by.x = s->plain[c->b].x - s->plain[c->a].x + any_length(r, -40, 40) + 1.0F / 32;
        c->by.y = s->plain[c->b].y - s->plain[c->a].y + any_length(r, -40, 40) + 1.0F / 32;
    }
}

/* The operands of call `i`, for Graze and for the plain code. */
#define A (&s->shapes[s->calls[i].a])
#define B (&s->shapes[s->calls[i].b])
#define PLAIN_A (&s->plain[s->calls[i].a])
#define PLAIN_B (&s->plain[s->calls[i].b])
#define BY (s->calls[i].by)

BENCH_INLINE float make_circles(const shape_scene *s, int32_t i) {
    grz_shape a;
    grz_shape b;
    grz_circle(&a, PLAIN_A->x, PLAIN_A->y, PLAIN_A->radius);
    grz_circle(&b, PLAIN_B->x, PLAIN_B->y, PLAIN_B->radius);
    return truth(grz_overlap(&a, &b));
}

BENCH_INLINE float make_boxes(const shape_scene *s, int32_t i) {
    grz_shape a;
    grz_shape b;
    grz_box(&a, PLAIN_A->x, PLAIN_A->y, PLAIN_A->width, PLAIN_A->height);
    grz_box(&b, PLAIN_B->x, PLAIN_B->y, PLAIN_B->width, PLAIN_B->height);
    return truth(grz_overlap(&a, &b));
}

BENCH_INLINE float overlap(const shape_scene *s, int32_t i) {
    return truth(grz_overlap(A, B));
}

BENCH_INLINE float measure(const shape_scene *s, int32_t i) {
    grz_contact contact;
    grz_measure(A, B, &contact);
    return (float)contact.distance;
}

BENCH_INLINE float sweep(const shape_scene *s, int32_t i) {
    grz_impact impact;
    grz_sweep(A, BY.x, BY.y, B, NULL, &impact);
    return (float)impact.time;
}

/* Hexagon a, rotated about its centre and put on b. The value is a sum over its corners. */
BENCH_INLINE float place(const shape_scene *s, int32_t i) {
    const grz_pose pose = {
        .x = PLAIN_B->x, .y = PLAIN_B->y, .pivot = {PLAIN_A->x, PLAIN_A->y}, .angle = BY.x * 4};
    grz_shape placed;
    grz_place(&placed, A, &pose);
    int32_t sum = 0;
    for (int32_t k = 0; k < SIDES; k++) {
        sum += placed.points[k].x + 2 * placed.points[k].y;
    }
    return (float)sum / GRZ_ONE;
}

BENCH_INLINE float plain_place(const shape_scene *s, int32_t i) {
    const float radians = BY.x * 4 * 0.017453293F;
    const float sine = sinf(radians);
    const float cosine = cosf(radians);
    float sum = 0;
    for (int32_t k = 0; k < SIDES; k++) {
        const float x = PLAIN_A->corners[k].x - PLAIN_A->x;
        const float y = PLAIN_A->corners[k].y - PLAIN_A->y;
        sum += PLAIN_B->x + x * cosine - y * sine + 2 * (PLAIN_B->y + x * sine + y * cosine);
    }
    return sum;
}

TICK_OF_CALLS(shape_scene, make_circles)
TICK_OF_CALLS(shape_scene, make_boxes)
TICK_OF_CALLS(shape_scene, overlap)
TICK_OF_CALLS(shape_scene, measure)
TICK_OF_CALLS(shape_scene, sweep)
TICK_OF_CALLS(shape_scene, place)
TICK_OF_CALLS(shape_scene, plain_place)

/* The ticks overlap_KIND_tick, measure_KIND_tick and sweep_KIND_tick of the plain code. */
#define PLAIN_TICKS(kind)                                                                          \
    BENCH_INLINE float overlap_##kind(const shape_scene *s, int32_t i) {                           \
        return truth(plain_##kind##_overlap(PLAIN_A, PLAIN_B));                                    \
    }                                                                                              \
    BENCH_INLINE float measure_##kind(shape_scene *s, int32_t i) {                                 \
        return plain_measure_##kind(PLAIN_A, PLAIN_B, &s->contacts[i]);                            \
    }                                                                                              \
    BENCH_INLINE float sweep_##kind(shape_scene *s, int32_t i) {                                   \
        return plain_sweep_##kind(PLAIN_A, BY, PLAIN_B, &s->contacts[i]);                          \
    }                                                                                              \
    TICK_OF_CALLS(shape_scene, overlap_##kind)                                                     \
    TICK_OF_CALLS(shape_scene, measure_##kind)                                                     \
    TICK_OF_CALLS(shape_scene, sweep_##kind)

PLAIN_TICKS(circles)
PLAIN_TICKS(boxes)
PLAIN_TICKS(polygons)

typedef struct shape_workload {
    const char *name;
    grz_shape_kind kind;
    int32_t percent_overlapping;
    void (*graze)(void *state), (*plain)(void *state);
    double tolerance, target;
} shape_workload;

static const shape_workload shape_workloads[] = {
    {"make-and-overlap-circles", GRZ_CIRCLE, 25, make_circles_tick, overlap_circles_tick, 0, 0.13},
    {"make-and-overlap-boxes", GRZ_BOX, 25, make_boxes_tick, overlap_boxes_tick, 0, 0.15},
    {"overlap-ready-circles", GRZ_CIRCLE, 25, overlap_tick, overlap_circles_tick, 0, 0.3},
    {"overlap-ready-boxes", GRZ_BOX, 25, overlap_tick, overlap_boxes_tick, 0, 0.4},
    {"overlap-polygons", GRZ_POLYGON, 25, overlap_tick, overlap_polygons_tick, 0, 0.65},
    {"measure-circles", GRZ_CIRCLE, 100, measure_tick, measure_circles_tick, 0.02, 0.1},
    {"measure-boxes", GRZ_BOX, 100, measure_tick, measure_boxes_tick, 0.02, 0.6},
    {"measure-polygons", GRZ_POLYGON, 100, measure_tick, measure_polygons_tick, 0.02, 0.35},
    {"sweep-circles", GRZ_CIRCLE, 0, sweep_tick, sweep_circles_tick, 0.002, 0.15},
    {"sweep-boxes", GRZ_BOX, 0, sweep_tick, sweep_boxes_tick, 0.002, 0.5},
    {"sweep-polygons", GRZ_POLYGON, 0, sweep_tick, sweep_polygons_tick, 0.002, 0.38},
    {"place-turned-polygon", GRZ_POLYGON, 25, place_tick, plain_place_tick, 0.1, 0.5},
};

void bench_two_shapes(bench *b) {
    for (size_t i = 0; i < sizeof shape_workloads / sizeof shape_workloads[0]; i++) {
        const shape_workload *row = &shape_workloads[i];
        if (!bench_wants(b, row->name)) {
            continue;
        }
        shape_scene *s = bench_allocate(1, sizeof *s);
        s->random = (rng){4};
        s->percent_overlapping = row->percent_overlapping;
        fill_pool(s, row->kind);
        bench_run(b, &(workload){.name = row->name,
                                 .state = s,
                                 .move = draw_calls,
                                 .repeats = CALLS,
                                 .values = s->values,
                                 .tolerance = row->tolerance,
                                 .may_differ = 0.002,
                                 .targets = {[PEER_PLAIN] = row->target},
                                 .contenders = {{PEER_GRAZE, s, row->graze, NULL},
                                                {PEER_PLAIN, s, row->plain, NULL}}});
        free(s);
    }
}
