#include "common/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "common/disk.h"

typedef struct open_file {
    FILE *stream;
} open_file;

static void close_file(void *resource) {
    open_file *const file = resource;
    if (file->stream) {
        (void)fclose(file->stream);
    }
    file->stream = NULL;
}

/* `expected` is the size on disk, which a pipe does not have and a growing file outruns. */
static const char *read_stream(import_context *ctx, FILE *stream, int64_t expected, bytes *out) {
    grzi_spend(ctx, BUDGET_BYTES, expected);
    uint8_t *data = NULL;
    size_t size = 0;
    for (int64_t room = expected + 1;; room *= 2) {
        data = grzi_resize(ctx, SCRATCH, data, room, 1);
        size += fread(data + size, 1, (size_t)room - size, stream);
        grzi_spend(ctx, BUDGET_BYTES, (int64_t)size - expected);
        expected = (int64_t)size;
        if ((int64_t)size < room) {
            *out = (bytes){data, size};
            return ferror(stream) ? strerror(errno) : NULL;
        }
    }
}

static const char absent[] = "there is no such file";

/* These give NULL, or the reason why there are no bytes. Only the main file may be a pipe: a
 * reference to one could block for ever. */
static const char *read_disk(import_context *ctx, const char *path, bool is_main, bytes *out) {
    disk_entry info;
    if (!grzi_disk_stat(path, &info)) {
        return errno == ENOENT || errno == ENAMETOOLONG ? absent : strerror(errno);
    }
    if (info.kind == DISK_FOLDER) {
        return "it is a folder";
    }
    if (info.kind != DISK_FILE && !is_main) {
        return "it is not an ordinary file";
    }
    open_file *const file = grzi_allocate(ctx, SCRATCH, 1, sizeof *file);
    grzi_defer(ctx, close_file, file);
    file->stream = grzi_disk_open(path, "rb");
    const char *const problem =
        file->stream ? read_stream(ctx, file->stream, info.size, out) : strerror(errno);
    close_file(file);
    return problem;
}

static void spend_bytes(import_context *ctx, size_t size) {
    grzi_spend(ctx, BUDGET_BYTES, size > (size_t)MAX_FILE_BYTES ? INT64_MAX : (int64_t)size);
}

static const char *read_any(import_context *ctx, const char *path, bool is_main, bytes *out) {
    grzi_spend(ctx, BUDGET_FILES, 1);
    if (!ctx->source.read) {
        return ctx->source.data ? absent : read_disk(ctx, path, is_main, out);
    }
    const void *data = NULL;
    size_t size = 0;
    if (!ctx->source.read(ctx->source.user, path, &data, &size) || (!data && size > 0)) {
        return absent;
    }
    spend_bytes(ctx, size);
    uint8_t *const copy = grzi_allocate(ctx, SCRATCH, (int64_t)size, 1);
    *out = (bytes){size ? memcpy(copy, data, size) : copy, size};
    return NULL;
}

bytes grzi_read_main(import_context *ctx) {
    bytes content = {ctx->source.data, ctx->source.size};
    if (content.data) {
        spend_bytes(ctx, content.size);
        return content;
    }
    const char *const problem = read_any(ctx, ctx->at.file, true, &content);
    if (problem) {
        grzi_fail(ctx, GRZ_ERROR_FILE, "cannot be read: %s", problem);
    }
    return content;
}

bytes grzi_read_referred(import_context *ctx, const char *path) {
    bytes content = {0};
    const char *const problem = read_any(ctx, path, false, &content);
    if (problem) {
        const bool no_callback = ctx->source.data && !ctx->source.read;
        grzi_fail(ctx, GRZ_ERROR_FILE, "it refers to \"%s\", which cannot be read: %s", path,
                  no_callback ? "loading from memory needs a `read` callback for that" : problem);
    }
    grzi_at_file(ctx, path);
    return content;
}

bool grzi_read_optional(import_context *ctx, const char *path, bytes *out) {
    const location before = ctx->at;
    grzi_at_file(ctx, path);
    const char *const problem = read_any(ctx, path, false, out);
    if (problem == absent) {
        ctx->at = before;
        return false;
    }
    if (problem) {
        grzi_fail(ctx, GRZ_ERROR_FILE, "cannot be read: %s", problem);
    }
    return true;
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

bool grzi_is_absolute(const char *path) {
    return is_slash(path[0]) || (path[0] && path[1] == ':');
}

const char *grzi_base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1])) {
        name--;
    }
    return name;
}

char *grzi_stem(import_context *ctx, lifetime life, const char *path) {
    char *const stem = grzi_copy_text(ctx, life, grzi_base_name(path));
    char *const dot = strrchr(stem, '.');
    if (dot && dot != stem) {
        *dot = '\0';
    }
    return stem;
}

/* Takes the last folder off a path that ends in a slash, unless its name is only dots. */
static bool step_up(const char *path, size_t *length) {
    if (*length < 2) {
        return false;
    }
    size_t start = *length - 1;
    while (start > 0 && !is_slash(path[start - 1])) {
        start--;
    }
    if (strspn(path + start, ".") >= *length - 1 - start) {
        return false;
    }
    *length = start;
    return true;
}

const char *grzi_resolve_path(import_context *ctx, const char *reference) {
    const bool absolute = grzi_is_absolute(reference);
    size_t length = absolute ? 0 : (size_t)(grzi_base_name(ctx->at.file) - ctx->at.file);
    char *const path = grzi_allocate(ctx, SCRATCH, (int64_t)(length + strlen(reference)) + 1, 1);
    memcpy(path, ctx->at.file, length);
    for (const char *part = reference; *part;) {
        const size_t size = strcspn(part, "/\\");
        const bool folder = part[size] != '\0';
        const bool is_dot = folder && size == 1 && part[0] == '.';
        const bool is_dot_dot = folder && size == 2 && part[0] == '.' && part[1] == '.';
        const bool went_up = is_dot_dot && step_up(path, &length);
        if (!is_dot && !went_up) {
            memcpy(path + length, part, size);
            length += size;
            if (folder) {
                path[length++] = '/';
            }
        }
        part += size + folder;
    }
    path[length] = '\0';
    return path;
}
