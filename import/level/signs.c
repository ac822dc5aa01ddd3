#include "level/signs.h"

#include <string.h>

#include "common/property.h"

static const char *const collision_words[] = {"collision",  "collisions",  "collide",
                                              "collides",   "collider",    "colliders",
                                              "collidable", "collidables", NULL};
static const char *const solid_words[] = {"solid", "solids", NULL};
static const char *const wall_words[] = {
    "wall",     "walls",   "obstacle", "obstacles",  "barrier",    "barriers", "blocked",
    "blocking", "blocker", "blockers", "impassable", "unwalkable", NULL};
static const char *const free_words[] = {"walkable", "passable", NULL};
static const char *const negations[] = {"no", "non", "not", NULL};

static bool is_one_of(const char *name, const char *const *words) {
    while (*words && !grzi_same_word(name, *words)) {
        words++;
    }
    return *words != NULL;
}

/* Whether one of the words is in a name, between non-letters or as a hump of camelCase. */
static bool holds_one_of(const char *name, const char *const *words) {
    static const char lower[] = "abcdefghijklmnopqrstuvwxyz";
    static const char upper[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    bool found = false;
    while (*name && !found) {
        char word[16] = "";
        size_t length = strspn(name, upper);
        length += strspn(name + length, lower);
        memcpy(word, name, length < sizeof word ? length : 0);
        found = is_one_of(word, words);
        name += length > 0 ? length : 1;
    }
    return found;
}

solid_sign grzi_sign_of(const char *name) {
    if (grzi_same_word(name, "solid")) {
        return SIGN_SOLID;
    }
    if (is_one_of(name, collision_words)) {
        return SIGN_COLLISION;
    }
    if (holds_one_of(name, negations)) {
        return NO_SIGN;
    }
    if (holds_one_of(name, collision_words) || holds_one_of(name, solid_words)) {
        return SIGN_NEAR_COLLISION;
    }
    return holds_one_of(name, wall_words) ? SIGN_WALL : NO_SIGN;
}

bool grzi_means_free(const char *name) {
    return holds_one_of(name, free_words) && !holds_one_of(name, negations);
}
