/* Numbers, shapes, masks, and the questions about two of them. */
#include <math.h>

#include "calls.h"

enum { CASES = 700, SPAN = 40 };

const grz_mask *sample_mask(void) {
    static uint8_t memory[GRZ_MASK_BYTES(37, 19)];
    static grz_mask mask;
    if (!mask.words) {
        REQUIRE_OK(grz_mask_blank(&mask, 37, 19, memory, sizeof memory));
        for (int32_t i = 0; i < 37 * 19; i++) {
            const int32_t x = i % 37 - 18;
            const int32_t y = i / 37 - 9;
            const int32_t radius_squared = x * x + 4 * y * y;
            const bool solid = radius_squared > 90 + 5 * x && radius_squared < 340 && i % 23 != 0;
            REQUIRE_OK(grz_mask_set(&mask, i % 37, i / 37, solid));
        }
    }
    return &mask;
}

static grz_status construct(grz_shape *out, int32_t kind, int32_t number, int32_t span) {
    const double x = random_length(number, 0, 0, span);
    const double y = random_length(number, 1, 0, span);
    const double a = random_length(number, 2, 1, 20);
    const double b = random_length(number, 3, 1, 20);
    const double angle = random_length(number, 4, -400, 400);
    const grz_vec corners[] = {{x, y}, {x, y + b}, {x + a, y + b + 3}, {x + a + 2, y - 1}};
    switch (kind) {
    case 0:
        return CALL(grz_point, out, x, y);
    case 1:
        return CALL(grz_box, out, x, y, a, b);
    case 2:
        return CALL(grz_circle, out, x, y, a / 2);
    case 3:
        return CALL(grz_capsule, out, x, y, x + a, y + 10 - b, number % 4);
    case 4:
        return CALL(grz_polygon, out, corners, COUNT_OF(corners));
    case 5:
        return CALL(grz_turned_box, out, x, y, a, b, angle);
    case 6:
        return CALL(grz_ellipse, out, x, y, a / 2, b / 2, angle);
    default:
        return CALL(grz_mask_shape, out, sample_mask(), x - 18, y - 9);
    }
}

static grz_shape shape_of_kind(int32_t kind, int32_t number, int32_t span) {
    grz_shape shape;
    REQUIRE_OK(construct(&shape, kind, number, span));
    note_shape(&shape);
    return shape;
}

grz_shape convex_shape(int32_t number, int32_t span) {
    return shape_of_kind(number % 7, number, span);
}

grz_shape any_shape(int32_t number, int32_t span) {
    return shape_of_kind(number % 8, number, span);
}

static void call_numbers(void) {
    /* Their words are free to change. */
    note(*CALL(grz_version, ) != '\0');
    note(*CALL(grz_kernel, ) != '\0');
    for (int32_t status = GRZ_ERROR_OTHER_MAP; status <= GRZ_OK; status++) {
        note(*CALL(grz_message, status) != '\0');
    }

    note(CALL(grz_to_fixed, NAN));
    for (int32_t i = 0; i < CASES; i++) {
        const double x = random_length(i, 0, -500, 500);
        const double y = random_length(i, 1, -500, 500);
        note(CALL(grz_to_fixed, x));
        note(CALL(grz_to_pixels, 77 * i - 9999));
        note_vec(CALL(grz_direction, x));
        note(CALL(grz_angle, x, y));
        note_vec(CALL(grz_bounce, x, y, (grz_vec){0.6, -0.8}, i % 5 / 4.0));
    }
}

static void call_with_bad_numbers(void) {
    const grz_vec dart[] = {{0, 0}, {4, 1}, {8, 0}, {4, 8}};
    const grz_vec flat[] = {{0, 0}, {1, 1}, {2, 2}};
    grz_shape shape;
    note(CALL(grz_point, NULL, 0, 0));
    note(CALL(grz_point, &shape, NAN, 0));
    note(CALL(grz_point, &shape, GRZ_MAX_POSITION, -GRZ_MAX_POSITION));
    note(CALL(grz_shift, &shape, 1, 0));
    note(CALL(grz_box, &shape, 0, 0, GRZ_MAX_EXTENT, GRZ_MAX_EXTENT));
    note(CALL(grz_box, &shape, 0, 0, -1, 1));
    note(CALL(grz_circle, &shape, 0, 0, GRZ_MAX_RADIUS));
    note(CALL(grz_polygon, &shape, dart, COUNT_OF(dart)));
    note(CALL(grz_polygon, &shape, flat, COUNT_OF(flat)));
    shape.count = GRZ_MAX_CORNERS + 1;
    note(CALL(grz_shape_check, &shape));
}

static grz_pose random_pose(int32_t number, bool rotated) {
    return (grz_pose){.x = random_length(number, 10, 0, SPAN),
                      .y = random_length(number, 11, 0, SPAN),
                      .pivot = {20, 17.5},
                      .angle = rotated ? random_length(number, 12, 0, 360) : 0,
                      .flip_x = number % 3 == 0,
                      .flip_y = number % 5 < 2,
                      .size = {number % 11 < 5 ? 48 : 0, number % 11 < 5 ? 40 : 0}};
}

/* A shape of any kind, flipped and rotated where its kind allows. */
static grz_shape placed_shape(int32_t number) {
    const grz_shape hitbox = any_shape(number, SPAN);
    const grz_pose pose = random_pose(number, hitbox.kind != GRZ_MASK && number % 13 < 4);
    grz_shape shape;
    REQUIRE_OK(CALL(grz_place, &shape, &hitbox, &pose));
    note_shape(&shape);
    return shape;
}

static void call_at_rest(int32_t number) {
    /* The second kind changes an eighth as fast, so that each meets each. */
    grz_shape a = placed_shape(number);
    const grz_shape b = placed_shape(1000 + number + number / 8);
    note(CALL(grz_shift, &a, random_length(number, 13, -4, 4), 0.25));
    note_shape(&a);
    note(CALL(grz_shape_check, &a));
    note_vec(CALL(grz_position, &a));
    note_rect(CALL(grz_bounds, &a));
    note(CALL(grz_overlap, &a, &b));
    note(CALL(grz_within, &a, &b, random_length(number, 14, 0, 20)));

    if (a.kind == GRZ_MASK) {
        grz_shared shared = {0};
        note(CALL(grz_shared_pixels, &a, &b, &shared));
        note(shared.pixels);
        note_vec(shared.at);
        note_vec((grz_vec){shared.x, shared.y});
    } else if (b.kind != GRZ_MASK) {
        grz_contact contact = {0};
        note(CALL(grz_measure, &a, &b, &contact));
        note(contact.hit);
        note(contact.distance);
        note_vec(contact.normal);
        note_vec(contact.push);
        note_vec(contact.on_a);
        note_vec(contact.on_b);
    }
}

static void call_in_motion(int32_t number) {
    const grz_shape mover = convex_shape(number, SPAN);
    const grz_shape obstacles[] = {placed_shape(2000 + number), placed_shape(3003 + number),
                                   placed_shape(4005 + number), placed_shape(2000 + number)};
    const int32_t count = COUNT_OF(obstacles);
    const double x = random_length(number, 15, 0, SPAN);
    const double dx = random_length(number, 16, -60, 60);
    const double dy = number % 5 ? random_length(number, 17, -60, 60) : 0;
    const grz_sweep_options options = {.ignore_leaving = number % 3 == 0};
    grz_impact impacts[3] = {{0}};

    note(CALL(grz_sweep, &mover, dx, dy, obstacles, &options, impacts));
    note_impact(impacts);
    int32_t total = CALL(grz_sweep_all, &mover, dx, dy, obstacles, count, &options, impacts, 3);
    for (int32_t i = 0, listed = note_total(total, 3); i < listed; i++) {
        note_impact(&impacts[i]);
    }
    note(CALL(grz_ray, x, 20, dx, dy, obstacles, count, impacts));
    note_impact(impacts);
    total = CALL(grz_ray_all, x, 20, dx, dy, obstacles, count, impacts, 3);
    for (int32_t i = 0, listed = note_total(total, 3); i < listed; i++) {
        note_impact(&impacts[i]);
    }

    const grz_laser_point points[] = {{x, -10, 1}, {15, x, 3}, {30, 25, 2.5}, {60, x, 0}};
    const grz_laser laser = {.points = points, .count = COUNT_OF(points)};
    grz_laser_touch touch = {0};
    note(CALL(grz_laser_test, &laser, obstacles, 6, &touch));
    note(touch.hit + 2 * touch.grazed);
    note(touch.index);
    note(CALL(grz_laser_sweep, &laser, &mover, dx, dy, &options, impacts));
    note_impact(impacts);
}

static void note_mask(const grz_mask *mask) {
    note_shape(&(grz_shape){.kind = GRZ_MASK, .mask = mask});
    note_vec((grz_vec){mask->width, mask->height});
}

static void call_masks(int32_t number) {
    enum { PITCH = 300, MAX_HEIGHT = 12, KEY = 0x004080 };
    static uint8_t image[PITCH * MAX_HEIGHT];
    for (int32_t i = 0; i < COUNT_OF(image); i++) {
        image[i] = (uint8_t)(64 * (int32_t)random_length(number + i, 18, 0, 3));
    }
    const int32_t width = 1 + number * 31 % 70;
    const int32_t height = 1 + number % MAX_HEIGHT;
    const grz_pixels pixels = {.data = image,
                               .width = width,
                               .height = height,
                               .pitch = number % 5 ? PITCH : 0,
                               .format = number % 3 ? GRZ_PIXELS_RGBA : GRZ_PIXELS_INDEXED,
                               .min_alpha = number % 4 ? 64 : 0,
                               .use_key = number % 2,
                               .key = KEY,
                               .clear_index = 64};
    const grz_shape brush = convex_shape(number, MAX_HEIGHT);
    const size_t bytes = GRZ_MASK_BYTES(width, height);
    void *const memory = exact_block(bytes);
    grz_mask mask;

    REQUIRE_OK(CALL(grz_mask_from_pixels, &mask, &pixels, memory, bytes));
    note_mask(&mask);
    note(CALL(grz_mask_count, &mask));
    for (int32_t x = -1; x <= width; x++) {
        note(CALL(grz_mask_get, &mask, x, x % MAX_HEIGHT));
    }
    note(CALL(grz_mask_set, &mask, number % 40, number % 7, number % 2));
    note_mask(&mask);
    note(CALL(grz_mask_paint, &mask, &brush, number % 2));
    note_mask(&mask);
    REQUIRE_OK(CALL(grz_mask_blank, &mask, width, height, memory, bytes));
    note_mask(&mask);
    free_block(memory);
}

/* The two sizes are asked for at run time, so all that they owe is to be enough. */
static void call_transforms(int32_t number) {
    const grz_mask *const source = sample_mask();
    const grz_transform transform = {.pivot = {18.5, 6},
                                     .flip_x = number % 2,
                                     .flip_y = number % 3 == 0,
                                     .scale = {number % 4 / 2.0, number % 5 / 4.0},
                                     .angle = 22.5 * number};
    grz_shape shape;
    size_t bytes = CALL(grz_mask_transform_bytes, source, &transform);
    note(bytes > 0);
    void *memory = exact_block(bytes);
    REQUIRE_OK(CALL(grz_mask_transform, &shape, source, &transform, memory, bytes));
    note_shape(&shape);
    free_block(memory);

    grz_mask_turns turns;
    bytes = CALL(grz_mask_turns_bytes, source, &transform, 5);
    note(bytes > 0);
    memory = exact_block(bytes);
    REQUIRE_OK(CALL(grz_mask_turns_make, &turns, source, &transform, 5, memory, bytes));
    for (int32_t i = 0; i < turns.count; i++) {
        note_shape(&turns.shapes[i]);
    }
    REQUIRE_OK(CALL(grz_mask_turns_place, &shape, &turns, 7, -3.5, 36 * number));
    note_shape(&shape);
    free_block(memory);
}

static void call_sprites(int32_t number) {
    const grz_hitbox hitboxes[] = {{.name = "wing", .shape = convex_shape(number, SPAN)},
                                   {.name = "core", .shape = convex_shape(number + 1, SPAN)},
                                   {.name = "core", .shape = convex_shape(number + 2, SPAN)}};
    const grz_frame frame = {.name = "", .hitboxes = hitboxes, .hitbox_count = COUNT_OF(hitboxes)};
    const grz_tag tags[] = {{.name = "idle"}, {.name = "fly"}};
    const grz_sprite sprite = {
        .frames = &frame, .frame_count = 1, .tags = tags, .tag_count = COUNT_OF(tags)};
    const grz_pose pose = random_pose(number, true);
    const grz_shape shape = any_shape(5000 + number, SPAN);
    int32_t indices[2];

    note(CALL(grz_frame_hitbox, &frame, "core") == &hitboxes[1].shape);
    note(CALL(grz_frame_hitbox, &frame, "tail") == NULL);
    note(CALL(grz_sprite_tag, &sprite, "fly") == &tags[1]);
    note(CALL(grz_sprite_tag, &sprite, "swim") == NULL);
    const int32_t total = CALL(grz_frame_hits, &frame, &pose, &shape, indices, 2);
    for (int32_t i = 0, listed = note_total(total, 2); i < listed; i++) {
        note(indices[i]);
    }
}

void call_shapes(void) {
    call_numbers();
    call_with_bad_numbers();
    for (int32_t i = 0; i < CASES; i++) {
        call_at_rest(i);
        call_in_motion(i);
        call_sprites(i);
    }
    for (int32_t i = 0; i < 40; i++) {
        call_masks(i);
        call_transforms(i);
    }
}
