/* Finding files by a regular expression, as the patterns of a Tiled world do. */
#ifndef GRAZE_IMPORT_FILE_PATTERN_H
#define GRAZE_IMPORT_FILE_PATTERN_H

#include "common/context.h"

typedef struct numbered_file {
    const char *name;
    grz_vec numbers; /* what the pattern's two groups captured */
} numbered_file;

typedef struct numbered_files {
    numbered_file *files;
    int32_t count;
} numbered_files;

/* The files beside the current one whose names fit a pattern, in the order of their bytes. */
numbered_files grzi_find_numbered_files(import_context *ctx, const char *pattern);

#endif
