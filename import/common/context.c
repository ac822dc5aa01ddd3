#include "common/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Messages quote the file, so they are made safe to print: one line, and whole characters. */
static void sanitise(char *text) {
    for (unsigned char *c = (unsigned char *)text; *c; c++) {
        const int32_t continuation_bytes = *c >= 0xf0 ? 3 : *c >= 0xe0 ? 2 : *c >= 0xc2 ? 1 : 0;
        int32_t found = 0;
        while (found < continuation_bytes && (c[found + 1] & 0xc0) == 0x80) {
            found++;
        }
        if (continuation_bytes > 0 && found == continuation_bytes) {
            c += continuation_bytes;
        } else if (*c < ' ' || *c >= 0x7f) {
            *c = '?';
        }
    }
}

static void format_message(const import_context *ctx, char line[GRZ_REPORT_SIZE],
                           const char *format, va_list values) {
    const int used = snprintf(line, GRZ_REPORT_SIZE, "%.800s: %s%s", ctx->at.file, ctx->at.place,
                              ctx->at.place[0] ? ": " : "");
    (void)vsnprintf(line + used, (size_t)(GRZ_REPORT_SIZE - used), format, values);
    sanitise(line);
}

void grzi_fail(import_context *ctx, grz_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    format_message(ctx, ctx->report->error, format, values);
    va_end(values);
    ctx->status = status;
    longjmp(*ctx->exit, 1);
}

static void add_warning(import_context *ctx, const char *line) {
    static const char more[] = "(there are more warnings than fit here)\n";
    char *const all = ctx->report->warnings;
    ctx->report->warning_count++;
    if (ctx->warnings_full) {
        return;
    }
    const size_t used = strlen(all);
    const size_t length = strlen(line);
    ctx->warnings_full = used + length + 1 + sizeof more > GRZ_REPORT_SIZE;
    (void)snprintf(all + used, GRZ_REPORT_SIZE - used, ctx->warnings_full ? "%s" : "%s\n",
                   ctx->warnings_full ? more : line);
}

void grzi_warn(import_context *ctx, const char *format, ...) {
    char line[GRZ_REPORT_SIZE];
    if (!ctx->warnings_full) {
        va_list values;
        va_start(values, format);
        format_message(ctx, line, format, values);
        va_end(values);
    }
    add_warning(ctx, line);
}

void grzi_at(import_context *ctx, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(ctx->at.place, sizeof ctx->at.place, format, values);
    va_end(values);
}

void grzi_at_file(import_context *ctx, const char *file) {
    ctx->at.file = file;
    ctx->at.place[0] = '\0';
}

void grzi_spend(import_context *ctx, budget what, int64_t amount) {
    static const struct {
        int64_t limit;
        const char *unit;
    } budgets[BUDGET_COUNT] = {
        [BUDGET_BYTES] = {MAX_FILE_BYTES, "bytes of files"},
        [BUDGET_FILES] = {MAX_REFERENCES, "files"},
        [BUDGET_MEMORY] = {MAX_MEMORY, "bytes of memory"},
        [BUDGET_PAINTED] = {MAX_PAINTED, "pixels to unpack and paint"},
        [BUDGET_CELLS] = {MAX_CELLS, "cells in all layers"},
        [BUDGET_SHAPES] = {MAX_SHAPES, "shapes"},
        [BUDGET_STEPS] = {MAX_STEPS, "steps to split shapes, cut them into cells and match names"},
    };
    if (amount > budgets[what].limit - ctx->spent[what]) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "this is past the limit of %lld %s",
                  (long long)budgets[what].limit, budgets[what].unit);
    }
    ctx->spent[what] += amount;
}

static void list_insert(allocation *b, allocation *before) {
    b->link.next = before;
    b->link.previous = before->link.previous;
    b->link.previous->link.next = b;
    before->link.previous = b;
}

static void list_remove(const allocation *b) {
    b->link.previous->link.next = b->link.next;
    b->link.next->link.previous = b->link.previous;
}

/* Frees every allocation of a list but the one given. */
static void free_others(const allocation *list) {
    for (allocation *b = list->link.next; b != list;) {
        allocation *const next = b->link.next;
        free(b);
        b = next;
    }
}

static allocation *header_of(const void *memory) {
    return (allocation *)memory - 1;
}

/* Counts an allocation against the limit on memory, and gives its size with its header. */
static size_t charge(import_context *ctx, int64_t count, size_t size) {
    const bool too_many = count < 0 || count > MAX_MEMORY;
    grzi_spend(ctx, BUDGET_MEMORY,
               too_many ? INT64_MAX : count * (int64_t)size + (int64_t)sizeof(allocation));
    return (size_t)count * size + sizeof(allocation);
}

void *grzi_allocate(import_context *ctx, lifetime life, int64_t count, size_t size) {
    const size_t total = charge(ctx, count, size);
    allocation *const b = calloc(1, total);
    require(ctx, b, GRZ_ERROR_MEMORY);
    b->link.size = total;
    list_insert(b, &ctx->allocations[life]);
    return b + 1;
}

void *grzi_resize(import_context *ctx, lifetime life, void *memory, int64_t count, size_t size) {
    void *const fresh = grzi_allocate(ctx, life, count, size);
    if (memory) {
        const size_t had = header_of(memory)->link.size - sizeof(allocation);
        const size_t has = (size_t)count * size;
        memcpy(fresh, memory, had < has ? had : has);
        grzi_release(ctx, memory);
    }
    return fresh;
}

void grzi_release(import_context *ctx, const void *memory) {
    if (memory) {
        allocation *const b = header_of(memory);
        ctx->spent[BUDGET_MEMORY] -= (int64_t)b->link.size;
        list_remove(b);
        free(b);
    }
}

const void *grzi_keep(import_context *ctx, const void *memory) {
    if (memory) {
        list_remove(header_of(memory));
        list_insert(header_of(memory), &ctx->allocations[KEPT]);
    }
    return memory;
}

/* The capacity is the next power of two, so it need not be stored. */
void *grzi_grow(import_context *ctx, lifetime life, void *array, int32_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0; /* 0, or a power of two */
    return full ? grzi_resize(ctx, life, array, count ? (int64_t)count * 2 : 1, size) : array;
}

char *grzi_copy_text(import_context *ctx, lifetime life, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(grzi_allocate(ctx, life, (int64_t)size, 1), text, size);
}

void grzi_free_result(const void *memory) {
    if (memory) {
        free_others(header_of(memory));
        free(header_of(memory));
    }
}

/* The list always has room for one more, so that no failure comes between making a resource and
 * recording it. */
void grzi_defer(import_context *ctx, void (*release)(void *), void *resource) {
    require(ctx, resource, GRZ_ERROR_MEMORY);
    ctx->cleanups[ctx->cleanup_count++] = (cleanup){release, resource};
    ctx->cleanups = grzi_grow(ctx, SCRATCH, ctx->cleanups, ctx->cleanup_count, sizeof(cleanup));
}

bool grzi_try(import_context *ctx, void (*work)(import_context *, void *), void *user) {
    jmp_buf *const outer = ctx->exit;
    jmp_buf inner;
    ctx->exit = &inner;
    if (setjmp(inner) == 0) {
        if (ctx->status == GRZ_OK) {
            work(ctx, user);
        }
    }
    ctx->exit = outer;
    return ctx->status == GRZ_OK;
}

void grzi_rethrow(const import_context *ctx) {
    if (ctx->status != GRZ_OK) {
        longjmp(*ctx->exit, 1);
    }
}

bool grzi_attempt(import_context *ctx, void (*work)(import_context *, void *), void *user,
                  const char *outcome) {
    const location before = ctx->at;
    const bool done = grzi_try(ctx, work, user);
    if (!done && ctx->status != GRZ_ERROR_MEMORY && ctx->status != GRZ_ERROR_LIMIT) {
        char *const error = ctx->report->error;
        const size_t used = strlen(error);
        (void)snprintf(error + used, GRZ_REPORT_SIZE - used, ", so %s", outcome);
        add_warning(ctx, error);
        error[0] = '\0';
        ctx->status = GRZ_OK;
    }
    grzi_rethrow(ctx);
    ctx->at = before;
    return done;
}

static void begin(import_context *ctx, void *path) {
    require(ctx, *(const char **)path, GRZ_ERROR_NULL);
    ctx->cleanups = grzi_allocate(ctx, SCRATCH, 1, sizeof(cleanup));
}

grz_status grzi_run(void (*work)(import_context *, void *), void *user, const char *path,
                    const grz_source *source, grz_report *report) {
    grz_report unread;
    import_context ctx = {.report = report ? report : &unread,
                          .at = {.file = path ? path : "(no path)"}};
    memset(ctx.report, 0, sizeof *ctx.report);
    if (source) {
        ctx.source = *source;
    }
    for (int32_t i = 0; i < LENGTH_OF(ctx.allocations); i++) {
        ctx.allocations[i].link.previous = ctx.allocations[i].link.next = &ctx.allocations[i];
    }

    grzi_try(&ctx, begin, &path);
    grzi_try(&ctx, work, user);

    while (ctx.cleanup_count > 0) {
        const cleanup *const last = &ctx.cleanups[--ctx.cleanup_count];
        last->release(last->resource);
    }
    free_others(&ctx.allocations[SCRATCH]);
    if (ctx.status == GRZ_OK) {
        list_remove(&ctx.allocations[KEPT]);
    } else {
        free_others(&ctx.allocations[KEPT]);
    }
    return ctx.status;
}
