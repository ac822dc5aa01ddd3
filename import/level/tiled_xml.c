/* Tiled's XML, through expat, as the tree that its JSON has. Attributes stay strings, and so do a
 * layer's data and a polygon's points. */
#include "level/tiled.h"

#include <expat.h>
#include <stdio.h>
#include <string.h>

typedef enum action {
    APPEND_TO, /* a new object in the parent's list `key` */
    SET_AS,    /* a new object at the parent's `key` */
    ADD_LAYER, /* a new object in the parent's layers, of the type `key` */
    FLAG,      /* `key` is true in the parent */
    POINTS,    /* the parent's `key` is the points */
    IMAGE,     /* the parent gets the image's path, key colour and size */
    DATA,      /* the parent gets the encoding, and the text as its data */
    CELL,      /* one more number in the text of the data */
    WRAPPER,   /* the children are the parent's */
    IGNORE     /* nothing in it bears on collision */
} action;

typedef struct element_rule {
    const char *parents, *name;
    action action;
    const char *key;
} element_rule;

static const element_rule element_rules[] = {
    {" data chunk ", "tile", CELL, NULL},
    {" map ", "tileset", APPEND_TO, "tilesets"},
    {" map group ", "layer", ADD_LAYER, "tilelayer"},
    {" map group ", "objectgroup", ADD_LAYER, "objectgroup"},
    {" map group ", "group", ADD_LAYER, "group"},
    {" map group ", "imagelayer", ADD_LAYER, "imagelayer"},
    {" layer ", "data", DATA, NULL},
    {" data ", "chunk", APPEND_TO, "chunks"},
    {" objectgroup ", "object", APPEND_TO, "objects"},
    {" template ", "object", SET_AS, "object"},
    {" template ", "tileset", SET_AS, "tileset"},
    {" tileset ", "tile", APPEND_TO, "tiles"},
    {" tileset ", "tileoffset", SET_AS, "tileoffset"},
    {" imagelayer ", "properties", WRAPPER, NULL},
    {" tileset tile imagelayer ", "image", IMAGE, NULL},
    {" tile ", "objectgroup", SET_AS, "objectgroup"},
    {" object ", "ellipse", FLAG, "ellipse"},
    {" object ", "capsule", FLAG, "capsule"},
    {" object ", "point", FLAG, "point"},
    {" object ", "text", FLAG, "text"},
    {" object ", "polygon", POINTS, "polygon"},
    {" object ", "polyline", POINTS, "polyline"},
    {" map group layer objectgroup object tileset tile property item ", "properties", WRAPPER,
     NULL},
    {" properties ", "property", APPEND_TO, "properties"},
    {" property item ", "item", APPEND_TO, "items"},
    {" map tileset ", "editorsettings", IGNORE, NULL},
    {" tileset ", "grid", IGNORE, NULL},
    {" tileset ", "terraintypes", IGNORE, NULL},
    {" tileset ", "transformations", IGNORE, NULL},
    {" tileset ", "wangsets", IGNORE, NULL},
    {" tile ", "animation", IGNORE, NULL},
    {" image ", "data", IGNORE, NULL},
};

typedef struct open_element {
    char name[16]; /* between spaces, as the rules list parents */
    json_t *node;  /* NULL inside what is ignored */
    const char *text_key;
} open_element;

typedef struct xml_reader {
    import_context *ctx;
    XML_Parser parser;
    int64_t lines_skipped;
    json_t *root;
    open_element open[MAX_NESTING + 8];
    int32_t depth;
    buffer text;
    /* The event in hand. */
    const char *name;
    const XML_Char **attributes;
    span characters;
} xml_reader;

static int64_t line_of(const xml_reader *x) {
    return (int64_t)XML_GetCurrentLineNumber(x->parser) + x->lines_skipped;
}

static import_context *here(const xml_reader *x) {
    grzi_at(x->ctx, "line %lld", (long long)line_of(x));
    return x->ctx;
}

static const char *attribute(const XML_Char **attributes, const char *name, const char *fallback) {
    for (; *attributes; attributes += 2) {
        if (strcmp(attributes[0], name) == 0) {
            return attributes[1];
        }
    }
    return fallback;
}

static void set_text(import_context *ctx, json_t *node, const char *key, const char *text) {
    if (text) {
        grzi_spend(ctx, BUDGET_MEMORY, 160 + (int64_t)strlen(text));
        grzi_set(ctx, node, key, json_string_nocheck(text));
    }
}

static json_t *fill(const xml_reader *x, json_t *node, const XML_Char **attributes) {
    grzi_spend(x->ctx, BUDGET_MEMORY, 400);
    for (; *attributes; attributes += 2) {
        set_text(x->ctx, node, attributes[0], attributes[1]);
    }
    grzi_set(x->ctx, node, LINE_KEY, json_integer(line_of(x)));
    return node;
}

static json_t *append(import_context *ctx, json_t *parent, const char *key) {
    json_t *const list = grzi_get_list(ctx, parent, key);
    return grzi_push(ctx, list ? list : grzi_set(ctx, parent, key, json_array()), json_object());
}

static json_t *apply(xml_reader *x, const element_rule *how, json_t *parent,
                     const XML_Char **attributes) {
    import_context *const ctx = x->ctx;
    switch (how->action) {
    case APPEND_TO:
        return fill(x, append(ctx, parent, how->key), attributes);
    case SET_AS:
        return fill(x, grzi_set(ctx, parent, how->key, json_object()), attributes);
    case ADD_LAYER: {
        json_t *const layer = fill(x, append(ctx, parent, "layers"), attributes);
        set_text(ctx, layer, "type", how->key);
        return layer;
    }
    case FLAG:
        grzi_set(ctx, parent, how->key, json_true());
        return NULL;
    case POINTS:
        set_text(ctx, parent, how->key, attribute(attributes, "points", ""));
        return NULL;
    case IMAGE:
        set_text(ctx, parent, "image", attribute(attributes, "source", NULL));
        set_text(ctx, parent, "transparentcolor", attribute(attributes, "trans", NULL));
        set_text(ctx, parent, "imagewidth", attribute(attributes, "width", NULL));
        set_text(ctx, parent, "imageheight", attribute(attributes, "height", NULL));
        return parent;
    case DATA:
        set_text(ctx, parent, "encoding", attribute(attributes, "encoding", NULL));
        set_text(ctx, parent, "compression", attribute(attributes, "compression", NULL));
        return parent;
    case CELL:
        grzi_add_text(ctx, &x->text, attribute(attributes, "gid", "0"));
        grzi_add_text(ctx, &x->text, ",");
        return NULL;
    default:
        return how->action == WRAPPER ? parent : NULL;
    }
}

static const element_rule *rule_for(const open_element *parent, const char *name) {
    for (int32_t i = 0; i < LENGTH_OF(element_rules); i++) {
        const element_rule *const how = &element_rules[i];
        if (strcmp(how->name, name) == 0 && strstr(how->parents, parent->name)) {
            return how;
        }
    }
    return NULL;
}

static void start_element(import_context *ctx, void *user) {
    xml_reader *const x = user;
    const char *const name = x->name;
    if (x->depth == LENGTH_OF(x->open)) {
        grzi_fail(here(x), GRZ_ERROR_LIMIT, "elements nest past the limit of %d deep", MAX_NESTING);
    }
    open_element *const e = &x->open[x->depth++];
    *e = (open_element){.node = NULL};
    if (x->depth == 1) {
        x->root = e->node = fill(x, grzi_own(ctx, json_object()), x->attributes);
        set_text(ctx, x->root, "type", name);
        if (strcmp(name, "map") != 0 && strcmp(name, "tileset") != 0 &&
            strcmp(name, "template") != 0) {
            grzi_fail(here(x), GRZ_ERROR_FORMAT,
                      "this XML is not Tiled's: it starts with <%s>, not <map>", name);
        }
    } else if (e[-1].node) {
        const element_rule *const how = rule_for(e - 1, name);
        if (how) {
            e->node = apply(x, how, e[-1].node, x->attributes);
        } else {
            grzi_warn(here(x), "the element <%s> is not known here, and is passed over", name);
        }
    }
    if (e->node) {
        (void)snprintf(e->name, sizeof e->name, " %.13s ", name);
        const bool is_data = strcmp(name, "data") == 0 || strcmp(name, "chunk") == 0;
        const bool is_long_value = (strcmp(name, "property") == 0 || strcmp(name, "item") == 0) &&
                                   !grzi_get(e->node, "value");
        e->text_key = is_data ? "data" : is_long_value ? "value" : NULL;
        x->text.size = 0;
    }
}

static void add_characters(import_context *ctx, void *user) {
    xml_reader *const x = user;
    if (x->open[x->depth - 1].text_key) {
        grzi_add_bytes(ctx, &x->text, x->characters.start, span_size(x->characters));
    }
}

static void end_element(import_context *ctx, void *user) {
    xml_reader *const x = user;
    const open_element *const e = &x->open[--x->depth];
    if (e->text_key) {
        set_text(ctx, e->node, e->text_key, x->text.size > 0 ? x->text.text : "");
        x->text.size = 0;
    }
}

static void refuse_entities(import_context *ctx, void *user) {
    here(user);
    grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
              "XML entities and other declarations in a DOCTYPE are not supported");
}

/* Expat cannot be freed from inside a handler, so a failure stops it and lets it return first. */
static void handle(xml_reader *x, void (*work)(import_context *, void *)) {
    if (!grzi_try(x->ctx, work, x)) {
        XML_StopParser(x->parser, XML_FALSE);
    }
}

static void XMLCALL on_start(void *user, const XML_Char *name, const XML_Char **attributes) {
    xml_reader *const x = user;
    x->name = name;
    x->attributes = attributes;
    handle(x, start_element);
}

static void XMLCALL on_text(void *user, const XML_Char *text, int size) {
    xml_reader *const x = user;
    x->characters = (span){text, text + size};
    handle(x, add_characters);
}

static void XMLCALL on_end(void *user, const XML_Char *name) {
    (void)name;
    handle(user, end_element);
}

/* Old maps name Tiled's DTD, which is never fetched. Only a subset inside the file could declare
 * an entity, and Tiled writes none. */
static void XMLCALL on_doctype(void *user, const XML_Char *name, const XML_Char *system_id,
                               const XML_Char *public_id, int has_subset) {
    (void)name;
    (void)system_id;
    (void)public_id;
    if (has_subset) {
        handle(user, refuse_entities);
    }
}

static void XMLCALL on_unknown_entity(void *user, const XML_Char *name, int is_parameter) {
    (void)name;
    (void)is_parameter;
    handle(user, refuse_entities);
}

static void free_parser(void *parser) {
    XML_ParserFree(parser);
}

json_t *grzi_tiled_from_xml(import_context *ctx, span text) {
    /* The text is UTF-8 by now, whatever it declares. */
    xml_reader x = {.ctx = ctx, .parser = XML_ParserCreate("UTF-8")};
    grzi_defer(ctx, free_parser, x.parser);
    XML_SetUserData(x.parser, &x);
    XML_SetElementHandler(x.parser, on_start, on_end);
    XML_SetCharacterDataHandler(x.parser, on_text);
    XML_SetStartDoctypeDeclHandler(x.parser, on_doctype);
    XML_SetSkippedEntityHandler(x.parser, on_unknown_entity);
    for (; text.start < text.end && is_blank(*text.start); text.start++) {
        x.lines_skipped += *text.start == '\n';
    }
    const enum XML_Status status = XML_Parse(x.parser, text.start, (int)span_size(text), XML_TRUE);
    grzi_rethrow(ctx);
    if (status != XML_STATUS_OK) {
        grzi_at(ctx, "line %lld, column %lld", (long long)line_of(&x),
                (long long)XML_GetCurrentColumnNumber(x.parser) + 1);
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the XML cannot be read: %s",
                  XML_ErrorString(XML_GetErrorCode(x.parser)));
    }
    grzi_release(ctx, x.text.text);
    return x.root;
}
