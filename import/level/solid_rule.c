/* An option comes first, and then a strong sign in the file. With neither, every filled cell is
 * solid, which is right for a platformer and wrong for a top-down map, whose floor is tiles too. So
 * trial.c tries that rule, and falls back on the weak signs if it leaves no cell free. */
#include "level/solid_rule.h"

#include <stdio.h>

static bool has_names(const name_list *list) {
    return list->text[0] != '\0';
}

static void note_sign(evidence *to, matches found, solid_sign sign) {
    if (found.signs[sign] && (sign == SIGN_SOLID || !found.not_solid)) {
        grzi_list_name(&to->names[sign], found.signs[sign]);
    }
}

/* All the signs but "solid", whose reach differs from one kind of thing to another. */
static void note_signs(evidence *to, matches found) {
    for (solid_sign sign = SIGN_COLLISION; sign < SIGN_COUNT; sign++) {
        note_sign(to, found, sign);
    }
}

static void note_tile(const levels_builder *all, const tile_info *tile, matches of_layer,
                      evidence *to) {
    note_signs(to, tile->matches);
    for (int32_t i = 0; i < tile->part_count; i++) {
        const matches own = grzi_join_matches(tile->parts[i].matches, tile->matches);
        const matches found = grzi_join_matches(own, of_layer);
        note_signs(to, own);
        const bool is_solid = grzi_matched_kind(&all->rules, found, true) == GRZ_TILE_SOLID;
        to->has_walls = to->has_walls || is_solid;
        to->has_shapes = to->has_shapes || (is_solid && !has_kind(found));
    }
}

void grzi_note_tiles(const levels_builder *all, const level_builder *level, evidence *found) {
    for (int32_t i = 0; i < level->layer_count; i++) {
        const layer_builder *const layer = &level->layers[i];
        for (int32_t k = 0; k < layer->tile_count; k++) {
            note_sign(found, layer->tiles[k].matches, SIGN_SOLID);
            if (joins_map(all, &layer->about)) {
                note_tile(all, &layer->tiles[k], layer->about.matches, found);
            }
        }
    }
}

/* Layers that `layers` names are there to collide, so the name of one does not rule out the rest.
 */
static void note_layer(const levels_builder *all, matches found, evidence *to) {
    if (all->rules.given[LIST_LAYERS] && found.signs[SIGN_COLLISION]) {
        found.signs[SIGN_NEAR_COLLISION] = found.signs[SIGN_COLLISION];
        found.signs[SIGN_COLLISION] = NULL;
    }
    note_signs(to, found);
}

/* A crate that collides says nothing of the ground that it stands on. An outline that is drawn only
 * to collide does. */
static void note_objects(const levels_builder *all, const level_builder *level, evidence *to) {
    for (int32_t i = 0; i < level->object_layer_count; i++) {
        if (joins_map(all, &level->object_layers[i])) {
            note_layer(all, level->object_layers[i].matches, to);
        }
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        const object_builder *const object = &level->objects[i];
        const layer_traits *const layer = &level->object_layers[object->layer];
        matches own = object->matches;
        if (object->of_solid_tile) {
            grzi_list_name(&to->names[SIGN_SOLID], "solid");
        }
        if (joins_map(all, layer) && !all->rules.given[LIST_LAYERS]) {
            note_sign(to, layer->matches, SIGN_SOLID);
        }
        if (joins_map(all, layer) && has_body(object)) {
            const matches found = grzi_join_matches(own, layer->matches);
            to->has_walls =
                to->has_walls ||
                grzi_matched_kind(&all->rules, found, found.in[LIST_LAYERS]) == GRZ_TILE_SOLID;
            own.signs[SIGN_COLLISION] = object->is_outline ? own.signs[SIGN_COLLISION] : NULL;
            note_layer(all, own, to);
        }
    }
}

static bool is_weak(const solid_rule *rule) {
    return rule->kind == RULE_NEAR_COLLISION || rule->kind == RULE_WALLS;
}

static matches without_signs(matches found) {
    found.in[LIST_SOLID] = false;
    for (solid_sign sign = 0; sign < SIGN_COUNT; sign++) {
        found.signs[sign] = NULL;
    }
    return found;
}

/* A layer that fills the level holds its floor too, whatever it is called. */
matches grzi_layer_matches(const solid_rule *rule, const layer_builder *layer) {
    const bool is_full = layer->filled > 0 && layer->filled == range_area(layer->extent);
    return is_weak(rule) && is_full ? without_signs(layer->about.matches) : layer->about.matches;
}

static void note_level(const levels_builder *all, const level_builder *level,
                       const solid_rule *rule, evidence *to) {
    grzi_note_tiles(all, level, to);
    for (int32_t i = 0; i < level->layer_count; i++) {
        if (joins_map(all, &level->layers[i].about)) {
            const matches found = grzi_layer_matches(rule, &level->layers[i]);
            note_sign(to, found, SIGN_SOLID);
            note_layer(all, found, to);
        }
    }
    note_objects(all, level, to);
}

/* In a layer "Collisions" with the values "solid" and "ladder", the nearer word wins. */
static void defer_to_tiles(layer_builder *layer, const evidence *project) {
    bool tiles_say_solid = has_names(&project->names[SIGN_SOLID]);
    for (int32_t i = 0; i < layer->tile_count; i++) {
        tiles_say_solid = tiles_say_solid || layer->tiles[i].matches.signs[SIGN_SOLID];
    }
    if (tiles_say_solid && !layer->about.matches.signs[SIGN_SOLID]) {
        layer->about.matches = without_signs(layer->about.matches);
    }
}

solid_rule grzi_first_rule(const levels_builder *all, level_builder *level,
                           const evidence *project) {
    if (all->options->shapes_only || all->rules.given[LIST_SOLID]) {
        return (solid_rule){.kind = all->options->shapes_only ? RULE_SHAPES_ONLY : RULE_LISTED};
    }
    for (int32_t i = 0; i < level->layer_count; i++) {
        defer_to_tiles(&level->layers[i], project);
    }
    solid_rule rule = {.kind = RULE_FILLED};
    evidence found = *project;
    note_level(all, level, &rule, &found);
    rule.has_shapes = found.has_shapes;
    rule.names = found.names[SIGN_COLLISION];
    if (has_names(&found.names[SIGN_SOLID])) {
        rule.kind = RULE_SOLID;
        grzi_list_name(&rule.names, "solid");
    } else if (has_names(&rule.names)) {
        rule.kind = RULE_COLLISION;
    }
    return rule;
}

bool grzi_fallback_rule(const levels_builder *all, const level_builder *level, solid_rule *out) {
    evidence found = {0};
    *out = (solid_rule){.kind = RULE_WALLS};
    if (all->options->shapes_only || all->rules.given[LIST_SOLID]) {
        return false;
    }
    note_level(all, level, out, &found);
    const bool near = has_names(&found.names[SIGN_NEAR_COLLISION]);
    out->kind = near ? RULE_NEAR_COLLISION : RULE_WALLS;
    out->names = found.names[near ? SIGN_NEAR_COLLISION : SIGN_WALL];
    out->names = has_names(&out->names) ? out->names : found.names[SIGN_COLLISION];
    out->has_shapes = found.has_shapes;
    return has_names(&out->names) || found.has_walls;
}

static bool has_weak_sign(const solid_rule *rule, matches found) {
    return is_weak(rule) &&
           found.signs[rule->kind == RULE_WALLS ? SIGN_WALL : SIGN_NEAR_COLLISION] != NULL;
}

static bool takes_shapes(const solid_rule *rule) {
    return rule->kind == RULE_SOLID || rule->kind == RULE_WALLS;
}

grz_tile_kind grzi_tile_kind(const levels_builder *all, const solid_rule *rule, matches found,
                             bool has_shapes) {
    if (rule->kind == RULE_SHAPES_ONLY) {
        const bool listed = all->rules.given[LIST_SOLID] && found.in[LIST_SOLID];
        found.in[LIST_SOLID] = listed || (has_shapes && !found.not_solid);
    }
    return grzi_matched_kind(&all->rules, found,
                             rule->kind == RULE_FILLED || (has_shapes && takes_shapes(rule)) ||
                                 has_weak_sign(rule, found));
}

grz_tile_kind grzi_object_kind(const levels_builder *all, const solid_rule *rule, matches found) {
    return grzi_matched_kind(&all->rules, found,
                             found.in[LIST_LAYERS] || has_weak_sign(rule, found));
}

const char *grzi_explain_rule(const levels_builder *all, const solid_rule *rule) {
    static const char shapes[] = "the tiles that have collision shapes";
    static const char listed[] = "what the `solid` option lists";
    const bool named = has_names(&rule->names);
    const bool shaped = takes_shapes(rule) && rule->has_shapes;
    char words[sizeof rule->names.text + 200];
    if (rule->kind == RULE_LISTED || rule->kind == RULE_FILLED) {
        return rule->kind == RULE_LISTED ? listed
                                         : "every filled cell, as none of the map's tiles or "
                                           "layers is called solid or collision";
    }
    if (rule->kind == RULE_SHAPES_ONLY) {
        const bool both = all->rules.given[LIST_SOLID];
        (void)snprintf(words, sizeof words, "%s%s%s", shapes, both ? ", and " : " alone",
                       both ? listed : "");
    } else {
        (void)snprintf(words, sizeof words, "%s%s%s%s%s",
                       named    ? "what the file calls "
                       : shaped ? ""
                                : "the objects and shapes that are marked solid",
                       rule->names.text, named && shaped ? ", and " : "", shaped ? shapes : "",
                       is_weak(rule) ? ", since otherwise no cell would be free"
                                     : "; the rest is decoration");
    }
    for (char *c = words; *c; c++) {
        const bool is_control =
            (uint8_t)*c < ' ' || *c == 0x7f || (*c == '\xc2' && (uint8_t)c[1] < 0xa0);
        *c = is_control ? '?' : *c; /* the names are the file's, and this is for printing */
    }
    return grzi_copy_text(all->ctx, KEPT, words);
}

/* What the `solid` option could name, the likeliest first. */
static name_list likely_values(const levels_builder *all, const level_builder *level) {
    name_list likely = {0};
    name_list numbers = {0};
    for (int32_t i = 0; i < level->layer_count; i++) {
        const layer_builder *const layer = &level->layers[i];
        const bool is_partial = layer->filled > 0 && layer->filled < range_area(layer->extent);
        const bool may_help = is_partial && level->layer_count > 1 && joins_map(all, &layer->about);
        grzi_list_name(&likely, may_help ? layer->about.name : "");
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        const object_builder *const object = &level->objects[i];
        const bool may_help =
            has_body(object) && joins_map(all, &level->object_layers[object->layer]);
        grzi_list_name(&likely, may_help ? object->object.layer : "");
    }
    for (int32_t i = 0; i < level->layer_count; i++) {
        for (int32_t k = 0; k < level->layers[i].tile_count; k++) {
            const grz_legend *const tile = &level->layers[i].tiles[k].legend;
            char number[16];
            (void)snprintf(number, sizeof number, "%u", tile->id);
            grzi_list_name(*tile->name ? &likely : &numbers, *tile->name ? tile->name : number);
            for (int32_t m = 0; tile->properties && m < tile->properties->member_count; m++) {
                grzi_list_name(&likely, tile->properties->members[m].name);
            }
        }
    }
    return has_names(&likely) ? likely : has_names(&numbers) ? numbers : all->rules.names;
}

void grzi_warn_of_outcome(const levels_builder *all, const level_builder *level,
                          const solid_rule *rule, bool all_solid, bool all_empty) {
    if (all_solid || all_empty) {
        const name_list likely = likely_values(all, level);
        grzi_warn(all->ctx, "%s: set the `solid` option to what should collide%s%s",
                  all_solid ? "every cell is solid" : "every cell is empty, so nothing collides",
                  has_names(&likely) ? ", such as " : "", likely.text);
    }
    if (rule->has_shapes && (rule->kind == RULE_COLLISION || rule->kind == RULE_NEAR_COLLISION)) {
        grzi_warn(all->ctx,
                  "only what the file calls %s is solid, so other tiles' collision shapes are "
                  "passed over: to have both, name that in `solid` and set `shapes_only`",
                  rule->names.text);
    }
}
