/* The scenario's part about a lift on its path, and obstacles that are scaled. */
#include "../scenario.h"

enum { POINTS = 5 };

static void note_line(void *user, double x1, double y1, double x2, double y2, grz_color color) {
    (void)user;
    note_vec((grz_vec){x1, y1});
    note_vec((grz_vec){x2, y2});
    note(color);
}

void scenario_paths(void) {
    for (int32_t round = 0; round < 200; round++) {
        next_round();
        grz_vec points[POINTS];
        for (int32_t i = 0; i < POINTS; i++) {
            points[i].x = roll_pixels(2 * i, -40, 40);
            points[i].y = roll_pixels(2 * i + 1, -40, 40);
        }
        const grz_polyline path = {points, roll(20, 1, POINTS), round % 2};
        grz_vec at;
        note(grz_polyline_follow(&path, roll_pixels(21, -9000, 9000), &at));
        note_vec(at);

        grz_pose pose = {0};
        pose.scale.x = roll_pixels(22, 0, 3);
        pose.scale.y = roll_pixels(23, 0, 3);
        const grz_obstacle obstacle = {.polyline = &path, .pose = &pose};
        const grz_slide_options walker = {.up = {0, -1}};
        const grz_canvas canvas = {.line = note_line};
        grz_shape body;
        grz_slid slid;
        grz_circle(&body, at.x, -130, 4);
        note(grz_move_and_slide(&body, 0, 260, &obstacle, 1, &walker, &slid));
        note_vec(slid.travel);
        note(slid.wedged);
        grz_draw_obstacles(&canvas, &obstacle, 1, 1);
    }
}
