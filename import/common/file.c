#include "common/file.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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
static const char *read_stream(job *j, FILE *stream, int64_t expected, bytes *out) {
    grzi_spend(j, BUDGET_BYTES, expected);
    uint8_t *data = NULL;
    size_t size = 0;
    for (int64_t room = expected + 1;; room *= 2) {
        data = grzi_resize(j, SCRATCH, data, room, 1);
        size += fread(data + size, 1, (size_t)room - size, stream);
        grzi_spend(j, BUDGET_BYTES, (int64_t)size - expected);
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
static const char *read_disk(job *j, const char *path, bool is_main, bytes *out) {
    struct stat facts;
    if (stat(path, &facts) != 0) {
        return errno == ENOENT || errno == ENAMETOOLONG ? absent : strerror(errno);
    }
    if ((facts.st_mode & S_IFMT) == S_IFDIR) {
        return "it is a folder";
    }
    if ((facts.st_mode & S_IFMT) != S_IFREG && !is_main) {
        return "it is not an ordinary file";
    }
    open_file *const file = grzi_allocate(j, SCRATCH, 1, sizeof *file);
    grzi_defer(j, close_file, file);
    file->stream = fopen(path, "rb");
    const char *const problem =
        file->stream ? read_stream(j, file->stream, facts.st_size, out) : strerror(errno);
    close_file(file);
    return problem;
}

static void spend_bytes(job *j, size_t size) {
    grzi_spend(j, BUDGET_BYTES, size > (size_t)MAX_FILE_BYTES ? INT64_MAX : (int64_t)size);
}

static const char *read_any(job *j, const char *path, bool is_main, bytes *out) {
    grzi_spend(j, BUDGET_FILES, 1);
    if (!j->source.read) {
        return j->source.data ? absent : read_disk(j, path, is_main, out);
    }
    const void *data = NULL;
    size_t size = 0;
    if (!j->source.read(j->source.user, path, &data, &size) || (!data && size > 0)) {
        return absent;
    }
    spend_bytes(j, size);
    uint8_t *const copy = grzi_allocate(j, SCRATCH, (int64_t)size, 1);
    *out = (bytes){size ? memcpy(copy, data, size) : copy, size};
    return NULL;
}

bytes grzi_read_main(job *j) {
    bytes content = {j->source.data, j->source.size};
    if (content.data) {
        spend_bytes(j, content.size);
        return content;
    }
    const char *const problem = read_any(j, j->at.file, true, &content);
    if (problem) {
        grzi_fail(j, GRZ_ERROR_FILE, "cannot be read: %s", problem);
    }
    return content;
}

bytes grzi_read_referred(job *j, const char *path) {
    bytes content = {0};
    const char *const problem = read_any(j, path, false, &content);
    if (problem) {
        const bool no_way = j->source.data && !j->source.read;
        grzi_fail(j, GRZ_ERROR_FILE, "it refers to \"%s\", which cannot be read: %s", path,
                  no_way ? "loading from memory needs a `read` callback for that" : problem);
    }
    grzi_at_file(j, path);
    return content;
}

bool grzi_read_optional(job *j, const char *path, bytes *out) {
    const whereabouts before = j->at;
    grzi_at_file(j, path);
    const char *const problem = read_any(j, path, false, out);
    if (problem == absent) {
        j->at = before;
        return false;
    }
    if (problem) {
        grzi_fail(j, GRZ_ERROR_FILE, "cannot be read: %s", problem);
    }
    return true;
}

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

const char *grzi_base_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_slash(name[-1])) {
        name--;
    }
    return name;
}

char *grzi_stem(job *j, lifetime life, const char *path) {
    char *const stem = grzi_copy_text(j, life, grzi_base_name(path));
    char *const dot = strrchr(stem, '.');
    if (dot && dot != stem) {
        *dot = '\0';
    }
    return stem;
}

/* Takes the last folder off a path that ends in a slash, if it has one with a plain name. */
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

const char *grzi_resolve(job *j, const char *reference) {
    const bool absolute = is_slash(reference[0]) || (reference[0] && reference[1] == ':');
    size_t length = absolute ? 0 : (size_t)(grzi_base_name(j->at.file) - j->at.file);
    char *const path = grzi_allocate(j, SCRATCH, (int64_t)(length + strlen(reference)) + 1, 1);
    memcpy(path, j->at.file, length);
    for (const char *part = reference; *part;) {
        const size_t size = strcspn(part, "/\\");
        const bool folder = part[size] != '\0';
        const size_t dots = folder && strspn(part, ".") == size ? size : 0;
        if (dots != 1 && !(dots == 2 && step_up(path, &length))) {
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
