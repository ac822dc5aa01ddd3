/* The attract mode: a script that plays the level through, and gets crushed once on purpose. */
#include "platformer.h"

enum { L = BUTTON_LEFT, R = BUTTON_RIGHT, D = BUTTON_DOWN, A = BUTTON_A };

/* Each line holds its buttons until the hero is right of `until_x`, or else for some ticks. */
static const struct line {
    uint32_t buttons;
    int32_t until_x, ticks;
} script[] = {
    {0, 0, 20},      {R, 226, 0},     {0, 0, 8},       /* over the hill */
    {A, 0, 35},      {0, 0, 2},       {R | A, 262, 0}, /* up through the planks */
    {0, 0, 16},      {R | A, 320, 0}, {0, 0, 24},      /* over the wall */
    {D, 0, 34},      {L, 0, 30},      {R, 412, 0},     /* down, into the nook, through the tunnel */
    {R | A, 466, 0}, {R, 492, 0},     {0, 0, 24},      /* over the slabs, onto the spring */
    {R, 648, 0},     {0, 0, 124},     {R, 824, 0},     /* the ferry */
    {0, 0, 100},     {R, 896, 0},     {0, 0, 70},      /* crushed, and then pushed */
    {R | A, 960, 0}, {R, 1012, 0},                     /* to the flag */
};

uint32_t attract_buttons(attract *a, const platformer *p) {
    if (a->line == (int32_t)(sizeof script / sizeof script[0])) {
        return 0;
    }
    const struct line *line = &script[a->line];
    a->ticks++;
    if (line->until_x ? p->hero.body.x > line->until_x : a->ticks == line->ticks) {
        *a = (attract){a->line + 1, 0};
    }
    return line->buttons;
}
