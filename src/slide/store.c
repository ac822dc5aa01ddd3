#include "slide/store.h"

#include "slide/body_cast.h"
#include "slide/floor.h"
#include "slide/push_out.h"

enum { FIT_SIDE = 4, FIT_CANDIDATES = FIT_SIDE * FIT_SIDE };

/* One of the values around another that a column can hold: two at or below it, and two above. */
static grz_fixed storable_near(column_type type, grz_fixed value, int32_t which) {
    const grz_fixed step = column_step(type, value);
    return (value & -step) + (which - 1) * step;
}

static bool can_settle_at(slider *body, vec at) {
    slide_scene *scene = &body->scene;
    return grzi_path_is_clear(scene, body->at, vec_sub(at, body->at)) &&
           (!(body->outcome & GRZ_ON_FLOOR) || grzi_find_floor(scene, at, &body->floor));
}

void grzi_fit_to_columns(slider *body, const batch_view *view, vec stored) {
    const column_type x_type = view->x.type;
    const column_type y_type = view->y.type;
    const vec exact = vec_add(stored, body->at);
    if (!(exact.x & (column_step(x_type, exact.x) - 1)) &&
        !(exact.y & (column_step(y_type, exact.y) - 1))) {
        return;
    }
    vec places[FIT_CANDIDATES];
    for (int32_t i = 0; i < FIT_CANDIDATES; i++) {
        places[i] = (vec){storable_near(x_type, exact.x, i % FIT_SIDE),
                          storable_near(y_type, exact.y, i / FIT_SIDE)};
    }
    /* A selection sort, since the first place or two mostly do. Ties go to the shorter move. */
    for (int32_t left = FIT_CANDIDATES; left > 0; left--) {
        int32_t best = 0;
        for (int32_t i = 1; i < left; i++) {
            const vec apart = vec_sub(places[i], places[best]);
            const vec sum = vec_add(vec_sub(places[i], exact), vec_sub(places[best], exact));
            const int64_t further = vec_dot(apart, sum);
            best = further < 0 || (further == 0 && vec_dot(apart, body->at) < 0) ? i : best;
        }
        const vec place = places[best];
        places[best] = places[left - 1];
        if (column_holds(x_type, place.x) && column_holds(y_type, place.y) &&
            can_settle_at(body, vec_sub(place, stored))) {
            body->at = vec_sub(place, stored);
            return;
        }
    }
    body->at = (vec){0, 0};
    body->outcome &= ~(uint32_t)GRZ_ON_FLOOR;
    if (!grzi_push_body_out(&body->scene, &body->at, 0, NULL)) {
        body->outcome |= body->outcome & GRZ_CRUSHED ? 0U : GRZ_STUCK;
    } else if (grzi_find_floor(&body->scene, body->at, &body->floor)) {
        body->outcome |= GRZ_ON_FLOOR;
    }
}
