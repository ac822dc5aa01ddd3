/* Editors keep paths under many keys, and in custom properties under any. So each string that could
 * be a path is tried as one, and what it leads to is compared with the output by identity. */
#include "references.h"

#include "tree.h"

#include <common/disk.h>

#include <stdlib.h>
#include <string.h>

typedef struct search {
    import_context *ctx;
    const char *output;
    disk_entry target;
    bool is_level;
    json_t *queue; /* the paths of the files to look through */
    json_t *queued;
    bool in_level_file; /* one of LDtk's separate ones */
} search;

static void enqueue(const search *s, const char *path) {
    if (path && !grzi_get(s->queued, path)) {
        grzi_set(s->ctx, s->queued, path, json_true());
        grzi_push(s->ctx, s->queue, json_string_nocheck(path));
    }
}

/* Releases the path. */
static void check_path(const search *s, const char *path, bool follow) {
    disk_entry entry;
    if (grzi_disk_stat(path, &entry)) {
        if (is_same_entry(&entry, &s->target)) {
            const char *holder = s->ctx->at.file;
            grzi_at_file(s->ctx, s->output);
            grzi_fail(s->ctx, GRZ_ERROR_FILE,
                      "the output would overwrite the input %s, which %s refers to", path, holder);
        }
        enqueue(s, follow ? path : NULL);
    }
    grzi_release(s->ctx, path);
}

/* An editor takes ".." off the path, and a game may leave it to the system. The two differ when the
 * folder is a link. */
static const char *as_the_system_reads(import_context *ctx, const char *reference) {
    buffer path = {0};
    grzi_add_bytes(ctx, &path, ctx->at.file, (size_t)(grzi_base_name(ctx->at.file) - ctx->at.file));
    grzi_add_text(ctx, &path, reference);
    return path.text;
}

static bool is_one_of(const char *key, const char *const *keys) {
    while (*keys && strcmp(key, *keys) != 0) {
        keys++;
    }
    return *keys != NULL;
}

static void check_string(const search *s, const char *key, const char *text) {
    static const char *const of_parts[] = {"source", "template", "externalRelPath", "fileName",
                                           NULL};
    static const char *const of_images[] = {"image", "relPath", "bgRelPath", NULL};
    enum { LONGEST_PATH = 4096 };
    bool follow = is_one_of(key, of_parts);
    bool has_extension = strchr(text, '.') && !grzi_parse_number(grzi_span(text), &(double){0});
    if (strlen(text) >= LONGEST_PATH || !(follow || has_extension || is_one_of(key, of_images))) {
        return;
    }
    check_path(s, grzi_resolve_path(s->ctx, text), follow);
    if (strstr(text, "..")) {
        check_path(s, as_the_system_reads(s->ctx, text), false);
    }
    if (s->in_level_file) {
        check_path(s, resolve_from_above(s->ctx, text), false);
    }
}

static void check_value(const search *s, const char *key, json_t *value) {
    if (json_is_string(value)) {
        check_string(s, key, json_string_value(value));
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        check_value(s, key, json_array_get(value, i));
    }
    json_t *member = NULL;
    json_object_foreach(value, key, member) {
        check_value(s, key, member);
    }
}

static void search_files(import_context *ctx, void *user) {
    search *s = user;
    s->ctx = ctx;
    s->queue = grzi_own(ctx, json_array());
    s->queued = grzi_own(ctx, json_object());
    enqueue(s, ctx->at.file);
    for (size_t i = 0; i < json_array_size(s->queue); i++) {
        json_t *root = read_tree(ctx, json_string_value(json_array_get(s->queue, i)));
        s->in_level_file = grzi_get(root, "layerInstances") != NULL;
        check_value(s, "", root);
        const json_t *maps = i == 0 && s->is_level ? files_of_world(ctx, root) : NULL;
        for (size_t k = 0; k < json_array_size(maps); k++) {
            const char *map = json_string_value(json_array_get(maps, k));
            check_path(s, grzi_copy_text(ctx, SCRATCH, map), true);
        }
    }
}

grz_status check_not_referred(const char *output, const char *input, bool is_level,
                              grz_report *report) {
    search s = {.output = output, .is_level = is_level};
    if (!grzi_disk_stat(output, &s.target) || s.target.kind != DISK_FILE) {
        return GRZ_OK;
    }
    grz_status status = grzi_run(search_files, &s, input, NULL, report);
    /* An input that is a link has its references from where it really lies. */
    char *real = status == GRZ_OK ? grzi_disk_real_path(input) : NULL;
    status = real ? grzi_run(search_files, &s, real, NULL, report) : status;
    free(real);
    return status;
}
