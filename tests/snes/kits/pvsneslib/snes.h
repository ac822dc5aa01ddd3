/* Stands in for PVSnesLib's header, whose collision calls take the handles of objects. */
#include <snes/snestypes.h>

u16 objCollidObj(u16 first, u16 second);
