#include <graze/level.h>

#include "base/bytes.h"

const grz_object *grz_level_object(const grz_level *level, const char *name) {
    const grz_object *of_class = NULL;
    for (int32_t i = 0; level && level->objects && i < level->object_count; i++) {
        const grz_object *object = &level->objects[i];
        if (same_text(object->name, name)) {
            return object;
        }
        if (!of_class && same_text(object->class_name, name)) {
            of_class = object;
        }
    }
    return of_class;
}

const grz_object *grz_level_object_by_id(const grz_level *level, int32_t id) {
    for (int32_t i = 0; id != 0 && level && level->objects && i < level->object_count; i++) {
        if (level->objects[i].id == id) {
            return &level->objects[i];
        }
    }
    return NULL;
}
