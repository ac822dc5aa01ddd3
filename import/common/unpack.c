#include "common/unpack.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

void grzi_check_unpacked(import_context *ctx, size_t found, int64_t size) {
    if ((int64_t)found != size) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT,
                  "the data holds %s than the %lld bytes that its size needs",
                  (int64_t)found < size ? "less" : "more", (long long)size);
    }
}

/* Both unpack into one byte more than is due, which shows data that is too long. */
uint8_t *grzi_inflate(import_context *ctx, bytes packed, int64_t size) {
    enum { EITHER_HEADER = 32 };
    uint8_t *const out = grzi_allocate(ctx, SCRATCH, size + 1, 1);
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = out,
                       .avail_out = (uInt)size + 1};
    require(ctx, inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) == 0, GRZ_ERROR_MEMORY);
#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
    inflateValidate(&stream, 0);
#endif
    const int result = inflate(&stream, Z_FINISH);
    const char *const problem = stream.msg ? stream.msg : "it ends too soon";
    inflateEnd(&stream);
    if (result != Z_STREAM_END && stream.avail_out > 0) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the compressed data is damaged: %s", problem);
    }
    grzi_check_unpacked(ctx, stream.total_out, size);
    return out;
}

uint8_t *grzi_unzstd(import_context *ctx, bytes packed, int64_t size) {
    uint8_t *const out = grzi_allocate(ctx, SCRATCH, size + 1, 1);
    const size_t found = ZSTD_decompress(out, (size_t)size + 1, packed.data, packed.size);
    const bool too_long = ZSTD_getErrorCode(found) == ZSTD_error_dstSize_tooSmall;
    if (ZSTD_isError(found) && !too_long) {
        grzi_fail(ctx, GRZ_ERROR_FORMAT, "the compressed data is damaged: %s",
                  ZSTD_getErrorName(found));
    }
    grzi_check_unpacked(ctx, too_long ? (size_t)size + 1 : found, size);
    return out;
}

static int32_t base64_digit(char c) {
    if (c >= 'A' && c <= 'Z') {
        return c - 'A';
    }
    if (c >= 'a' && c <= 'z') {
        return c - 'a' + 26;
    }
    return is_digit(c) ? c - '0' + 52 : c == '+' ? 62 : c == '/' ? 63 : -1;
}

bytes grzi_from_base64(import_context *ctx, span text) {
    uint8_t *const out = grzi_allocate(ctx, SCRATCH, (int64_t)span_size(text) / 4 + 1, 3);
    size_t size = 0;
    uint32_t bits = 0;
    int32_t held = 0;
    for (const char *c = text.start; c < text.end; c++) {
        const int32_t digit = base64_digit(*c);
        if (digit >= 0) {
            bits = (bits & 0xff) << 6 | (uint32_t)digit;
            held += 6;
        } else if (*c != '=' && !is_blank(*c)) {
            grzi_fail(ctx, GRZ_ERROR_FORMAT, "the base64 data holds \"%c\", which is not base64",
                      *c);
        }
        if (held >= 8) {
            held -= 8;
            out[size++] = (uint8_t)(bits >> held);
        }
    }
    return (bytes){out, size};
}
