/* What the user's lists, or else the file's own words, say of a tile, an object or a layer.
 *
 * A reader matches each name that it finds against the rules, and learns which lists hold it. The
 * rules remember the names that they were shown, to offer them in place of a wrong one. */
#ifndef GRAZE_IMPORT_RULES_H
#define GRAZE_IMPORT_RULES_H

#include "common/text.h"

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
    bool not_solid; /* a property says solid = false */
    const slope_option *slope;
} matches;

/* One item of one of the lists. */
typedef struct rule {
    list_kind list;
    const char *name;
    bool is_range, matched;
    int64_t low, high;
    const slope_option *slope;
} rule;

typedef struct rules {
    import_context *ctx;
    bool given[LIST_COUNT];
    rule *items;
    int32_t count;
    name_list names, layer_names;
} rules;

/* In a text map, each character of an item counts by itself. */
void grzi_parse_rules(import_context *ctx, rules *r, const grz_level_options *options,
                      bool of_characters);

/* Each of these adds to `to`. */
void grzi_match_name(rules *r, matches *to, const char *name);
void grzi_match_layer(rules *r, matches *to, const char *name);
void grzi_match_number(rules *r, matches *to, int64_t number);
void grzi_match_character(rules *r, matches *to, const char *character);

/* A property goes by its name, unless it is false, 0 or empty; and always by "name=value". */
void grzi_match_property(rules *r, matches *to, const char *name, const char *value);

matches grzi_join_matches(matches a, matches b);

/* Whether some list holds a number. */
bool grzi_lists_number(const rules *r, int64_t number);

/* A slope counts as solid here. `otherwise_solid` is for what is in no list. */
grz_tile_kind grzi_matched_kind(const rules *r, matches found, bool otherwise_solid);

/* Fails on a name that the file does not have. */
void grzi_check_names(const rules *r);

/* Warns of the numbers and characters that no cell had. */
void grzi_check_values(const rules *r);

#endif
