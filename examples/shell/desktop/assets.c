#include "assets.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "game.h"
#include "hash.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

typedef struct sprite_slot {
    char path[PATH_SIZE];
    uint64_t stamp; /* of its files, when they were last tried */
    const grz_sprite *loaded;
    grz_sprite current; /* a copy of *loaded, at the address that the game keeps */
} sprite_slot;

static const char *assets_folder = ".";
static sprite_slot slots[MAX_ASSETS];
static int32_t slot_count;

void assets_use_folder(const char *folder) {
    assets_folder = folder;
}

bool asset_path(char out[PATH_SIZE], const char *file) {
    return snprintf(out, PATH_SIZE, "%s/%s", assets_folder, file) < PATH_SIZE ||
           complain("the path of %s is too long", file);
}

bool asset_report(grz_status status, const grz_report *report) {
    if (report->warning_count > 0) {
        complain("%s", report->warnings);
    }
    return status == GRZ_OK || complain("%s", report->error);
}

void shell_error(const char *file, const char *problem) {
    complain("%s/%s: %s", assets_folder, file, problem);
}

static uint64_t stamp_file(uint64_t stamp, const char *path) {
    struct stat status = {0};
    (void)stat(path, &status); /* a missing file stamps as zeros */
    stamp = hash_int(hash_int(stamp, status.st_mtim.tv_sec), status.st_mtim.tv_nsec);
    return hash_int(hash_int(stamp, status.st_size), (int64_t)status.st_ino);
}

/* A number that changes when a sprite's file or its hitbox file does. */
static uint64_t stamp_sprite(const char *path) {
    char beside[PATH_SIZE + sizeof ".hitbox.json"];
    const char *dot = strrchr(strrchr(path, '/'), '.');
    snprintf(beside, sizeof beside, "%.*s.hitbox.json", dot ? (int)(dot - path) : PATH_SIZE, path);
    return stamp_file(stamp_file(HASH_START, path), beside);
}

static bool has_hitboxes(const grz_sprite *sprite) {
    for (int32_t i = 0; i < sprite->frame_count; i++) {
        if (sprite->frames[i].hitbox_count > 0) {
            return true;
        }
    }
    return false;
}

/* The game counts on the frames that it has seen. And hitboxes that are all gone are most likely
 * in a file that an editor has taken away, to write it anew. */
static bool is_less(const grz_sprite *fresh, const grz_sprite *old) {
    return fresh->frame_count < old->frame_count || (has_hitboxes(old) && !has_hitboxes(fresh));
}

static bool load(sprite_slot *slot) {
    const grz_sprite *sprite = NULL;
    grz_report report = {0};
    slot->stamp = stamp_sprite(slot->path);
    if (!asset_report(grz_sprite_load(&sprite, slot->path, NULL, &report), &report)) {
        return false;
    }
    if (is_less(sprite, &slot->current)) {
        grz_sprite_free(sprite);
        return complain("%s has lost frames, or all its hitboxes", slot->path);
    }
    grz_sprite_free(slot->loaded);
    slot->loaded = sprite;
    slot->current = *sprite;
    return true;
}

const grz_sprite *shell_sprite(const char *file) {
    char path[PATH_SIZE];
    if (!asset_path(path, file)) {
        return NULL;
    }
    for (int32_t i = 0; i < slot_count; i++) {
        if (strcmp(slots[i].path, path) == 0) {
            return &slots[i].current;
        }
    }
    if (slot_count == MAX_ASSETS) {
        complain("%s: a game may load only %d sprites", file, MAX_ASSETS);
        return NULL;
    }
    memcpy(slots[slot_count].path, path, sizeof path);
    return load(&slots[slot_count]) ? &slots[slot_count++].current : NULL;
}

void assets_refresh(void) {
    for (int32_t i = 0; i < slot_count; i++) {
        if (stamp_sprite(slots[i].path) != slots[i].stamp) {
            const bool fresh = load(&slots[i]);
            complain(fresh ? "reloaded %s" : "keeping the old %s", slots[i].path);
        }
    }
}
