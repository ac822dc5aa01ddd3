/* The files that a sprite or a level refers to, whether or not a load needs them. */
#ifndef CLI_REFERENCES_H
#define CLI_REFERENCES_H

#include <graze/import.h>

/* Fails, with the cause in the report, if the file at `input` refers to the one at `output`,
 * directly or through its tilesets, templates, levels or maps. */
grz_status check_not_referred(const char *output, const char *input, bool is_level,
                              grz_report *report);

#endif
