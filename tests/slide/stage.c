#include "stage.h"

#include <string.h>

int32_t next_scene(int32_t scene, int32_t count, const int32_t *rare) {
    while (*rare <= scene) {
        rare++;
    }
    return scene + 1 < count ? scene + 1 : *rare;
}

double uniform(rng *r, double low, double high) {
    return low + (high - low) * (double)(random_bits(r) >> 11) / 9007199254740992.0;
}

grz_vec heading(double degrees, double length) {
    return (grz_vec){cos(degrees * RADIANS) * length, sin(degrees * RADIANS) * length};
}

double dot(grz_vec a, grz_vec b) {
    return a.x * b.x + a.y * b.y;
}

double degrees_between(grz_vec a, grz_vec b) {
    return fabs(atan2(a.x * b.y - a.y * b.x, dot(a, b))) / RADIANS;
}

frame random_frame(rng *r, double degrees) {
    const double far = random_chance(r, 20) ? 900000 : 300;
    const double x = uniform(r, -far, far);
    return (frame){{x, uniform(r, -far, far)}, heading(degrees, 1)};
}

grz_vec frame_vector(frame f, double x, double y) {
    return (grz_vec){f.right.x * x - f.right.y * y, f.right.y * x + f.right.x * y};
}

grz_vec in_frame(frame f, double x, double y) {
    const grz_vec v = frame_vector(f, x, y);
    return (grz_vec){f.origin.x + v.x, f.origin.y + v.y};
}

grz_vec frame_parts(frame f, grz_vec vector) {
    return (grz_vec){dot(vector, f.right), dot(vector, frame_vector(f, 0, 1))};
}

grz_shape random_body(rng *r, grz_vec at, double size) {
    const double a = uniform(r, 0.4, 0.7) * size;
    const double b = uniform(r, 0.4, 0.7) * size;
    const double angle = uniform(r, 0, 360);
    const grz_vec arm = heading(random_chance(r, 50) ? 90 : angle, size - a);
    grz_shape body;
    grz_vec corners[6];
    const int32_t count = random_int(r, 3, 6);
    for (int32_t i = 0; i < count; i++) {
        const grz_vec spoke = heading(angle + 360.0 * i / count, size);
        corners[i] = (grz_vec){at.x + spoke.x, at.y + spoke.y};
    }
    switch (random_int(r, 0, 3)) {
    case 0:
        assert_ok(grz_circle(&body, at.x, at.y, a));
        break;
    case 1:
        assert_ok(grz_capsule(&body, at.x - arm.x, at.y - arm.y, at.x + arm.x, at.y + arm.y, a));
        break;
    case 2:
        assert_ok(grz_box(&body, at.x - a, at.y - b, 2 * a, 2 * b));
        break;
    default:
        assert_ok(grz_polygon(&body, corners, count));
    }
    return body;
}

/* A convex shape's points and radius, in pixels. */
typedef struct hull {
    int32_t count;
    double radius;
    grz_vec points[GRZ_MAX_CORNERS];
} hull;

static void box_hull(hull *out, double left, double top, double right, double bottom) {
    out->count = 4;
    out->radius = 0;
    out->points[0] = (grz_vec){left, top};
    out->points[1] = (grz_vec){right, top};
    out->points[2] = (grz_vec){right, bottom};
    out->points[3] = (grz_vec){left, bottom};
}

static void shape_hull(hull *out, const grz_shape *shape, grz_vec shift) {
    *out = (hull){.count = shape->count};
    out->radius = shape->radius * UNIT_PX;
    for (int32_t i = 0; i < shape->count; i++) {
        out->points[i] = (grz_vec){shape->points[i].x * UNIT_PX + shift.x,
                                   shape->points[i].y * UNIT_PX + shift.y};
    }
    if (shape->kind == GRZ_BOX) {
        box_hull(out, out->points[0].x, out->points[0].y, out->points[1].x, out->points[1].y);
    }
}

static double hull_reach(const hull *h, grz_vec from, grz_vec direction) {
    double most = -1e30;
    for (int32_t i = 0; i < h->count; i++) {
        const double reach =
            (h->points[i].x - from.x) * direction.x + (h->points[i].y - from.y) * direction.y;
        most = reach > most ? reach : most;
    }
    return most + h->radius;
}

double extent(const grz_shape *shape, frame f, double x, double y) {
    hull h;
    shape_hull(&h, shape, (grz_vec){0, 0});
    return hull_reach(&h, f.origin, frame_vector(f, x, y));
}

void put_above(grz_shape *body, frame f, double height) {
    const grz_vec by = frame_vector(f, 0, height - 0.02 - extent(body, f, 0, 1));
    assert_ok(grz_shift(body, by.x, by.y));
}

static double gap_along(const hull *a, const hull *b, double x, double y) {
    const double length = sqrt(x * x + y * y);
    if (length == 0) {
        return -1e30;
    }
    const grz_vec axis = {x / length, y / length};
    return -hull_reach(a, a->points[0], axis) -
           hull_reach(b, a->points[0], (grz_vec){-axis.x, -axis.y});
}

/* The widest gap on any separating axis: an edge's normal, or a line between two corners. It
 * stops at the first that is `enough`. */
static double hull_gap(const hull *a, const hull *b, double enough) {
    double gap = gap_along(a, b, 1, 0);
    for (int32_t side = 0; side < 2; side++) {
        const hull *h = side ? b : a;
        for (int32_t i = 0; i < h->count && gap < enough; i++) {
            const grz_vec p = h->points[i];
            const grz_vec q = h->points[(i + 1) % h->count];
            gap = fmax(gap, gap_along(h, side ? a : b, q.y - p.y, p.x - q.x));
        }
    }
    for (int32_t i = 0; i < a->count * b->count && gap < enough; i++) {
        const grz_vec p = a->points[i % a->count];
        const grz_vec q = b->points[i / a->count];
        gap = fmax(gap, gap_along(a, b, q.x - p.x, q.y - p.y));
    }
    return gap;
}

double gap_between(const grz_shape *a, const grz_shape *b) {
    hull first;
    hull second;
    shape_hull(&first, a, (grz_vec){0, 0});
    shape_hull(&second, b, (grz_vec){0, 0});
    return hull_gap(&first, &second, 1e30);
}

typedef struct gauge {
    hull body;
    double left, top, right, bottom; /* a pixel around the body */
    double least;
} gauge;

static void measure(gauge *g, const hull *part) {
    uint32_t sides = 15;
    for (int32_t i = 0; i < part->count; i++) {
        const grz_vec p = part->points[i];
        sides &=
            (p.x + part->radius < g->left ? 1U : 0U) | (p.x - part->radius > g->right ? 2U : 0U) |
            (p.y + part->radius < g->top ? 4U : 0U) | (p.y - part->radius > g->bottom ? 8U : 0U);
    }
    if (!sides) {
        g->least = fmin(g->least, hull_gap(&g->body, part, g->least));
    }
}

static double rounded(double pixels) {
    return nearbyint(pixels * 256) / 256;
}

static void measure_mask(gauge *g, const grz_shape *shape) {
    const grz_vec at = {shape->points[0].x * UNIT_PX, shape->points[0].y * UNIT_PX};
    for (int32_t y = (int32_t)floor(g->top - at.y); y < g->bottom - at.y; y++) {
        for (int32_t x = (int32_t)floor(g->left - at.x); x < g->right - at.x; x++) {
            const int32_t first = x;
            while (x < g->right - at.x && grz_mask_get(shape->mask, x, y)) {
                x++;
            }
            if (x > first) {
                hull run;
                box_hull(&run, at.x + first, at.y + y, at.x + x, at.y + y + 1);
                measure(g, &run);
            }
        }
    }
}

static void measure_map(gauge *g, const grz_tilemap *map) {
    const double size = rounded(map->tile_width);
    const grz_vec at = {rounded(map->origin.x), rounded(map->origin.y)};
    for (int32_t y = (int32_t)floor((g->top - at.y) / size); y * size < g->bottom - at.y; y++) {
        for (int32_t x = (int32_t)floor((g->left - at.x) / size); x * size < g->right - at.x; x++) {
            const bool inside = x >= 0 && y >= 0 && x < map->columns && y < map->rows;
            const grz_tile *tile =
                &map->tiles[inside ? ((const uint8_t *)map->cells)[y * map->columns + x]
                                   : !map->open];
            const grz_vec corner = {at.x + x * size, at.y + y * size};
            hull part;
            box_hull(&part, corner.x, corner.y, corner.x + size, corner.y + size);
            if (tile->kind == GRZ_TILE_FLOOR) {
                part.points[0].y += size - rounded(tile->left);
                part.points[1].y += size - rounded(tile->right);
            } else if (tile->kind == GRZ_TILE_CEILING) {
                part.points[3].y -= size - rounded(tile->left);
                part.points[2].y -= size - rounded(tile->right);
            } else if (tile->kind != GRZ_TILE_SOLID) {
                continue;
            } else if (tile->shape_count > 0) {
                shape_hull(&part, tile->shapes, corner);
            }
            measure(g, &part);
        }
    }
}

static void measure_shape(gauge *g, const grz_shape *shape, const grz_pose *pose) {
    grz_shape placed;
    if (pose) {
        assert_int_equal(grz_place(&placed, shape, pose), GRZ_OK);
        shape = &placed;
    }
    if (shape->kind == GRZ_MASK) {
        measure_mask(g, shape);
    } else {
        hull part;
        shape_hull(&part, shape, (grz_vec){0, 0});
        measure(g, &part);
    }
}

double clearance(const stage *s, const grz_shape *body) {
    gauge g;
    const grz_vec zero = {0, 0};
    shape_hull(&g.body, body, zero);
    g.left = -hull_reach(&g.body, zero, (grz_vec){-1, 0}) - 1;
    g.top = -hull_reach(&g.body, zero, (grz_vec){0, -1}) - 1;
    g.right = hull_reach(&g.body, zero, (grz_vec){1, 0}) + 1;
    g.bottom = hull_reach(&g.body, zero, (grz_vec){0, 1}) + 1;
    g.least = 1;
    for (const grz_obstacle *o = s->obstacles; o < s->obstacles + s->count; o++) {
        if (o->trigger || o->one_way.x != 0 || o->one_way.y != 0) {
            continue;
        }
        if (o->shape) {
            measure_shape(&g, o->shape, o->pose);
        } else if (o->map) {
            measure_map(&g, o->map);
        }
        for (int32_t i = 0; o->polyline && i < o->polyline->count - !o->polyline->closed; i++) {
            const grz_vec p = o->polyline->points[i];
            const grz_vec q = o->polyline->points[(i + 1) % o->polyline->count];
            grz_shape segment;
            grz_capsule(&segment, p.x, p.y, q.x, q.y, 0);
            measure_shape(&g, &segment, o->pose);
        }
    }
    return g.least;
}

void clear_stage(stage *s) {
    s->count = s->point_count = 0;
}

static grz_obstacle *add_obstacle(stage *s, grz_obstacle obstacle) {
    assert_true(s->count < STAGE_PARTS - 1);
    s->obstacles[s->count] = obstacle;
    return &s->obstacles[s->count++];
}

grz_obstacle *add_shape(stage *s, grz_shape shape) {
    s->shapes[s->count] = shape;
    return add_obstacle(s, (grz_obstacle){.shape = &s->shapes[s->count]});
}

static grz_obstacle *add_quad(stage *s, grz_vec a, grz_vec b, grz_vec c, grz_vec d) {
    const grz_vec corners[] = {a, b, c, d};
    grz_shape shape;
    assert_ok(grz_polygon(&shape, corners, 4));
    return add_shape(s, shape);
}

grz_obstacle *add_block(stage *s, frame f, double x, double y, double width, double height) {
    if (f.right.x == 1) {
        grz_shape box;
        assert_ok(grz_box(&box, f.origin.x + x, f.origin.y + y, width, height));
        return add_shape(s, box);
    }
    return add_quad(s, in_frame(f, x, y), in_frame(f, x + width, y),
                    in_frame(f, x + width, y + height), in_frame(f, x, y + height));
}

grz_obstacle *add_line(stage *s, const grz_vec *points, int32_t count, bool closed) {
    assert_true(s->point_count + count <= STAGE_POINTS);
    memcpy(s->points + s->point_count, points, (size_t)count * sizeof *points);
    s->lines[s->count] = (grz_polyline){s->points + s->point_count, count, closed};
    s->point_count += count;
    return add_obstacle(s, (grz_obstacle){.polyline = &s->lines[s->count]});
}

grz_obstacle *add_blank_mask(stage *s, grz_vec at, int32_t width, int32_t height) {
    grz_shape shape;
    assert_ok(grz_mask_blank(&s->mask, width, height, s->mask_memory, sizeof s->mask_memory));
    assert_ok(grz_mask_shape(&shape, &s->mask, at.x, at.y));
    return add_shape(s, shape);
}

grz_obstacle *add_random_map(stage *s, rng *r, grz_vec at, double tile, bool varied) {
    const grz_vec wedge[] = {{0, 0}, {tile, 0}, {tile, tile * 0.4}, {tile * 0.3, tile}, {0, tile}};
    assert_ok(grz_polygon(&s->tile_shapes[0], wedge, 5));
    assert_ok(grz_circle(&s->tile_shapes[1], tile / 2, tile / 2, tile / 3));
    const grz_tile tiles[] = {
        {.kind = GRZ_TILE_EMPTY},
        {.kind = GRZ_TILE_SOLID},
        {.kind = GRZ_TILE_FLOOR, .right = tile},
        {.kind = GRZ_TILE_CEILING, .left = tile * 0.7, .right = tile * 0.2},
        {.kind = GRZ_TILE_SOLID, .shapes = s->tile_shapes, .shape_count = 1},
        {.kind = GRZ_TILE_SOLID, .shapes = s->tile_shapes + 1, .shape_count = 1},
        {.kind = GRZ_TILE_ONE_WAY},
        {.kind = GRZ_TILE_TRIGGER}};
    memcpy(s->tiles, tiles, sizeof tiles);
    for (int32_t i = 0; i < COUNT_OF(s->cells); i++) {
        s->cells[i] = (uint8_t)(random_chance(r, 25) ? random_int(r, 1, varied ? 7 : 1) : 0);
    }
    s->map = (grz_tilemap){.cells = s->cells,
                           .columns = STAGE_TILES,
                           .rows = STAGE_TILES,
                           .tile_width = tile,
                           .tile_height = tile,
                           .origin = at,
                           .tiles = s->tiles,
                           .tile_count = COUNT_OF(tiles),
                           .open = random_chance(r, 50)};
    return add_obstacle(s, (grz_obstacle){.map = &s->map});
}

void add_ground(stage *s, rng *r, frame f, const grz_vec *profile, int32_t count) {
    const int32_t first = s->count;
    const int32_t form = random_int(r, 0, 2);
    grz_vec points[STAGE_POINTS];
    for (int32_t i = 0; i < count; i++) {
        points[i] = in_frame(f, profile[i].x, profile[i].y);
    }
    if (form == 0) {
        add_line(s, points, count, false);
    }
    for (int32_t i = 1; i < count && form != 0; i++) {
        const grz_vec a = profile[i - 1];
        const grz_vec b = profile[i];
        grz_shape segment;
        assert_ok(
            grz_capsule(&segment, points[i - 1].x, points[i - 1].y, points[i].x, points[i].y, 0));
        if (form == 1) {
            add_shape(s, segment);
        } else if (b.x > a.x) {
            const double base = fmax(a.y, b.y) + 60;
            add_quad(s, points[i - 1], points[i], in_frame(f, b.x, base), in_frame(f, a.x, base));
        }
    }
    shuffle_obstacles(s->obstacles + first, s->count - first, r);
}

void pose_obstacle(grz_obstacle *obstacle, stage *s, grz_pose pose) {
    const ptrdiff_t i = obstacle - s->obstacles;
    s->previous[i] = obstacle->pose ? *obstacle->pose : pose;
    s->poses[i] = pose;
    obstacle->pose = &s->poses[i];
    obstacle->previous = &s->previous[i];
}

void shuffle_obstacles(grz_obstacle *obstacles, int32_t count, rng *r) {
    for (int32_t i = count - 1; i > 0; i--) {
        const int32_t other = random_int(r, 0, i);
        const grz_obstacle held = obstacles[i];
        obstacles[i] = obstacles[other];
        obstacles[other] = held;
    }
}

grz_slid slide(const stage *s, grz_shape *body, grz_vec move, const grz_slide_options *options) {
    grz_slid slid;
    assert_int_equal(
        grz_move_and_slide(body, move.x, move.y, s->obstacles, s->count, options, &slid), GRZ_OK);
    assert_true(slid.on_wall == (slid.wall.obstacle >= 0));
    return slid;
}
