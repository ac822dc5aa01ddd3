/* The files behind shell_sprite and shell_level. */
#ifndef DESKTOP_ASSETS_H
#define DESKTOP_ASSETS_H

#include <graze/import.h>

#include "system.h"

enum { MAX_ASSETS = 64 };

void assets_use_folder(const char *folder);

/* Loads each sprite again whose file or hitbox file has changed. One that fails stays as it was. */
void assets_refresh(void);

/* Where a file of the assets folder is. Returns false after a complaint. */
bool asset_path(char out[PATH_SIZE], const char *file);

/* Prints what a loader had to say, and returns whether it succeeded. */
bool asset_report(grz_status status, const grz_report *report);

#endif
