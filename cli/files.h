/* Writing files without harming the ones that are there. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include "system.h"
#include "verb.h"

/* Whether two paths lead to one ordinary file, by whatever spelling or link. */
bool same_file(const char *a, const char *b);

/* The same, for a file that need not exist yet. */
bool same_place(const char *a, const char *b);

/* Refuses an output that is the same file as an input. */
exit_status check_not_input(const char *output, const char *input);

/* Refuses an output that exists, is not empty and does not start with `signature`. That is what
 * `-o *.png` names when the output's own name is forgotten. `kind` is what it should have been. */
exit_status check_replaceable(const char *output, const char *signature, const char *kind);

/* Waits until no other run of the command is saving a sprite's hitboxes. */
folder_lock lock_hitbox_file(const char *sprite_path);

/* Writes a whole file. A reader sees the old file or the new one, never a part. */
exit_status write_file(const char *path, const void *data, size_t size);

#endif
