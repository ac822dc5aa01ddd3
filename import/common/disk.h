/* The system's files, by paths in UTF-8: all that differs between POSIX and Windows, whose narrow
 * calls read a path in the user's code page. A call that fails leaves the cause in errno. */
#ifndef GRAZE_IMPORT_DISK_H
#define GRAZE_IMPORT_DISK_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef enum disk_kind { DISK_FILE, DISK_FOLDER, DISK_DEVICE /* or a pipe */ } disk_kind;

typedef struct disk_entry {
    disk_kind kind;
    int64_t size;
    uint64_t volume, index; /* the same for every link to a file, and every spelling of its path */
    uint32_t permissions;
    bool read_only;
} disk_entry;

/* What a path leads to, through any links. */
bool grzi_disk_stat(const char *path, disk_entry *out);

/* As fopen. The mode is "rb", "wb", or "wbx" for a file that must be new. */
FILE *grzi_disk_open(const char *path, const char *mode);

/* The path with no link in it, for the caller to free; NULL if it leads nowhere. */
char *grzi_disk_real_path(const char *path);

/* Waits until a stream's bytes are on the disk. It takes the permissions of `old`, if given. */
bool grzi_disk_sync(FILE *stream, const disk_entry *old);

/* Renames a file over another, in one step. */
bool grzi_disk_replace(const char *from, const char *to);

void grzi_disk_remove(const char *path);

static inline bool is_same_entry(const disk_entry *a, const disk_entry *b) {
    return a->volume == b->volume && a->index == b->index;
}

#endif
