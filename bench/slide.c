/* Move and slide: walkers on polygon hills, and a horde of circles in the level of move-10k. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <graze/slide.h>

#include "bench.h"
#include "random.h"

typedef struct point2 {
    float x, y;
} point2;

static inline point2 step2(point2 from, point2 by, float t) {
    return (point2){from.x + by.x * t, from.y + by.y * t};
}

static inline float dot2(point2 a, point2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Capsules on hills */

enum {
    HILLS = 32,
    HILL_WIDTH = 48,
    HILL_CORNERS = 4,
    WALKERS = 256,
    WALKER_RADIUS = 6,
    WALKER_SPINE = 12,
    WALKER_STEP = 4, /* up and down */
    WALKER_SLOPE = 50
};

/* A hill's polygon as a game would bake it: with its bounds and its normals. */
typedef struct plain_hill {
    point2 low, high;
    point2 corners[HILL_CORNERS], normals[HILL_CORNERS];
} plain_hill;

typedef struct hill_scene {
    grz_shape shapes[HILLS];
    grz_obstacle obstacles[HILLS];
    plain_hill hills[HILLS];
    grz_shape starts[WALKERS], bodies[WALKERS];
    point2 plain_starts[WALKERS], plain_bodies[WALKERS]; /* the lower ends of the capsules */
    point2 moves[WALKERS];
    bool on_floor[WALKERS];
} hill_scene;

static void hills_graze(void *state) {
    hill_scene *s = state;
    const grz_slide_options walker = {
        .up = {0, -1}, .max_slope = WALKER_SLOPE, .step_up = WALKER_STEP, .snap_down = WALKER_STEP};
    for (int32_t i = 0; i < WALKERS; i++) {
        grz_slid slid;
        s->bodies[i] = s->starts[i];
        if (grz_move_and_slide(&s->bodies[i], s->moves[i].x, s->moves[i].y, s->obstacles, HILLS,
                               &walker, &slid) != GRZ_OK) {
            abort();
        }
        s->on_floor[i] = slid.on_floor;
    }
}

typedef struct plain_hit {
    float time;
    point2 normal;
} plain_hit;

typedef struct near_hills {
    int32_t count;
    const plain_hill *hills[HILLS];
} near_hills;

/* A circle against one side of a segment that runs clockwise from `start`. */
static inline void plain_cast_side(plain_hit *hit, point2 from, point2 by, point2 start, point2 end,
                                   point2 normal) {
    const point2 offset = {from.x - start.x, from.y - start.y};
    const float speed = -dot2(by, normal);
    const float gap = dot2(offset, normal) - WALKER_RADIUS;
    if (speed > 0 && gap > -0.1F && gap < speed * hit->time) {
        const float time = gap > 0 ? gap / speed : 0;
        const point2 side = {end.x - start.x, end.y - start.y};
        const float along = dot2(step2(offset, by, time), side);
        if (along >= 0 && along <= dot2(side, side)) {
            *hit = (plain_hit){time, normal};
        }
    }
}

static inline void plain_cast_corner(plain_hit *hit, point2 from, point2 by, point2 corner) {
    const point2 offset = {from.x - corner.x, from.y - corner.y};
    const float ahead = -dot2(offset, by);
    const float square =
        ahead * ahead - dot2(by, by) * (dot2(offset, offset) - WALKER_RADIUS * WALKER_RADIUS);
    if (ahead > 0 && square > 0) {
        const float time = (ahead - sqrtf(square)) / dot2(by, by);
        if (time < hit->time) {
            const point2 out = step2(offset, by, time);
            *hit = (plain_hit){time > 0 ? time : 0, {out.x / WALKER_RADIUS, out.y / WALKER_RADIUS}};
        }
    }
}

/* An upright capsule against polygons: each side against the end that faces it, and each corner
 * against both ends and the spine. It stops a skin's width short, and moves the body. */
static plain_hit plain_cast(const near_hills *near, point2 *foot, point2 by) {
    const float skin = 0.01F;
    const point2 head = {foot->x, foot->y - WALKER_SPINE};
    plain_hit hit = {1, {0, 0}};
    for (int32_t h = 0; h < near->count; h++) {
        const plain_hill *hill = near->hills[h];
        for (int32_t i = 0; i < HILL_CORNERS; i++) {
            const point2 corner = hill->corners[i];
            const point2 below = {corner.x, corner.y + WALKER_SPINE};
            plain_cast_side(&hit, hill->normals[i].y > 0 ? head : *foot, by, corner,
                            hill->corners[(i + 1) % HILL_CORNERS], hill->normals[i]);
            plain_cast_side(&hit, *foot, by, corner, below, (point2){by.x > 0 ? -1.0F : 1.0F, 0});
            plain_cast_corner(&hit, *foot, by, corner);
            plain_cast_corner(&hit, head, by, corner);
        }
    }
    *foot = step2(step2(*foot, by, hit.time), hit.normal, skin);
    return hit;
}

static inline bool plain_is_floor(plain_hit hit) {
    return hit.normal.y < -0.642F; /* the cosine of WALKER_SLOPE */
}

/* Collide and slide, with a step at a wall and a snap at the end. */
static bool plain_walk(const hill_scene *s, point2 *foot, point2 move) {
    const float reach = WALKER_RADIUS + WALKER_STEP + fabsf(move.x) + fabsf(move.y);
    near_hills near;
    near.count = 0;
    for (const plain_hill *hill = s->hills; hill < s->hills + HILLS; hill++) {
        if (hill->low.x < foot->x + reach && hill->high.x > foot->x - reach &&
            hill->low.y < foot->y + reach && hill->high.y > foot->y - reach - WALKER_SPINE) {
            near.hills[near.count++] = hill;
        }
    }
    for (int32_t leg = 0; leg < 4; leg++) {
        const plain_hit hit = plain_cast(&near, foot, move);
        if (hit.time == 1) {
            break;
        }
        move = (point2){move.x * (1 - hit.time), move.y * (1 - hit.time)};
        if (plain_is_floor(hit)) {
            move.y = -move.x * hit.normal.x / hit.normal.y;
            continue;
        }
        point2 stepped = *foot;
        plain_cast(&near, &stepped, (point2){0, -WALKER_STEP});
        plain_cast(&near, &stepped, (point2){move.x, 0});
        const plain_hit landing = plain_cast(&near, &stepped, (point2){0, WALKER_STEP});
        if (landing.normal.y < -0.2F) {
            *foot = stepped;
            return true;
        }
        move = step2(move, hit.normal, -dot2(move, hit.normal));
    }
    point2 snapped = *foot;
    const bool lands = plain_cast(&near, &snapped, (point2){0, WALKER_STEP}).normal.y < -0.2F;
    *foot = lands ? snapped : *foot;
    return lands;
}

static void hills_plain(void *state) {
    hill_scene *s = state;
    for (int32_t i = 0; i < WALKERS; i++) {
        s->plain_bodies[i] = s->plain_starts[i];
        s->on_floor[i] = plain_walk(s, &s->plain_bodies[i], s->moves[i]);
    }
}

/* Takes the walkers one tick on by Graze's rules, and turns them back at the level's ends. */
static void hills_advance(void *state) {
    hill_scene *s = state;
    hills_graze(s);
    for (int32_t i = 0; i < WALKERS; i++) {
        const grz_vec foot = grz_position(&s->bodies[i]);
        s->starts[i] = s->bodies[i];
        s->plain_starts[i] = (point2){(float)foot.x, (float)foot.y - 0.01F};
        if (s->moves[i].x < 0 ? foot.x < HILL_WIDTH : foot.x > (HILLS - 1) * HILL_WIDTH) {
            s->moves[i].x = -s->moves[i].x;
        }
    }
}

static void bake_hill(plain_hill *out, const grz_shape *shape) {
    const grz_rect box = grz_bounds(shape);
    out->low = (point2){(float)box.x, (float)box.y};
    out->high = (point2){(float)(box.x + box.width), (float)(box.y + box.height)};
    for (int32_t i = 0; i < HILL_CORNERS; i++) {
        const grz_fixed_vec a = shape->points[i];
        const grz_fixed_vec b = shape->points[(i + 1) % HILL_CORNERS];
        const float length = hypotf((float)(b.x - a.x), (float)(b.y - a.y));
        out->corners[i] = (point2){(float)a.x / GRZ_ONE, (float)a.y / GRZ_ONE};
        out->normals[i] = (point2){(float)(b.y - a.y) / length, (float)(a.x - b.x) / length};
    }
}

/* Slopes of up to 40 degrees, with a kerb at every fourth joint. */
static void hills_start(hill_scene *s) {
    rng r = {5};
    double height = 400;
    for (int32_t i = 0; i < HILLS; i++) {
        const double left = height + (i % 4 ? 0 : i % 8 ? 2 : -2);
        const double x = i * HILL_WIDTH;
        height = left + random_pixels(&r, -40, 40);
        const grz_vec corners[] = {
            {x, left}, {x + HILL_WIDTH, height}, {x + HILL_WIDTH, 900}, {x, 900}};
        if (grz_polygon(&s->shapes[i], corners, HILL_CORNERS) != GRZ_OK) {
            abort();
        }
        s->obstacles[i].shape = &s->shapes[i];
        bake_hill(&s->hills[i], &s->shapes[i]);
    }
    for (int32_t i = 0; i < WALKERS; i++) {
        const double x = random_pixels(&r, HILL_WIDTH, (HILLS - 1) * HILL_WIDTH);
        grz_capsule(&s->starts[i], x, 0, x, -WALKER_SPINE, WALKER_RADIUS);
        grz_move_and_slide(&s->starts[i], 0, 900, s->obstacles, HILLS,
                           &(grz_slide_options){.up = {0, -1}}, NULL);
        s->moves[i] = (point2){(float)random_pixels(&r, 1, 3) * (i % 2 ? 1.0F : -1.0F), 0.4F};
    }
    hills_advance(s);
}

static void run_hills(bench *b) {
    hill_scene *s = bench_allocate(1, sizeof *s);
    hills_start(s);
    bench_run(b, &(workload){.name = "slide-hills",
                             .state = s,
                             .move = hills_advance,
                             .repeats = WALKERS,
                             .targets = {[PEER_PLAIN] = 0.5},
                             .contenders = {{PEER_GRAZE, s, hills_graze, NULL},
                                            {PEER_PLAIN, s, hills_plain, NULL}}});
    free(s);
}

/* A horde of circles */

enum { HORDE = 10000, HORDE_TILES = 256, HORDE_TILE = 16, HORDE_RADIUS = 6, HORDE_SPEED = 3 };

typedef struct horde_scene {
    uint8_t cells[HORDE_TILES][HORDE_TILES];
    float x[HORDE], y[HORDE], dx[HORDE], dy[HORDE];
    float start_x[HORDE], start_y[HORDE];
    uint8_t blocked[HORDE];
} horde_scene;

static void horde_graze(void *state) {
    horde_scene *s = state;
    const grz_tilemap map = {.cells = s->cells,
                             .columns = HORDE_TILES,
                             .rows = HORDE_TILES,
                             .tile_width = HORDE_TILE,
                             .tile_height = HORDE_TILE};
    const grz_batch bodies = {.count = HORDE,
                              .x = GRZ_ARRAY(s->x),
                              .y = GRZ_ARRAY(s->y),
                              .radius = GRZ_SAME(HORDE_RADIUS),
                              .velocity_x = GRZ_ARRAY(s->dx),
                              .velocity_y = GRZ_ARRAY(s->dy)};
    if (grz_move_and_slide_batch(&bodies, &(grz_obstacle){.map = &map}, 1, NULL, s->blocked) !=
        GRZ_OK) {
        abort();
    }
}

/* Takes the whole move, and is then pushed out of each of the four tiles under it. So it tunnels if
 * a move is longer than the radius, and catches on seams. */
static void horde_plain(void *state) {
    horde_scene *s = state;
    for (int32_t i = 0; i < HORDE; i++) {
        point2 at = {s->x[i] + s->dx[i], s->y[i] + s->dy[i]};
        const int32_t column = (int32_t)(at.x - HORDE_RADIUS) / HORDE_TILE;
        const int32_t row = (int32_t)(at.y - HORDE_RADIUS) / HORDE_TILE;
        uint32_t solid =
            (uint32_t)(s->cells[row][column] | s->cells[row][column + 1] << 1U |
                       s->cells[row + 1][column] << 2U | s->cells[row + 1][column + 1] << 3U);
        bool blocked = false;
        for (; solid; solid &= solid - 1) {
            const int32_t cell = __builtin_ctz(solid);
            const int32_t top = (row + cell / 2) * HORDE_TILE;
            const point2 low = {(float)((column + cell % 2) * HORDE_TILE), (float)top};
            const point2 past = {at.x - low.x, at.y - low.y};
            const point2 out = {past.x < 0            ? past.x
                                : past.x > HORDE_TILE ? past.x - HORDE_TILE
                                                      : 0,
                                past.y < 0            ? past.y
                                : past.y > HORDE_TILE ? past.y - HORDE_TILE
                                                      : 0};
            const float square = dot2(out, out);
            if (square < HORDE_RADIUS * HORDE_RADIUS && square > 0) {
                at = step2(at, out, HORDE_RADIUS / sqrtf(square) - 1);
                blocked = true;
            }
        }
        s->x[i] = at.x;
        s->y[i] = at.y;
        s->blocked[i] = blocked;
    }
}

/* Takes the bodies one tick on by Graze's rules. Like move-10k's, they bounce off the walls. */
static void horde_advance(void *state) {
    horde_scene *s = state;
    memcpy(s->x, s->start_x, sizeof s->x);
    memcpy(s->y, s->start_y, sizeof s->y);
    horde_graze(s);
    for (int32_t i = 0; i < HORDE; i++) {
        const grz_vec lost = {s->x[i] - s->start_x[i] - s->dx[i],
                              s->y[i] - s->start_y[i] - s->dy[i]};
        const double depth = hypot(lost.x, lost.y);
        if (depth > 0) {
            const grz_vec normal = {lost.x / depth, lost.y / depth};
            const grz_vec velocity = grz_bounce(s->dx[i], s->dy[i], normal, 1);
            s->dx[i] = (float)fmax(-HORDE_SPEED, fmin(velocity.x, HORDE_SPEED));
            s->dy[i] = (float)fmax(-HORDE_SPEED, fmin(velocity.y, HORDE_SPEED));
        }
    }
    memcpy(s->start_x, s->x, sizeof s->x);
    memcpy(s->start_y, s->y, sizeof s->y);
}

static void horde_start(horde_scene *s) {
    rng r = {3};
    for (int32_t i = 0; i < HORDE_TILES * HORDE_TILES; i++) {
        const int32_t x = i % HORDE_TILES;
        const int32_t y = i / HORDE_TILES;
        s->cells[y][x] =
            random_chance(&r, 20) || x % (HORDE_TILES - 1) == 0 || y % (HORDE_TILES - 1) == 0;
    }
    for (int32_t i = 0; i < HORDE; i++) {
        int32_t x;
        int32_t y;
        do {
            x = random_int(&r, 0, HORDE_TILES - 1);
            y = random_int(&r, 0, HORDE_TILES - 1);
        } while (s->cells[y][x]);
        s->start_x[i] = ((float)x + 0.5F) * HORDE_TILE;
        s->start_y[i] = ((float)y + 0.5F) * HORDE_TILE;
        s->dx[i] = (float)random_pixels(&r, -HORDE_SPEED, HORDE_SPEED);
        s->dy[i] = (float)random_pixels(&r, -HORDE_SPEED, HORDE_SPEED);
    }
    /* Until the bodies have spread from the middles of their tiles. */
    for (int32_t tick = 0; tick < 100; tick++) {
        horde_advance(s);
    }
}

static void run_horde(bench *b) {
    horde_scene *s = bench_allocate(1, sizeof *s);
    horde_start(s);
    bench_run(b, &(workload){.name = "slide-10k",
                             .state = s,
                             .move = horde_advance,
                             .grows_from = "move-10k",
                             .max_growth = 3,
                             .contenders = {{PEER_GRAZE, s, horde_graze, NULL},
                                            {PEER_PLAIN, s, horde_plain, NULL}}});
    free(s);
}

void bench_slide(bench *b) {
    if (bench_wants(b, "slide-hills")) {
        run_hills(b);
    }
    if (bench_wants(b, "slide-10k")) {
        run_horde(b);
    }
}
