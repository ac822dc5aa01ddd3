#include "common/disk.h"

#ifndef _WIN32

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool grzi_disk_stat(const char *path, disk_entry *out) {
    struct stat info;
    if (stat(path, &info) != 0) {
        return false;
    }
    *out = (disk_entry){.kind = S_ISREG(info.st_mode)   ? DISK_FILE
                                : S_ISDIR(info.st_mode) ? DISK_FOLDER
                                                        : DISK_DEVICE,
                        .size = info.st_size,
                        .volume = (uint64_t)info.st_dev,
                        .index = (uint64_t)info.st_ino,
                        .permissions = info.st_mode & 0777,
                        /* The superuser may write anything, but was asked not to as well. */
                        .read_only = (info.st_mode & 0222) == 0 || access(path, W_OK) != 0};
    return true;
}

FILE *grzi_disk_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

char *grzi_disk_real_path(const char *path) {
    return realpath(path, NULL);
}

/* Some file systems have no permissions to copy, which is no reason to lose the work. */
bool grzi_disk_sync(FILE *stream, const disk_entry *old) {
    if (old) {
        (void)fchmod(fileno(stream), (mode_t)old->permissions);
    }
    return fsync(fileno(stream)) == 0 || errno == EINVAL;
}

bool grzi_disk_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void grzi_disk_remove(const char *path) {
    (void)remove(path);
}

#endif
