/* Prints the sprites and levels that release 1 baked. */
#include <cave.h>
#include <room.h>
#include <sprites.h>

#include "print.h"

int main(void) {
    print_sprite(&ship_sprite);
    print_sprite(&hero_sprite);
    print_levels(&cave_levels);
    print_levels(&room_levels);
    return EXIT_SUCCESS;
}
