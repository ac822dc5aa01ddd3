#include "art_reader.h"

#include <sprite/load.h>

#include <stdlib.h>
#include <string.h>

/* With more than this, a tile would be a pixel or two on the largest page. */
enum { MAX_PIECES = 1 << 22 };

static void read_image(import_context *ctx, art_image *out, const char *path, const char *key) {
    grz_sprite_options options = {.ignore_hitbox_file = true};
    if (key) {
        options.clear = GRZ_CLEAR_BY_KEY;
        options.key = (uint32_t)strtoul(key + (*key == '#'), NULL, 16) & 0xffffff;
    }
    /* Read as a reference is, so that a pipe is not waited for. */
    location before = ctx->at;
    bytes content = {0};
    const grz_sprite *sprite = NULL;
    if (grzi_read_optional(ctx, path, &content)) {
        options.source = (grz_source){.data = content.data, .size = content.size};
        grz_sprite_load(&sprite, path, &options, NULL);
        grzi_release(ctx, content.data);
    }
    ctx->at = before;
    if (sprite) {
        grzi_defer(ctx, grzi_free_sprite, (void *)sprite);
        const grz_frame *frame = &sprite->frames[0];
        int64_t area = (int64_t)frame->mask.width * frame->mask.height;
        grzi_spend(ctx, BUDGET_PAINTED, area);
        uint8_t *rgba = grzi_allocate(ctx, KEPT, area, 4);
        *out = (art_image){memcpy(rgba, frame->rgba, (size_t)area * 4), frame->mask.width,
                           frame->mask.height};
    }
}

const art_image *art_image_at(art_reader *r, const char *path, const char *key) {
    const char *color = key ? key : "";
    json_t *numbers = grzi_get(r->image_numbers, color);
    numbers = numbers ? numbers : grzi_set(r->ctx, r->image_numbers, color, json_object());
    const json_t *known = grzi_get(numbers, path);
    if (known) {
        return r->images[json_integer_value(known)];
    }
    art_image *image = grzi_allocate(r->ctx, KEPT, 1, sizeof *image);
    grzi_set(r->ctx, numbers, path, json_integer(r->image_count));
    r->images = grzi_grow(r->ctx, SCRATCH, r->images, r->image_count, sizeof(art_image *));
    r->images[r->image_count++] = image;
    read_image(r->ctx, image, path, key);
    return image;
}

static void mirror(grz_vec *corner, grz_vec *side) {
    *corner = (grz_vec){corner->x + side->x, corner->y + side->y};
    *side = (grz_vec){-side->x, -side->y};
}

static bool is_wanted(const art_reader *r, const art_piece *piece) {
    grz_rect own = piece_bounds(piece);
    grz_rect wanted = r->region;
    return wanted.width <= 0 || (own.x < wanted.x + wanted.width && wanted.x < own.x + own.width &&
                                 own.y < wanted.y + wanted.height && wanted.y < own.y + own.height);
}

void art_add(art_reader *r, level_art *to, art_piece piece, flips flipped) {
    const art_image *image = piece.image;
    if (!image || !image->rgba || piece.x < 0 || piece.y < 0 || piece.width < 1 ||
        piece.height < 1 || piece.width > image->width - piece.x ||
        piece.height > image->height - piece.y || !is_wanted(r, &piece)) {
        return;
    }
    if (++r->piece_count > MAX_PIECES) {
        grzi_fail(r->ctx, GRZ_ERROR_LIMIT, "it has over %d tiles; show a part with --region",
                  MAX_PIECES);
    }
    if (flipped.x) {
        mirror(&piece.corner, &piece.across);
    }
    if (flipped.y) {
        mirror(&piece.corner, &piece.down);
    }
    if (flipped.diagonal) {
        grz_vec across = piece.across;
        piece.across = piece.down;
        piece.down = across;
    }
    *APPEND(r->ctx, KEPT, to->pieces, to->count) = piece;
}
