/* Aseprite's own files: a header, then frames made of chunks. */
#include "sprite/aseprite.h"

#include <string.h>

#include "sprite/user_data.h"

enum { HAS_LAYER_OPACITY = 1, HAS_GROUP_OPACITY = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { TYPE_GROUP = 1, TYPE_TILE_MAP = 2 };
enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILE_MAP };
enum { TILES_ELSEWHERE = 1, TILES_INSIDE = 2, TILE_ZERO_EMPTY = 4 };
enum { SLICE_NINE_PATCH = 1, SLICE_PIVOT = 2 };

typedef enum chunk_type {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_SIX_BIT_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_CEL_EXTRA = 0x2006,
    CHUNK_COLOUR_PROFILE = 0x2007,
    CHUNK_EXTERNAL_FILES = 0x2008,
    CHUNK_SELECTION = 0x2016,
    CHUNK_PATH = 0x2017,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_USER_DATA = 0x2020,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023
} chunk_type;

typedef struct cel_list {
    ase_cel *cels;
    int32_t count;
} cel_list;

/* A frame's cels: those that are art, and those that are hitboxes. */
typedef struct ase_frame {
    cel_list art, hitboxes;
} ase_frame;

typedef struct parser {
    ase_file file;
    const uint8_t *start;
    bool has_new_palette;
    ase_frame *frames;
    int32_t frame;
    ase_tileset *tilesets;
    int32_t tileset_count;
    annotations notes;
    /* Where the user data of the chunk before goes, if it is wanted: one of these, or neither. */
    json_t **user_data;
    slice *described;
} parser;

static void read_old_palette(parser *p, cursor *c, int32_t brightest) {
    int32_t index = 0;
    for (int32_t packets = take_word(c); packets > 0 && !p->has_new_palette; packets--) {
        index += take_byte(c);
        const uint8_t count = take_byte(c);
        for (int32_t left = count ? count : 256; left > 0; left--, index++) {
            const uint8_t *const colour = take(c, 3);
            for (int32_t i = 0; i < 3 && index < 256; i++) {
                p->file.palette[index][i] = (uint8_t)(colour[i] * 255 / brightest);
            }
        }
    }
}

static void read_palette(parser *p, cursor *c) {
    take(c, 4);
    const uint32_t first = take_dword(c);
    const uint32_t last = take_dword(c);
    take(c, 8);
    for (uint32_t i = first; i <= last && i < 256; i++) {
        const bool named = take_word(c) & 1;
        memcpy(p->file.palette[i], take(c, 4), 4);
        take(c, named ? take_word(c) : 0);
    }
    p->has_new_palette = true;
}

static void read_layer(parser *p, cursor *c) {
    ase_file *const file = &p->file;
    import_context *const ctx = c->ctx;
    const uint16_t flags = take_word(c);
    const uint16_t type = take_word(c);
    const uint16_t level = take_word(c);
    take(c, 4);
    const uint16_t blend_mode = take_word(c);
    const uint8_t opacity = *take(c, 4);
    const char *const name = take_string(c, SCRATCH);
    if (level > MAX_NESTING) {
        grzi_fail(ctx, GRZ_ERROR_LIMIT, "groups nest past the limit of %d deep", MAX_NESTING);
    }
    int32_t parent = file->layer_count - 1;
    while (parent != NO_PARENT && file->layers[parent].level >= level) {
        parent = file->layers[parent].parent;
    }
    const bool fades = file->flags & (type == TYPE_GROUP ? HAS_GROUP_OPACITY : HAS_LAYER_OPACITY);
    const bool is_hitbox =
        grzi_is_hitbox_layer(file, name) || (parent != NO_PARENT && file->layers[parent].is_hitbox);
    const ase_layer layer = {.name = is_hitbox ? grzi_keep(ctx, name) : name,
                             .parent = parent,
                             .level = level,
                             .shown =
                                 (flags & (LAYER_VISIBLE | LAYER_REFERENCE)) == LAYER_VISIBLE &&
                                 !is_hitbox && (parent == NO_PARENT || file->layers[parent].shown),
                             .is_background = flags & LAYER_BACKGROUND,
                             .is_hitbox = is_hitbox,
                             .opacity = fades && !(flags & LAYER_BACKGROUND) ? opacity : 255,
                             .tileset = type == TYPE_TILE_MAP ? take_dword(c) : 0};
    *APPEND(ctx, SCRATCH, file->layers, file->layer_count) = layer;
    p->user_data = is_hitbox ? &file->layers[file->layer_count - 1].user_data : NULL;
    if (layer.shown && blend_mode != 0) {
        grzi_warn(ctx,
                  "the layer \"%s\" is painted in the normal blend mode, not its own: that changes "
                  "its colours, but no mask",
                  name);
    }
}

static const uint8_t *take_pixels(cursor *c, bool packed, int64_t width, int64_t height,
                                  int32_t pixel_bytes) {
    if (width > 0 && height > 0) {
        grzi_check_image_size(c->ctx, width, height);
    }
    grzi_spend(c->ctx, BUDGET_PAINTED, width * height);
    const int64_t size = width * height * pixel_bytes;
    return packed ? grzi_inflate(c->ctx, c->rest, size) : take(c, (uint64_t)size);
}

static void read_tileset(parser *p, cursor *c) {
    ase_tileset set = {.id = take_dword(c)};
    const uint32_t flags = take_dword(c);
    set.count = take_dword(c);
    set.width = take_word(c);
    set.height = take_word(c);
    set.zero_is_empty = flags & TILE_ZERO_EMPTY;
    take(c, 16);
    take(c, take_word(c));
    take(c, flags & TILES_ELSEWHERE ? 8 : 0);
    grzi_check_image_size(c->ctx, set.width, set.height);
    if (flags & TILES_INSIDE) {
        take(c, 4);
        set.pixels =
            take_pixels(c, true, set.width, (int64_t)set.height * set.count, p->file.pixel_bytes);
    }
    *APPEND(c->ctx, SCRATCH, p->tilesets, p->tileset_count) = set;
}

static ase_tileset find_tileset(const parser *p, import_context *ctx, uint32_t id) {
    grzi_spend(ctx, BUDGET_STEPS, p->tileset_count);
    for (int32_t i = 0; i < p->tileset_count; i++) {
        if (p->tilesets[i].id == id && !p->tilesets[i].pixels) {
            grzi_fail(ctx, GRZ_ERROR_UNSUPPORTED,
                      "a tileset in an external file is not supported: embed it in the sprite");
        }
        if (p->tilesets[i].id == id) {
            return p->tilesets[i];
        }
    }
    grzi_fail(ctx, GRZ_ERROR_FORMAT, "a tile map uses tileset %u, which is not there", id);
}

static cel_list *cels_of(const parser *p, int32_t frame, int32_t layer) {
    return p->file.layers[layer].is_hitbox ? &p->frames[frame].hitboxes : &p->frames[frame].art;
}

static ase_picture find_linked(const parser *p, import_context *ctx, int32_t frame, int32_t layer) {
    const cel_list list = frame < p->frame ? *cels_of(p, frame, layer) : (cel_list){0};
    grzi_spend(ctx, BUDGET_STEPS, list.count);
    for (int32_t i = 0; i < list.count; i++) {
        if (list.cels[i].layer == layer) {
            return list.cels[i].picture;
        }
    }
    grzi_fail(ctx, GRZ_ERROR_FORMAT,
              "a cel links to frame %d, which is no earlier cel of its layer", frame);
}

static ase_picture read_picture(const parser *p, cursor *c, int32_t type, int32_t layer) {
    if (type == CEL_LINKED) {
        return find_linked(p, c->ctx, take_word(c), layer);
    }
    if (type > CEL_TILE_MAP) {
        grzi_fail(c->ctx, GRZ_ERROR_UNSUPPORTED, "cels of type %d are not supported", type);
    }
    ase_picture picture = {.width = take_word(c)};
    picture.height = take_word(c);
    if (type == CEL_TILE_MAP) {
        const uint16_t bits = take_word(c);
        if (bits != 32) {
            grzi_fail(c->ctx, GRZ_ERROR_UNSUPPORTED, "tiles of %d bits are not supported", bits);
        }
        picture.id_mask = take_dword(c);
        picture.flip_x = take_dword(c);
        picture.flip_y = take_dword(c);
        picture.flip_diagonal = take_dword(c);
        take(c, 10);
        picture.tileset = find_tileset(p, c->ctx, p->file.layers[layer].tileset);
    }
    picture.data = take_pixels(c, type != CEL_RAW, picture.width, picture.height,
                               type == CEL_TILE_MAP ? 4 : p->file.pixel_bytes);
    return picture;
}

static void read_cel(parser *p, cursor *c) {
    ase_cel cel = {.layer = take_word(c)};
    cel.x = (int16_t)take_word(c);
    cel.y = (int16_t)take_word(c);
    cel.opacity = take_byte(c);
    const uint16_t type = take_word(c);
    cel.z = (int16_t)take_word(c);
    take(c, 5);
    if (cel.layer >= p->file.layer_count) {
        grzi_fail(c->ctx, GRZ_ERROR_FORMAT, "a cel is on layer %d, which is not there", cel.layer);
    }
    const ase_layer *const layer = &p->file.layers[cel.layer];
    if (layer->shown || layer->is_hitbox) {
        cel.picture = read_picture(p, c, type, cel.layer);
        cel_list *const list = cels_of(p, p->frame, cel.layer);
        *APPEND(c->ctx, SCRATCH, list->cels, list->count) = cel;
        p->user_data = layer->is_hitbox ? &list->cels[list->count - 1].picture.user_data : NULL;
    }
}

static void read_tags(parser *p, cursor *c) {
    const uint16_t count = take_word(c);
    take(c, 8);
    for (int32_t i = 0; i < count; i++) {
        grz_tag *const tag = APPEND(c->ctx, SCRATCH, p->notes.tags, p->notes.tag_count);
        tag->first = take_word(c);
        tag->last = take_word(c);
        const uint8_t direction = take_byte(c);
        tag->repeat = take_word(c);
        take(c, 10);
        tag->name = take_string(c, SCRATCH);
        if (direction <= GRZ_PLAY_PING_PONG_REVERSE) {
            tag->playback = (grz_playback)direction;
        } else {
            grzi_warn(c->ctx, "the tag \"%s\" has the unknown direction %d, so it plays forward",
                      tag->name, direction);
        }
    }
}

static void read_slice(parser *p, cursor *c) {
    const uint32_t count = take_dword(c);
    const uint32_t flags = take_dword(c);
    take(c, 4);
    slice *const s = APPEND(c->ctx, SCRATCH, p->notes.slices, p->notes.slice_count);
    p->described = s;
    s->name = take_string(c, KEPT);
    for (uint32_t i = 0; i < count; i++) {
        slice_key *const key = APPEND(c->ctx, SCRATCH, s->keys, s->key_count);
        const uint32_t frame = take_dword(c);
        key->frame = frame < MAX_FRAMES ? (int32_t)frame : MAX_FRAMES;
        key->bounds.x = (int32_t)take_dword(c);
        key->bounds.y = (int32_t)take_dword(c);
        key->bounds.width = take_dword(c);
        key->bounds.height = take_dword(c);
        take(c, flags & SLICE_NINE_PATCH ? 16 : 0);
        key->has_pivot = flags & SLICE_PIVOT;
        if (key->has_pivot) {
            key->pivot.x = (int32_t)take_dword(c);
            key->pivot.y = (int32_t)take_dword(c);
        }
    }
}

static void read_user_data(const parser *p, const cursor *c) {
    if (p->described) {
        p->described->properties =
            grzi_group_from_json(c->ctx, KEPT, grzi_read_user_data(&p->file, *c));
    } else if (p->user_data) {
        *p->user_data = grzi_read_user_data(&p->file, *c);
    }
}

static void read_chunk(parser *p, cursor *c) {
    const uint16_t type = take_word(c);
    if (type != CHUNK_USER_DATA && type != CHUNK_CEL_EXTRA) {
        p->user_data = NULL;
        p->described = NULL;
    }
    switch (type) {
    case CHUNK_OLD_PALETTE:
    case CHUNK_SIX_BIT_PALETTE:
        read_old_palette(p, c, type == CHUNK_OLD_PALETTE ? 255 : 63);
        break;
    case CHUNK_PALETTE:
        read_palette(p, c);
        break;
    case CHUNK_LAYER:
        read_layer(p, c);
        break;
    case CHUNK_CEL:
        read_cel(p, c);
        break;
    case CHUNK_TAGS:
        read_tags(p, c);
        break;
    case CHUNK_SLICE:
        read_slice(p, c);
        break;
    case CHUNK_TILESET:
        read_tileset(p, c);
        break;
    case CHUNK_USER_DATA:
        read_user_data(p, c);
        break;
    case CHUNK_EXTERNAL_FILES:
        p->file.external_files = c->rest;
        break;
    case CHUNK_CEL_EXTRA:
    case CHUNK_COLOUR_PROFILE:
    case CHUNK_SELECTION:
    case CHUNK_PATH:
        break; /* none of these bears on a mask or a hitbox */
    default:
        grzi_warn(c->ctx, "a chunk of the unknown type 0x%04x is passed over", (unsigned)type);
    }
}

static void mark_place(const parser *p, const cursor *c) {
    grzi_at(c->ctx, "frame %d, byte %lld", p->frame, (long long)(c->rest.data - p->start));
}

/* Gives the frame's duration. */
static int32_t read_frame(parser *p, cursor *file) {
    mark_place(p, file);
    cursor c = take_block(file);
    if (take_word(&c) != 0xf1fa) {
        grzi_fail(c.ctx, GRZ_ERROR_FORMAT, "the frame does not start with Aseprite's mark");
    }
    const uint16_t old_count = take_word(&c);
    const uint16_t milliseconds = take_word(&c);
    take(&c, 2);
    const uint32_t count = take_dword(&c);
    for (uint32_t left = count ? count : old_count; left > 0; left--) {
        mark_place(p, &c);
        cursor chunk = take_block(&c);
        read_chunk(p, &chunk);
    }
    p->user_data = NULL;
    return milliseconds;
}

static void set_depth(ase_file *file, sprite_builder *builder, int32_t bits) {
    if (bits != 8 && bits != 16 && bits != 32) {
        grzi_fail(file->ctx, GRZ_ERROR_FORMAT, "the colour depth is %d, not 8, 16 or 32", bits);
    }
    file->pixel_bytes = bits / 8;
    grzi_set_palette(file->ctx, builder, bits == 8);
    file->clear_index =
        builder->sheet.clear == GRZ_CLEAR_BY_INDEX ? builder->sheet.clear_index : -1;
    for (int32_t i = 0; i < 256; i++) {
        file->palette[i][3] = 255;
    }
}

/* After the slices, and from the bottom layer up, which is the order of the cels in the file. */
static void add_painted_hitboxes(const parser *p, sprite_builder *builder) {
    for (int32_t i = 0; i < builder->frame_count; i++) {
        grzi_at(p->file.ctx, "frame %d", i);
        const cel_list *const list = &p->frames[i].hitboxes;
        for (int32_t k = 0; k < list->count; k++) {
            grzi_add_painted_hitbox(&p->file, &builder->frames[i], &list->cels[k]);
        }
    }
}

void grzi_read_aseprite(import_context *ctx, sprite_builder *builder, bytes content) {
    parser p = {.file = {.ctx = ctx, .hitbox_layers = builder->sheet.hitbox_layers},
                .start = content.data};
    cursor c = {ctx, content};
    grzi_at(ctx, "the header");
    take(&c, 6);
    const uint16_t frame_count = take_word(&c);
    const uint16_t width = take_word(&c);
    const uint16_t height = take_word(&c);
    set_depth(&p.file, builder, take_word(&c));
    p.file.flags = take_dword(&c);
    const uint16_t usual_milliseconds = take_word(&c);
    take(&c, 8);
    p.file.transparent_index = *take(&c, 100);

    grzi_check_frame_limits(ctx, frame_count, (int64_t)frame_count * width * height);
    p.frames = grzi_allocate(ctx, SCRATCH, frame_count, sizeof *p.frames);
    for (; p.frame < frame_count; p.frame++) {
        const image canvas = grzi_add_frame(ctx, builder, width, height);
        const int32_t milliseconds = read_frame(&p, &c);
        builder->frames[p.frame].milliseconds = milliseconds ? milliseconds : usual_milliseconds;
        grzi_composite_cels(&p.file, canvas, p.frames[p.frame].art.cels,
                            p.frames[p.frame].art.count);
    }
    grzi_at_file(ctx, ctx->at.file);
    if (p.file.hitbox_layers) {
        grzi_check_hitbox_layers(&p.file);
    } else if (p.notes.slice_count == 0 && !builder->has_hitbox_file) {
        grzi_suggest_hitbox_layers(&p.file);
    }
    grzi_at(ctx, "the tags");
    grzi_apply_annotations(ctx, builder, &p.notes);
    add_painted_hitboxes(&p, builder);
}
