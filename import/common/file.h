/* Reading from the disk, from memory or through the caller's callback; and writing atomically. */
#ifndef GRAZE_IMPORT_FILE_H
#define GRAZE_IMPORT_FILE_H

#include "common/job.h"

/* The file that the job was started on. */
bytes grzi_read_main(job *j);

/* A file that the current one refers to. From here on, messages are about that file. */
bytes grzi_read_referred(job *j, const char *path);

/* A file that need not exist. If it does, messages are about it from here on. */
bool grzi_read_optional(job *j, const char *path, bytes *out);

/* The path of a reference in the current file, with forward slashes and no "." or inner "..". */
const char *grzi_resolve(job *j, const char *reference);

/* The last part of a path. */
const char *grzi_base_name(const char *path);

/* The same without its extension, in new memory. */
char *grzi_stem(job *j, lifetime life, const char *path);

/* Replaces the current file, so that a reader sees all of the old one or all of the new. */
void grzi_write_file(job *j, bytes content);

#endif
