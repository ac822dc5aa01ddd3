#include "files.h"

#include "text.h"

#include <graze/import.h>

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static bool is_one(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           is_one(&first, &second);
}

/* The folder that a path's last part lies in. */
static bool find_folder(const char *path, struct stat *info) {
    return stat(phrase_of("%.*s.", (int)(base_name(path) - path), path).text, info) == 0;
}

bool same_place(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return same_file(a, b) || (strcmp(base_name(a), base_name(b)) == 0 && find_folder(a, &first) &&
                               find_folder(b, &second) && is_one(&first, &second));
}

exit_status check_not_input(const char *output, const char *input) {
    return same_file(output, input)
               ? bad_input("%s: the output would overwrite the input %s", output, input)
               : EXIT_OK;
}

exit_status check_replaceable(const char *output, const char *signature, const char *kind) {
    struct stat info;
    if (stat(output, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0) {
        return EXIT_OK;
    }
    FILE *stream = fopen(output, "rb");
    while (stream && *signature && fgetc(stream) == (unsigned char)*signature) {
        signature++;
    }
    if (stream) {
        fclose(stream);
    }
    return *signature ? bad_input("%s: this is not %s, so it is not replaced; delete it, or name "
                                  "another output",
                                  output, kind)
                      : EXIT_OK;
}

exit_status write_file(const char *path, const void *data, size_t size) {
    grz_report report;
    return grz_file_save(path, data, size, &report) == GRZ_OK ? EXIT_OK
                                                              : bad_input("%s", report.error);
}
