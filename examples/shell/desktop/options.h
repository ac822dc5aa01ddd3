/* The command line that every game shares. */
#ifndef DESKTOP_OPTIONS_H
#define DESKTOP_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct options {
    bool help, headless, hitboxes, trace;
    int64_t frames; /* INT64_MAX for no limit */
    const char *screenshot, *record, *replay, *assets;
} options;

/* Returns false after a complaint. */
bool options_parse(options *out, int argc, char **argv);

void options_print_help(void);

#endif
