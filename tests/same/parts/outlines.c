/* The scenario's part about outlines, and about what a level's objects carry. */
#include "../scenario.h"

enum { MOST_CORNERS = 20, MOST_PIECES = 24 };

static void note_pieces(int32_t size, double x) {
    grz_vec corners[MOST_CORNERS];
    grz_shape pieces[MOST_PIECES];
    const grz_decompose_options options = {.trapezoids = roll(0, 0, 1)};
    const int32_t count = roll(1, 3, MOST_CORNERS);
    for (int32_t i = 0; i < count; i++) {
        corners[i].x = x + roll_pixels(2 + 2 * i, -size, size);
        corners[i].y = roll_pixels(3 + 2 * i, -size, size);
    }
    const int32_t total = grz_decompose(corners, count, &options, pieces, MOST_PIECES);
    note(total);
    for (int32_t i = 0; i < total && i < MOST_PIECES; i++) {
        note_shape(&pieces[i]);
    }
}

static void note_reference(void) {
    static const grz_object objects[] = {{.name = "a", .id = 2}, {.name = "b", .id = 1}};
    const grz_level level = {.objects = objects, .object_count = 2};
    const grz_property key = {
        .name = "key", .type = (grz_property_type)roll(60, 0, 9), .number = roll(61, 0, 3)};
    const grz_property group = {.type = GRZ_PROPERTY_GROUP, .members = &key, .member_count = 1};
    const grz_object *const found =
        grz_level_object_by_id(&level, (int32_t)grz_property_number(&group, "key", 2));
    note(found ? found - objects : -1);
    note(grz_property_find(&group, "lock") != NULL);
}

void scenario_outlines(void) {
    for (int32_t i = 0; i < 200; i++) {
        next_round();
        note_pieces(i % 3 ? 8 : 20000, i % 2 ? 0 : -1000000);
        note_reference();
    }
}
