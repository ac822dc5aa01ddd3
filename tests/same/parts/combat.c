/* Lasers that taper, sectors, swings, scaled poses, frames and stamps. */
#include "../scenario.h"

enum { TARGETS = 4, SHOTS = 600, MOST_HITS = 16 };

static void note_laser(const grz_shape *shape) {
    grz_laser_point points[3];
    next_round();
    for (int32_t i = 0; i < 3; i++) {
        points[i] = (grz_laser_point){roll_pixels(i, -60, 60), roll_pixels(i + 3, -60, 60),
                                      roll_pixels(i + 6, 0, 20)};
    }
    const grz_laser laser = {.points = points, .count = 3, .taper = roll(9, 0, 3) > 0};
    grz_laser_touch touch;
    grz_laser_contact nearest;
    grz_impact impact;
    note(grz_laser_test(&laser, shape, roll_pixels(10, 0, 20), &touch));
    note(touch.hit + 2 * touch.grazed + 4 * touch.index);
    note(grz_laser_measure(&laser, shape, &nearest));
    note(nearest.index);
    note_number(nearest.index < 0 ? 0 : nearest.distance);
    note_vec(nearest.normal);
    note_vec(nearest.point);
    note(grz_laser_sweep(&laser, shape, roll_pixels(11, -80, 80), roll_pixels(12, -80, 80), NULL,
                         &impact));
    note_impact(&impact);
}

static void note_sector(const grz_shape *targets, const grz_batch *shots) {
    next_round();
    const grz_sector sector = {.x = roll_pixels(0, -9, 9),
                               .y = roll_pixels(1, -9, 9),
                               .radius = roll_pixels(2, 0, 50),
                               .angle = roll_pixels(3, -400, 400),
                               .spread = roll_pixels(4, 0, 380)};
    int32_t indices[TARGETS];
    grz_hit hits[MOST_HITS];
    const int32_t total = grz_sector_hits(&sector, targets, TARGETS, indices, TARGETS);
    note(total);
    for (int32_t i = 0; i < total; i++) {
        note(indices[i]);
    }
    const grz_query query = {.graze = roll(5, 0, 3)};
    note_hits(grz_sector_batch_hits(&sector, shots, &query, hits, MOST_HITS), hits, MOST_HITS);
}

static void note_swing(const grz_shape *targets) {
    const grz_shape mover = roll_shape(0, 0, 20);
    const grz_swing swing = {.pivot = {roll_pixels(0, -20, 20), roll_pixels(1, -20, 20)},
                             .angle = roll_pixels(2, -370, 370),
                             .dx = roll_pixels(3, -20, 20),
                             .dy = roll_pixels(4, -20, 20)};
    grz_impact impact;
    note(grz_swing_all(&mover, &swing, targets, TARGETS, &impact, 1));
    note_impact(&impact);
}

static void note_frames(const grz_shape *targets, const grz_batch *shots) {
    grz_hitbox boxes[TARGETS];
    next_round();
    for (int32_t i = 0; i < TARGETS; i++) {
        boxes[i] = (grz_hitbox){.name = i % 2 ? "hurt" : "hit"};
        boxes[i].shape = targets[i];
    }
    grz_frame frame = {.hitboxes = boxes, .hitbox_count = TARGETS};
    frame.mask.width = frame.mask.height = 16;
    frame.pivot.x = roll(0, 0, 2);
    grz_pose pose;
    note(grz_frame_pose(&pose, &frame, roll_pixels(1, -9, 9), roll_pixels(2, -9, 9)));
    pose.flip_x = roll(3, 0, 1);
    pose.angle = roll_pixels(4, 0, 360);
    pose.scale.x = roll_pixels(5, 0, 2);
    pose.scale.y = roll(6, 0, 3) ? pose.scale.x : roll_pixels(7, 0, 2);
    grz_shape placed = {.kind = GRZ_NOTHING};
    note(grz_place(&placed, &targets[0], &pose));
    note_shape(&placed);

    grz_hitbox_pair pairs[2 * TARGETS];
    int32_t total = grz_frame_pairs(&frame, &pose, "hit", &frame, NULL, NULL, pairs, 2 * TARGETS);
    note(total);
    for (int32_t i = 0; i < total; i++) {
        note(pairs[i].a * TARGETS + pairs[i].b);
        note_vec(pairs[i].point);
    }
    grz_hitbox_hit hits[MOST_HITS];
    total = grz_frame_batch_hits(&frame, &pose, "hit", shots, &(grz_query){.graze = 2}, hits,
                                 MOST_HITS);
    note(total);
    for (int32_t i = 0; i < total && i < MOST_HITS; i++) {
        note((hits[i].item * TARGETS + hits[i].hitbox) * 2 + (hits[i].kind == GRZ_GRAZE));
    }
}

/* Paints one mask with a shape, and the other with that mask, which it returns. */
static grz_shape note_stamp(grz_mask masks[2]) {
    grz_shape brush = roll_shape(10, 4, 8);
    note(grz_mask_paint(&masks[0], &brush, roll(0, 0, 2) == 0));
    note(grz_mask_shape(&brush, &masks[0], roll_pixels(1, -40, 40), roll_pixels(2, -20, 20)));
    note(grz_place(&brush, &brush, &(grz_pose){.flip_x = roll(3, 0, 1), .flip_y = roll(4, 0, 1)}));
    note(grz_mask_paint(&masks[1], &brush, roll(5, 0, 2) == 0));
    grz_rect bounds;
    note(grz_mask_count(&masks[1]));
    note(grz_mask_bounds(&masks[1], &bounds));
    note_vec((grz_vec){bounds.x, bounds.y});
    note_vec((grz_vec){bounds.width, bounds.height});
    return brush;
}

void scenario_combat(void) {
    static uint8_t memory[2][GRZ_MASK_BYTES(70, 12)];
    static float x[SHOTS], y[SHOTS];
    grz_mask masks[2];
    note(grz_mask_blank(&masks[0], 36, 8, memory[0], sizeof memory[0]));
    note(grz_mask_blank(&masks[1], 70, 12, memory[1], sizeof memory[1]));
    for (int32_t i = 0; i < SHOTS; i++) {
        next_round();
        x[i] = (float)roll_pixels(0, -60, 60);
        y[i] = (float)roll_pixels(1, -60, 60);
    }
    grz_batch shots = {.count = SHOTS};
    shots.x = GRZ_ARRAY(x);
    shots.y = GRZ_ARRAY(y);
    shots.radius = GRZ_SAME(1.5);
    for (int32_t round = 0; round < 400; round++) {
        grz_shape targets[TARGETS];
        for (int32_t i = 0; i < TARGETS - 1; i++) {
            targets[i] = roll_shape(0, 0, 30);
        }
        targets[TARGETS - 1] = note_stamp(masks);
        note_laser(&targets[round % TARGETS]);
        note_sector(targets, &shots);
        note_swing(targets);
        note_frames(targets, &shots);
    }
}
