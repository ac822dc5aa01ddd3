#include "print.h"

static const char *const tile_kinds[] = {"empty",   "solid", "one-way",
                                         "trigger", "floor", "ceiling"};

void print_vec(const char *label, grz_vec vec) {
    /* Adding zero takes the sign from -0. */
    printf(" %s(%.17g, %.17g)", label, vec.x + 0.0, vec.y + 0.0);
}

/* Each row as one hexadecimal number, with the leftmost pixel in its lowest bit. */
static void print_mask(const grz_mask *mask) {
    REQUIRE(mask->width <= 64);
    printf(" %dx%d, %d solid:", mask->width, mask->height, grz_mask_count(mask));
    for (int32_t y = 0; y < mask->height; y++) {
        unsigned long long row = 0;
        for (int32_t x = 0; x < mask->width; x++) {
            row |= (unsigned long long)grz_mask_get(mask, x, y) << x;
        }
        printf(" %llx", row);
    }
}

void print_shape(const grz_shape *shape) {
    static const char *const kinds[] = {"nothing", "point",   "box", "circle",
                                        "capsule", "polygon", "mask"};
    REQUIRE_OK(grz_shape_check(shape));
    printf(" %s%s%s", kinds[shape->kind], shape->flip_x ? " flip_x" : "",
           shape->flip_y ? " flip_y" : "");
    for (int32_t i = 0; i < shape->count; i++) {
        print_vec("",
                  (grz_vec){grz_to_pixels(shape->points[i].x), grz_to_pixels(shape->points[i].y)});
    }
    if (shape->radius) {
        printf(" radius %.17g", grz_to_pixels(shape->radius));
    }
    if (shape->kind == GRZ_MASK) {
        print_mask(shape->mask);
    }
}

static void print_frame(const grz_frame *frame) {
    uint32_t art = 0;
    for (int32_t i = 0; frame->rgba && i < 4 * frame->mask.width * frame->mask.height; i++) {
        art = art * 31 + frame->rgba[i];
    }
    printf("  frame \"%s\" %d ms, art %08x,", frame->name, frame->milliseconds, art);
    print_vec("pivot ", frame->pivot);
    print_mask(&frame->mask);
    for (int32_t i = 0; i < frame->hitbox_count; i++) {
        printf("\n    \"%s\"", frame->hitboxes[i].name);
        print_shape(&frame->hitboxes[i].shape);
    }

    /* Unlike grz_mask_get, the vector code also reads the padding of a mask. */
    const grz_pose pose = {.x = 20, .y = 5, .pivot = frame->pivot, .flip_x = true};
    grz_shape whole;
    REQUIRE_OK(grz_mask_shape(&whole, &frame->mask, 0, 0));
    printf("\n    pixels/hitboxes met by a copy:");
    for (int32_t x = -30; x <= 30; x += 6) {
        grz_shape copy = whole;
        grz_shared shared = {0};
        REQUIRE_OK(grz_shift(&copy, x, x % 5));
        REQUIRE_OK(grz_shared_pixels(&whole, &copy, &shared));
        REQUIRE(grz_overlap(&whole, &copy) == (shared.pixels > 0));
        printf(" %d/%d", shared.pixels, grz_frame_hits(frame, &pose, &copy, NULL, 0));
    }
    printf("\n");
}

void print_sprite(const grz_sprite *sprite) {
    const grz_sheet *const sheet = &sprite->sheet;
    printf("sprite %dx%d\n", sprite->width, sprite->height);
    printf("  sheet %dx%d, margin %d, spacing %d, clear %d, key %06x, index %d, alpha %d\n",
           sheet->frame_width, sheet->frame_height, sheet->margin, sheet->spacing, sheet->clear,
           sheet->key, sheet->clear_index, sheet->min_alpha);
    for (int32_t i = 0; i < sprite->frame_count; i++) {
        print_frame(&sprite->frames[i]);
    }
    for (int32_t i = 0; i < sprite->tag_count; i++) {
        const grz_tag *const tag = &sprite->tags[i];
        printf("  tag \"%s\" %d to %d, playback %d, repeat %d\n", tag->name, tag->first, tag->last,
               tag->playback, tag->repeat);
    }
}

/* A loader is free to number the values as it likes, so a cell is shown by what it stands for. */
static void print_cell(const grz_level *level, const grz_tilemap *map, grz_cell cell) {
    const grz_legend *const legend = &level->legend[cell.value];
    const grz_tile *const tile = &map->tiles[cell.value];
    printf("    %d,%d: id %u \"%s\" of \"%s\" %u, flips %d%d%d, %s", cell.column, cell.row,
           legend->id, legend->name, legend->tileset, legend->index, legend->flip_x, legend->flip_y,
           legend->flip_diagonal, tile_kinds[cell.kind]);
    if (tile->kind >= GRZ_TILE_FLOOR) {
        print_vec("", (grz_vec){tile->left, tile->right});
    }
    for (int32_t i = 0; i < tile->shape_count; i++) {
        print_shape(&tile->shapes[i]);
    }
    printf("\n");
}

static void print_map(const grz_level *level, const grz_tilemap *map) {
    REQUIRE_OK(grz_tilemap_check(map));
    printf(" %dx%d, %s,", map->columns, map->rows, map->open ? "open" : "closed");
    print_vec("tile ", (grz_vec){map->tile_width, map->tile_height});
    print_vec("origin ", map->origin);
    printf("\n");

    grz_shape all;
    grz_cell cells[64];
    REQUIRE_OK(grz_box(&all, -8000, -8000, 16000, 16000));
    const int32_t count = grz_tilemap_cells(map, &all, cells, COUNT_OF(cells));
    REQUIRE(count >= 0 && count <= COUNT_OF(cells));
    for (int32_t i = 0; i < count; i++) {
        print_cell(level, map, cells[i]);
    }
}

static void print_object(const grz_object *object) {
    printf("  object \"%s\" class \"%s\" layer \"%s\", %s, in_map %d,", object->name,
           object->class_name, object->layer, tile_kinds[object->kind], object->in_map);
    print_vec("at ", object->position);
    for (int32_t i = 0; i < object->shape_count; i++) {
        print_shape(&object->shapes[i]);
    }
    printf("\n");
}

static void print_level(const grz_level *level) {
    printf("level \"%s\"", level->name);
    print_vec("at ", level->position);
    print_map(level, &level->map);
    for (int32_t i = 0; i < level->layer_count; i++) {
        const grz_layer *const layer = &level->layers[i];
        printf("  layer \"%s\" %d filled, in_map %d,", layer->name, layer->filled, layer->in_map);
        print_vec("bounds ", (grz_vec){layer->bounds.x, layer->bounds.y});
        print_vec("", (grz_vec){layer->bounds.width, layer->bounds.height});
        print_map(level, &layer->map);
    }
    for (int32_t i = 0; i < level->object_count; i++) {
        print_object(&level->objects[i]);
    }
    printf("  dropped boxes land at");
    for (int32_t x = 2; x < 128; x += 11) {
        grz_rect body = {x, 1, 4, 4};
        REQUIRE_OK(grz_move(&body, 3, 100, &level->map, NULL, NULL));
        print_vec("", (grz_vec){body.x, body.y});
    }
    printf("\n");
}

void print_levels(const grz_levels *levels) {
    for (int32_t i = 0; i < levels->count; i++) {
        print_level(&levels->levels[i]);
    }
}
