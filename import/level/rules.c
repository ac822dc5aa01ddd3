#include "level/rules.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/property.h"

static const char *const list_names[LIST_COUNT] = {"solid", "one_way", "slope", "trigger",
                                                   "layers"};

static const char *copy_span(import_context *ctx, span text) {
    buffer copy = {0};
    grzi_add_bytes(ctx, &copy, text.start, span_size(text));
    return copy.text;
}

/* Takes ":LEFT:RIGHT" or ":LEFT:RIGHT:ceiling" off the end of an item. */
static const slope_option *take_slope(import_context *ctx, span *item) {
    span rest = {item->start + 1, item->end};
    const char *const end = grzi_take_until(&rest, ':').end;
    if (end == item->end) {
        return NULL;
    }
    slope_option *const form = grzi_allocate(ctx, SCRATCH, 1, sizeof *form);
    const bool valid = grzi_parse_number(grzi_take_until(&rest, ':'), &form->left) &&
                       grzi_parse_number(grzi_take_until(&rest, ':'), &form->right);
    form->ceiling = strcmp(copy_span(ctx, grzi_trim(rest)), "ceiling") == 0;
    if (!valid || form->left < 0 || form->right < 0 || (!form->ceiling && rest.start < rest.end)) {
        grzi_fail(ctx, GRZ_ERROR_OPTION,
                  "the slope \"%.*s\" is not VALUE:LEFT:RIGHT or VALUE:LEFT:RIGHT:ceiling",
                  span_quoted(*item), item->start);
    }
    *item = grzi_trim((span){item->start, end});
    return form;
}

static void add_item(rules *r, list_kind list, span item, bool of_characters) {
    import_context *const ctx = r->ctx;
    list_item made = {.list = list, .slope = list == LIST_SLOPE ? take_slope(ctx, &item) : NULL};
    if (of_characters && list != LIST_LAYERS) {
        while (item.start < item.end) {
            const char *const start = item.start;
            made.low = made.high = grzi_take_character(&item);
            made.is_range = true;
            made.name = copy_span(ctx, (span){start, item.start});
            *APPEND(ctx, SCRATCH, r->items, r->count) = made;
        }
        return;
    }
    span rest = item;
    const span from = grzi_take_until(&rest, '-');
    made.name = copy_span(ctx, item);
    made.is_range = list != LIST_LAYERS && grzi_parse_integer(from, &made.low) &&
                    grzi_parse_integer(from.end < item.end ? rest : from, &made.high);
    if (made.is_range && made.low > made.high) {
        grzi_fail(ctx, GRZ_ERROR_OPTION, "the range \"%s\" in %s runs backwards", made.name,
                  list_names[list]);
    }
    *APPEND(ctx, SCRATCH, r->items, r->count) = made;
}

void grzi_parse_rules(import_context *ctx, rules *r, const grz_level_options *options,
                      bool of_characters) {
    const char *const lists[LIST_COUNT] = {options->solid, options->one_way, options->slope,
                                           options->trigger, options->layers};
    r->ctx = ctx;
    for (int32_t list = 0; list < LIST_COUNT; list++) {
        r->given[list] = lists[list] != NULL;
        for (span rest = grzi_span(lists[list] ? lists[list] : ""); rest.start < rest.end;) {
            const span item = grzi_trim(grzi_take_until(&rest, ','));
            if (item.start < item.end) {
                add_item(r, (list_kind)list, item, of_characters);
            }
        }
    }
}

static void add_match(list_item *item, matches *to) {
    item->matched = true;
    to->in[item->list] = true;
    to->slope = item->slope ? item->slope : to->slope;
}

/* Matches a name against the user's lists alone, and tells whether one of them holds it. */
static bool match_listed_name(rules *r, matches *to, const char *name, bool of_layers) {
    bool listed = false;
    grzi_spend(r->ctx, BUDGET_STEPS, r->count);
    grzi_list_name(of_layers ? &r->layer_names : &r->names, name);
    for (int32_t i = 0; i < r->count; i++) {
        list_item *const item = &r->items[i];
        if ((item->list == LIST_LAYERS) == of_layers && grzi_same_word(item->name, name)) {
            item->nearly_matched = item->nearly_matched || (*name && !item->is_range);
            if ((item->ignores_case && *name) ||
                (!r->second_choice && strcmp(item->name, name) == 0)) {
                add_match(item, to);
                listed = true;
            }
        }
    }
    return listed;
}

void grzi_match_name(rules *r, matches *to, const char *name) {
    if (match_listed_name(r, to, name, false)) {
        return;
    }
    for (int32_t list = LIST_ONE_WAY; list < LIST_LAYERS; list++) {
        to->in[list] = to->in[list] || (!r->given[list] && grzi_same_word(name, list_names[list]));
    }
    const solid_sign sign = r->given[LIST_SOLID] ? NO_SIGN : grzi_sign_of(name);
    if (sign != NO_SIGN) {
        to->signs[sign] = name;
        to->in[LIST_SOLID] = to->in[LIST_SOLID] || sign <= SIGN_COLLISION;
    }
}

void grzi_match_layer(rules *r, matches *to, const char *name) {
    match_listed_name(r, to, name, true);
    grzi_match_name(r, to, name);
}

static bool in_range(const list_item *item, int64_t number) {
    return item->is_range && number >= item->low && number <= item->high;
}

void grzi_match_number(rules *r, matches *to, int64_t number) {
    grzi_spend(r->ctx, BUDGET_STEPS, r->count);
    for (int32_t i = 0; i < r->count; i++) {
        if (in_range(&r->items[i], number)) {
            add_match(&r->items[i], to);
        }
    }
}

void grzi_match_character(rules *r, matches *to, const char *character) {
    if (!match_listed_name(r, to, character, false)) {
        to->in[LIST_ONE_WAY] = !r->given[LIST_ONE_WAY] && *character == '-';
        to->in[LIST_SLOPE] = !r->given[LIST_SLOPE] && (*character == '/' || *character == '\\');
    }
}

/* Tells whether one of the user's lists holds "name=value". */
static bool match_name_and_value(rules *r, matches *to, const char *name, const char *value) {
    char both[160];
    bool listed = false;
    if (snprintf(both, sizeof both, "%.160s=%.160s", name, value) < (int)sizeof both) {
        /* "solid=true" would only crowd the names that a message offers. */
        const name_list before = r->names;
        listed = match_listed_name(r, to, both, false);
        if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0) {
            r->names = before;
        }
    }
    return listed;
}

static void deny_name(rules *r, matches *to, const char *name) {
    matches would = {0};
    grzi_match_name(r, &would, name);
    for (int32_t list = 0; list < LIST_COUNT; list++) {
        to->denied[list] = to->denied[list] || would.in[list];
    }
    to->not_solid = to->not_solid || would.signs[SIGN_COLLISION] || grzi_same_word(name, "solid");
    if (!r->given[LIST_SOLID] && grzi_means_free(name)) {
        to->signs[SIGN_WALL] = name;
    }
}

typedef struct value_text {
    char text[48];
} value_text;

/* A value that is not text, as an option would spell it. Jansson's numbers ignore the locale. */
static value_text spell_value(const grz_property *property) {
    const double number = property->number;
    value_text made = {""};
    if (property->type == GRZ_PROPERTY_BOOL) {
        (void)snprintf(made.text, sizeof made.text, "%s", number != 0 ? "true" : "false");
    } else if (property->type == GRZ_PROPERTY_COLOR) {
        (void)snprintf(made.text, sizeof made.text, "#%02x%06x", (uint32_t)number & 0xffU,
                       (uint32_t)number >> 8);
    } else if (number != floor(number)) {
        json_t *const real = json_real(number);
        json_dumpb(real, made.text, sizeof made.text - 1,
                   JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        json_decref(real);
    } else if (property->type == GRZ_PROPERTY_INT || property->type == GRZ_PROPERTY_FLOAT) {
        (void)snprintf(made.text, sizeof made.text, "%.0f", number);
    }
    return made;
}

static void match_property(rules *r, matches *to, const grz_property *property) {
    value_text spelled = spell_value(property);
    const char *const value = *property->text ? property->text : spelled.text;
    const matches before = *to;
    if (!*value) {
        grzi_match_name(r, &(matches){0}, property->name);
    } else if (grzi_says_false(value)) {
        deny_name(r, to, property->name);
    } else {
        grzi_match_name(r, to, property->name);
    }
    /* An option has said what "collision=ledge" means, so it is no longer the word for solid. */
    if (match_name_and_value(r, to, property->name, value)) {
        to->signs[SIGN_COLLISION] = before.signs[SIGN_COLLISION];
    }
    if (property->type == GRZ_PROPERTY_COLOR && strncmp(value, "#ff", 3) == 0) {
        spelled.text[2] = '#'; /* an opaque colour needs no alpha */
        match_name_and_value(r, to, property->name, &spelled.text[2]);
    }
}

matches grzi_match_properties(rules *r, const grz_property *group) {
    matches found = {0};
    for (int32_t i = 0; group && i < group->member_count; i++) {
        grzi_spend(r->ctx, BUDGET_STEPS, 16);
        match_property(r, &found, &group->members[i]);
    }
    /* Beside a true "solid", a false "collides" is about something else. */
    if (found.signs[SIGN_SOLID]) {
        found.not_solid = found.denied[LIST_SOLID] = false;
    }
    return found;
}

matches grzi_join_matches(matches own, matches inherited) {
    for (int32_t sign = 0; sign < SIGN_COUNT && !own.denied[LIST_SOLID]; sign++) {
        own.signs[sign] = own.signs[sign] ? own.signs[sign] : inherited.signs[sign];
    }
    own.slope = own.slope || own.denied[LIST_SLOPE] ? own.slope : inherited.slope;
    for (int32_t list = 0; list < LIST_COUNT; list++) {
        own.in[list] = own.in[list] || (inherited.in[list] && !own.denied[list]);
        own.denied[list] = own.denied[list] || inherited.denied[list];
    }
    own.not_solid = own.not_solid || inherited.not_solid;
    return own;
}

matches grzi_override_matches(matches own, matches defaults) {
    defaults.not_solid = defaults.not_solid && !own.in[LIST_SOLID];
    return grzi_join_matches(own, defaults);
}

bool grzi_lists_number(const rules *r, int64_t number) {
    bool listed = false;
    for (int32_t i = 0; i < r->count; i++) {
        listed = listed || in_range(&r->items[i], number);
    }
    return listed;
}

grz_tile_kind grzi_matched_kind(const rules *r, matches found, bool otherwise_solid) {
    if (found.in[LIST_TRIGGER] || found.in[LIST_ONE_WAY]) {
        return found.in[LIST_TRIGGER] ? GRZ_TILE_TRIGGER : GRZ_TILE_ONE_WAY;
    }
    const bool listed = found.in[LIST_SOLID] || found.in[LIST_SLOPE];
    const bool solid =
        r->given[LIST_SOLID] ? listed : (listed || otherwise_solid) && !found.not_solid;
    return solid ? GRZ_TILE_SOLID : GRZ_TILE_EMPTY;
}

bool grzi_loosen_names(rules *r) {
    bool changed = false;
    for (int32_t i = 0; i < r->count; i++) {
        list_item *const item = &r->items[i];
        item->ignores_case = item->nearly_matched && !item->matched;
        changed = changed || item->ignores_case;
    }
    return changed;
}

void grzi_check_names(const rules *r) {
    for (int32_t i = 0; i < r->count; i++) {
        const list_item *const item = &r->items[i];
        if (!item->matched && item->list == LIST_LAYERS) {
            grzi_fail(r->ctx, GRZ_ERROR_NAME, "no layer is named \"%s\"; the layers are: %s",
                      item->name, grzi_listed(&r->layer_names));
        }
        if (!item->matched && !item->is_range) {
            grzi_fail(r->ctx, GRZ_ERROR_NAME, "nothing is named \"%s\" (in %s); the names are: %s",
                      item->name, list_names[item->list], grzi_listed(&r->names));
        }
    }
}

/* One set of options serves all of a game's levels, and not each of them has spikes. */
void grzi_check_values(const rules *r) {
    for (int32_t i = 0; i < r->count; i++) {
        if (!r->items[i].matched) {
            grzi_warn(r->ctx, "no cell is \"%s\" (in %s); the names are: %s", r->items[i].name,
                      list_names[r->items[i].list], grzi_listed(&r->names));
        }
    }
}
