/* The attract mode. It plays with the buttons, as a player does. */
#include "horde.h"

static uint32_t button_toward(double offset, uint32_t less, uint32_t more) {
    return offset < -2 ? less : offset > 2 ? more : 0;
}

uint32_t pilot_buttons(int32_t *waypoint, const horde *h) {
    const grz_object *patrol = grz_level_object(h->level, "patrol");
    if (!patrol || !patrol->polyline) {
        return 0;
    }
    const grz_vec goal = patrol->polyline->points[*waypoint];
    const grz_vec at = grz_position(&h->hero);
    const uint32_t buttons = button_toward(goal.x - at.x, BUTTON_LEFT, BUTTON_RIGHT) |
                             button_toward(goal.y - at.y, BUTTON_UP, BUTTON_DOWN);
    if (!buttons) {
        *waypoint = (*waypoint + 1) % patrol->polyline->count;
    }
    return buttons;
}
