#include "common/job.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Messages quote the file, so they are made safe to print: one line, and whole characters. */
static void tidy(char *text) {
    for (unsigned char *c = (unsigned char *)text; *c; c++) {
        const int32_t tail = *c >= 0xf0 ? 3 : *c >= 0xe0 ? 2 : *c >= 0xc2 ? 1 : 0;
        int32_t found = 0;
        while (found < tail && (c[found + 1] & 0xc0) == 0x80) {
            found++;
        }
        if (tail > 0 && found == tail) {
            c += tail;
        } else if (*c < ' ' || *c >= 0x7f) {
            *c = '?';
        }
    }
}

static void compose(const job *j, char line[GRZ_REPORT_SIZE], const char *format, va_list values) {
    const int used = snprintf(line, GRZ_REPORT_SIZE, "%.800s: %s%s", j->at.file, j->at.place,
                              j->at.place[0] ? ": " : "");
    (void)vsnprintf(line + used, (size_t)(GRZ_REPORT_SIZE - used), format, values);
    tidy(line);
}

void grzi_fail(job *j, grz_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    compose(j, j->report->error, format, values);
    va_end(values);
    j->status = status;
    longjmp(*j->exit, 1);
}

void grzi_warn(job *j, const char *format, ...) {
    static const char more[] = "(there are more warnings than fit here)\n";
    char *const all = j->report->warnings;
    char line[GRZ_REPORT_SIZE];
    j->report->warning_count++;
    if (j->warnings_full) {
        return;
    }
    va_list values;
    va_start(values, format);
    compose(j, line, format, values);
    va_end(values);

    const size_t used = strlen(all);
    const size_t length = strlen(line);
    j->warnings_full = used + length + 1 + sizeof more > GRZ_REPORT_SIZE;
    if (j->warnings_full) {
        memcpy(all + used, more, sizeof more);
    } else {
        line[length] = '\n';
        memcpy(all + used, line, length + 1);
        all[used + length + 1] = '\0';
    }
}

void grzi_at(job *j, const char *format, ...) {
    va_list values;
    va_start(values, format);
    (void)vsnprintf(j->at.place, sizeof j->at.place, format, values);
    va_end(values);
}

void grzi_at_file(job *j, const char *file) {
    j->at.file = file;
    j->at.place[0] = '\0';
}

void grzi_spend(job *j, budget what, int64_t amount) {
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
    if (amount > budgets[what].limit - j->spent[what]) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "this is past the limit of %lld %s",
                  (long long)budgets[what].limit, budgets[what].unit);
    }
    j->spent[what] += amount;
}

static void join_ring(block *b, block *before) {
    b->link.next = before;
    b->link.previous = before->link.previous;
    b->link.previous->link.next = b;
    before->link.previous = b;
}

static void leave_ring(const block *b) {
    b->link.previous->link.next = b->link.next;
    b->link.next->link.previous = b->link.previous;
}

/* Frees every block of a ring but the one given. */
static void free_others(const block *ring) {
    for (block *b = ring->link.next; b != ring;) {
        block *const next = b->link.next;
        free(b);
        b = next;
    }
}

static block *header_of(const void *memory) {
    return (block *)memory - 1;
}

static size_t charge(job *j, int64_t count, size_t size) {
    const bool absurd = count < 0 || count > MAX_MEMORY;
    grzi_spend(j, BUDGET_MEMORY,
               absurd ? INT64_MAX : count * (int64_t)size + (int64_t)sizeof(block));
    return (size_t)count * size + sizeof(block);
}

void *grzi_allocate(job *j, lifetime life, int64_t count, size_t size) {
    const size_t total = charge(j, count, size);
    block *const b = calloc(1, total);
    require(j, b, GRZ_ERROR_MEMORY);
    b->link.size = total;
    join_ring(b, &j->rings[life]);
    return b + 1;
}

void *grzi_resize(job *j, lifetime life, void *memory, int64_t count, size_t size) {
    void *const fresh = grzi_allocate(j, life, count, size);
    if (memory) {
        const size_t had = header_of(memory)->link.size - sizeof(block);
        const size_t has = (size_t)count * size;
        memcpy(fresh, memory, had < has ? had : has);
        grzi_release(j, memory);
    }
    return fresh;
}

void grzi_release(job *j, const void *memory) {
    if (memory) {
        block *const b = header_of(memory);
        j->spent[BUDGET_MEMORY] -= (int64_t)b->link.size;
        leave_ring(b);
        free(b);
    }
}

const void *grzi_keep(job *j, const void *memory) {
    if (memory) {
        leave_ring(header_of(memory));
        join_ring(header_of(memory), &j->rings[KEPT]);
    }
    return memory;
}

/* The capacity is the next power of two, so it need not be stored. */
void *grzi_grow(job *j, lifetime life, void *array, int32_t count, size_t size) {
    const bool full = (count & (count - 1)) == 0;
    return full ? grzi_resize(j, life, array, count ? (int64_t)count * 2 : 1, size) : array;
}

char *grzi_copy_text(job *j, lifetime life, const char *text) {
    const size_t size = strlen(text) + 1;
    return memcpy(grzi_allocate(j, life, (int64_t)size, 1), text, size);
}

void grzi_free_result(const void *memory) {
    if (memory) {
        free_others(header_of(memory));
        free(header_of(memory));
    }
}

/* The list always has room for one more, so that no failure comes between making a resource and
 * recording it. */
void grzi_defer(job *j, void (*release)(void *), void *resource) {
    require(j, resource, GRZ_ERROR_MEMORY);
    j->cleanups[j->cleanup_count++] = (cleanup){release, resource};
    j->cleanups = grzi_grow(j, SCRATCH, j->cleanups, j->cleanup_count, sizeof(cleanup));
}

bool grzi_attempt(job *j, void (*work)(job *, void *), void *context) {
    jmp_buf *const outer = j->exit;
    jmp_buf inner;
    j->exit = &inner;
    if (setjmp(inner) == 0) {
        if (j->status == GRZ_OK) {
            work(j, context);
        }
    }
    j->exit = outer;
    return j->status == GRZ_OK;
}

void grzi_resume_failure(const job *j) {
    if (j->status != GRZ_OK) {
        longjmp(*j->exit, 1);
    }
}

static void begin(job *j, void *path) {
    require(j, *(const char **)path, GRZ_ERROR_NULL);
    j->cleanups = grzi_allocate(j, SCRATCH, 1, sizeof(cleanup));
}

grz_status grzi_run(void (*work)(job *, void *), void *context, const char *path,
                    const grz_source *source, grz_report *report) {
    grz_report unread;
    job j = {.report = report ? report : &unread, .at = {.file = path ? path : "(no path)"}};
    memset(j.report, 0, sizeof *j.report);
    if (source) {
        j.source = *source;
    }
    for (int32_t i = 0; i < LENGTH_OF(j.rings); i++) {
        j.rings[i].link.previous = j.rings[i].link.next = &j.rings[i];
    }

    grzi_attempt(&j, begin, &path);
    grzi_attempt(&j, work, context);

    while (j.cleanup_count > 0) {
        const cleanup *const last = &j.cleanups[--j.cleanup_count];
        last->release(last->resource);
    }
    free_others(&j.rings[SCRATCH]);
    if (j.status == GRZ_OK) {
        leave_ring(&j.rings[KEPT]);
    } else {
        free_others(&j.rings[KEPT]);
    }
    return j.status;
}
