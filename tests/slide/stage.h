/* Levels for the tests of move and slide, and a check of them in doubles that shares no code with
 * the library. Random lengths here are no multiples of 1/256 px. */
#ifndef TESTS_SLIDE_STAGE_H
#define TESTS_SLIDE_STAGE_H

#include "support/testing.h"

#include <math.h>

#define UNIT_PX (1.0 / 256)
#define RADIANS (3.14159265358979323846 / 180)

enum {
    STAGE_PARTS = 96,
    STAGE_POINTS = 256,
    STAGE_TILES = 12,
    MASK_WIDTH = 256,
    MASK_HEIGHT = 160
};

/* Fails with the number of the scene, from which it can be made again. */
#define EXPECT(scene, condition)                                                                   \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fail_msg("scene %d: %s", (int)(scene), #condition);                                    \
        }                                                                                          \
    } while (0)

/* A place and a direction to build in: x runs along `right`, and y a quarter turn from it. */
typedef struct frame {
    grz_vec origin, right;
} frame;

typedef struct stage {
    int32_t count, point_count;
    grz_obstacle obstacles[STAGE_PARTS];
    grz_shape shapes[STAGE_PARTS];
    grz_polyline lines[STAGE_PARTS];
    grz_pose poses[STAGE_PARTS], previous[STAGE_PARTS];
    grz_vec points[STAGE_POINTS];
    grz_tilemap map;
    uint8_t cells[STAGE_TILES * STAGE_TILES];
    grz_tile tiles[8];
    grz_shape tile_shapes[2];
    grz_mask mask;
    uint8_t mask_memory[GRZ_MASK_BYTES(MASK_WIDTH, MASK_HEIGHT)];
} stage;

enum { NO_SCENE = INT32_MAX };

/* Counts through the first scenes, and then a rising list of rare ones that ends in NO_SCENE. */
int32_t next_scene(int32_t scene, int32_t count, const int32_t *rare);

double uniform(rng *r, double low, double high);
grz_vec heading(double degrees, double length);
double dot(grz_vec a, grz_vec b);
double degrees_between(grz_vec a, grz_vec b);

frame random_frame(rng *r, double degrees);
grz_vec in_frame(frame f, double x, double y);
grz_vec frame_vector(frame f, double x, double y);
grz_vec frame_parts(frame f, grz_vec vector);

/* A circle, capsule, box or polygon within `size` of a point. */
grz_shape random_body(rng *r, grz_vec at, double size);

/* How far a shape reaches from a frame's origin, along one of the frame's vectors. */
double extent(const grz_shape *shape, frame f, double x, double y);

/* Shifts a body to just above the line y = height of a frame. */
void put_above(grz_shape *body, frame f, double height);

void clear_stage(stage *s);
grz_obstacle *add_shape(stage *s, grz_shape shape);
grz_obstacle *add_block(stage *s, frame f, double x, double y, double width, double height);
grz_obstacle *add_line(stage *s, const grz_vec *points, int32_t count, bool closed);
grz_obstacle *add_blank_mask(stage *s, grz_vec at, int32_t width, int32_t height);

/* A map with whole tiles and, if `varied`, with slopes and shaped tiles too. */
grz_obstacle *add_random_map(stage *s, rng *r, grz_vec at, double tile, bool varied);

/* The ground under a line of points in a frame: one polyline, or segments or polygons, shuffled. */
void add_ground(stage *s, rng *r, frame f, const grz_vec *profile, int32_t count);

/* Makes the last pose the previous one, and gives an obstacle a new one. */
void pose_obstacle(grz_obstacle *obstacle, stage *s, grz_pose pose);

void shuffle_obstacles(grz_obstacle *obstacles, int32_t count, rng *r);

/* The gap between two convex shapes, or minus their depth. */
double gap_between(const grz_shape *a, const grz_shape *b);

/* The least gap to anything that blocks from every side, if it is under a pixel. */
double clearance(const stage *s, const grz_shape *body);

static inline bool is_free(const stage *s, const grz_shape *body) {
    return clearance(s, body) > -1e-7;
}

grz_slid slide(const stage *s, grz_shape *body, grz_vec move, const grz_slide_options *options);

#endif
