/* A new game, from the level's objects and their properties. */
#include "horde.h"

static const float hero_radius = 7;

static bool is_class(const grz_object *object, const char *name) {
    const char *own = object->class_name;
    for (; *own && *own == *name; own++) {
        name++;
    }
    return *own == *name && object->shape_count > 0;
}

/* Its enemies start dead, and hatch on the first ticks. Returns false if they do not all fit. */
static bool add_nest(horde *h, const grz_object *object, int32_t percent) {
    const grz_property *properties = object->properties;
    const double count = grz_property_number(properties, "count", 100) * percent / 100;
    if (h->nest_count == MAX_NESTS || count > MAX_CREATURES - h->creature_count) {
        return false;
    }
    const nest home = {.area = grz_bounds(object->shapes),
                       .radius = grz_property_number(properties, "radius", 3),
                       .speed = grz_property_number(properties, "speed", 1),
                       .health = (int32_t)grz_property_number(properties, "health", 1),
                       .look = (int32_t)grz_property_number(properties, "look", 0)};
    for (int32_t i = 1; i <= count; i++) {
        h->creatures[h->creature_count++] =
            (creature){.radius = (float)home.radius, .nest = (uint8_t)h->nest_count};
    }
    h->nests[h->nest_count++] = home;
    return true;
}

const char *horde_start(horde *h, const grz_level *level, int32_t percent) {
    const grz_object *hero = grz_level_object(level, "hero");
    if (!hero) {
        return "it has no object called \"hero\"";
    }
    static horde blank; /* a literal of this size would go on the stack */
    *h = blank;
    h->level = level;
    h->health = FULL_HEALTH;
    h->charge = FULL_CHARGE;
    h->creatures[h->creature_count++] = (creature){.x = (float)hero->position.x,
                                                   .y = (float)hero->position.y,
                                                   .radius = hero_radius,
                                                   .layer = HERO,
                                                   .is_hero = true};
    grz_circle(&h->hero, hero->position.x, hero->position.y, hero_radius);

    for (const grz_object *o = level->objects; o < level->objects + level->object_count; o++) {
        if (is_class(o, "nest") && !add_nest(h, o, percent)) {
            return "it has more than 16 nests, or more than 10,000 enemies";
        }
        if (is_class(o, "shrine")) {
            if (h->shrine_count == MAX_SHRINES) {
                return "it has more than 8 shrines";
            }
            h->shrines[h->shrine_count++].object = o;
        }
    }
    return NULL;
}
