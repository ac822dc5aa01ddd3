/* The attract mode: a script that plays the level through. */
#include "hills.h"

enum { L = BUTTON_LEFT, R = BUTTON_RIGHT, U = BUTTON_UP, D = BUTTON_DOWN };
enum { A = BUTTON_A, X = BUTTON_BOMB, DIGGING_LINES = 4 };

/* Each line holds its buttons until the hero is right of `until_x`, or else for some ticks. */
static const struct line {
    uint32_t buttons;
    int32_t until_x, ticks;
} script[] = {
    {0, 0, 20},    {R, 546, 0},     {U, 0, 110},                  /* hills, stairs and ladder */
    {R, 618, 0},   {R | A, 660, 0}, {R, 744, 0}, {R | A, 790, 0}, /* the see-saw */
    {R, 866, 0},   {0, 0, 56},      {R, 900, 0}, {0, 0, 170},     /* the lift */
    {R, 1090, 0},  {X, 0, 1},                                     /* to the dune */
    {D | X, 0, 1}, {L, 0, 24},      {0, 0, 44},  {R, 0, 56},      /* dig, again and again */
};

uint32_t attract_buttons(attract *a, const hills *h) {
    const int32_t lines = sizeof script / sizeof script[0];
    const struct line *line = &script[a->line];
    a->ticks++;
    if (line->until_x ? grz_position(&h->hero.body).x > line->until_x : a->ticks == line->ticks) {
        *a = (attract){a->line + 1 < lines ? a->line + 1 : lines - DIGGING_LINES, 0};
    }
    return line->buttons;
}
