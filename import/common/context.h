/* The context of one load or save: its memory, its limits, its messages and its error exit.
 *
 * grzi_fail does not return. It writes the report and jumps back to grzi_run with longjmp, and that
 * releases all that the context holds. So a reader is written as if its file were valid, and
 * nothing leaks. */
#ifndef GRAZE_IMPORT_CONTEXT_H
#define GRAZE_IMPORT_CONTEXT_H

#include <graze/import.h>

#include <setjmp.h>

#include "common/limits.h"

#if defined(__MINGW32__)
#define PRINTF_LIKE(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#define NO_RETURN __attribute__((noreturn))
#elif defined(__GNUC__)
#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define NO_RETURN __attribute__((noreturn))
#else
#define PRINTF_LIKE(at)
#define NO_RETURN __declspec(noreturn)
#endif

#define LENGTH_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* The header of an allocation. Those with one lifetime form a circular, doubly linked list. */
typedef union allocation {
    struct {
        union allocation *previous, *next;
        size_t size;
    } link;
    uint64_t alignment[4];
} allocation;

typedef enum lifetime {
    SCRATCH, /* until the load or save ends */
    KEPT     /* part of the result, if the load succeeds */
} lifetime;

/* What one load may use only so much of. */
typedef enum budget {
    BUDGET_BYTES,
    BUDGET_FILES,
    BUDGET_MEMORY,
    BUDGET_PAINTED,
    BUDGET_CELLS,
    BUDGET_SHAPES,
    BUDGET_STEPS,
    BUDGET_COUNT
} budget;

/* What a message is about. A reader of a second file saves this and puts it back. */
typedef struct location {
    const char *file;
    char place[200];
} location;

/* A resource of another library, and how to free it. */
typedef struct cleanup {
    void (*release)(void *);
    void *resource;
} cleanup;

typedef struct import_context {
    grz_source source;
    grz_report *report;
    location at;
    grz_status status;
    int64_t spent[BUDGET_COUNT];
    allocation allocations[2]; /* the head of the list of each lifetime */
    cleanup *cleanups;
    int32_t cleanup_count;
    bool warnings_full;
    jmp_buf *exit;
} import_context;

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

/* Runs `work` in a new context, on the file at `path`. `source` and `report` may be NULL. */
grz_status grzi_run(void (*work)(import_context *, void *), void *user, const char *path,
                    const grz_source *source, grz_report *report);

/* Runs work that is called back by a library which must not be jumped out of. After a failure it
 * returns false and runs no more. Once the library has returned, call grzi_rethrow. */
bool grzi_try(import_context *ctx, void (*work)(import_context *, void *), void *user);
void grzi_rethrow(const import_context *ctx);

/* Runs work that the load can do without. If a file is at fault, that is a warning which ends with
 * `outcome`, and the result is false. */
bool grzi_attempt(import_context *ctx, void (*work)(import_context *, void *), void *user,
                  const char *outcome);

NO_RETURN PRINTF_LIKE(3) void grzi_fail(import_context *ctx, grz_status status, const char *format,
                                        ...);
PRINTF_LIKE(2) void grzi_warn(import_context *ctx, const char *format, ...);

/* Names the place in the file for the messages that follow. */
PRINTF_LIKE(2) void grzi_at(import_context *ctx, const char *format, ...);
void grzi_at_file(import_context *ctx, const char *file);

/* These fail with the core's own message for the status. */
static inline void require(import_context *ctx, bool condition, grz_status otherwise) {
    if (!condition) {
        grzi_fail(ctx, otherwise, "%s", grz_message(otherwise));
    }
}

static inline void require_ok(import_context *ctx, grz_status status) {
    require(ctx, status == GRZ_OK, status);
}

/* Counts against a limit, or fails. A negative amount gives back. */
void grzi_spend(import_context *ctx, budget what, int64_t amount);

/* Has `release` called when grzi_run ends. A NULL resource is one that could not be allocated. */
void grzi_defer(import_context *ctx, void (*release)(void *), void *resource);

/* Zeroed memory. */
void *grzi_allocate(import_context *ctx, lifetime life, int64_t count, size_t size);
void *grzi_resize(import_context *ctx, lifetime life, void *memory, int64_t count, size_t size);
void grzi_release(import_context *ctx, const void *memory);

/* Makes scratch memory part of the result. */
const void *grzi_keep(import_context *ctx, const void *memory);

char *grzi_copy_text(import_context *ctx, lifetime life, const char *text);

/* Frees all that a load kept, given any one allocation of it. */
void grzi_free_result(const void *memory);

/* Adds a zeroed item to an array that has only ever grown this way, and gives its address. */
#define APPEND(ctx, life, array, count)                                                            \
    ((array) = grzi_grow(ctx, life, array, count, sizeof *(array)), &(array)[(count)++])
void *grzi_grow(import_context *ctx, lifetime life, void *array, int32_t count, size_t size);

static inline int32_t min_int(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t max_int(int32_t a, int32_t b) {
    return a > b ? a : b;
}

#endif
