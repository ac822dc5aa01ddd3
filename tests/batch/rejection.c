/* The cull rejects in floats, and must never lose an item by it. Here each item is placed at exact
 * contact or a hair from it, in every layout, and the queries run in every state of the FPU. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */
#include <math.h>
#include <string.h>
#include <sys/mman.h>

#include "scene.h"
#include "support/fpu.h"

/* A multiple of any page size, and room for the longest column. */
enum { REGION = 1 << 17, MOST_ITEMS = 700, COLUMNS = MOVE_Y + 1 };

static scene sample;

/* A region for each column, between pages that cannot be read. */
static uint8_t *regions[COLUMNS];

static int map_regions(void **state) {
    (void)state;
    uint8_t *all = mmap(NULL, (size_t)(2 * COLUMNS + 1) * REGION, PROT_NONE,
                        MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(all != MAP_FAILED);
    for (int32_t i = 0; i < COLUMNS; i++) {
        regions[i] = all + (size_t)(2 * i + 1) * REGION;
        assert_int_equal(mprotect(regions[i], REGION, PROT_READ | PROT_WRITE), 0);
    }
    return 0;
}

/* The layout */

/* Puts the columns that a batch has in arrays or in structs, so that their first or their last
 * value touches a page that cannot be read. A column that is NULL is left out. */
static void lay_out(grz_column *columns[COLUMNS], rng *r, int32_t count, int32_t size) {
    /* The fields go in pairs, in any order, and in some structs with gaps between them. */
    const bool in_structs = random_chance(r, 60);
    const int32_t gap = random_chance(r, 50) ? 0 : random_int(r, 1, 5);
    const int32_t start = random_int(r, 0, 2);
    int32_t offsets[COLUMNS];
    int32_t span = 0;
    for (int32_t i = 0; i < COLUMNS; i++) {
        const int32_t f = (i + 2 * start) % COLUMNS;
        if (columns[f]) {
            offsets[f] = span + (span && f % 2 == 0 ? size * random_int(r, 0, gap) : 0);
            span = offsets[f] + size;
        }
    }
    const int32_t padding =
        random_chance(r, 90) ? 4 * random_int(r, 0, 2 * gap) : random_int(r, 1, 3);
    const int32_t stride = in_structs ? span + padding : size;
    const bool at_end = random_chance(r, 50);
    for (int32_t f = 0; f < COLUMNS; f++) {
        if (columns[f]) {
            const bool by_itself = !in_structs || (f != X && random_chance(r, 4));
            const int32_t length = (count - 1) * stride + (by_itself ? size : span);
            assert_true(length <= REGION);
            const uint8_t *base = regions[by_itself ? f : X] + (at_end ? REGION - length : 0);
            *columns[f] = (grz_column){.first = base + (by_itself ? 0 : offsets[f]),
                                       .stride = (uint32_t)stride,
                                       .size = (uint16_t)size};
        }
    }
}

/* The items */

/* A length on a grain that the columns hold exactly. */
static double any_length(rng *r, int32_t most, double grain) {
    return floor(random_pixels(r, 0, most) / grain) * grain;
}

/* Where an item of a size must be to touch the shape at a distance, from one of eight sides. */
static grz_vec touching_place(const scene *s, rng *r, grz_vec size, double gap) {
    const grz_rect bounds = grz_bounds(&s->shape);
    const bool boxes = s->batch.kind == GRZ_BOXES;
    /* The rectangle that the item's position must come within `reach` of. */
    const double radius = grz_to_pixels(s->shape.radius);
    const double reach = radius + gap + (boxes ? 0 : size.x);
    const grz_vec low = {bounds.x + radius - (boxes ? size.x : 0),
                         bounds.y + radius - (boxes ? size.y : 0)};
    const grz_vec high = {bounds.x + bounds.width - radius, bounds.y + bounds.height - radius};

    static const grz_vec directions[] = {{1, 0}, {0, 1}, {0.6, 0.8}, {12.0 / 13, 5.0 / 13}};
    const grz_vec direction = directions[random_int(r, 0, COUNT_OF(directions) - 1)];
    const double dx = floor(reach * direction.x * 256) / 256;
    const double dy = floor(sqrt(reach * reach - dx * dx) * 256) / 256;
    return (grz_vec){random_chance(r, 50) ? low.x - dx : high.x + dx,
                     random_chance(r, 50) ? low.y - dy : high.y + dy};
}

/* Mostly a value that still rounds to this one, and sometimes the next, or one that is bad. */
static double disturbed(rng *r, double value) {
    static const double units[] = {0, 0, 0, 0.499, -0.499, 0.499, -0.499, 0.5, -0.5, 1, -1};
    static const double odd[] = {NAN,  -NAN,  INFINITY, -INFINITY, 1e300, -1e30,
                                 3e19, 1e-42, -1e-42,   5e-324,    -0.0};
    return random_chance(r, 2) ? odd[random_int(r, 0, COUNT_OF(odd) - 1)]
                               : value + units[random_int(r, 0, COUNT_OF(units) - 1)] / 256;
}

static void place_items(scene *s, rng *r, grz_column *columns[COLUMNS], int32_t size,
                        double grain) {
    const grz_batch *batch = &s->batch;
    const bool is_sweep = columns[MOVE_X] != NULL;
    const int32_t near_percent = random_chance(r, 50) ? 100 : 10;
    for (int32_t i = 0; i < batch->count; i++) {
        double *item = s->values[i];
        const grz_column *width = batch->kind == GRZ_BOXES ? &batch->width : &batch->radius;
        item[WIDTH] = columns[WIDTH] ? any_length(r, size, grain) : width->same;
        item[HEIGHT] = columns[HEIGHT] ? any_length(r, size, grain) : batch->height.same;
        grz_vec at = touching_place(s, r, (grz_vec){item[WIDTH], item[HEIGHT]}, s->query.graze);
        at.x += random_chance(r, near_percent) ? 0 : 9 * size;
        const grz_vec by = {any_length(r, size, grain) - any_length(r, size, grain),
                            any_length(r, size, grain) - any_length(r, size, grain)};
        if (is_sweep && random_chance(r, 50)) { /* the contact is at the start of the path */
            at = (grz_vec){at.x + by.x - s->by.x, at.y + by.y - s->by.y};
        }
        item[X] = at.x - batch->origin.x;
        item[Y] = at.y - batch->origin.y;
        item[MOVE_X] = batch->previous_x.size ? item[X] - by.x : by.x;
        item[MOVE_Y] = batch->previous_x.size ? item[Y] - by.y : by.y;
        for (int32_t f = 0; f < COLUMNS; f++) {
            if (columns[f]) {
                uint8_t *to = (uint8_t *)columns[f]->first + (size_t)i * columns[f]->stride;
                item[f] = scene_store(to, disturbed(r, item[f]), batch->format, columns[f]->size);
            }
        }
    }
}

static void make_scene(scene *s, rng *r, bool is_sweep) {
    static const grz_format formats[] = {GRZ_FLOAT,       GRZ_FLOAT,      GRZ_FLOAT,
                                         GRZ_FLOAT,       GRZ_FIXED_24_8, GRZ_FIXED_24_8,
                                         GRZ_FIXED_16_16, GRZ_INTEGER};
    static const int32_t sizes[] = {1, 6, 6, 30, 200, GRZ_MAX_RADIUS / 2, GRZ_MAX_RADIUS};
    static const int32_t ranges[] = {0, 640, 30000, 100000, GRZ_MAX_POSITION};
    memset(s, 0, offsetof(scene, values));
    grz_batch *batch = &s->batch;
    batch->count = random_int(r, 1, random_chance(r, 4) ? MOST_ITEMS : 100);
    batch->kind = random_chance(r, 70) ? GRZ_CIRCLES : GRZ_BOXES;
    batch->format = formats[random_int(r, 0, COUNT_OF(formats) - 1)];
    const double grain = batch->format == GRZ_INTEGER ? 1 : 1.0 / 256;
    const int32_t size = sizes[random_int(r, 0, COUNT_OF(sizes) - 1 - is_sweep)];
    const int32_t range = ranges[random_int(r, 0, batch->format == GRZ_FIXED_16_16 ? 2 : 4)];
    const double inset = fmin(any_length(r, 3 * size, grain), range);
    const grz_vec at = {random_chance(r, 50) ? range - inset : inset - range,
                        any_length(r, range, grain)};
    if (random_chance(r, 20)) {
        batch->origin = (grz_vec){at.x, any_length(r, range, grain)};
    }
    const bool is_round = random_chance(r, 70);
    assert_ok(is_round ? grz_circle(&s->shape, at.x, at.y, any_length(r, size, grain))
                       : grz_box(&s->shape, at.x, at.y, grain + any_length(r, size, grain),
                                 grain + any_length(r, size, grain)));
    s->query.graze =
        (is_round || !is_sweep) && random_chance(r, 70) ? any_length(r, size, grain) : 0;

    const bool boxes = batch->kind == GRZ_BOXES;
    grz_column *columns[COLUMNS] = {&batch->x, &batch->y, boxes ? &batch->width : &batch->radius,
                                    boxes ? &batch->height : NULL};
    for (int32_t f = WIDTH; f <= HEIGHT; f++) {
        if (columns[f] && random_chance(r, 30)) {
            *columns[f] = GRZ_SAME(any_length(r, size, grain));
            columns[f] = NULL;
        }
    }
    if (is_sweep) {
        const bool previous = random_chance(r, 50);
        columns[MOVE_X] = previous ? &batch->previous_x : &batch->velocity_x;
        columns[MOVE_Y] = previous ? &batch->previous_y : &batch->velocity_y;
        s->by.x = random_chance(r, 50) ? 0 : any_length(r, size, grain);
    }
    lay_out(columns, r, batch->count, batch->format == GRZ_FLOAT && random_chance(r, 40) ? 8 : 4);
    place_items(s, r, columns, size, grain);
}

TEST(no_hit_is_lost) {
    static grz_hit expected[MOST_ITEMS];
    static grz_hit hits[MOST_ITEMS];
    rng r = {5};
    int32_t found = 0;
    for (int32_t round = 0; round < 8000; round++) {
        make_scene(&sample, &r, false);
        const int32_t total = slow_hits(&sample, expected);
        for (int32_t fpu_state = FPU_STATES - 1; fpu_state >= 0; fpu_state--) {
            set_fpu(fpu_state);
            const int32_t got =
                grz_batch_hits(&sample.batch, &sample.shape, &sample.query, hits, MOST_ITEMS);
            assert_int_equal(got, total);
            assert_memory_equal(hits, expected, (size_t)total * sizeof hits[0]);
        }
        found += total;
    }
    assert_true(found > 100000);
}

TEST(no_swept_hit_is_lost) {
    static grz_timed_hit expected[MOST_ITEMS];
    static grz_timed_hit hits[MOST_ITEMS];
    rng r = {6};
    int32_t found = 0;
    for (int32_t round = 0; round < 2500; round++) {
        make_scene(&sample, &r, true);
        const int32_t total = slow_sweep(&sample, expected);
        for (int32_t fpu_state = FPU_STATES - 1; total >= 0 && fpu_state >= 0; fpu_state--) {
            set_fpu(fpu_state);
            const int32_t got = grz_batch_sweep(&sample.batch, &sample.shape, sample.by.x,
                                                sample.by.y, &sample.query, hits, MOST_ITEMS);
            assert_int_equal(got, total);
            assert_memory_equal(hits, expected, (size_t)total * sizeof hits[0]);
        }
        found += total;
    }
    assert_true(found > 30000);
}

/* The stats count the items whose bounds touch, and not what a kernel happened to let through. */
TEST(the_stats_do_not_depend_on_the_cull) {
    rng r = {7};
    for (int32_t round = 0; round < 300; round++) {
        make_scene(&sample, &r, false);
        const grz_rect bounds = grz_bounds(&sample.shape);
        int64_t touching = 0;
        for (int32_t i = 0; i < sample.batch.count; i++) {
            grz_shape item;
            if (scene_item(&sample, i, &item)) {
                const grz_fixed_vec low = item.points[0];
                const grz_fixed_vec high = item.points[item.count - 1];
                const double reach = grz_to_pixels(item.radius) + sample.query.graze;
                touching += grz_to_pixels(high.x) + reach >= bounds.x &&
                            grz_to_pixels(low.x) - reach <= bounds.x + bounds.width &&
                            grz_to_pixels(high.y) + reach >= bounds.y &&
                            grz_to_pixels(low.y) - reach <= bounds.y + bounds.height;
            }
        }
        grz_stats stats = {0};
        sample.query.stats = &stats;
        assert_true(grz_batch_hits(&sample.batch, &sample.shape, &sample.query, NULL, 0) >= 0);
        assert_int_equal(stats.candidates, touching);
    }
}

/* Long enough to be prefetched, and to fill the list of candidates many times. */
TEST(a_long_batch_gives_each_hit_once) {
    enum { COUNT = 40001, EVERY = 37 };
    static double doubles[COUNT];
    static float floats[COUNT];
    static int32_t units[COUNT];
    static grz_hit hits[COUNT];
    for (int32_t i = 0; i < COUNT; i++) {
        floats[i] = i % EVERY ? 500 : 1;
        doubles[i] = floats[i];
        units[i] = grz_to_fixed(doubles[i]);
    }
    const grz_column columns[] = {GRZ_ARRAY(doubles), GRZ_ARRAY(floats), GRZ_ARRAY(units)};
    grz_shape player;
    assert_ok(grz_circle(&player, 4, 5, 4));
    for (int32_t c = 0; c < 2 * COUNT_OF(columns); c++) {
        const grz_column column = columns[c / 2];
        const grz_batch batch = {.count = COUNT,
                                 .format = column.is_float ? GRZ_FLOAT : GRZ_FIXED_24_8,
                                 .x = column,
                                 .y = column,
                                 .radius = c % 2 ? column : GRZ_SAME(1)};
        const int32_t total = grz_batch_hits(&batch, &player, NULL, hits, COUNT);
        assert_int_equal(total, (COUNT + EVERY - 1) / EVERY);
        for (int32_t i = 0; i < total; i++) {
            assert_int_equal(hits[i].index, i * EVERY);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_hit_is_lost),
        cmocka_unit_test(no_swept_hit_is_lost),
        cmocka_unit_test(the_stats_do_not_depend_on_the_cull),
        cmocka_unit_test(a_long_batch_gives_each_hit_once),
    };
    return cmocka_run_group_tests(tests, map_regions, NULL);
}
