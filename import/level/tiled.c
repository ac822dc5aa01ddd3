/* A Tiled map's layers and their cells. */
#include "level/tiled.h"

#include <string.h>

#include "common/file.h"
#include "common/unpack.h"

enum { FAR = 1 << 28 };

/* What a group hands down to its layers. */
typedef struct layer_defaults {
    grz_vec offset;
    layer_traits about;
    int32_t depth;
} layer_defaults;

/* A block of a layer, filled in reading order. */
typedef struct cell_writer {
    import_context *ctx;
    layer_builder *layer;
    cell_range range;
    int32_t column, row;
} cell_writer;

static void write_code(cell_writer *w, uint32_t code) {
    if (w->row >= w->range.bottom || w->column >= w->range.right) {
        grzi_fail(w->ctx, GRZ_ERROR_FORMAT,
                  "the data holds more than the %lld cells that its size needs",
                  (long long)range_area(w->range));
    }
    put_code(w->ctx, w->layer, w->column, w->row, code);
    if (++w->column == w->range.right) {
        w->column = w->range.left;
        w->row++;
    }
}

static void read_base64(cell_writer *w, span text, const char *compression) {
    import_context *const ctx = w->ctx;
    const int64_t size = range_area(w->range) * 4;
    const bytes packed = grzi_from_base64(ctx, text);
    const uint8_t *data = packed.data;
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        data = grzi_inflate(ctx, packed, size);
    } else if (strcmp(compression, "zstd") == 0) {
        data = grzi_unzstd(ctx, packed, size);
    } else if (*compression) {
        grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                  "the compression \"%s\" is not supported: use zlib, gzip or zstd", compression);
    } else {
        grzi_check_unpacked(ctx, packed.size, size);
    }
    for (int64_t i = 0; i < size; i += 4) {
        write_code(w, little_endian_32(data + i));
    }
    grzi_release(ctx, data == packed.data ? NULL : data);
    grzi_release(ctx, packed.data);
}

static void read_csv(cell_writer *w, span rest) {
    for (rest = grzi_trim(rest); rest.start < rest.end;) {
        const span field = grzi_trim(grzi_take_until(&rest, ','));
        int64_t code = 0;
        if (!grzi_parse_integer(field, &code) || code < INT32_MIN || code > UINT32_MAX) {
            grzi_fail(w->ctx, GRZ_ERROR_FORMAT, "\"%.*s\" at column %d, row %d is not a tile id",
                      span_quoted(field), field.start, w->column, w->row);
        }
        write_code(w, (uint32_t)code);
    }
}

/* `holder` is the layer itself, or one of its chunks. */
static void read_block(import_context *ctx, layer_builder *layer, const json_t *json,
                       const json_t *holder) {
    const int32_t left = holder == json ? 0 : grzi_need_int(ctx, holder, "x", -FAR, FAR);
    const int32_t top = holder == json ? 0 : grzi_need_int(ctx, holder, "y", -FAR, FAR);
    const int32_t columns = grzi_need_int(ctx, holder, "width", 0, INT32_MAX);
    const int32_t rows = grzi_need_int(ctx, holder, "height", 0, INT32_MAX);
    grzi_reserve_cells(ctx, layer, left, top, columns, rows);

    cell_writer w = {ctx, layer, {left, top, left + columns, top + rows}, left, top};
    const char *const encoding = grzi_get_text(ctx, json, "encoding", "csv");
    const char *const text = json_string_value(grzi_need(ctx, holder, "data"));
    if (!text) {
        const json_t *const list = grzi_get_list(ctx, holder, "data");
        for (size_t i = 0; i < json_array_size(list); i++) {
            write_code(&w, (uint32_t)grzi_as_integer(ctx, json_array_get(list, i), "data",
                                                     INT32_MIN, UINT32_MAX));
        }
    } else if (strcmp(encoding, "base64") == 0) {
        read_base64(&w, grzi_span(text), grzi_get_text(ctx, json, "compression", ""));
    } else if (strcmp(encoding, "csv") == 0) {
        read_csv(&w, grzi_span(text));
    } else {
        grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                  "the encoding \"%s\" is not supported: use csv or base64", encoding);
    }
    if (w.row < w.range.bottom && columns > 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT,
                  "the data ends at column %d, row %d, short of its %d x %d cells", w.column, w.row,
                  columns, rows);
    }
}

static void read_tile_layer(tiled_reader *r, const json_t *json, layer_defaults inherited) {
    import_context *const ctx = r->ctx;
    layer_builder *const layer = grzi_add_layer(r->all, r->level, inherited.about);
    const grz_vec start = grzi_get_point(ctx, json, "x", "y");
    layer->origin = (grz_vec){inherited.offset.x + start.x * layer->tile.x,
                              inherited.offset.y + start.y * layer->tile.y};
    layer->describe = grzi_tiled_describe;
    layer->reader = r;
    grzi_reserve_cells(ctx, layer, 0, 0, 0, 0);

    const json_t *const chunks = grzi_get_list(ctx, json, "chunks");
    const json_t *const data = grzi_get(json, "data");
    const char *const text = json_string_value(data);
    const bool blank = text ? span_size(grzi_trim(grzi_span(text))) == 0 : !data;
    layer->infinite = layer->infinite || chunks;
    r->level->infinite = layer->infinite;
    if (!layer->infinite || !blank) {
        read_block(ctx, layer, json, json);
    }
    const location outer = ctx->at;
    for (int32_t i = 0; i < length_of(chunks); i++) {
        grzi_at(ctx, "%s, chunk %d", outer.place, i);
        read_block(ctx, layer, json, grzi_object_at(ctx, chunks, i));
    }
}

static layer_traits read_traits(const tiled_reader *r, const json_t *json, layer_traits group) {
    import_context *const ctx = r->ctx;
    const char *const name = grzi_get_text(ctx, json, "name", "");
    matches by_name = {0};
    grzi_match_layer(&r->all->rules, &by_name, name);
    const tiled_traits own = grzi_tiled_traits_of(r, json, false);
    return (layer_traits){
        .name = name,
        .matches = grzi_join_matches(grzi_join_matches(own.matches, by_name), group.matches),
        .properties = grzi_inherit_properties(ctx, own.properties, group.properties),
        .has_parallax = group.has_parallax || grzi_get_number(ctx, json, "parallaxx", 1) != 1 ||
                        grzi_get_number(ctx, json, "parallaxy", 1) != 1};
}

static void read_layers(tiled_reader *r, const json_t *parent, layer_defaults from_above) {
    import_context *const ctx = r->ctx;
    const json_t *const layers = grzi_get_list(ctx, parent, "layers");
    if (from_above.depth++ > MAX_NESTING) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "groups nest past the limit of %d deep", MAX_NESTING);
    }
    for (int32_t i = 0; i < length_of(layers); i++) {
        const json_t *const json = grzi_object_at(ctx, layers, i);
        grzi_tiled_at(ctx, json, "layer");
        const char *const type = grzi_get_text(ctx, json, "type", "tilelayer");
        if (strcmp(type, "imagelayer") == 0) {
            continue;
        }
        layer_defaults inherited = from_above;
        const grz_vec offset = grzi_get_point(ctx, json, "offsetx", "offsety");
        inherited.offset = (grz_vec){inherited.offset.x + offset.x, inherited.offset.y + offset.y};
        inherited.about = read_traits(r, json, inherited.about);
        if (strcmp(type, "tilelayer") == 0) {
            read_tile_layer(r, json, inherited);
        } else if (strcmp(type, "objectgroup") == 0) {
            grzi_tiled_objects(r, json, inherited.offset, inherited.about);
        } else if (strcmp(type, "group") == 0) {
            read_layers(r, json, inherited);
        } else {
            grzi_warn(ctx, "a layer of the unknown type \"%s\" is passed over", type);
        }
    }
}

level_builder *grzi_tiled_read_map(levels_builder *all, tiled_project *project,
                                   const json_t *root) {
    import_context *const ctx = all->ctx;
    grzi_tiled_expect(ctx, root, "map");
    grzi_tiled_at(ctx, root, "map");
    const char *const orientation = grzi_get_text(ctx, root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED, "%s maps%s are not supported, only orthogonal ones",
                  orientation, strcmp(orientation, "staggered") == 0 ? " (isometric)" : "");
    }
    /* The layers call on the reader when they are built, so it outlives this call. */
    tiled_reader *const r = grzi_allocate(ctx, SCRATCH, 1, sizeof *r);
    level_builder *const level = grzi_add_level(all, grzi_stem(ctx, SCRATCH, ctx->at.file));
    *r = (tiled_reader){.ctx = ctx, .all = all, .level = level, .project = project};
    linked_file *const file = grzi_tiled_start_file(r, ctx->at.file);
    /* A map's own names are not offered to the options: they are about no cell. */
    level->properties = grzi_tiled_with_defaults(r, grzi_tiled_class(r, root, false),
                                                 grzi_tiled_own_properties(r, root));
    level->tile.x = grzi_need_int(ctx, root, "tilewidth", 1, GRZ_MAX_EXTENT);
    level->tile.y = grzi_need_int(ctx, root, "tileheight", 1, GRZ_MAX_EXTENT);
    r->grid = level->tile;
    level->infinite = grzi_get_flag(ctx, root, "infinite", false);
    level->range.right = min_int(grzi_get_int(ctx, root, "width", 0, INT32_MAX, 0), FAR);
    level->range.bottom = min_int(grzi_get_int(ctx, root, "height", 0, INT32_MAX, 0), FAR);
    r->tilesets = grzi_tiled_tilesets(r, grzi_get_list(ctx, root, "tilesets"));
    read_layers(r, root, (layer_defaults){0});
    file->reading = false;
    return level;
}
