/* Atomic writing: to a new file beside the old one, which is then renamed over it. */
#include "common/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

static const char *follow_links(job *j) {
    return j->at.file;
}

static bool settle(FILE *stream, const struct stat *old) {
    (void)old;
    return _commit(_fileno(stream)) == 0;
}

static bool replace(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING) != 0;
}
#else
#include <unistd.h>

/* Renaming over a symbolic link would cut it from the file that it names. */
static const char *follow_links(job *j) {
    char *const real = realpath(j->at.file, NULL);
    if (!real) {
        return j->at.file;
    }
    grzi_defer(j, free, real);
    return real;
}

/* Some file systems have no permissions to copy, which is no reason to lose the work. */
static bool settle(FILE *stream, const struct stat *old) {
    if (old) {
        (void)fchmod(fileno(stream), old->st_mode & 0777);
    }
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

static bool replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}
#endif

NO_RETURN static void fail_to_write(job *j, int cause) {
    grzi_fail(j, GRZ_ERROR_FILE, "cannot be written: %s", strerror(cause));
}

static bool put(FILE *stream, bytes content) {
    return (content.size == 0 || fwrite(content.data, content.size, 1, stream) == 1) &&
           fflush(stream) == 0;
}

/* A pipe or a device is written to, never replaced. */
static void write_through(job *j, bytes content) {
    FILE *const stream = fopen(j->at.file, "wb");
    const bool written = stream && put(stream, content);
    const int cause = errno;
    if ((stream && fclose(stream) != 0) || !written) {
        fail_to_write(j, cause);
    }
}

void grzi_write_file(job *j, bytes content) {
    struct stat old;
    const bool exists = stat(j->at.file, &old) == 0;
    if (exists && (old.st_mode & S_IFMT) != S_IFREG) {
        write_through(j, content);
        return;
    }
    const char *const path = follow_links(j);
    const size_t room = strlen(path) + 16;
    char *const temporary = grzi_allocate(j, SCRATCH, (int64_t)room, 1);
    FILE *stream = NULL;
    for (int attempt = 0; !stream; attempt++) {
        (void)snprintf(temporary, room, "%s.%d.tmp", path, attempt);
        stream = fopen(temporary, "wbx");
        if (!stream && (errno != EEXIST || attempt == 999)) {
            fail_to_write(j, errno);
        }
    }
    const bool written = put(stream, content) && settle(stream, exists ? &old : NULL);
    const int early = errno;
    if (fclose(stream) != 0 || !written || !replace(temporary, path)) {
        const int cause = written ? errno : early;
        (void)remove(temporary);
        fail_to_write(j, cause);
    }
}

static void save_bytes(job *j, void *context) {
    const bytes *const content = context;
    require(j, content->data || content->size == 0, GRZ_ERROR_NULL);
    grzi_write_file(j, *content);
}

grz_status grz_file_save(const char *path, const void *data, size_t size, grz_report *report) {
    bytes content = {data, size};
    return grzi_run(save_bytes, &content, path, NULL, report);
}
