/* A real bullet hell: each bullet has one of many shapes, an angle, a scale on each axis and a
 * graze distance. A quarter of them are stretched. */
#include <math.h>
#include <stdlib.h>

#include "bullet_loops.h"
#include "plain_ray.h"

enum { BULLETS = 2000, KINDS = 200 };

/* A convex outline and a radius about it, with what a game would work out as it loads. */
typedef struct plain_kind {
    int32_t count, oval_count;
    float radius;
    float2 corners[GRZ_MAX_CORNERS];
    float2 oval[GRZ_MAX_CORNERS]; /* what two different scales stretch */
} plain_kind;

/* The loops take a scene, and find the rest here. */
static struct {
    plain_kind kinds[KINDS];
    float reaches[KINDS];
    int32_t *kind;
    float *scale_x, *scale_y, *graze;
} more;

BENCH_INLINE float2 player_from(const bullet_pool *pool, size_t i, const bullet *player) {
    return (float2){player->x - ((const float *)pool->x)[i],
                    player->y - ((const float *)pool->y)[i]};
}

BENCH_INLINE bool kinds_quick(const bullet_pool *pool, size_t i, const bullet *player) {
    const float2 to = player_from(pool, i, player);
    const float reach = more.reaches[more.kind[i]] * GREATER(more.scale_x[i], more.scale_y[i]) +
                        more.graze[i] + RING_RADIUS;
    return GREATER(fabsf(to.x), fabsf(to.y)) <= reach;
}

static float squared_gap(float2 at, const float2 *corners, int32_t count, float2 scale) {
    float2 from = {at.x - corners[count - 1].x * scale.x, at.y - corners[count - 1].y * scale.y};
    float least = INFINITY;
    bool outside = count < 3;
    for (int32_t i = 0; i < count; i++) {
        const float2 to = {at.x - corners[i].x * scale.x, at.y - corners[i].y * scale.y};
        const float2 edge = {from.x - to.x, from.y - to.y};
        const float along =
            (from.x * edge.x + from.y * edge.y) / (edge.x * edge.x + edge.y * edge.y + 1e-12F);
        const float share = GREATER(LESSER(along, 1), 0);
        const float2 gap = {from.x - share * edge.x, from.y - share * edge.y};
        least = LESSER(least, gap.x * gap.x + gap.y * gap.y);
        outside |= from.x * to.y < from.y * to.x;
        from = to;
    }
    return outside ? least : 0;
}

/* Rotates the player into the bullet's frame. */
BENCH_INLINE bool kinds_full(const bullet_pool *pool, int32_t i, const bullet *player,
                             bullet_scene *s, int32_t found) {
    const plain_kind *kind = &more.kinds[more.kind[i]];
    const float2 to = player_from(pool, (size_t)i, player);
    const float2 scale = {more.scale_x[i], more.scale_y[i]};
    const float cosine = cosf(pool->angle[i]);
    const float sine = sinf(pool->angle[i]);
    const float2 at = {to.x * cosine + to.y * sine, to.y * cosine - to.x * sine};
    const bool is_even = scale.x == scale.y;
    const float squared = squared_gap(at, is_even ? kind->corners : kind->oval,
                                      is_even ? kind->count : kind->oval_count, scale);
    const float hit = PLAYER_RADIUS + (is_even ? kind->radius * scale.x : 0);
    const float graze = hit + RING_RADIUS - PLAYER_RADIUS + more.graze[i];
    s->hits[found] = (grz_hit){i, squared <= hit * hit ? GRZ_HIT : GRZ_GRAZE};
    return squared <= graze * graze;
}

BULLET_LOOPS(kinds);

/* Circles, capsules, boxes and octagons. Most are small, and one in twenty is large. */
static grz_shape any_hitbox(rng *r, int32_t kind) {
    const float length = kind % 20 == 0 ? any_length(r, 12, 24) : any_length(r, 2, 10);
    const float width = any_length(r, 1, 4);
    grz_shape shape;
    grz_vec corners[8];
    for (int32_t i = 0; i < 8; i++) {
        corners[i] = (grz_vec){grz_direction(45 * i).x * length, grz_direction(45 * i).y * width};
    }
    switch (random_int(r, 0, 3)) {
    case 0:
        grz_circle(&shape, 0, 0, length);
        break;
    case 1:
        grz_capsule(&shape, -length, 0, length, 0, width);
        break;
    case 2:
        grz_box(&shape, -length, -width, 2 * length, 2 * width);
        break;
    default:
        grz_polygon(&shape, corners, 8);
    }
    return shape;
}

static int32_t list_corners(float2 *out, const grz_shape *shape, float2 unit) {
    const bool is_box = shape->kind == GRZ_BOX;
    const int32_t count = is_box ? 4 : shape->count;
    for (int32_t i = 0; i < count; i++) {
        out[i] = (float2){(float)shape->points[is_box ? (i + 1) / 2 % 2 : i].x * unit.x,
                          (float)shape->points[is_box ? i / 2 : i].y * unit.y};
    }
    return count;
}

static void describe_kind(int32_t index, const grz_shape *shape) {
    plain_kind *kind = &more.kinds[index];
    grz_shape oval;
    grz_place(&oval, shape, &(grz_pose){.scale = {16, 32}});
    kind->radius = (float)shape->radius / GRZ_ONE;
    kind->count = list_corners(kind->corners, shape, (float2){1.0F / GRZ_ONE, 1.0F / GRZ_ONE});
    kind->oval_count =
        list_corners(kind->oval, &oval, (float2){1.0F / 16 / GRZ_ONE, 1.0F / 32 / GRZ_ONE});
    more.reaches[index] = 0;
    for (const float2 *corner = kind->corners; corner < kind->corners + kind->count; corner++) {
        more.reaches[index] =
            fmaxf(more.reaches[index], hypotf(corner->x, corner->y) + kind->radius);
    }
}

void bench_bullet_kinds(bench *b) {
    static const char name[] = "bullets-2k-kinds";
    static uint8_t memory[GRZ_SHAPE_TABLE_BYTES(KINDS)];
    static grz_shape hitboxes[KINDS];
    if (!bench_wants(b, name)) {
        return;
    }
    bullet_scene s;
    bullet_scene_start(&s, &(bullet_options){.count = BULLETS, .layout = FLOAT_ARRAYS});
    rng *r = &s.random;
    for (int32_t i = 0; i < KINDS; i++) {
        hitboxes[i] = any_hitbox(r, i);
        describe_kind(i, &hitboxes[i]);
    }
    more.kind = bench_allocate(BULLETS, sizeof *more.kind);
    more.scale_x = bench_allocate(BULLETS, sizeof *more.scale_x);
    more.scale_y = bench_allocate(BULLETS, sizeof *more.scale_y);
    more.graze = bench_allocate(BULLETS, sizeof *more.graze);
    for (int32_t i = 0; i < BULLETS; i++) {
        s.pool.angle[i] = any_length(r, -3, 3);
        more.kind[i] = random_int(r, 0, KINDS - 1);
        more.scale_x[i] = any_length(r, 2, 6) / 4;
        more.scale_y[i] = random_chance(r, 25) ? any_length(r, 2, 6) / 4 : more.scale_x[i];
        more.graze[i] = any_length(r, 0, 4);
    }
    grz_batch_extras extras = {.shape_index = GRZ_ARRAY(more.kind),
                               .scale_x = GRZ_ARRAY(more.scale_x),
                               .scale_y = GRZ_ARRAY(more.scale_y),
                               .graze = GRZ_ARRAY(more.graze)};
    grz_shape_table_make(&extras.shapes, hitboxes, KINDS, memory, sizeof memory);
    s.batch.kind = GRZ_SHAPES;
    s.batch.angle = GRZ_ARRAY(s.pool.angle);
    s.batch.angle_unit = GRZ_RADIANS;
    s.batch.extras = &extras;
    const workload work = bullet_workload(name, &s, &kinds_loops, 5);
    bench_run(b, &work);
    bullet_scene_free(&s);
    free(more.kind);
    free(more.scale_x);
    free(more.scale_y);
    free(more.graze);
}
