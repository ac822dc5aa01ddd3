#include <snes/console.h>

s16 padX(u16 keys) {
    return (s16)(((keys & KEY_RIGHT) != 0) - ((keys & KEY_LEFT) != 0));
}

s16 padY(u16 keys) {
    return (s16)(((keys & KEY_DOWN) != 0) - ((keys & KEY_UP) != 0));
}
