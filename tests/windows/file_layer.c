/* The file layer, with no test library so that MinGW can build it. scripts/wine runs it on Wine,
 * and the usual tests on the host. run.sh makes the files that it expects, and looks at those it
 * leaves.
 *
 *   file_layer check FOLDER   reads and writes in a folder, whose name is outside ASCII
 *   file_layer count FOLDER   adds to the file "count" there, a byte at a time, under the lock */
#include <common/disk.h>
#include <common/file.h>
#include <system.h>

#include <stdlib.h>
#include <string.h>

#define CHECK(condition) check(condition, #condition, __LINE__)

static grz_report report;
static const char *folder;

static void check(bool holds, const char *what, int line) {
    if (!holds) {
        printf("line %d: %s; %s\n", line, what, report.error);
        exit(1);
    }
}

typedef struct text {
    char bytes[1024];
} text;

static text in_folder(const char *name) {
    text path;
    snprintf(path.bytes, sizeof path.bytes, "%s/%s", folder, name);
    return path;
}

static text content;

static void keep(bytes read) {
    snprintf(content.bytes, sizeof content.bytes, "%.*s", (int)read.size, (const char *)read.data);
}

/* If `follow` is set, the file holds the path of the one that is wanted. */
static void read_file(import_context *ctx, void *follow) {
    keep(grzi_read_main(ctx));
    if (follow) {
        keep(grzi_read_referred(ctx, grzi_resolve_path(ctx, content.bytes)));
    }
}

static grz_status load(const char *name, bool follow) {
    const text path = in_folder(name);
    return grzi_run(read_file, follow ? &follow : NULL, path.bytes, NULL, &report);
}

static grz_status save(const char *name, const char *data) {
    const text path = in_folder(name);
    return grz_file_save(path.bytes, data, strlen(data), &report);
}

static bool are_one(const char *a, const char *b) {
    const text paths[] = {in_folder(a), in_folder(b)};
    disk_entry entries[2];
    return grzi_disk_stat(paths[0].bytes, &entries[0]) &&
           grzi_disk_stat(paths[1].bytes, &entries[1]) && is_same_entry(&entries[0], &entries[1]);
}

static void check_files(void) {
    CHECK(load("карта.tmx", true) == GRZ_OK && strcmp(content.bytes, "tiles") == 0);
    CHECK(load("néant", false) == GRZ_ERROR_FILE && strstr(report.error, "néant: cannot be read") &&
          strstr(report.error, "no such file"));
    CHECK(load("タイル", false) == GRZ_ERROR_FILE && strstr(report.error, "a folder"));

    CHECK(are_one("карта.tmx", "タイル/../карта.tmx") && are_one("карта.tmx", "hard link"));
    CHECK(!are_one("карта.tmx", "タイル/🚀.tsx"));

    CHECK(save("nouveau é🚀", "old") == GRZ_OK && save("nouveau é🚀", "new\r\n\n") == GRZ_OK);
    CHECK(load("nouveau é🚀", false) == GRZ_OK && strcmp(content.bytes, "new\r\n\n") == 0);
    CHECK(save("geschützt", "lost") == GRZ_ERROR_FILE && strstr(report.error, "read-only"));
    CHECK(save("néant/a", "") == GRZ_ERROR_FILE);
#ifdef _WIN32
    /* A program that passes its own argv gives the code page's bytes. */
    CHECK(grz_file_save("caf\xe9", "1252", 4, &report) == GRZ_OK);
    CHECK(load("../café", false) == GRZ_OK && strcmp(content.bytes, "1252") == 0);
#endif
}

static void count(void) {
    for (int i = 0; i < 10; i++) {
        const folder_lock held = lock_folder(folder);
        CHECK(load("count", false) == GRZ_OK);
        content.bytes[strlen(content.bytes) + 1] = '\0';
        content.bytes[strlen(content.bytes)] = '+';
        CHECK(save("count", content.bytes) == GRZ_OK);
        unlock_folder(held);
    }
}

int main(int argc, char **argv) {
    use_utf8(&argc, &argv);
    CHECK(argc == 3);
    folder = argv[2];
    (strcmp(argv[1], "count") == 0 ? count : check_files)();
    return 0;
}
