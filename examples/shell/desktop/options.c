#include "options.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "game.h"
#include "system.h"

enum { DEFAULT_HEADLESS_FRAMES = 3600 };

/* Either a switch or a flag with a value. */
typedef struct flag {
    const char *name;
    bool *on;
    const char **value;
} flag;

static const flag *find_flag(const flag *flags, const char *argument) {
    const size_t length = strcspn(argument, "=");
    for (; flags->name; flags++) {
        if (strlen(flags->name) == length && strncmp(flags->name, argument, length) == 0) {
            return flags;
        }
    }
    return NULL;
}

static bool parse_frames(int64_t *out, const char *text) {
    errno = 0;
    *out = strtoll(text, NULL, 10);
    return (errno == 0 && text[strspn(text, "0123456789")] == '\0') ||
           complain("--frames needs a whole number from 0 up, not \"%s\"", text);
}

bool options_parse(options *out, int argc, char **argv) {
    const char *frames = NULL;
    const flag flags[] = {
        {"--help", .on = &out->help},
        {"-h", .on = &out->help},
        {"--headless", .on = &out->headless},
        {"--hitboxes", .on = &out->hitboxes},
        {"--trace", .on = &out->trace},
        {"--frames", .value = &frames},
        {"--screenshot", .value = &out->screenshot},
        {"--record", .value = &out->record},
        {"--replay", .value = &out->replay},
        {"--assets", .value = &out->assets},
        {0},
    };
    *out = (options){0};
    for (int i = 1; i < argc; i++) {
        const flag *found = find_flag(flags, argv[i]);
        const char *equals = strchr(argv[i], '=');
        if (!found) {
            return complain("there is no option \"%s\"; --help lists them", argv[i]);
        }
        if (found->on) {
            if (equals) {
                return complain("%s takes no value", found->name);
            }
            *found->on = true;
            continue;
        }
        const char *value = equals ? equals + 1 : argv[++i];
        if (!value || !*value || strncmp(value, "--", 2) == 0) {
            return complain("%s needs a value; --help says which", found->name);
        }
        *found->value = value;
    }
    out->frames = out->headless && !out->replay ? DEFAULT_HEADLESS_FRAMES : INT64_MAX;
    return !frames || parse_frames(&out->frames, frames);
}

void options_print_help(void) {
    printf("Usage: %s [OPTION...]\n\n%s\n"
           "Esc quits, and F11 fills the screen.\n\n"
           "  --headless         run with no window, at full speed, and print a summary\n"
           "  --frames N         stop after N frames (headless with no replay: %d)\n"
           "  --screenshot FILE  write the last frame as a PNG\n"
           "  --hitboxes         start with the hitbox view on\n"
           "  --record FILE      write the input as a replay\n"
           "  --replay FILE      take the input from a replay; a headless run stops at its end\n"
           "  --trace            print the game's numbers after each frame, and no summary\n"
           "  --assets FOLDER    load the sprites and levels from another folder\n"
           "  --help             print this\n\n"
           "A replay has a line for each stretch of input: \"30 RU\" holds right and up for 30\n"
           "frames. The buttons are L R U D, A fire or jump, B focus, X bomb, P pause, N restart,\n"
           "W rewind, H hitboxes, G and S grow and shrink, and - for none.\n",
           the_game.name, the_game.controls, DEFAULT_HEADLESS_FRAMES);
}
