/* One load or save: its memory, its messages and its way out.
 *
 * grzi_fail does not return. It writes the report and jumps back to grzi_run, which releases all
 * that the job holds. So a reader is written as if its file were sound, and nothing leaks. */
#ifndef GRAZE_IMPORT_JOB_H
#define GRAZE_IMPORT_JOB_H

#include <graze/import.h>

#include <setjmp.h>

#include "common/bounds.h"

#if defined(__MINGW32__)
#define PRINTS(at) __attribute__((format(gnu_printf, at, (at) + 1)))
#define NO_RETURN __attribute__((noreturn))
#elif defined(__GNUC__)
#define PRINTS(at) __attribute__((format(printf, at, (at) + 1)))
#define NO_RETURN __attribute__((noreturn))
#else
#define PRINTS(at)
#define NO_RETURN __declspec(noreturn)
#endif

#define LENGTH_OF(array) ((int32_t)(sizeof(array) / sizeof((array)[0])))

/* The header of an allocation. Those with one lifetime form a ring. */
typedef union block {
    struct {
        union block *previous, *next;
        size_t size;
    } link;
    uint64_t alignment[4];
} block;

typedef enum lifetime {
    SCRATCH, /* until the job ends */
    KEPT     /* part of the result, if the job succeeds */
} lifetime;

/* What a job may use only so much of. */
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
typedef struct whereabouts {
    const char *file;
    char place[200];
} whereabouts;

typedef struct cleanup {
    void (*release)(void *);
    void *resource;
} cleanup;

typedef struct job {
    grz_source source;
    grz_report *report;
    whereabouts at;
    grz_status status;
    int64_t spent[BUDGET_COUNT];
    block rings[2];
    cleanup *cleanups;
    int32_t cleanup_count;
    bool warnings_full;
    jmp_buf *exit;
} job;

typedef struct bytes {
    const uint8_t *data;
    size_t size;
} bytes;

/* Runs `work` as a job on the file at `path`. `source` and `report` may be NULL. */
grz_status grzi_run(void (*work)(job *, void *), void *context, const char *path,
                    const grz_source *source, grz_report *report);

/* Runs work that is called back by a library which must not be jumped out of. After a failure it
 * returns false and runs no more. Once the library has returned, call grzi_resume_failure. */
bool grzi_attempt(job *j, void (*work)(job *, void *), void *context);
void grzi_resume_failure(const job *j);

NO_RETURN PRINTS(3) void grzi_fail(job *j, grz_status status, const char *format, ...);
PRINTS(2) void grzi_warn(job *j, const char *format, ...);

/* Names the place in the file for the messages that follow. */
PRINTS(2) void grzi_at(job *j, const char *format, ...);
void grzi_at_file(job *j, const char *file);

/* These fail with the core's own message for the status. */
static inline void require(job *j, bool condition, grz_status otherwise) {
    if (!condition) {
        grzi_fail(j, otherwise, "%s", grz_message(otherwise));
    }
}

static inline void require_ok(job *j, grz_status status) {
    require(j, status == GRZ_OK, status);
}

/* Counts against a limit, or fails. A negative amount gives back. */
void grzi_spend(job *j, budget what, int64_t amount);

/* Has `release` called when the job ends. A NULL resource is one that could not be allocated. */
void grzi_defer(job *j, void (*release)(void *), void *resource);

/* Zeroed memory. */
void *grzi_allocate(job *j, lifetime life, int64_t count, size_t size);
void *grzi_resize(job *j, lifetime life, void *memory, int64_t count, size_t size);
void grzi_release(job *j, const void *memory);

/* Makes scratch memory part of the result. */
const void *grzi_keep(job *j, const void *memory);

char *grzi_copy_text(job *j, lifetime life, const char *text);

/* Frees all that a job kept, given any one allocation of it. */
void grzi_free_result(const void *memory);

/* Adds a zeroed item to an array that has only ever grown this way, and gives its address. */
#define APPEND(j, life, array, count)                                                              \
    ((array) = grzi_grow(j, life, array, count, sizeof *(array)), &(array)[(count)++])
void *grzi_grow(job *j, lifetime life, void *array, int32_t count, size_t size);

static inline int32_t least(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static inline int32_t most(int32_t a, int32_t b) {
    return a > b ? a : b;
}

#endif
