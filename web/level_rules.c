/* Prints a game's level rules as options of `graze bake`, one word a line, so that a level is baked
 * for the browser just as the desktop loads it. */
#include <stdio.h>

#include "game.h"

static void print_list(const char *option, const char *list) {
    if (list) {
        printf("%s\n%s\n", option, list);
    }
}

static double tile_side(double given) {
    return given > 0 ? given : 16;
}

int main(void) {
    const level_rules *rules = &the_game.levels;
    print_list("--layers", rules->layers);
    print_list("--solid", rules->solid);
    print_list("--one-way", rules->one_way);
    print_list("--slope", rules->slope);
    print_list("--trigger", rules->trigger);
    if (rules->tile_width > 0 || rules->tile_height > 0) {
        printf("--tile-size\n%.17gx%.17g\n", tile_side(rules->tile_width),
               tile_side(rules->tile_height));
    }
    if (rules->open) {
        puts("--open");
    }
    return 0;
}
