/* The limits on what is loaded. docs/files.md states them for users. */
#ifndef GRAZE_IMPORT_LIMITS_H
#define GRAZE_IMPORT_LIMITS_H

#include <stdint.h>

/* A fuzzer learns nothing from filling a gigabyte, so it reaches the same checks sooner. */
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
#define LIMIT(bits) (INT64_C(1) << ((bits)-8))
#else
#define LIMIT(bits) (INT64_C(1) << (bits))
#endif

#define MAX_FILE_BYTES LIMIT(29) /* all the files of one load together */
#define MAX_MEMORY LIMIT(31)     /* held by one load at any time */
#define MAX_PIXELS LIMIT(26)     /* in one image, and in all of a sprite's frames together */
#define MAX_PAINTED LIMIT(29)    /* pixels unpacked and painted to make a sprite's frames */
#define MAX_CELLS LIMIT(27)      /* in all of a file's layers together */
#define MAX_SHAPES LIMIT(20)     /* hitboxes, or shapes of tiles and objects */
#define MAX_TILES LIMIT(20)      /* entries in a tile table */
#define MAX_STEPS LIMIT(29)      /* to decompose and rasterise shapes, and match names */

enum {
    MAX_FRAMES = 65536,
    MAX_NESTING = 64,     /* groups in groups, and XML elements */
    MAX_OUTLINE = 4096,   /* corners of one polygon, before it is decomposed */
    MAX_REFERENCES = 4096 /* files that one load reads */
};

#endif
