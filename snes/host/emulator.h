/* A SNES with no window: the bsnes core, loaded through libretro. A process can run one at a time.
 */
#ifndef SNES_HOST_EMULATOR_H
#define SNES_HOST_EMULATOR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <snes/video.h>

/* In BGR555, as the console holds its colours. */
typedef struct snes_picture {
    uint16_t pixels[SCREEN_HEIGHT][SCREEN_WIDTH];
} snes_picture;

/* Any of these may be NULL. */
typedef struct emulator_hooks {
    /* Gives the KEY_ bits for a reading of the pad, counted from 0. The console reads it once a
     * frame from setScreenOn on, when the work of the frame before is done. */
    uint16_t (*pad)(void *user, int32_t reading);
    void (*picture)(void *user, const snes_picture *picture);
    void *user;
} emulator_hooks;

/* The calls that can fail say why on standard error. */
bool emulator_open(const char *rom_path, emulator_hooks hooks);
void emulator_close(void);

/* Runs for about a frame. */
void emulator_run(void);

/* Runs until the pad has been read this often since power-on, or perhaps once more. Fails if ten
 * seconds of the console's time pass without a reading. */
bool emulator_run_until(int32_t readings);

const snes_picture *emulator_picture(void);

/* The console's own memory, which may be written to. */
enum { WORK_RAM_BYTES = 128 * 1024, VIDEO_RAM_BYTES = 64 * 1024 };
uint8_t *emulator_work_ram(void);
uint8_t *emulator_video_ram(void);

/* A C variable of the ROM, found in the .labels file beside it; NULL if it is not there. */
uint8_t *emulator_variable(const char *name);

#endif
