/* flock is not in POSIX, though every such system has it. POSIX's own locks need a file to write.
 */
#undef _XOPEN_SOURCE
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include "system.h"

#ifndef _WIN32

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

void use_utf8(int *count, char ***words) { /* NOLINT(readability-non-const-parameter) */
    (void)count;
    (void)words;
}

folder_lock lock_folder(const char *folder) {
    int descriptor = open(folder, O_RDONLY);
    while (descriptor >= 0 && flock(descriptor, LOCK_EX) != 0 && errno == EINTR) {
    }
    return (folder_lock){descriptor};
}

void unlock_folder(folder_lock held) {
    if (held.handle >= 0) {
        close((int)held.handle);
    }
}

#endif
