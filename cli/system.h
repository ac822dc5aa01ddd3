/* What the command needs of POSIX or Windows, besides files. */
#ifndef CLI_SYSTEM_H
#define CLI_SYSTEM_H

#include <stdint.h>

/* Makes main's arguments UTF-8, and has the console show that. On Windows they come in the user's
 * code page, with a ? for each character that it lacks. */
void use_utf8(int *count, char ***words);

/* An advisory lock, which ends with its process at the latest and leaves no file behind. */
typedef struct folder_lock {
    intptr_t handle;
} folder_lock;

/* Waits until no other run of the command holds the folder. Where a file system has no locks, it
 * goes on without one. */
folder_lock lock_folder(const char *folder);
void unlock_folder(folder_lock held);

#endif
