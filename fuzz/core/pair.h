/* Two shapes, at rest and swept, against the tests' reference. */
#ifndef GRAZE_FUZZ_CORE_PAIR_H
#define GRAZE_FUZZ_CORE_PAIR_H

#include "../../tests/geometry/reference.h"
#include "input.h"

static void check_sweep(const grz_shape *mover, const grz_shape *obstacle) {
    const double dx = take_offset();
    const double dy = take_offset();
    grz_impact hit;
    if (grz_sweep(mover, dx, dy, obstacle, NULL, &hit) != GRZ_OK || input.grain > 1) {
        return; /* the reference's integers do not reach further */
    }
    const grz_fixed_vec by = {grz_to_fixed(dx), grz_to_fixed(dy)};
    const int32_t step = (int32_t)(hit.time * TIME_STEPS);
    EXPECT(hit.hit == reference_swept(mover, by, TIME_STEPS, obstacle));
    EXPECT(!hit.hit || reference_swept(mover, by, step + 2, obstacle));
    EXPECT(step == 0 || !reference_swept(mover, by, step - 1, obstacle));
    grz_shape stopped = *mover;
    grz_shift(&stopped, hit.travel.x, hit.travel.y);
    EXPECT(!reference_penetrates(&stopped, obstacle) || reference_overlap(mover, obstacle, 0));
}

static void check_pair(void) {
    mask_store stores[2];
    const grz_shape a = take_shape(&stores[0], input.far);
    const grz_shape b = take_shape(&stores[1], input.far);
    const double margin = take_size() / 2;
    EXPECT(grz_overlap(&a, &b) == reference_overlap(&a, &b, REFERENCE_OVERLAP));
    EXPECT(grz_within(&a, &b, margin) == reference_overlap(&a, &b, grz_to_fixed(margin)));
    grz_contact contact;
    grz_shape pushed = a;
    if (grz_measure(&a, &b, &contact) == GRZ_OK &&
        grz_shift(&pushed, contact.push.x, contact.push.y) == GRZ_OK) {
        EXPECT(!reference_overlap(&pushed, &b, REFERENCE_OVERLAP));
    }
    check_sweep(&a, &b);
}

#endif
