#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

exit_status spare_input(const char *output, const char *input) {
    return same_file(output, input)
               ? bad_input("%s: the output would overwrite the input %s", output, input)
               : EXIT_OK;
}

static bool write_and_close(FILE *stream, const void *data, size_t size) {
    if (!stream) {
        return false;
    }
    bool written = fwrite(data, 1, size, stream) == size;
    return fclose(stream) == 0 && written;
}

static mode_t mode_of_new_files(void) {
    mode_t mask = umask(0);
    umask(mask);
    return 0666 & ~mask;
}

static bool replace(const char *path, mode_t mode, const void *data, size_t size) {
    char temporary[4096];
    if (snprintf(temporary, sizeof temporary, "%s.XXXXXX", path) >= (int)sizeof temporary) {
        errno = ENAMETOOLONG;
        return false;
    }
    int file = mkstemp(temporary);
    if (file < 0) {
        return false;
    }
    if (write_and_close(fdopen(file, "wb"), data, size) && chmod(temporary, mode) == 0 &&
        rename(temporary, path) == 0) {
        return true;
    }
    int cause = errno;
    remove(temporary);
    errno = cause;
    return false;
}

exit_status write_file(const char *path, const void *data, size_t size) {
    struct stat old;
    bool written;
    if (stat(path, &old) != 0) {
        written = replace(path, mode_of_new_files(), data, size);
    } else if (S_ISREG(old.st_mode)) {
        char *target = realpath(path, NULL); /* so that a link stays a link */
        written = target && replace(target, old.st_mode & 0777, data, size);
        free(target);
    } else { /* a pipe or a device, which renaming would destroy */
        written = write_and_close(fopen(path, "wb"), data, size);
    }
    return written ? EXIT_OK : bad_input("%s: cannot be written: %s", path, strerror(errno));
}
