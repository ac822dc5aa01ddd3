#include "level/rules.h"

#include <stdio.h>
#include <string.h>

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

static void add_rule(rules *r, list_kind list, span item, bool of_characters) {
    import_context *const ctx = r->ctx;
    rule made = {.list = list, .slope = list == LIST_SLOPE ? take_slope(ctx, &item) : NULL};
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
                add_rule(r, (list_kind)list, item, of_characters);
            }
        }
    }
}

static void add_match(rule *item, matches *to) {
    item->matched = true;
    to->in[item->list] = true;
    to->slope = item->slope ? item->slope : to->slope;
}

/* Whether a name is a word, in any case and with or without '_', '-' and spaces. */
static bool is_word(const char *name, const char *word) {
    for (;; name++, word++) {
        name += strspn(name, "_- ");
        word += strspn(word, "_");
        if (!*name || !*word) {
            return !*name && !*word;
        }
        const bool capital = *name >= 'A' && *name <= 'Z';
        if ((capital ? *name - 'A' + 'a' : *name) != *word) {
            return false;
        }
    }
}

/* Matches a name against the user's lists alone, and tells whether one of them holds it. */
static bool match_listed_name(rules *r, matches *to, const char *name, bool of_layers) {
    bool listed = false;
    grzi_spend(r->ctx, BUDGET_STEPS, r->count);
    grzi_list_name(of_layers ? &r->layer_names : &r->names, name);
    for (int32_t i = 0; i < r->count; i++) {
        rule *const item = &r->items[i];
        if ((item->list == LIST_LAYERS) == of_layers && strcmp(item->name, name) == 0) {
            add_match(item, to);
            listed = true;
        }
    }
    return listed;
}

void grzi_match_name(rules *r, matches *to, const char *name) {
    if (!match_listed_name(r, to, name, false)) {
        for (int32_t list = 0; list < LIST_LAYERS; list++) {
            to->in[list] = to->in[list] || (!r->given[list] && is_word(name, list_names[list]));
        }
    }
}

void grzi_match_layer(rules *r, matches *to, const char *name) {
    match_listed_name(r, to, name, true);
    grzi_match_name(r, to, name);
}

static bool in_range(const rule *item, int64_t number) {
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

void grzi_match_property(rules *r, matches *to, const char *name, const char *value) {
    if (*value && strcmp(value, "false") != 0 && strcmp(value, "0") != 0) {
        grzi_match_name(r, to, name);
    } else {
        grzi_match_name(r, &(matches){0}, name);
        to->not_solid = to->not_solid || (*value && is_word(name, "solid"));
    }
    char both[160];
    if (snprintf(both, sizeof both, "%.160s=%.160s", name, value) < (int)sizeof both) {
        /* "solid=true" would only crowd the names that a message offers. */
        const name_list before = r->names;
        match_listed_name(r, to, both, false);
        if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0) {
            r->names = before;
        }
    }
}

matches grzi_join_matches(matches a, matches b) {
    for (int32_t list = 0; list < LIST_COUNT; list++) {
        a.in[list] = a.in[list] || b.in[list];
    }
    a.not_solid = a.not_solid || b.not_solid;
    a.slope = a.slope ? a.slope : b.slope;
    return a;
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

void grzi_check_names(const rules *r) {
    for (int32_t i = 0; i < r->count; i++) {
        const rule *const item = &r->items[i];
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
