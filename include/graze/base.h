/* Numbers, limits and errors: what every other header builds on.
 *
 * Every call takes and returns lengths as pixels in a double, with x growing right and y down, and
 * angles as degrees, clockwise on the screen. Inside, Graze rounds each length once to the nearest
 * 1/256 px (a tie goes to the even unit) and computes in integers, so an answer never depends on
 * the compiler, its flags or the CPU. */
#ifndef GRAZE_BASE_H
#define GRAZE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GRZ_LINKAGE extern "C"
#else
#define GRZ_LINKAGE
#endif

#if defined(_WIN32) && defined(GRZ_BUILDING_SHARED)
#define GRZ_API GRZ_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && defined(GRZ_BUILDING_SHARED)
#define GRZ_API GRZ_LINKAGE __attribute__((visibility("default")))
#else
#define GRZ_API GRZ_LINKAGE
#endif

/* Room for fields that later versions add, so that a struct keeps its size. Start every struct
 * from zero (`= {0}`, or designated initialisers): zero is each field's default. */
#define GRZ_RESERVED uint64_t reserved[4]

/* What is left of that room when the fields that follow have taken `bytes` of it. */
#define GRZ_RESERVED_LESS(bytes)                                                                   \
    uint64_t reserved[1];                                                                          \
    uint32_t reserved_too[6 - ((bytes) + 3) / 4]

#define GRZ_VERSION "1.1.0"

/* Limits, in pixels. */
enum {
    GRZ_MAX_POSITION = 1048576, /* either side of zero, on each axis */
    GRZ_MAX_EXTENT = 16384,     /* a shape's width or height, and one move on each axis */
    GRZ_MAX_RADIUS = 8192
};

/* Errors are negative, so a call that returns a count can return one of these in its place. */
typedef enum grz_status {
    GRZ_OK = 0,
    GRZ_ERROR_NULL = -1,
    GRZ_ERROR_NAN = -2,
    GRZ_ERROR_POSITION = -3,
    GRZ_ERROR_NEGATIVE = -4,
    GRZ_ERROR_EXTENT = -5,
    GRZ_ERROR_MOVE = -6,
    GRZ_ERROR_ANGLE = -7,
    GRZ_ERROR_OPTION = -8,
    GRZ_ERROR_MEMORY = -9,
    GRZ_ERROR_SHAPE = -10,
    GRZ_ERROR_CONCAVE = -11,
    GRZ_ERROR_DEGENERATE = -12,
    GRZ_ERROR_CORNERS = -13,
    GRZ_ERROR_NEEDS_CONVEX = -14,
    GRZ_ERROR_TURNED_MASK = -15,
    GRZ_ERROR_READ_ONLY = -16,
    GRZ_ERROR_COLUMN = -17,
    GRZ_ERROR_MAP_SIZE = -18,
    GRZ_ERROR_TILE_SIZE = -19,
    GRZ_ERROR_TILE = -20,
    GRZ_ERROR_CHUNKS = -21,
    GRZ_ERROR_STALE = -22,
    GRZ_ERROR_SNAPSHOT = -23,
    GRZ_ERROR_FILE = -24,
    GRZ_ERROR_FORMAT = -25,
    GRZ_ERROR_UNSUPPORTED = -26,
    GRZ_ERROR_LIMIT = -27,
    GRZ_ERROR_NAME = -28,
    GRZ_ERROR_UNLISTED_MASK = -29,
    GRZ_ERROR_OTHER_MAP = -30,
    GRZ_ERROR_PARTS = -31,
    GRZ_ERROR_SCALE = -32,
    GRZ_ERROR_SWING = -33,
    GRZ_ERROR_SHAPE_INDEX = -34,
    GRZ_ERROR_EXTRAS = -35,
    GRZ_ERROR_CROWD = -36
} grz_status;

/* A position or a direction, in pixels. */
typedef struct grz_vec {
    double x, y;
} grz_vec;

/* A rectangle by its top-left corner and size, in pixels. */
typedef struct grz_rect {
    double x, y, width, height;
} grz_rect;

/* 24.8 fixed point, the form in which Graze stores lengths: GRZ_ONE is one pixel. */
typedef int32_t grz_fixed;
enum { GRZ_ONE = 256 };

/* A position in 24.8 fixed point. */
typedef struct grz_fixed_vec {
    grz_fixed x, y;
} grz_fixed_vec;

/* A sentence that names the cause of a status, or of a negative count. Never NULL. */
GRZ_API const char *grz_message(int32_t status);

/* The version of the library that is linked, such as "1.1.0". */
GRZ_API const char *grz_version(void);

/* The vector code in use on this CPU: "avx512", "avx2", "sse2", "neon", "wasm" or "portable". */
GRZ_API const char *grz_kernel(void);

/* Pixels as 24.8, by the one rounding rule. NaN, or a value past 4,194,304 px, gives INT32_MIN. */
GRZ_API grz_fixed grz_to_fixed(double pixels);

/* 24.8 as pixels. This is exact, so a fixed-point game loses nothing by passing doubles. */
GRZ_API double grz_to_pixels(grz_fixed fixed);

/* The direction of length 1 at an angle, from integer trigonometry: deterministic, which
 * sin() and cos() are not. Angles are rounded to 1/65,536 of a turn. NaN, or an angle past
 * 16,777,216, gives (0, 0). */
GRZ_API grz_vec grz_direction(double degrees);

/* The angle of a direction, from 0 up to 360, as portable as grz_direction. (0, 0) gives 0. */
GRZ_API double grz_angle(double dx, double dy);

#endif
