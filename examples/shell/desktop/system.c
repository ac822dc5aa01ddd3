#include "system.h"

#include <errno.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "game.h"

enum { MAX_FILE_MEGABYTES = 64 };

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", the_game.name);
    vfprintf(stderr, format, arguments); // NOLINT(clang-analyzer-valist.Uninitialized): it is
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

char *read_whole_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        complain("cannot read %s: %s", path, strerror(errno));
        return NULL;
    }
    /* A pipe does not know its size. Pages that stay untouched cost nothing. */
    const size_t limit = (size_t)MAX_FILE_MEGABYTES << 20;
    char *bytes = malloc(limit + 1);
    *size = bytes ? fread(bytes, 1, limit + 1, file) : 0;
    bool whole = true;
    if (!bytes || ferror(file)) {
        whole = complain("cannot read %s: %s", path, strerror(errno));
    } else if (*size > limit) {
        whole = complain("cannot read %s: it is over %d MB", path, MAX_FILE_MEGABYTES);
    }
    fclose(file);
    if (!whole) {
        free(bytes);
        return NULL;
    }
    return bytes;
}

bool check_writable(const char *path) {
    char copy[PATH_SIZE];
    struct stat status;
    if (lstat(path, &status) == 0) {
        if (!S_ISREG(status.st_mode)) {
            return complain("cannot write %s: it is not a regular file", path);
        }
    } else if (errno != ENOENT) {
        return complain("cannot write %s: %s", path, strerror(errno));
    }
    snprintf(copy, sizeof copy, "%s", path);
    return access(dirname(copy), W_OK) == 0 ||
           complain("cannot write %s: %s", path, strerror(errno));
}
