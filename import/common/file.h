/* Reading from the disk, from memory or through the caller's callback; and writing atomically. */
#ifndef GRAZE_IMPORT_FILE_H
#define GRAZE_IMPORT_FILE_H

#include "common/context.h"

/* The file that grzi_run was given. */
bytes grzi_read_main(import_context *ctx);

/* A file that the current one refers to. From here on, messages are about that file. */
bytes grzi_read_referred(import_context *ctx, const char *path);

/* A file that need not exist. If it does, messages are about it from here on. */
bool grzi_read_optional(import_context *ctx, const char *path, bytes *out);

/* The path of a reference in the current file, with forward slashes and no "." or inner "..". */
const char *grzi_resolve_path(import_context *ctx, const char *reference);

bool grzi_is_absolute(const char *path);

/* The last part of a path. */
const char *grzi_base_name(const char *path);

/* The same without its extension, in new memory. */
char *grzi_stem(import_context *ctx, lifetime life, const char *path);

/* Replaces the current file, so that a reader sees all of the old one or all of the new. */
void grzi_write_file(import_context *ctx, bytes content);

#endif
