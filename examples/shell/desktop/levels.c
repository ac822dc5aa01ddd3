#include <string.h>

#include "assets.h"
#include "game.h"

typedef struct level_slot {
    char path[PATH_SIZE];
    const grz_levels *loaded;
} level_slot;

static level_slot slots[MAX_ASSETS];

static bool load(level_slot *slot, const char path[PATH_SIZE]) {
    const level_rules *rules = &the_game.levels;
    const grz_level_options options = {
        .layers = rules->layers,
        .solid = rules->solid,
        .one_way = rules->one_way,
        .slope = rules->slope,
        .trigger = rules->trigger,
        .tile_width = rules->tile_width,
        .tile_height = rules->tile_height,
        .open = rules->open,
    };
    grz_report report = {0};
    memcpy(slot->path, path, PATH_SIZE);
    return asset_report(grz_levels_load(&slot->loaded, path, &options, &report), &report);
}

const grz_level *shell_level(const char *file) {
    char path[PATH_SIZE];
    if (!asset_path(path, file)) {
        return NULL;
    }
    for (level_slot *slot = slots; slot < slots + MAX_ASSETS; slot++) {
        if (!slot->loaded && !load(slot, path)) {
            return NULL;
        }
        if (strcmp(slot->path, path) == 0) {
            const bool any = slot->loaded->count > 0 || complain("%s holds no level", path);
            return any ? &slot->loaded->levels[0] : NULL;
        }
    }
    complain("%s: a game may load only %d levels", file, MAX_ASSETS);
    return NULL;
}
