/* Stands in for OpenSNES's header, which leaves <snes/collision.h> to those who ask for it. */
#include <snes/types.h>
