/* The reader and the writer of JSON shapes, which the hitbox file and the command share. */
#include <support/testing.h>

#include <shape_json/shape_json.h>

enum { MAX_SIDE = 70 };

typedef struct mask_memory {
    grz_mask mask;
    uint8_t pixels[GRZ_MASK_BYTES(MAX_SIDE, MAX_SIDE)];
} mask_memory;

/* Each mask that is read replaces the one before. */
static void *allocate(void *user, size_t size) {
    static mask_memory memory;
    (void)user;
    return size <= sizeof memory ? &memory : NULL;
}

static shape_reader reader = {.allocate = allocate};

static grz_status parse(grz_shape *out, const char *text) {
    json_t *const json = json_loads(text, 0, NULL);
    assert_non_null(json);
    const grz_status status = grzi_shape_from_json(&reader, json, grzi_shape_kind_in(json), out);
    json_decref(json);
    return status;
}

/* With the 15 digits that the command prints. The text lasts until the next call. */
static const char *print(const grz_shape *shape) {
    static char text[8192];
    json_t *const json = grzi_shape_to_json(shape);
    const size_t size = json_dumpb(json, text, sizeof text, JSON_REAL_PRECISION(15));
    assert_in_range(size, 1, sizeof text - 1);
    text[size] = '\0';
    json_decref(json);
    return text;
}

TEST(each_kind_is_written_as_it_is_read) {
    static const char *const texts[] = {"{\"point\": [-1000000.00390625, 2]}",
                                        "{\"box\": [1, 2, 3.5, 0]}",
                                        "{\"circle\": [1, 2, 3]}",
                                        "{\"capsule\": [1, 2, 3, 4, 0.25]}",
                                        "{\"polygon\": [[0, 0], [4, 0], [0, 3]]}",
                                        "{\"mask\": [\"#.\", \"##\"], \"at\": [1, -2.5]}",
                                        "{\"mask\": [], \"at\": [0, 0]}"};
    for (int32_t i = 0; i < COUNT_OF(texts); i++) {
        grz_shape shape;
        assert_ok(parse(&shape, texts[i]));
        assert_string_equal(print(&shape), texts[i]);
    }
}

TEST(a_flipped_mask_is_written_mirrored) {
    static const char *const expected[] = {"{\"mask\": [\"##.\", \"#..\"], \"at\": [1, 2]}",
                                           "{\"mask\": [\".##\", \"..#\"], \"at\": [-4, 2]}",
                                           "{\"mask\": [\"#..\", \"##.\"], \"at\": [1, -4]}",
                                           "{\"mask\": [\"..#\", \".##\"], \"at\": [-4, -4]}"};
    grz_shape upright;
    assert_ok(parse(&upright, expected[0]));
    for (int32_t i = 0; i < COUNT_OF(expected); i++) {
        grz_shape flipped;
        assert_ok(grz_place(&flipped, &upright, &(grz_pose){.flip_x = i % 2, .flip_y = i / 2}));
        assert_string_equal(print(&flipped), expected[i]);
    }
}

static grz_shape random_mask(rng *r, double x, double y) {
    static mask_memory memory;
    grz_mask *const mask = &memory.mask;
    const int32_t width = random_int(r, 1, MAX_SIDE);
    const int32_t height = random_int(r, 1, MAX_SIDE);
    assert_ok(grz_mask_blank(mask, width, height, memory.pixels, sizeof memory.pixels));
    for (int32_t i = 0; i < width * height; i++) {
        assert_ok(grz_mask_set(mask, i % width, i / width, random_chance(r, 50)));
    }
    grz_pose pose = {.x = x, .y = y, .flip_x = random_chance(r, 50)};
    pose.flip_y = random_chance(r, 50);
    grz_shape upright;
    grz_shape placed;
    assert_ok(grz_mask_shape(&upright, mask, 0, 0));
    assert_ok(grz_place(&placed, &upright, &pose));
    return placed;
}

static grz_shape random_shape(rng *r, grz_shape_kind kind) {
    const double x = random_pixels(r, -1000000, 1000000);
    const double y = random_pixels(r, -1000000, 1000000);
    const double a = random_pixels(r, 1, 4000);
    const double b = random_pixels(r, 1, 4000);
    grz_shape shape;
    switch (kind) {
    case GRZ_POINT:
        assert_ok(grz_point(&shape, x, y));
        break;
    case GRZ_BOX:
        assert_ok(grz_box(&shape, x, y, a, b));
        break;
    case GRZ_CIRCLE:
        assert_ok(grz_circle(&shape, x, y, a));
        break;
    case GRZ_CAPSULE:
        assert_ok(grz_capsule(&shape, x, y, x + a, y - b, random_pixels(r, 0, 100)));
        break;
    case GRZ_POLYGON:
        assert_ok(grz_ellipse(&shape, x, y, a, b, random_int(r, 0, 359)));
        break;
    default:
        shape = random_mask(r, x, y);
    }
    return shape;
}

/* The core's own overlap test says which pixels of a flipped mask are solid. */
static void assert_same_pixels(const grz_shape *a, const grz_shape *b) {
    const grz_vec corner = grz_position(a);
    for (int32_t y = 0; y < a->mask->height; y++) {
        for (int32_t x = 0; x < a->mask->width; x++) {
            grz_shape centre;
            assert_ok(grz_point(&centre, corner.x + x + 0.5, corner.y + y + 0.5));
            assert_int_equal(grz_overlap(a, &centre), grz_overlap(b, &centre));
        }
    }
}

TEST(any_shape_comes_back_exactly) {
    rng r = {11};
    for (int32_t round = 0; round < 200; round++) {
        for (grz_shape_kind kind = GRZ_POINT; kind <= GRZ_MASK; kind++) {
            const grz_shape written = random_shape(&r, kind);
            grz_shape read;
            assert_ok(parse(&read, print(&written)));
            assert_int_equal(read.kind, kind);
            assert_int_equal(read.count, written.count);
            assert_int_equal(read.radius, written.radius);
            assert_memory_equal(read.points, written.points,
                                (size_t)read.count * sizeof *read.points);
            if (kind == GRZ_MASK) {
                assert_same_pixels(&written, &read);
            }
        }
    }
}

TEST(bad_notation_names_its_cause) {
    static const char *const cases[][2] = {
        {"{\"box\": [1, 2, \"3\", 4]}",
         "\"box\" must be a list of 4 numbers, not [1, 2, \"3\", 4]: write [x, y, w, h]"},
        {"{\"point\": 7}", "\"point\" must be a list of 2 numbers, not 7: write [x, y]"},
        {"{\"polygon\": 7}", "\"polygon\" must be a list of corners: write [[x, y], ...]"},
        {"{\"polygon\": [[0, 0], [1]]}",
         "\"polygon corner\" must be a list of 2 numbers, not [1]: write [x, y]"},
        {"{\"mask\": \"#\"}", "\"mask\" needs an array of strings, one for each row"},
        {"{\"mask\": [\"#\", 1]}", "row 2 of \"mask\" is not a string"},
        {"{\"mask\": [\"#\", \"x\"]}", "row 2 of \"mask\" has more than '#' and '.' in it"},
        {"{\"mask\": [], \"at\": [1]}",
         "\"at\" must be a list of 2 numbers, not [1]: write [x, y]"}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        grz_shape shape;
        assert_status(parse(&shape, cases[i][0]), GRZ_ERROR_FORMAT);
        assert_string_equal(reader.error, cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_is_written_as_it_is_read),
        cmocka_unit_test(a_flipped_mask_is_written_mirrored),
        cmocka_unit_test(any_shape_comes_back_exactly),
        cmocka_unit_test(bad_notation_names_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
