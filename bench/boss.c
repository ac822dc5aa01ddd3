/* The six parts of a boss that sways, against a screenful of shots. */
#include <stdlib.h>

#include <graze/graze.h>

#include "bench.h"
#include "random.h"

enum { SHOTS = 2000, PARTS = 6, WIDTH = 640, HEIGHT = 480, SHOT_RADIUS = 2 };

typedef struct boss_scene {
    rng random;
    float x[SHOTS], y[SHOTS];
    grz_batch batch;
    grz_hitbox parts[PARTS];
    grz_frame frame;
    grz_pose pose;
    int32_t count;
    grz_hitbox_hit hits[SHOTS * PARTS];
    grz_hit part_hits[SHOTS];
} boss_scene;

static void move_boss(void *state) {
    boss_scene *s = state;
    for (int32_t i = 0; i < SHOTS; i++) {
        s->x[i] = (float)random_pixels(&s->random, 0, WIDTH);
        s->y[i] = (float)random_pixels(&s->random, 0, HEIGHT);
    }
    grz_frame_pose(&s->pose, &s->frame, random_pixels(&s->random, 200, 440), 120);
    s->pose.angle = random_pixels(&s->random, -15, 15);
}

static void boss_graze(void *state) {
    boss_scene *s = state;
    s->count =
        grz_frame_batch_hits(&s->frame, &s->pose, NULL, &s->batch, NULL, s->hits, SHOTS * PARTS);
}

static void add_boss_hit(boss_scene *s, int32_t part, int32_t shot) {
    s->hits[s->count].hitbox = part;
    s->hits[s->count++].item = shot;
}

/* What a game would write for itself: place each part once, and ask the batch. */
static void boss_part_by_part(void *state) {
    boss_scene *s = state;
    s->count = 0;
    for (int32_t part = 0; part < PARTS; part++) {
        grz_shape placed;
        grz_place(&placed, &s->parts[part].shape, &s->pose);
        const int32_t count = grz_batch_hits(&s->batch, &placed, NULL, s->part_hits, SHOTS);
        for (int32_t i = 0; i < count; i++) {
            add_boss_hit(s, part, s->part_hits[i].index);
        }
    }
}

/* Or ask the batch once, about the bounds of all the parts, and test the shots that are in them. */
static void boss_bounds_first(void *state) {
    boss_scene *s = state;
    grz_shape placed[PARTS];
    grz_vec low = {WIDTH, HEIGHT};
    grz_vec high = {0, 0};
    for (int32_t part = 0; part < PARTS; part++) {
        grz_place(&placed[part], &s->parts[part].shape, &s->pose);
        const grz_rect r = grz_bounds(&placed[part]);
        low = (grz_vec){LESSER(low.x, r.x), LESSER(low.y, r.y)};
        high = (grz_vec){GREATER(high.x, r.x + r.width), GREATER(high.y, r.y + r.height)};
    }
    grz_shape shape;
    grz_box(&shape, low.x, low.y, high.x - low.x, high.y - low.y);
    const int32_t count = grz_batch_hits(&s->batch, &shape, NULL, s->part_hits, SHOTS);
    s->count = 0;
    for (int32_t i = 0; i < count; i++) {
        const int32_t shot = s->part_hits[i].index;
        grz_circle(&shape, s->x[shot], s->y[shot], SHOT_RADIUS);
        for (int32_t part = 0; part < PARTS; part++) {
            if (grz_overlap(&placed[part], &shape)) {
                add_boss_hit(s, part, shot);
            }
        }
    }
}

static void boss_shot_by_shot(void *state) {
    boss_scene *s = state;
    s->count = 0;
    for (int32_t i = 0; i < SHOTS; i++) {
        grz_shape shot;
        int32_t parts[PARTS];
        grz_circle(&shot, s->x[i], s->y[i], SHOT_RADIUS);
        const int32_t count = grz_frame_hits(&s->frame, &s->pose, &shot, parts, PARTS);
        for (int32_t k = 0; k < count; k++) {
            add_boss_hit(s, parts[k], i);
        }
    }
}

static uint64_t boss_answer(void *state) {
    const boss_scene *s = state;
    uint64_t digest = 0;
    for (int32_t i = 0; i < s->count; i++) {
        digest += bench_digest(s->hits[i].hitbox, s->hits[i].item);
    }
    return digest;
}

void bench_boss(bench *b) {
    if (!bench_wants(b, "boss-parts-2k")) {
        return;
    }
    boss_scene *s = bench_allocate(1, sizeof *s);
    grz_circle(&s->parts[0].shape, 64, 32, 8);
    grz_box(&s->parts[1].shape, 44, 8, 40, 44);
    grz_polygon(&s->parts[2].shape, (const grz_vec[]){{0, 12}, {44, 16}, {44, 40}}, 3);
    grz_polygon(&s->parts[3].shape, (const grz_vec[]){{128, 12}, {84, 16}, {84, 40}}, 3);
    grz_capsule(&s->parts[4].shape, 48, 52, 40, 68, 3);
    grz_capsule(&s->parts[5].shape, 80, 52, 88, 68, 3);
    s->frame = (grz_frame){.pivot = {64, 32}, .hitboxes = s->parts, .hitbox_count = PARTS};
    s->batch = (grz_batch){.count = SHOTS,
                           .x = GRZ_ARRAY(s->x),
                           .y = GRZ_ARRAY(s->y),
                           .radius = GRZ_SAME(SHOT_RADIUS)};
    bench_run(b, &(workload){.name = "boss-parts-2k",
                             .state = s,
                             .move = move_boss,
                             .targets = {[PEER_PLAIN] = 0.9},
                             .contenders = {{PEER_GRAZE, s, boss_graze, boss_answer},
                                            {PEER_PLAIN, s, boss_part_by_part, boss_answer},
                                            {PEER_PLAIN, s, boss_bounds_first, boss_answer},
                                            {PEER_NAIVE, s, boss_shot_by_shot, boss_answer}}});
    free(s);
}
