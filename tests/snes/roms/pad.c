/* A ROM that never finishes a frame: it asks for the pad all the time, and notes each change. */
#include <snes.h>

/* In port.s. */
u8 pad_is_latched(void);
void latch_pad(void);
void reset_console(void);

u16 seen[256];
u8 latched_at_start;
volatile u8 restart;

int main(void) {
    u8 changes = 0;
    u16 last = 0;
    latched_at_start = pad_is_latched();
    setScreenOn();
    while (!restart) {
        u16 keys = padHeld();
        if (keys != last) {
            seen[changes++] = last = keys;
        }
    }
    latch_pad();
    reset_console();
    return 0;
}
