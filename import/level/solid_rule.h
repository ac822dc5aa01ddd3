/* Which of a level's cells are solid, among those that nothing names so. */
#ifndef GRAZE_IMPORT_SOLID_RULE_H
#define GRAZE_IMPORT_SOLID_RULE_H

#include "level/builder.h"

typedef enum rule_kind {
    RULE_LISTED,         /* the `solid` option */
    RULE_SHAPES_ONLY,    /* the option of that name */
    RULE_SOLID,          /* the file says "solid": that, and the tiles with shapes */
    RULE_COLLISION,      /* the file says "collision": that alone */
    RULE_FILLED,         /* the file says neither: every filled cell */
    RULE_NEAR_COLLISION, /* the weak signs, the better first */
    RULE_WALLS
} rule_kind;

typedef struct solid_rule {
    rule_kind kind;
    name_list names; /* that it goes by */
    bool has_shapes; /* some tile's collision shapes have no name to say what they are */
} solid_rule;

/* The signs on a level's tiles, or on those of all the levels of a project. */
typedef struct evidence {
    name_list names[SIGN_COUNT];
    bool has_shapes, has_walls;
} evidence;

/* Adds the signs on the tiles that a level uses. Its layers must have been described. */
void grzi_note_tiles(const levels_builder *all, const level_builder *level, evidence *found);

/* The rule that the options or the file's own words give. `project` has the signs that a level
 * shares with others. */
solid_rule grzi_first_rule(const levels_builder *all, level_builder *level,
                           const evidence *project);

/* The rule for a level in which the first leaves no cell free. False if there is none. */
bool grzi_fallback_rule(const levels_builder *all, const level_builder *level, solid_rule *out);

/* What a layer's names say under a rule. */
matches grzi_layer_matches(const solid_rule *rule, const layer_builder *layer);

grz_tile_kind grzi_tile_kind(const levels_builder *all, const solid_rule *rule, matches found,
                             bool has_shapes);
grz_tile_kind grzi_object_kind(const levels_builder *all, const solid_rule *rule, matches found);

/* The rule in words, as kept memory. */
const char *grzi_explain_rule(const levels_builder *all, const solid_rule *rule);

/* Warns of a level that is wholly solid or wholly empty, and of shapes that the rule passes over.
 */
void grzi_warn_of_outcome(const levels_builder *all, const level_builder *level,
                          const solid_rule *rule, bool all_solid, bool all_empty);

#endif
