/* The user data chunk of an Aseprite file: a text, a colour and typed properties. */
#include "sprite/aseprite.h"

#include <math.h>
#include <stdio.h>

#include "sprite/user_data.h"

enum { HAS_TEXT = 1, HAS_COLOR = 2, HAS_PROPERTIES = 4 };

typedef enum value_type {
    VALUE_MIXED, /* of a vector whose elements each have a type */
    VALUE_BOOL,
    VALUE_INT8, /* then unsigned, and so on for each width */
    VALUE_UINT64 = VALUE_INT8 + 7,
    VALUE_FIXED,
    VALUE_FLOAT,
    VALUE_DOUBLE,
    VALUE_STRING,
    VALUE_POINT,
    VALUE_SIZE,
    VALUE_RECT,
    VALUE_VECTOR,
    VALUE_MAP,
    VALUE_UUID
} value_type;

static uint64_t take_unsigned(cursor *c, int32_t size) {
    const uint8_t *const b = take(c, (uint64_t)size);
    uint64_t value = 0;
    for (int32_t i = size - 1; i >= 0; i--) {
        value = value << 8 | b[i];
    }
    return value;
}

static json_t *take_integer(cursor *c, int32_t type) {
    const int32_t size = 1 << (type - VALUE_INT8) / 2;
    const bool is_signed = (type - VALUE_INT8) % 2 == 0;
    const uint64_t bits = take_unsigned(c, size);
    const uint64_t sign = UINT64_C(1) << (8 * size - 1);
    if (is_signed) {
        return json_integer((int64_t)((bits ^ sign) - sign));
    }
    return bits > INT64_MAX ? json_real((double)bits) : json_integer((int64_t)bits);
}

/* JSON has no infinity and no NaN, so those are left unset. */
static json_t *take_real(cursor *c, int32_t type) {
    double number = 0;
    if (type == VALUE_DOUBLE) {
        const uint64_t bits = take_unsigned(c, 8);
        memcpy(&number, &bits, sizeof number);
    } else {
        const uint32_t bits = take_dword(c);
        float single = 0;
        memcpy(&single, &bits, sizeof single);
        number = type == VALUE_FLOAT ? single : (int32_t)bits / 65536.0;
    }
    return isfinite(number) ? json_real(number) : json_null();
}

static json_t *take_geometry(cursor *c, int32_t type) {
    int32_t n[4] = {0};
    for (int32_t i = 0; i < (type == VALUE_RECT ? 4 : 2); i++) {
        n[i] = (int32_t)take_dword(c);
    }
    return type == VALUE_POINT ? json_pack("{s[ii]}", "$point", n[0], n[1])
           : type == VALUE_SIZE
               ? json_pack("{sisi}", "width", n[0], "height", n[1])
               : json_pack("{sisisisi}", "x", n[0], "y", n[1], "width", n[2], "height", n[3]);
}

static json_t *take_uuid(cursor *c) {
    const uint8_t *const b = take(c, 16);
    char text[40];
    for (int32_t i = 0, used = 0; i < 16; i++) {
        const bool after_dash = i >= 4 && i <= 10 && i % 2 == 0;
        used += snprintf(text + used, sizeof "-ff", "%s%02x", after_dash ? "-" : "", b[i]);
    }
    return json_string(text);
}

static json_t *take_value(cursor *c, int32_t type, int32_t depth);

static json_t *take_vector(cursor *c, int32_t depth) {
    json_t *const list = grzi_own(c->ctx, json_array());
    const uint32_t count = take_dword(c);
    const uint16_t type = take_word(c);
    for (uint32_t i = 0; i < count; i++) {
        grzi_push(c->ctx, list, take_value(c, type == VALUE_MIXED ? take_word(c) : type, depth));
    }
    return list;
}

static json_t *take_map(cursor *c, int32_t depth) {
    json_t *const map = grzi_own(c->ctx, json_object());
    for (uint32_t left = take_dword(c); left > 0; left--) {
        const char *const name = take_string(c, SCRATCH);
        grzi_set(c->ctx, map, name, take_value(c, take_word(c), depth));
    }
    return map;
}

/* A new reference. */
static json_t *take_value(cursor *c, int32_t type, int32_t depth) {
    grzi_spend(c->ctx, BUDGET_MEMORY, 160);
    if (type >= VALUE_INT8 && type <= VALUE_UINT64) {
        return take_integer(c, type);
    }
    switch (type) {
    case VALUE_BOOL:
        return json_boolean(take_byte(c));
    case VALUE_FIXED:
    case VALUE_FLOAT:
    case VALUE_DOUBLE:
        return take_real(c, type);
    case VALUE_STRING:
        return json_string(take_string(c, SCRATCH));
    case VALUE_POINT:
    case VALUE_SIZE:
    case VALUE_RECT:
        return take_geometry(c, type);
    case VALUE_VECTOR:
    case VALUE_MAP:
        if (depth == MAX_PROPERTY_DEPTH) {
            grzi_fail(c->ctx, GRZ_ERROR_FORMAT, "properties nest more than %d deep", depth);
        }
        return json_incref((type == VALUE_MAP ? take_map : take_vector)(c, depth + 1));
    case VALUE_UUID:
        return take_uuid(c);
    default:
        grzi_fail(c->ctx, GRZ_ERROR_UNSUPPORTED, "a property has the unknown type %d", type);
    }
}

static const char *extension_name(const ase_file *file, uint32_t id) {
    cursor c = {file->ctx, file->external_files};
    uint32_t left = c.rest.size > 0 ? little_endian_32(take(&c, 12)) : 0;
    for (; left > 0; left--) {
        grzi_spend(c.ctx, BUDGET_STEPS, 1);
        if (little_endian_32(take(&c, 12)) == id) {
            return take_string(&c, SCRATCH);
        }
        take(&c, take_word(&c));
    }
    grzi_fail(c.ctx, GRZ_ERROR_FORMAT, "properties belong to extension %u, which is not there", id);
}

/* The artist's own properties, and a group for each extension's, as Aseprite's JSON has them. */
static json_t *take_properties(const ase_file *file, cursor *c) {
    json_t *const all = grzi_own(c->ctx, json_object());
    take(c, 4);
    for (uint32_t left = take_dword(c); left > 0; left--) {
        const uint32_t extension = take_dword(c);
        json_t *const map = take_map(c, extension != 0);
        if (extension == 0) {
            require(c->ctx, json_object_update(all, map) == 0, GRZ_ERROR_MEMORY);
        } else if (json_object_size(map) > 0) {
            const char *const name = extension_name(file, extension);
            grzi_set(c->ctx, all, name, json_incref(map));
        }
    }
    return all;
}

typedef struct user_data_reader {
    const ase_file *file;
    cursor chunk;
    const char *text;
    char color[sizeof "#rrggbbaa"];
    json_t *typed;
} user_data_reader;

static void read_parts(import_context *ctx, void *user) {
    (void)ctx;
    user_data_reader *const r = user;
    const uint32_t flags = take_dword(&r->chunk);
    if (flags & HAS_TEXT) {
        r->text = take_string(&r->chunk, SCRATCH);
    }
    const uint8_t *const c = flags & HAS_COLOR ? take(&r->chunk, 4) : NULL;
    if (c && c[3] > 0) {
        (void)snprintf(r->color, sizeof r->color, "#%02x%02x%02x%02x", c[0], c[1], c[2], c[3]);
    }
    if (flags & HAS_PROPERTIES) {
        r->typed = take_properties(r->file, &r->chunk);
    }
}

json_t *grzi_read_user_data(const ase_file *file, cursor chunk) {
    user_data_reader r = {.file = file, .chunk = chunk};
    grzi_attempt(file->ctx, read_parts, &r, "the rest of the user data is left out");
    return grzi_join_user_data(file->ctx, r.typed, r.text, r.color[0] ? r.color : NULL);
}
