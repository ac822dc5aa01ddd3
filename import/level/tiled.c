/* A Tiled map's layers and their cells. */
#include "level/tiled.h"

#include <string.h>

#include "common/file.h"
#include "common/unpack.h"

enum { FAR = 1 << 28 };

/* What a group hands down to its layers. */
typedef struct heritage {
    grz_vec offset;
    claims claims;
    bool has_parallax;
    int32_t depth;
} heritage;

/* A block of a layer, filled in reading order. */
typedef struct cell_writer {
    job *job;
    layer_draft *layer;
    cell_range range;
    int32_t column, row;
} cell_writer;

static int64_t cell_count(cell_range r) {
    return (int64_t)(r.right - r.left) * (r.bottom - r.top);
}

static void write_code(cell_writer *w, uint32_t code) {
    if (w->row >= w->range.bottom || w->column >= w->range.right) {
        grzi_fail(w->job, GRZ_ERROR_FORMAT,
                  "the data holds more than the %lld cells that its size needs",
                  (long long)cell_count(w->range));
    }
    put_code(w->job, w->layer, w->column, w->row, code);
    if (++w->column == w->range.right) {
        w->column = w->range.left;
        w->row++;
    }
}

static void read_base64(cell_writer *w, span text, const char *compression) {
    job *const j = w->job;
    const int64_t size = cell_count(w->range) * 4;
    const bytes packed = grzi_from_base64(j, text);
    const uint8_t *data = packed.data;
    if (strcmp(compression, "zlib") == 0 || strcmp(compression, "gzip") == 0) {
        data = grzi_inflate(j, packed, size);
    } else if (strcmp(compression, "zstd") == 0) {
        data = grzi_unzstd(j, packed, size);
    } else if (*compression) {
        grzi_fail(j, GRZ_ERROR_UNSUPPORTED,
                  "the compression \"%s\" is not supported: use zlib, gzip or zstd", compression);
    } else {
        grzi_check_unpacked(j, packed.size, size);
    }
    for (int64_t i = 0; i < size; i += 4) {
        write_code(w, little_endian_32(data + i));
    }
    grzi_release(j, data == packed.data ? NULL : data);
    grzi_release(j, packed.data);
}

static void read_csv(cell_writer *w, span rest) {
    for (rest = grzi_trim(rest); rest.start < rest.end;) {
        const span field = grzi_trim(grzi_take_until(&rest, ','));
        int64_t code = 0;
        if (!grzi_parse_whole(field, &code) || code < INT32_MIN || code > UINT32_MAX) {
            grzi_fail(w->job, GRZ_ERROR_FORMAT, "\"%.*s\" at column %d, row %d is not a tile id",
                      span_quoted(field), field.start, w->column, w->row);
        }
        write_code(w, (uint32_t)code);
    }
}

/* `holder` is the layer itself, or one of its chunks. */
static void read_block(job *j, layer_draft *layer, const json_t *json, const json_t *holder) {
    const int32_t left = holder == json ? 0 : grzi_need_int(j, holder, "x", -FAR, FAR);
    const int32_t top = holder == json ? 0 : grzi_need_int(j, holder, "y", -FAR, FAR);
    const int32_t columns = grzi_need_int(j, holder, "width", 0, INT32_MAX);
    const int32_t rows = grzi_need_int(j, holder, "height", 0, INT32_MAX);
    grzi_plan_cells(j, layer, left, top, columns, rows);

    cell_writer w = {j, layer, {left, top, left + columns, top + rows}, left, top};
    const char *const encoding = grzi_get_text(j, json, "encoding", "csv");
    const char *const text = json_string_value(grzi_need(j, holder, "data"));
    if (!text) {
        const json_t *const list = grzi_get_list(j, holder, "data");
        for (size_t i = 0; i < json_array_size(list); i++) {
            write_code(&w, (uint32_t)grzi_as_whole(j, json_array_get(list, i), "data", INT32_MIN,
                                                   UINT32_MAX));
        }
    } else if (strcmp(encoding, "base64") == 0) {
        read_base64(&w, grzi_span(text), grzi_get_text(j, json, "compression", ""));
    } else if (strcmp(encoding, "csv") == 0) {
        read_csv(&w, grzi_span(text));
    } else {
        grzi_fail(j, GRZ_ERROR_UNSUPPORTED,
                  "the encoding \"%s\" is not supported: use csv or base64", encoding);
    }
    if (w.row < w.range.bottom && columns > 0) {
        grzi_fail(j, GRZ_ERROR_FORMAT,
                  "the data ends at column %d, row %d, short of its %d x %d cells", w.column, w.row,
                  columns, rows);
    }
}

static void read_tile_layer(tiled_reader *r, const json_t *json, heritage h) {
    job *const j = r->job;
    layer_draft *const layer =
        grzi_add_layer(r->all, r->level, grzi_get_text(j, json, "name", ""), h.claims);
    const grz_vec start = grzi_get_point(j, json, "x", "y");
    layer->origin =
        (grz_vec){h.offset.x + start.x * layer->tile.x, h.offset.y + start.y * layer->tile.y};
    layer->has_parallax = h.has_parallax;
    layer->describe = grzi_tiled_describe;
    layer->reader = r;
    grzi_plan_cells(j, layer, 0, 0, 0, 0);

    const json_t *const chunks = grzi_get_list(j, json, "chunks");
    const json_t *const data = grzi_get(json, "data");
    const char *const text = json_string_value(data);
    const bool blank = text ? span_size(grzi_trim(grzi_span(text))) == 0 : !data;
    layer->infinite = layer->infinite || chunks;
    r->level->infinite = layer->infinite;
    if (!layer->infinite || !blank) {
        read_block(j, layer, json, json);
    }
    const whereabouts outer = j->at;
    for (int32_t i = 0; i < length_of(chunks); i++) {
        grzi_at(j, "%s, chunk %d", outer.place, i);
        read_block(j, layer, json, grzi_object_at(j, chunks, i));
    }
}

static void read_layers(tiled_reader *r, const json_t *parent, heritage from_above) {
    job *const j = r->job;
    const json_t *const layers = grzi_get_list(j, parent, "layers");
    if (from_above.depth++ > MAX_NESTING) {
        grzi_fail(j, GRZ_ERROR_LIMIT, "groups nest past the limit of %d deep", MAX_NESTING);
    }
    for (int32_t i = 0; i < length_of(layers); i++) {
        const json_t *const json = grzi_object_at(j, layers, i);
        grzi_tiled_at(j, json, "layer");
        const char *const type = grzi_get_text(j, json, "type", "tilelayer");
        if (strcmp(type, "imagelayer") == 0) {
            continue;
        }
        heritage h = from_above;
        const grz_vec offset = grzi_get_point(j, json, "offsetx", "offsety");
        h.offset = (grz_vec){h.offset.x + offset.x, h.offset.y + offset.y};
        h.has_parallax = h.has_parallax || grzi_get_number(j, json, "parallaxx", 1) != 1 ||
                         grzi_get_number(j, json, "parallaxy", 1) != 1;
        grzi_claim_layer(&r->all->rules, &h.claims, grzi_get_text(j, json, "name", ""));
        grzi_tiled_claim(r, json, false, &h.claims);
        if (strcmp(type, "tilelayer") == 0) {
            read_tile_layer(r, json, h);
        } else if (strcmp(type, "objectgroup") == 0) {
            grzi_tiled_objects(r, json, h.offset, h.claims);
        } else if (strcmp(type, "group") == 0) {
            read_layers(r, json, h);
        } else {
            grzi_warn(j, "a layer of the unknown type \"%s\" is passed over", type);
        }
    }
}

void grzi_read_tiled(levels_draft *all, const json_t *root) {
    job *const j = all->job;
    grzi_tiled_expect(j, root, "map");
    grzi_tiled_at(j, root, "map");
    const char *const orientation = grzi_get_text(j, root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        grzi_fail(j, GRZ_ERROR_UNSUPPORTED, "%s maps%s are not supported, only orthogonal ones",
                  orientation, strcmp(orientation, "staggered") == 0 ? " (isometric)" : "");
    }
    /* The layers call on the reader when they are built, so it outlives this call. */
    tiled_reader *const r = grzi_allocate(j, SCRATCH, 1, sizeof *r);
    level_draft *const level = grzi_add_level(all, grzi_stem(j, SCRATCH, j->at.file));
    *r = (tiled_reader){.job = j, .all = all, .level = level};
    grzi_tiled_start_file(r, j->at.file);
    level->tile.x = grzi_need_int(j, root, "tilewidth", 1, GRZ_MAX_EXTENT);
    level->tile.y = grzi_need_int(j, root, "tileheight", 1, GRZ_MAX_EXTENT);
    level->infinite = grzi_get_flag(j, root, "infinite", false);
    level->range.right = least(grzi_get_int(j, root, "width", 0, INT32_MAX, 0), FAR);
    level->range.bottom = least(grzi_get_int(j, root, "height", 0, INT32_MAX, 0), FAR);
    r->tilesets = grzi_tiled_tilesets(r, grzi_get_list(j, root, "tilesets"));
    read_layers(r, root, (heritage){0});
}
