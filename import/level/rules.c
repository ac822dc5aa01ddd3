#include "level/rules.h"

#include <stdio.h>
#include <string.h>

static const char *const list_names[LIST_COUNT] = {"solid", "one_way", "slope", "trigger",
                                                   "layers"};

static const char *copy_span(job *j, span text) {
    buffer copy = {0};
    grzi_add_bytes(j, &copy, text.start, span_size(text));
    return copy.text;
}

/* Takes ":LEFT:RIGHT" or ":LEFT:RIGHT:ceiling" off the end of an item. */
static const slope_form *take_slope(job *j, span *item) {
    span rest = {item->start + 1, item->end};
    const char *const end = grzi_take_until(&rest, ':').end;
    if (end == item->end) {
        return NULL;
    }
    slope_form *const form = grzi_allocate(j, SCRATCH, 1, sizeof *form);
    const bool sound = grzi_parse_number(grzi_take_until(&rest, ':'), &form->left) &&
                       grzi_parse_number(grzi_take_until(&rest, ':'), &form->right);
    form->ceiling = strcmp(copy_span(j, grzi_trim(rest)), "ceiling") == 0;
    if (!sound || form->left < 0 || form->right < 0 || (!form->ceiling && rest.start < rest.end)) {
        grzi_fail(j, GRZ_ERROR_OPTION,
                  "the slope \"%.*s\" is not VALUE:LEFT:RIGHT or VALUE:LEFT:RIGHT:ceiling",
                  span_quoted(*item), item->start);
    }
    *item = grzi_trim((span){item->start, end});
    return form;
}

static void add_rule(rules *r, list_kind list, span item, bool of_characters) {
    job *const j = r->job;
    rule made = {.list = list, .slope = list == LIST_SLOPE ? take_slope(j, &item) : NULL};
    if (of_characters && list != LIST_LAYERS) {
        while (item.start < item.end) {
            const char *const start = item.start;
            made.low = made.high = grzi_take_character(&item);
            made.is_range = true;
            made.name = copy_span(j, (span){start, item.start});
            *APPEND(j, SCRATCH, r->items, r->count) = made;
        }
        return;
    }
    span rest = item;
    const span from = grzi_take_until(&rest, '-');
    made.name = copy_span(j, item);
    made.is_range = list != LIST_LAYERS && grzi_parse_whole(from, &made.low) &&
                    grzi_parse_whole(from.end < item.end ? rest : from, &made.high);
    if (made.is_range && made.low > made.high) {
        grzi_fail(j, GRZ_ERROR_OPTION, "the range \"%s\" in %s runs backwards", made.name,
                  list_names[list]);
    }
    *APPEND(j, SCRATCH, r->items, r->count) = made;
}

void grzi_parse_rules(job *j, rules *r, const grz_level_options *options, bool of_characters) {
    const char *const lists[LIST_COUNT] = {options->solid, options->one_way, options->slope,
                                           options->trigger, options->layers};
    r->job = j;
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

static void meet(rule *item, claims *to) {
    item->met = true;
    to->by[item->list] = true;
    to->slope = item->slope ? item->slope : to->slope;
}

/* Whether a name is a word, in any case and with or without '_', '-' and spaces. */
static bool is_word(const char *name, const char *word) {
    for (;; name++, word++) {
        name += strspn(name, "_- ");
        word += *word == '_';
        if ((*name >= 'A' && *name <= 'Z' ? *name - 'A' + 'a' : *name) != *word || !*word) {
            return !*name && !*word;
        }
    }
}

static bool meet_name(rules *r, claims *to, const char *name, bool of_layers) {
    bool listed = false;
    grzi_spend(r->job, BUDGET_STEPS, r->count);
    grzi_list_name(of_layers ? &r->layer_names : &r->names, name);
    for (int32_t i = 0; i < r->count; i++) {
        rule *const item = &r->items[i];
        if ((item->list == LIST_LAYERS) == of_layers && strcmp(item->name, name) == 0) {
            meet(item, to);
            listed = true;
        }
    }
    return listed;
}

void grzi_claim_name(rules *r, claims *to, const char *name) {
    if (!meet_name(r, to, name, false)) {
        for (int32_t list = 0; list < LIST_LAYERS; list++) {
            to->by[list] = to->by[list] || (!r->given[list] && is_word(name, list_names[list]));
        }
    }
}

void grzi_claim_layer(rules *r, claims *to, const char *name) {
    meet_name(r, to, name, true);
    grzi_claim_name(r, to, name);
}

static bool in_range(const rule *item, int64_t number) {
    return item->is_range && number >= item->low && number <= item->high;
}

void grzi_claim_number(rules *r, claims *to, int64_t number) {
    grzi_spend(r->job, BUDGET_STEPS, r->count);
    for (int32_t i = 0; i < r->count; i++) {
        if (in_range(&r->items[i], number)) {
            meet(&r->items[i], to);
        }
    }
}

void grzi_claim_character(rules *r, claims *to, const char *character) {
    if (!meet_name(r, to, character, false)) {
        to->by[LIST_ONE_WAY] = !r->given[LIST_ONE_WAY] && *character == '-';
        to->by[LIST_SLOPE] = !r->given[LIST_SLOPE] && (*character == '/' || *character == '\\');
    }
}

void grzi_claim_property(rules *r, claims *to, const char *name, const char *value) {
    if (*value && strcmp(value, "false") != 0 && strcmp(value, "0") != 0) {
        grzi_claim_name(r, to, name);
    } else {
        grzi_claim_name(r, &(claims){0}, name);
        to->not_solid = to->not_solid || (*value && is_word(name, "solid"));
    }
    char both[160];
    if (snprintf(both, sizeof both, "%.160s=%.160s", name, value) < (int)sizeof both) {
        /* "solid=true" would only crowd the names that a message offers. */
        const name_list before = r->names;
        meet_name(r, to, both, false);
        if (strcmp(value, "true") == 0 || strcmp(value, "false") == 0) {
            r->names = before;
        }
    }
}

claims grzi_join_claims(claims a, claims b) {
    for (int32_t list = 0; list < LIST_COUNT; list++) {
        a.by[list] = a.by[list] || b.by[list];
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

grz_tile_kind grzi_kind_claimed(const rules *r, claims c, bool otherwise_solid) {
    if (c.by[LIST_TRIGGER] || c.by[LIST_ONE_WAY]) {
        return c.by[LIST_TRIGGER] ? GRZ_TILE_TRIGGER : GRZ_TILE_ONE_WAY;
    }
    const bool claimed = c.by[LIST_SOLID] || c.by[LIST_SLOPE];
    const bool solid =
        r->given[LIST_SOLID] ? claimed : (claimed || otherwise_solid) && !c.not_solid;
    return solid ? GRZ_TILE_SOLID : GRZ_TILE_EMPTY;
}

void grzi_check_names(const rules *r) {
    for (int32_t i = 0; i < r->count; i++) {
        const rule *const item = &r->items[i];
        if (!item->met && item->list == LIST_LAYERS) {
            grzi_fail(r->job, GRZ_ERROR_NAME, "no layer is named \"%s\"; the layers are: %s",
                      item->name, grzi_listed(&r->layer_names));
        }
        if (!item->met && !item->is_range) {
            grzi_fail(r->job, GRZ_ERROR_NAME, "nothing is named \"%s\" (in %s); the names are: %s",
                      item->name, list_names[item->list], grzi_listed(&r->names));
        }
    }
}

/* One set of options serves all of a game's levels, and not each of them has spikes. */
void grzi_check_values(const rules *r) {
    for (int32_t i = 0; i < r->count; i++) {
        if (!r->items[i].met) {
            grzi_warn(r->job, "no cell is \"%s\" (in %s); the names are: %s", r->items[i].name,
                      list_names[r->items[i].list], grzi_listed(&r->names));
        }
    }
}
