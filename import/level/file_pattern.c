#include "level/file_pattern.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"

#ifndef _WIN32
#include <dirent.h>
#include <regex.h>

/* Tiled's expressions are Perl's. What names of files need of those, POSIX has too. */
static const char *posix_pattern(import_context *ctx, const char *pattern) {
    buffer posix = {0};
    bool in_brackets = false;
    grzi_add_text(ctx, &posix, "");
    for (const char *c = pattern; *c; c++) {
        const bool escaped = *c == '\\' && c[1];
        c += escaped;
        if (escaped && (*c == 'd' || *c == 'w')) {
            grzi_add_text(ctx, &posix, in_brackets ? "" : "[");
            grzi_add_text(ctx, &posix, *c == 'd' ? "0-9" : "0-9A-Za-z_");
            grzi_add_text(ctx, &posix, in_brackets ? "" : "]");
        } else if (escaped ? !strchr(in_brackets ? ".+*?()" : ".+*?()[]{}^$|\\-_ ", *c)
                           : !in_brackets && strchr("(*+?}", *c) && c[1] == '?') {
            grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED, "\"%.2s\" in the pattern \"%s\" is not supported",
                      c - escaped, pattern);
        } else {
            grzi_add_text(ctx, &posix, escaped && !in_brackets && !strchr("-_ ", *c) ? "\\" : "");
            grzi_add_bytes(ctx, &posix, c, 1);
            in_brackets = escaped ? in_brackets : in_brackets ? *c != ']' : *c == '[';
        }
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
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the pattern \"%s\" needs two groups in ( ), for x and y",
                  pattern);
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

static void list_matches(import_context *ctx, const char *pattern, numbered_files *found) {
    const regex_t *const regex = compile_pattern(ctx, pattern);
    DIR *const folder = opendir(grzi_resolve_path(ctx, "."));
    if (!folder) {
        grzi_fail(ctx, GRZ_ERROR_FILE, "its folder cannot be listed: %s", strerror(errno));
    }
    grzi_defer(ctx, close_folder, folder);
    for (const struct dirent *entry = readdir(folder); entry; entry = readdir(folder)) {
        regmatch_t groups[3];
        if (regexec(regex, entry->d_name, LENGTH_OF(groups), groups, 0) == 0) {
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
                  "a pattern needs a folder on the disk to look in: list the world's \"maps\"");
    }
#ifdef _WIN32
    grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
              "the pattern \"%s\" is not supported on Windows: list the world's \"maps\"", pattern);
#else
    list_matches(ctx, pattern, &found);
#endif
    if (found.count > 0) {
        qsort(found.files, (size_t)found.count, sizeof *found.files, by_name);
    }
    return found;
}
