/* Tiled's custom properties, and the classes of a project, which give them defaults. */
#include "level/tiled.h"

#include <string.h>

#include "common/file.h"

/* A value as the file has it. */
typedef struct written_value {
    const char *name;
    const json_t *node; /* has its type and class and, from XML, its members; may be NULL */
    json_t *value;
} written_value;

/* Anything but text counts as absent, since a map must not be refused for its properties. */
static const char *text_at(const json_t *node, const char *key) {
    const char *const text = json_string_value(grzi_get(node, key));
    return text ? text : "";
}

static written_value written_in(const json_t *node) {
    return (written_value){text_at(node, "name"), node, grzi_get(node, "value")};
}

static const json_t *members_of(const tiled_reader *r, const char *class_name) {
    return grzi_get(grzi_get(r->project->classes, class_name), "members");
}

static grz_property read_value(const tiled_reader *r, written_value from,
                               const grz_property *inherited, int32_t depth);

/* Sets a member of a group for each node of a list, over the one that it has by default. */
static void read_members(const tiled_reader *r, grz_property *group, const json_t *list,
                         int32_t depth) {
    for (int32_t i = 0; i < length_of(list); i++) {
        const written_value member = written_in(grzi_object_at(r->ctx, list, i));
        grzi_set_member(r->ctx, group, member.name,
                        read_value(r, member, grz_property_find(group, member.name), depth));
    }
}

static grz_property class_defaults(const tiled_reader *r, const char *class_name, int32_t depth) {
    grz_property group = property_of(GRZ_PROPERTY_GROUP, 0);
    read_members(r, &group, members_of(r, class_name), depth);
    return group;
}

/* JSON does not give the types of a class's members, so they come from the project. */
static const json_t *declaration_of(const tiled_reader *r, const json_t *members,
                                    const char *name) {
    grzi_spend(r->ctx, BUDGET_STEPS, 16 * (int64_t)length_of(members));
    for (size_t i = 0; i < json_array_size(members); i++) {
        if (strcmp(text_at(json_array_get(members, i), "name"), name) == 0) {
            return json_array_get(members, i);
        }
    }
    return NULL;
}

/* A map holds only the members that differ from their defaults. */
static grz_property read_class(const tiled_reader *r, written_value from,
                               const grz_property *inherited, int32_t depth) {
    const char *const in_map = text_at(from.node, "propertytype");
    const char *const class_name = *in_map ? in_map : text_at(from.node, "propertyType");
    grz_property group = inherited && inherited->type == GRZ_PROPERTY_GROUP
                             ? grzi_copy_group(r->ctx, inherited)
                             : class_defaults(r, class_name, depth);
    read_members(r, &group, grzi_get(from.node, "properties"), depth);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(from.value, name, value) {
        const written_value member = {name, declaration_of(r, members_of(r, class_name), name),
                                      value};
        grzi_set_member(r->ctx, &group, name,
                        read_value(r, member, grz_property_find(&group, name), depth));
    }
    return group;
}

static grz_property read_list(const tiled_reader *r, written_value from, int32_t depth) {
    const json_t *const items =
        json_is_array(from.value) ? from.value : grzi_get(from.node, "items");
    grz_property list = property_of(GRZ_PROPERTY_LIST, 0);
    for (size_t i = 0; i < json_array_size(items); i++) {
        json_t *const item = json_array_get(items, i);
        const written_value each = {from.name, item,
                                    json_is_object(item) ? grzi_get(item, "value") : item};
        grzi_set_member(r->ctx, &list, "", read_value(r, each, NULL, depth));
    }
    return list;
}

static grz_property read_plain(const tiled_reader *r, written_value from, const char *type) {
    static const struct {
        const char *name;
        grz_property_type type;
    } types[] = {{"bool", GRZ_PROPERTY_BOOL},
                 {"int", GRZ_PROPERTY_INT},
                 {"float", GRZ_PROPERTY_FLOAT},
                 {"color", GRZ_PROPERTY_COLOR},
                 {"object", GRZ_PROPERTY_REFERENCE}};
    for (int32_t i = 0; i < LENGTH_OF(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            return grzi_typed_property(r->ctx, types[i].type, from.value, from.name);
        }
    }
    if (*type && strcmp(type, "string") != 0 && strcmp(type, "file") != 0) {
        grzi_warn(r->ctx,
                  "the property \"%s\" has the unknown type \"%s\", and is kept as it is written",
                  from.name, type);
    }
    return grzi_property_from_json(r->ctx, KEPT, from.value);
}

static grz_property read_value(const tiled_reader *r, written_value from,
                               const grz_property *inherited, int32_t depth) {
    const char *const type = text_at(from.node, "type");
    grzi_spend(r->ctx, BUDGET_STEPS, 64);
    if (depth > MAX_NESTING) {
        grzi_fail(r->ctx, GRZ_ERROR_LIMIT,
                  "properties nest past the limit of %d deep, or a class holds itself",
                  MAX_NESTING);
    }
    if (strcmp(type, "class") == 0) {
        return read_class(r, from, inherited, depth + 1);
    }
    return strcmp(type, "list") == 0 ? read_list(r, from, depth + 1) : read_plain(r, from, type);
}

/* Before Tiled 1.2, the properties in JSON were one object, and their types another. */
const grz_property *grzi_tiled_properties(const tiled_reader *r, json_t *properties,
                                          const json_t *types) {
    grz_property group = property_of(GRZ_PROPERTY_GROUP, 0);
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(properties, name, value) {
        grzi_set_member(r->ctx, &group, name,
                        read_plain(r, (written_value){name, NULL, value}, text_at(types, name)));
    }
    read_members(r, &group, properties, 0);
    return grzi_keep_group(r->ctx, group);
}

const grz_property *grzi_tiled_own_properties(const tiled_reader *r, const json_t *node) {
    const json_t *const base = grzi_get(node, TEMPLATE_KEY);
    const grz_property *const inherited = base ? grzi_tiled_own_properties(r, base) : NULL;
    const grz_property *const own =
        grzi_tiled_properties(r, grzi_get(node, "properties"), grzi_get(node, "propertytypes"));
    return grzi_inherit_properties(r->ctx, own, inherited);
}

/* An object's or a tile's class is its "type", but for Tiled 1.9. Other nodes have a "class". */
const char *grzi_tiled_class(const tiled_reader *r, const json_t *node, bool typed) {
    const char *const name = grzi_get_text(r->ctx, node, "class", "");
    return typed && !*name ? grzi_get_text(r->ctx, node, "type", "") : name;
}

const grz_property *grzi_tiled_with_defaults(const tiled_reader *r, const char *class_name,
                                             const grz_property *own) {
    return grzi_inherit_properties(r->ctx, own,
                                   grzi_keep_group(r->ctx, class_defaults(r, class_name, 0)));
}

tiled_traits grzi_tiled_traits(const tiled_reader *r, const char *class_name,
                               const grz_property *own) {
    tiled_traits traits = {.properties = grzi_tiled_with_defaults(r, class_name, own)};
    grzi_match_name(&r->all->rules, &traits.matches, class_name);
    traits.matches = grzi_override_matches(grzi_match_properties(&r->all->rules, traits.properties),
                                           traits.matches);
    return traits;
}

tiled_traits grzi_tiled_traits_of(const tiled_reader *r, const json_t *node, bool typed) {
    const char *const class_name = grzi_tiled_class(r, node, typed);
    return grzi_tiled_traits(r, class_name, grzi_tiled_own_properties(r, node));
}

/* Tiled can also export the list of types as a file by itself. */
json_t *grzi_tiled_read_classes(import_context *ctx, const char *path) {
    const location before = ctx->at;
    grzi_at(ctx, "the `project` option");
    const json_t *const root =
        grzi_parse_json(ctx, grzi_decode_text(ctx, grzi_read_referred(ctx, path)));
    const json_t *const types =
        json_is_array(root) ? root : grzi_get_list(ctx, root, "propertyTypes");
    if (!types && !grzi_get(root, "folders")) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT,
                  "this is not a Tiled project: it has no \"propertyTypes\"");
    }
    json_t *const classes = grzi_own(ctx, json_object());
    for (int32_t i = 0; i < length_of(types); i++) {
        json_t *const type = grzi_object_at(ctx, types, i);
        if (*text_at(type, "name")) {
            grzi_set(ctx, classes, text_at(type, "name"), json_incref(type));
        }
    }
    ctx->at = before;
    return classes;
}
