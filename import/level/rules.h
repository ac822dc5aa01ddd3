/* What the user's lists, or else the file's own words, say of a tile, an object or a layer.
 *
 * A reader shows the rules each name as it meets it and gets back what that name claims. Along the
 * way the rules learn which names exist, to offer them in place of a wrong one. */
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

/* A slope that the user spelled out, in pixels. */
typedef struct slope_form {
    double left, right;
    bool ceiling;
} slope_form;

typedef struct claims {
    bool by[LIST_COUNT];
    bool not_solid; /* a property says solid = false */
    const slope_form *slope;
} claims;

typedef struct rule {
    list_kind list;
    const char *name;
    bool is_range, met;
    int64_t low, high;
    const slope_form *slope;
} rule;

typedef struct rules {
    job *job;
    bool given[LIST_COUNT];
    rule *items;
    int32_t count;
    name_list names, layer_names;
} rules;

/* In a text map, each character of an item counts by itself. */
void grzi_parse_rules(job *j, rules *r, const grz_level_options *options, bool of_characters);

/* Each of these adds to `to`. */
void grzi_claim_name(rules *r, claims *to, const char *name);
void grzi_claim_layer(rules *r, claims *to, const char *name);
void grzi_claim_number(rules *r, claims *to, int64_t number);
void grzi_claim_character(rules *r, claims *to, const char *character);

/* A property goes by its name, unless it is false, 0 or empty; and always by "name=value". */
void grzi_claim_property(rules *r, claims *to, const char *name, const char *value);

claims grzi_join_claims(claims a, claims b);

/* Whether some list holds a number. */
bool grzi_lists_number(const rules *r, int64_t number);

/* A slope counts as solid here. `otherwise` is for what nothing claims. */
grz_tile_kind grzi_kind_claimed(const rules *r, claims c, bool otherwise_solid);

/* Fails on a name that the file does not have. */
void grzi_check_names(const rules *r);

/* Warns of the numbers and characters that no cell had. */
void grzi_check_values(const rules *r);

#endif
