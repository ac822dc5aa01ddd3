/* Runs the graze command as a user does, in a folder of the test's own. */
#ifndef TESTS_COMMAND_H
#define TESTS_COMMAND_H

#include "support/testing.h"

#include <graze/import.h>
#include <jansson.h>

/* A test that starts in a new, empty folder. */
#define COMMAND_TEST(name) cmocka_unit_test_setup_teardown(name, enter_folder, leave_folder)
int enter_folder(void **state);
int leave_folder(void **state);

/* Runs a line of shell, in which `graze` is the command, and fails unless it ends with `status`. */
void run(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* What the last line printed. These stay valid until the next is run. */
const char *printed(void);
const char *complained(void);
json_t *printed_json(void);

/* Part of a JSON value, by a path such as "frames/0/hitboxes". */
json_t *json_at(json_t *root, const char *path);

/* Fails unless `actual` has all of `expected`, whose objects may leave keys out. */
void assert_json_has(json_t *actual, json_t *expected);

/* The same for the last line's output. Single quotes in `expected` stand for double ones. */
void assert_printed_has(const char *expected);

void assert_contains(const char *text, const char *part);

void write_text(const char *path, const char *text);

/* Single quotes stand for double ones. */
void write_quoted(const char *path, const char *text);

/* Compiles baked source strictly, and opens it for dlsym. */
void *compile_baked(const char *path, const char *standard);
const void *baked_constant(void *library, const char *name);

#endif
