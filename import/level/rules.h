/* What the user's lists, or else the file's own words, say of a tile, an object or a layer.
 *
 * A reader matches each name that it finds against the rules, and learns which lists hold it. The
 * rules remember the names that they were shown, to offer them in place of a wrong one. */
#ifndef GRAZE_IMPORT_RULES_H
#define GRAZE_IMPORT_RULES_H

#include "common/text.h"
#include "level/signs.h"

typedef enum list_kind {
    LIST_SOLID,
    LIST_ONE_WAY,
    LIST_SLOPE,
    LIST_TRIGGER,
    LIST_LAYERS,
    LIST_COUNT
} list_kind;

/* A slope that an option gives, in pixels. */
typedef struct slope_option {
    double left, right;
    bool ceiling;
} slope_option;

/* The lists that a tile, an object or a layer is in. */
typedef struct matches {
    bool in[LIST_COUNT];
    bool denied[LIST_COUNT];       /* by a property that would put it there, but is false */
    bool not_solid;                /* a property says solid = false */
    const char *signs[SIGN_COUNT]; /* the names that gave them, if there is no `solid` option */
    const slope_option *slope;
} matches;

/* One item of one of the lists. */
typedef struct list_item {
    list_kind list;
    const char *name;
    bool is_range, matched;
    bool nearly_matched, ignores_case;
    int64_t low, high;
    const slope_option *slope;
} list_item;

typedef struct rules {
    import_context *ctx;
    bool given[LIST_COUNT];
    list_item *items;
    int32_t count;
    name_list names, layer_names;
    /* The names that are matched now count only for items that no other name matches exactly. */
    bool second_choice;
} rules;

/* In a text map, each character of an item counts by itself. */
void grzi_parse_rules(import_context *ctx, rules *r, const grz_level_options *options,
                      bool of_characters);

/* Each of these adds to `to`. */
void grzi_match_name(rules *r, matches *to, const char *name);
void grzi_match_layer(rules *r, matches *to, const char *name);
void grzi_match_number(rules *r, matches *to, int64_t number);
void grzi_match_character(rules *r, matches *to, const char *character);

/* A property goes by its name, unless it is false or empty; and always by "name=value". */
matches grzi_match_properties(rules *r, const grz_property *group);

/* A thing's own matches, and those of what holds it that it does not deny. All in a layer that is
 * not solid is not. */
matches grzi_join_matches(matches own, matches inherited);

/* The same for what takes its defaults from another thing, so that its own "solid" wins too. */
matches grzi_override_matches(matches own, matches defaults);

static inline bool has_kind(matches found) {
    return found.in[LIST_SOLID] || found.in[LIST_ONE_WAY] || found.in[LIST_SLOPE] ||
           found.in[LIST_TRIGGER];
}

/* Whether some list holds a number. */
bool grzi_lists_number(const rules *r, int64_t number);

/* A slope counts as solid here. `otherwise_solid` is for what is in no list. */
grz_tile_kind grzi_matched_kind(const rules *r, matches found, bool otherwise_solid);

/* A name that the file has as it is typed means just that, so that the class "ground" and the
 * layer "Ground" can be told apart. This lets the others ignore case, and says whether the file
 * must be read again for them. */
bool grzi_loosen_names(rules *r);

/* Fails on a name that the file does not have. */
void grzi_check_names(const rules *r);

/* Warns of the numbers and characters that no cell had. */
void grzi_check_values(const rules *r);

#endif
