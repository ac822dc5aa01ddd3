#include "command.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[512];
static char *output, *errors;
static json_t *parsed;

static void forget(void) {
    free(output);
    free(errors);
    json_decref(parsed);
    output = errors = NULL;
    parsed = NULL;
}

int enter_folder(void **state) {
    (void)state;
    const char *temporary = getenv("TMPDIR");
    snprintf(folder, sizeof folder, "%s/graze-XXXXXX", temporary ? temporary : "/tmp");
    /* A sanitizer's own status is 1, which would pass for bad input. */
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99", 1);
    setenv("GRAZE", GRAZE_COMMAND, 1);
    setenv("SOURCE", SOURCE_DIR, 1);
    return mkdtemp(folder) && setenv("FOLDER", folder, 1) == 0 ? chdir(folder) : -1;
}

int leave_folder(void **state) {
    (void)state;
    forget();
    return chdir("/") == 0 ? system("rm -rf \"$FOLDER\"") : -1;
}

static char *read_text(const char *path) {
    FILE *stream = fopen(path, "rb");
    assert_non_null(stream);
    fseek(stream, 0, SEEK_END);
    size_t size = (size_t)ftell(stream);
    char *text = calloc(size + 1, 1);
    rewind(stream);
    assert_int_equal(fread(text, 1, size, stream), size);
    fclose(stream);
    return text;
}

void run(int status, const char *format, ...) {
    char line[2048];
    char script[2200];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values); /* NOLINT(clang-analyzer-valist.*) */
    va_end(values);
    snprintf(script, sizeof script, "graze() { \"$GRAZE\" \"$@\"; }; { %s\n} >.out 2>.err", line);
    int ended = system(script);
    forget();
    output = read_text(".out");
    errors = read_text(".err");
    if (!WIFEXITED(ended) || WEXITSTATUS(ended) != status) {
        fail_msg("`%s` ended with %d, not %d:\n%.900s", line, WEXITSTATUS(ended), status, errors);
    }
}

const char *printed(void) {
    return output;
}

const char *complained(void) {
    return errors;
}

json_t *printed_json(void) {
    json_error_t problem;
    if (!parsed) {
        parsed = json_loads(output, 0, &problem);
    }
    if (!parsed) {
        fail_msg("not JSON: %s", problem.text);
    }
    return parsed;
}

json_t *json_at(json_t *root, const char *path) {
    while (*path) {
        size_t length = strcspn(path, "/");
        root = json_is_array(root) ? json_array_get(root, strtoul(path, NULL, 10))
                                   : json_object_getn(root, path, length);
        path += length + (path[length] != 0);
    }
    return root;
}

static bool has(json_t *actual, json_t *expected) {
    bool all = json_typeof(actual ? actual : json_null()) == json_typeof(expected);
    if (json_is_object(expected)) {
        for (void *at = json_object_iter(expected); at; at = json_object_iter_next(expected, at)) {
            all = all && has(json_object_get(actual, json_object_iter_key(at)),
                             json_object_iter_value(at));
        }
        return all;
    }
    if (json_is_array(expected)) {
        for (size_t i = 0; i < json_array_size(expected); i++) {
            all = all && has(json_array_get(actual, i), json_array_get(expected, i));
        }
        return all && json_array_size(actual) == json_array_size(expected);
    }
    return json_is_number(actual) && json_is_number(expected)
               ? json_number_value(actual) == json_number_value(expected)
               : json_equal(actual, expected);
}

void assert_json_has(json_t *actual, json_t *expected) {
    assert_non_null(expected);
    if (!has(actual, expected)) {
        json_dumpf(actual, stderr, JSON_ENCODE_ANY);
        fputs("\ndoes not have\n", stderr);
        json_dumpf(expected, stderr, JSON_ENCODE_ANY);
        fail();
    }
}

static char *requoted(const char *text) {
    char *copy = strdup(text);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return copy;
}

void assert_printed_has(const char *expected) {
    char *text = requoted(expected);
    json_t *value = json_loads(text, 0, NULL);
    free(text);
    assert_json_has(printed_json(), value);
    json_decref(value);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in:\n%.900s", part, text);
    }
}

void write_text(const char *path, const char *text) {
    assert_ok(grz_file_save(path, text, strlen(text), NULL));
}

void write_quoted(const char *path, const char *text) {
    char *copy = requoted(text);
    write_text(path, copy);
    free(copy);
}

void *compile_baked(const char *path, const char *standard) {
    static int count; /* dlopen knows a library by its name */
    char library[32];
    snprintf(library, sizeof library, "./baked%d.so", count++);
    run(0,
        "'" C_COMPILER "' -std=%s -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -shared "
        "-fPIC -nostdlib -I\"$SOURCE/include\" -I\"$SOURCE/snes/include\" %s -o %s",
        standard, path, library);
    void *opened = dlopen(library, RTLD_NOW);
    assert_non_null(opened);
    return opened;
}

const void *baked_constant(void *library, const char *name) {
    const void *found = dlsym(library, name);
    assert_non_null(found);
    return found;
}
