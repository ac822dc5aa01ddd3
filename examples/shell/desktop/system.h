/* Messages, the clock and files: what the desktop shell needs from the operating system. */
#ifndef DESKTOP_SYSTEM_H
#define DESKTOP_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { PATH_SIZE = 4096 };

/* Prints a line on standard error, after the game's name. Returns false, for the caller to pass
 * on. */
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

int64_t nanoseconds(void);

/* A whole file, for the caller to free; or NULL after a complaint. */
char *read_whole_file(const char *path, size_t *size);

/* Complains unless a file can be put at `path`, so that a long run does not fail at its end. */
bool check_writable(const char *path);

#endif
