#include "level/file_pattern.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "common/disk.h"
#include "common/file.h"
#include "common/text.h"

#ifndef _WIN32
#include <dirent.h>
#include <regex.h>

/* regcomp copies out whatever is repeated, so repeats of repeats would take it for ever. A
 * pattern's size is its length, and the counts in its braces. */
enum { LARGEST_PATTERN = 512 };

NO_RETURN static void refuse_groups(import_context *ctx, const char *pattern) {
    grzi_fail(ctx, GRZ_ERROR_FORMAT, "the pattern \"%s\" needs two groups in ( ), for x and y",
              pattern);
}

/* Whether this character and the next are Perl's own, or repeat more than one character. */
static bool is_unsupported_pair(const char *c) {
    return c[1] && ((strchr("*+?}", *c) && strchr("*+?{", c[1])) || (*c == '(' && c[1] == '?') ||
                    (*c == ')' && c[1] == '{'));
}

/* Tiled's expressions are Perl's. What names of files need of those, POSIX has too. */
static const char *posix_pattern(import_context *ctx, const char *pattern) {
    buffer posix = {0};
    bool in_brackets = false;
    int32_t groups = 0;
    size_t size = strlen(pattern);
    grzi_add_text(ctx, &posix, "");
    for (const char *c = pattern; *c && size <= LARGEST_PATTERN; c++) {
        const bool escaped = *c == '\\' && c[1];
        const bool is_syntax = !escaped && !in_brackets;
        c += escaped;
        groups += is_syntax && *c == '(';
        if (is_syntax && (*c == '{' || *c == ',') && c[1] >= '0' && c[1] <= '9') {
            size += (size_t)fmin((double)strtoul(c + 1, NULL, 10), LARGEST_PATTERN);
        }
        if (escaped && (*c == 'd' || *c == 'w')) {
            grzi_add_text(ctx, &posix, in_brackets ? "" : "[");
            grzi_add_text(ctx, &posix, *c == 'd' ? "0-9" : "0-9A-Za-z_");
            grzi_add_text(ctx, &posix, in_brackets ? "" : "]");
        } else if (escaped ? !strchr(in_brackets ? ".+*?()" : ".+*?()[]{}^$|\\-_ ", *c)
                           : is_syntax && is_unsupported_pair(c)) {
            grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED, "\"%.2s\" in the pattern \"%s\" is not supported",
                      c - escaped, pattern);
        } else {
            grzi_add_text(ctx, &posix, escaped && !in_brackets && !strchr("-_ ", *c) ? "\\" : "");
            grzi_add_bytes(ctx, &posix, c, 1);
            in_brackets = escaped ? in_brackets : in_brackets ? *c != ']' : *c == '[';
        }
    }
    if (size > LARGEST_PATTERN) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT,
                  "the pattern is past the limit of %d characters and repeats", LARGEST_PATTERN);
    }
    if (groups > 2) {
        refuse_groups(ctx, pattern);
    }
    return posix.text;
}

static void free_regex(void *regex) {
    regfree(regex);
}

static void close_folder(void *folder) {
    (void)closedir(folder);
}

static const regex_t *compile_pattern(import_context *ctx, const char *pattern) {
    regex_t *const regex = grzi_allocate(ctx, SCRATCH, 1, sizeof *regex);
    if (regcomp(regex, posix_pattern(ctx, pattern), REG_EXTENDED) != 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the pattern \"%s\" is not a regular expression", pattern);
    }
    grzi_defer(ctx, free_regex, regex);
    if (regex->re_nsub != 2) {
        refuse_groups(ctx, pattern);
    }
    return regex;
}

/* As in Tiled, a group that holds no number counts as 0. */
static double captured_number(const char *name, regmatch_t group) {
    int64_t number = 0;
    const bool valid = group.rm_so >= 0 &&
                       grzi_parse_integer((span){name + group.rm_so, name + group.rm_eo}, &number);
    return valid ? (double)number : 0;
}

static bool is_file(import_context *ctx, const char *name) {
    disk_entry entry;
    return grzi_disk_stat(grzi_resolve_path(ctx, name), &entry) && entry.kind == DISK_FILE;
}

static void list_matches(import_context *ctx, const char *pattern, numbered_files *found) {
    grzi_spend(ctx, BUDGET_FILES, 1);
    const regex_t *const regex = compile_pattern(ctx, pattern);
    DIR *const folder = opendir(grzi_resolve_path(ctx, "."));
    if (!folder) {
        grzi_fail(ctx, GRZ_ERROR_FILE, "its folder cannot be listed: %s", strerror(errno));
    }
    grzi_defer(ctx, close_folder, folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        regmatch_t groups[3];
        if (regexec(regex, entry->d_name, LENGTH_OF(groups), groups, 0) == 0 &&
            is_file(ctx, entry->d_name)) {
            const numbered_file file = {grzi_copy_text(ctx, SCRATCH, entry->d_name),
                                        {captured_number(entry->d_name, groups[1]),
                                         captured_number(entry->d_name, groups[2])}};
            *APPEND(ctx, SCRATCH, found->files, found->count) = file;
        }
    }
}
#endif

static int by_name(const void *a, const void *b) {
    return strcmp(((const numbered_file *)a)->name, ((const numbered_file *)b)->name);
}

numbered_files grzi_find_numbered_files(import_context *ctx, const char *pattern) {
    numbered_files found = {0};
    if (ctx->source.data || ctx->source.read) {
        grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                  "the pattern \"%s\" needs a folder on the disk to look in, and `source` is set: "
                  "list the world's \"maps\" instead",
                  pattern);
    }
#ifdef _WIN32
    grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
              "the pattern \"%s\" is not supported on Windows: list the world's \"maps\" instead",
              pattern);
#else
    list_matches(ctx, pattern, &found);
#endif
    if (found.count > 0) {
        qsort(found.files, (size_t)found.count, sizeof *found.files, by_name);
    }
    return found;
}
