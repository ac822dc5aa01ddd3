#include "emulator.h"

#include <dlfcn.h>
#include <glob.h>
#include <libretro.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The folder is named after the architecture. */
#define DEBIAN_CORES "/usr/lib/*/libretro/bsnes_mercury_balanced_libretro.so"

enum { ROM_BYTES = 32 * 1024, PATIENCE_FRAMES = 600, NAME_SIZE = 4096 };

/* libretro's callbacks carry no pointer of ours, so the state has to be global. */
static struct {
    void *core;
    emulator_hooks hooks;
    enum retro_pixel_format format;
    int32_t readings;
    uint16_t keys;
    snes_picture picture;
    char labels_path[NAME_SIZE];
} snes;

/* A function of the core, with the type that libretro.h declares for it. */
#define CORE(name) (__extension__(__typeof__(&(name))) dlsym(snes.core, #name))

static void ignore_log(enum retro_log_level level, const char *format, ...) {
    (void)level;
    (void)format;
}

static bool on_environment(unsigned command, void *data) {
    switch (command) {
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        snes.format = *(const enum retro_pixel_format *)data;
        return snes.format == RETRO_PIXEL_FORMAT_XRGB8888;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = ignore_log;
        return true;
    default:
        return false;
    }
}

static uint16_t to_bgr555(uint32_t xrgb) {
    return RGB(xrgb >> 19 & 31, xrgb >> 11 & 31, xrgb >> 3 & 31);
}

static void on_video(const void *data, unsigned width, unsigned height, size_t pitch) {
    if (!data || width != SCREEN_WIDTH || height != SCREEN_HEIGHT) {
        return;
    }
    for (size_t y = 0; y < SCREEN_HEIGHT; y++) {
        const uint32_t *row = (const uint32_t *)data + y * (pitch / sizeof *row);
        for (size_t x = 0; x < SCREEN_WIDTH; x++) {
            snes.picture.pixels[y][x] = to_bgr555(row[x]);
        }
    }
    if (snes.hooks.picture) {
        snes.hooks.picture(snes.hooks.user, &snes.picture);
    }
}

/* A run of the core may hold no reading of the pad, or two, so the input moves on when the first
 * button is read. libretro numbers the buttons in the console's order, from the top bit down. */
static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned button) {
    (void)index;
    if (port != 0 || device != RETRO_DEVICE_JOYPAD || button > RETRO_DEVICE_ID_JOYPAD_R) {
        return 0;
    }
    if (button == 0) {
        snes.keys = snes.hooks.pad ? snes.hooks.pad(snes.hooks.user, snes.readings) : 0;
        snes.readings++;
    }
    return (int16_t)(snes.keys >> (15 - button) & 1);
}

static void on_poll(void) {
}

static size_t on_audio(const int16_t *samples, size_t frames) {
    (void)samples;
    return frames;
}

static bool failed(const char *what, const char *why) {
    (void)fprintf(stderr, "%s: %s\n", what, why);
    return false;
}

static bool load_core(void) {
    glob_t found;
    if (!snes.core && glob(DEBIAN_CORES, 0, NULL, &found) == 0) {
        for (size_t i = 0; i < found.gl_pathc && !snes.core; i++) {
            snes.core = dlopen(found.gl_pathv[i], RTLD_NOW);
        }
        globfree(&found);
    }
    return snes.core || failed(DEBIAN_CORES, "not found; install libretro-bsnes-mercury-balanced");
}

static bool read_rom(const char *path, uint8_t rom[ROM_BYTES]) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        return failed(path, "cannot be opened");
    }
    const bool whole = fread(rom, 1, ROM_BYTES, file) == ROM_BYTES && fgetc(file) == EOF;
    (void)fclose(file);
    return whole || failed(path, "not a ROM of 32 KB");
}

bool emulator_open(const char *rom_path, emulator_hooks hooks) {
    static uint8_t rom[ROM_BYTES];
    if (!read_rom(rom_path, rom) || !load_core()) {
        return false;
    }
    const char *ending = strrchr(rom_path, '.');
    (void)snprintf(snes.labels_path, sizeof snes.labels_path, "%.*s.labels",
                   ending ? (int)(ending - rom_path) : NAME_SIZE, rom_path);
    snes.hooks = hooks;
    snes.readings = 0;
    memset(&snes.picture, 0, sizeof snes.picture);

    CORE(retro_set_environment)(on_environment);
    CORE(retro_set_video_refresh)(on_video);
    CORE(retro_set_input_poll)(on_poll);
    CORE(retro_set_input_state)(on_input);
    CORE(retro_set_audio_sample_batch)(on_audio);
    CORE(retro_init)();
    const struct retro_game_info game = {.path = rom_path, .data = rom, .size = sizeof rom};
    if (!CORE(retro_load_game)(&game)) {
        return failed(rom_path, "the emulator refused it");
    }
    /* The core names its pixel format only when it is asked this. */
    struct retro_system_av_info info;
    CORE(retro_get_system_av_info)(&info);
    return snes.format == RETRO_PIXEL_FORMAT_XRGB8888 ||
           failed(rom_path, "the emulator does not draw in XRGB8888");
}

void emulator_close(void) {
    CORE(retro_unload_game)();
    CORE(retro_deinit)();
}

void emulator_run(void) {
    CORE(retro_run)();
}

bool emulator_run_until(int32_t readings) {
    int32_t idle_frames = 0;
    while (snes.readings < readings && idle_frames < PATIENCE_FRAMES) {
        const int32_t before = snes.readings;
        emulator_run();
        idle_frames = snes.readings == before ? idle_frames + 1 : 0;
    }
    return snes.readings >= readings || failed("the ROM", "does not read the pad");
}

const snes_picture *emulator_picture(void) {
    return &snes.picture;
}

uint8_t *emulator_work_ram(void) {
    return CORE(retro_get_memory_data)(RETRO_MEMORY_SYSTEM_RAM);
}

uint8_t *emulator_video_ram(void) {
    return CORE(retro_get_memory_data)(RETRO_MEMORY_VIDEO_RAM);
}

/* Each line of the file reads "al 000200 ._name". */
uint8_t *emulator_variable(const char *name) {
    char wanted[NAME_SIZE];
    char line[NAME_SIZE];
    (void)snprintf(wanted, sizeof wanted, " ._%s\n", name);
    FILE *file = fopen(snes.labels_path, "r");
    uint8_t *variable = NULL;
    while (file && !variable && fgets(line, sizeof line, file)) {
        if (strstr(line, wanted)) {
            variable =
                emulator_work_ram() + strtoul(line + strlen("al"), NULL, 16) % WORK_RAM_BYTES;
        }
    }
    if (file) {
        (void)fclose(file);
    }
    if (!variable) {
        failed(name, "not in the ROM's .labels file");
    }
    return variable;
}
