#include "scenario.h"

#include "../support/random.h"

static uint64_t round_number;
static uint64_t hash;

void next_round(void) {
    round_number++;
}

int32_t roll(int32_t slot, int32_t low, int32_t high) {
    rng r = {round_number << 8 | (uint64_t)slot};
    return random_int(&r, low, high);
}

double roll_pixels(int32_t slot, int32_t low, int32_t high) {
    /* Half of them are whole, which makes exact contact common. */
    return roll(slot + 128, 0, 1) ? roll(slot, low, high)
                                  : roll(slot, low * 1024, high * 1024) / 1024.0;
}

grz_shape roll_shape(double x, double y, int32_t size) {
    next_round();
    x += roll_pixels(0, -size, size);
    y += roll_pixels(1, -size, size);
    const double a = roll_pixels(2, 0, size);
    const double b = roll_pixels(3, 0, size);
    const double angle = roll_pixels(4, -720, 720);
    const grz_vec corners[] = {{x, y}, {x + a, y - b}, {x + b, y + a}, {x - a, y + size}};
    grz_shape shape = {0};
    switch (roll(5, 0, 6)) {
    case 0:
        note(grz_point(&shape, x, y));
        break;
    case 1:
        note(grz_box(&shape, x, y, a, b));
        break;
    case 2:
        note(grz_circle(&shape, x, y, a));
        break;
    case 3:
        note(grz_capsule(&shape, x, y, x + a, y - b, roll_pixels(6, 0, size / 4)));
        break;
    case 4:
        note(grz_polygon(&shape, corners, roll(6, 3, 4)));
        break;
    case 5:
        note(grz_turned_box(&shape, x, y, a, b, angle));
        break;
    default:
        note(grz_ellipse(&shape, x, y, a, b, angle));
    }
    next_round();
    return shape;
}

void note(int64_t value) {
    rng r = {hash ^ (uint64_t)value};
    hash = random_bits(&r);
}

/* No result has more than 30 bits of fraction. */
void note_number(double value) {
    note((int64_t)(value * (1 << 30)));
}

void note_vec(grz_vec value) {
    note_number(value.x);
    note_number(value.y);
}

void note_shape(const grz_shape *shape) {
    note(shape->kind);
    note(shape->radius);
    for (int32_t i = 0; i < shape->count; i++) {
        note(shape->points[i].x);
        note(shape->points[i].y);
    }
}

void note_impact(const grz_impact *impact) {
    note(impact->hit);
    note(impact->index);
    note_number(impact->time);
    note_vec(impact->normal);
    note_vec(impact->point);
    note_vec(impact->stop);
}

void note_cell(grz_cell cell) {
    note(cell.column);
    note(cell.row);
    note(cell.value);
    note(cell.kind);
}

void note_hits(int32_t total, const grz_hit *hits, int32_t capacity) {
    note(total);
    for (int32_t i = 0; i < total && i < capacity; i++) {
        note(hits[i].index);
        note(hits[i].kind);
    }
}

uint64_t scenario_hash(int32_t part) {
    static void (*const parts[SCENARIO_PARTS])(void) = {
        scenario_pairs, scenario_masks, scenario_batches,     scenario_grids,
        scenario_tiles, scenario_world, scenario_mask_movers, scenario_combat};
    round_number = (uint64_t)part << 32;
    hash = 0;
    parts[part]();
    return hash;
}
