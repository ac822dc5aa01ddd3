/* PNG images, through libpng. */
#include <png.h>

#include <string.h>

#include "common/file.h"
#include "sprite/builder.h"

typedef struct png_session {
    import_context *ctx;
    png_structp png;
    png_infop info;
    bytes input;
    size_t offset;
    buffer output;
} png_session;

NO_RETURN static void on_error(png_structp png, png_const_charp message) {
    const png_session *const s = png_get_error_ptr(png);
    grzi_at(s->ctx, "byte %lld", (long long)s->offset);
    grzi_fail(s->ctx, GRZ_ERROR_FORMAT, "the PNG is damaged: %s", message);
}

/* Only the chunks that decide pixels are read, so whatever libpng remarks on matters. */
static void on_warning(png_structp png, png_const_charp message) {
    const png_session *const s = png_get_error_ptr(png);
    grzi_warn(s->ctx, "the PNG has a flaw: %s", message);
}

static int on_other_chunk(png_structp png, png_unknown_chunkp chunk) {
    const png_session *const s = png_get_error_ptr(png);
    if (memcmp(chunk->name, "acTL", 4) == 0) {
        grzi_warn(s->ctx, "only the first image of an animated PNG is read: export it as a sheet");
    }
    const bool optional = chunk->name[0] & 0x20;
    return optional;
}

static void on_read(png_structp png, png_bytep to, size_t size) {
    png_session *const s = png_get_io_ptr(png);
    if (size > s->input.size - s->offset) {
        png_error(png, "the file ends too soon");
    }
    memcpy(to, s->input.data + s->offset, size);
    s->offset += size;
}

static void end_reading(void *resource) {
    png_session *const s = resource;
    png_destroy_read_struct(&s->png, &s->info, NULL);
}

static png_session *start_reading(import_context *ctx, bytes content) {
    png_session *const s = grzi_allocate(ctx, SCRATCH, 1, sizeof *s);
    *s = (png_session){.ctx = ctx, .input = content};
    grzi_defer(ctx, end_reading, s);
    s->png = png_create_read_struct(PNG_LIBPNG_VER_STRING, s, on_error, on_warning);
    s->info = png_create_info_struct(s->png);
    require(ctx, s->info, GRZ_ERROR_MEMORY);
    png_set_read_fn(s->png, s, on_read);
    png_set_user_limits(s->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(s->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(s->png, PNG_HANDLE_CHUNK_NEVER, (png_const_bytep) "acTL\0fcTL", 2);
    png_set_read_user_chunk_fn(s->png, s, on_other_chunk);
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    /* A fuzzer cannot guess checksums. */
    png_set_crc_action(s->png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_set_option(s->png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
    png_read_info(s->png, s->info);
    return s;
}

/* Each row starts with one index for each pixel, and is widened from its far end. */
static void apply_palette(const png_session *s, image picture, const grz_sheet *sheet) {
    uint8_t colours[256][4] = {{0}};
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    int colour_count = 0;
    int alpha_count = 0;
    png_get_PLTE(s->png, s->info, &palette, &colour_count);
    png_get_tRNS(s->png, s->info, &alphas, &alpha_count, NULL);
    for (int i = 0; i < 256; i++) {
        if (i < colour_count) {
            colours[i][0] = palette[i].red;
            colours[i][1] = palette[i].green;
            colours[i][2] = palette[i].blue;
        }
        colours[i][3] = i < alpha_count ? alphas[i] : 255;
    }
    if (sheet->clear == GRZ_CLEAR_BY_INDEX) {
        colours[sheet->clear_index][3] = 0;
    }
    for (int32_t y = 0; y < picture.height; y++) {
        const uint8_t *const indices = pixel_at(picture, 0, y);
        for (int32_t x = picture.width - 1; x >= 0; x--) {
            memcpy(pixel_at(picture, x, y), colours[indices[x]], 4);
        }
    }
}

image grzi_read_png(import_context *ctx, sprite_builder *builder, bytes content) {
    png_session *const s = start_reading(ctx, content);
    const uint32_t width = png_get_image_width(s->png, s->info);
    const uint32_t height = png_get_image_height(s->png, s->info);
    grzi_check_image_size(ctx, width, height);
    grzi_spend(ctx, BUDGET_PAINTED, (int64_t)width * height);

    grzi_set_palette(ctx, builder, png_get_color_type(s->png, s->info) == PNG_COLOR_TYPE_PALETTE);
    if (builder->has_palette) {
        png_set_packing(s->png);
    } else {
        png_set_expand(s->png);
        png_set_scale_16(s->png);
        png_set_gray_to_rgb(s->png);
        png_set_add_alpha(s->png, 0xffff, PNG_FILLER_AFTER);
    }
    const int passes = png_set_interlace_handling(s->png);
    png_read_update_info(s->png, s->info);

    const image picture = {grzi_allocate(ctx, SCRATCH, (int64_t)width * height, 4), (int32_t)width,
                           (int32_t)height};
    for (int pass = 0; pass < passes; pass++) {
        for (int32_t y = 0; y < picture.height; y++) {
            png_read_row(s->png, pixel_at(picture, 0, y), NULL);
        }
    }
    if (builder->has_palette) {
        apply_palette(s, picture, &builder->sheet);
    }
    end_reading(s);
    return picture;
}

static void on_write(png_structp png, png_bytep data, size_t size) {
    png_session *const s = png_get_io_ptr(png);
    grzi_add_bytes(s->ctx, &s->output, data, size);
}

static void on_flush(png_structp png) {
    (void)png;
}

static void end_writing(void *resource) {
    png_session *const s = resource;
    png_destroy_write_struct(&s->png, &s->info);
}

static void save_png(import_context *ctx, void *user) {
    const image picture = *(const image *)user;
    require(ctx, picture.rgba, GRZ_ERROR_NULL);
    grzi_check_image_size(ctx, picture.width, picture.height);

    png_session *const s = grzi_allocate(ctx, SCRATCH, 1, sizeof *s);
    s->ctx = ctx;
    grzi_defer(ctx, end_writing, s);
    s->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, s, on_error, on_warning);
    s->info = png_create_info_struct(s->png);
    require(ctx, s->info, GRZ_ERROR_MEMORY);
    png_set_write_fn(s->png, s, on_write, on_flush);
    png_set_user_limits(s->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(s->png, s->info, (uint32_t)picture.width, (uint32_t)picture.height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    /* Pixel art packs smaller, and faster, unfiltered. */
    png_set_filter(s->png, 0, PNG_FILTER_NONE);
    png_write_info(s->png, s->info);
    for (int32_t y = 0; y < picture.height; y++) {
        png_write_row(s->png, pixel_at(picture, 0, y));
    }
    png_write_end(s->png, NULL);
    grzi_write_file(ctx, (bytes){(const uint8_t *)s->output.text, s->output.size});
}

grz_status grz_png_save(const char *path, const uint8_t *rgba, int32_t width, int32_t height,
                        grz_report *report) {
    image picture = {(uint8_t *)rgba, width, height};
    return grzi_run(save_png, &picture, path, NULL, report);
}
