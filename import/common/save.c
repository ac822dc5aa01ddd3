/* Atomic writing: to a new file beside the old one, which is then renamed over it. */
#include "common/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/disk.h"

/* Renaming over a symbolic link would cut it from the file that it names. */
static const char *follow_links(import_context *ctx) {
    char *const real = grzi_disk_real_path(ctx->at.file);
    if (!real) {
        return ctx->at.file;
    }
    grzi_defer(ctx, free, real);
    return real;
}

NO_RETURN static void fail_to_write(import_context *ctx, int cause) {
    grzi_fail(ctx, GRZ_ERROR_FILE, "cannot be written: %s", strerror(cause));
}

static bool write_all(FILE *stream, bytes content) {
    return (content.size == 0 || fwrite(content.data, content.size, 1, stream) == 1) &&
           fflush(stream) == 0;
}

/* A pipe or a device is written to, never replaced. */
static void write_in_place(import_context *ctx, bytes content) {
    FILE *const stream = grzi_disk_open(ctx->at.file, "wb");
    const bool written = stream && write_all(stream, content);
    const int cause = errno;
    if ((stream && fclose(stream) != 0) || !written) {
        fail_to_write(ctx, cause);
    }
}

void grzi_write_file(import_context *ctx, bytes content) {
    disk_entry old;
    const bool exists = grzi_disk_stat(ctx->at.file, &old);
    /* A rename asks only for the folder's permission, and would get round the file's. */
    if (exists && old.kind == DISK_FILE && old.read_only) {
        grzi_fail(ctx, GRZ_ERROR_FILE, "cannot be written: it is read-only");
    }
    if (exists && old.kind != DISK_FILE) {
        write_in_place(ctx, content);
        return;
    }
    const char *const path = follow_links(ctx);
    const size_t room = strlen(path) + 16;
    char *const temporary = grzi_allocate(ctx, SCRATCH, (int64_t)room, 1);
    FILE *stream = NULL;
    for (int attempt = 0; !stream; attempt++) {
        (void)snprintf(temporary, room, "%s.%d.tmp", path, attempt);
        stream = grzi_disk_open(temporary, "wbx");
        if (!stream && (errno != EEXIST || attempt == 999)) {
            fail_to_write(ctx, errno);
        }
    }
    const bool written = write_all(stream, content) && grzi_disk_sync(stream, exists ? &old : NULL);
    const int write_error = errno;
    if (fclose(stream) != 0 || !written || !grzi_disk_replace(temporary, path)) {
        const int cause = written ? errno : write_error;
        grzi_disk_remove(temporary);
        fail_to_write(ctx, cause);
    }
}

static void save_bytes(import_context *ctx, void *user) {
    const bytes *const content = user;
    require(ctx, content->data || content->size == 0, GRZ_ERROR_NULL);
    grzi_write_file(ctx, *content);
}

grz_status grz_file_save(const char *path, const void *data, size_t size, grz_report *report) {
    bytes content = {data, size};
    return grzi_run(save_bytes, &content, path, NULL, report);
}
