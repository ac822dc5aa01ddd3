#include "files.h"

#include "text.h"

#include <common/disk.h>
#include <graze/import.h>

#include <stdlib.h>
#include <string.h>

bool same_file(const char *a, const char *b) {
    disk_entry first;
    disk_entry second;
    return grzi_disk_stat(a, &first) && grzi_disk_stat(b, &second) && first.kind == DISK_FILE &&
           is_same_entry(&first, &second);
}

/* The folder of a path's last part, with `name` in it. The caller frees it. */
static char *beside(const char *path, const char *name) {
    size_t length = (size_t)(base_name(path) - path);
    char *joined = memcpy(reallocate(NULL, length + strlen(name) + 1, 1), path, length);
    memcpy(joined + length, name, strlen(name) + 1);
    return joined;
}

static bool find_folder(const char *path, disk_entry *info) {
    char *folder = beside(path, ".");
    bool found = grzi_disk_stat(folder, info);
    free(folder);
    return found;
}

/* Saving replaces the file, so a lock on the file itself would not outlast it. */
folder_lock lock_hitbox_file(const char *sprite_path) {
    char *path = beside(sprite_path, phrase_of("%s.hitbox.json", stem_of(sprite_path).text).text);
    char *real = grzi_disk_real_path(path);
    char *folder = beside(real ? real : path, ".");
    folder_lock held = lock_folder(folder);
    free(folder);
    free(real);
    free(path);
    return held;
}

bool same_place(const char *a, const char *b) {
    disk_entry first;
    disk_entry second;
    return same_file(a, b) || (strcmp(base_name(a), base_name(b)) == 0 && find_folder(a, &first) &&
                               find_folder(b, &second) && is_same_entry(&first, &second));
}

exit_status check_not_input(const char *output, const char *input) {
    return same_file(output, input)
               ? bad_input("%s: the output would overwrite the input %s", output, input)
               : EXIT_OK;
}

exit_status check_replaceable(const char *output, const char *signature, const char *kind) {
    disk_entry info;
    if (!grzi_disk_stat(output, &info) || info.kind != DISK_FILE || info.size == 0) {
        return EXIT_OK;
    }
    FILE *stream = grzi_disk_open(output, "rb");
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
