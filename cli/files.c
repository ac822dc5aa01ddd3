#include "files.h"

#include <graze/import.h>

#include <sys/stat.h>

bool same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

exit_status spare_input(const char *output, const char *input) {
    return same_file(output, input)
               ? bad_input("%s: the output would overwrite the input %s", output, input)
               : EXIT_OK;
}

exit_status write_file(const char *path, const void *data, size_t size) {
    grz_report report;
    return grz_file_save(path, data, size, &report) == GRZ_OK ? EXIT_OK
                                                              : bad_input("%s", report.error);
}
