/* Decoding data whose size is known beforehand, so that no zip bomb can grow past it. */
#ifndef GRAZE_IMPORT_UNPACK_H
#define GRAZE_IMPORT_UNPACK_H

#include "common/text.h"

/* Each gives exactly `size` bytes in scratch memory, or fails. */
uint8_t *grzi_inflate(import_context *ctx, bytes packed, int64_t size); /* zlib or gzip */
uint8_t *grzi_unzstd(import_context *ctx, bytes packed, int64_t size);

/* The bytes that base64 text encodes, in scratch memory. */
bytes grzi_from_base64(import_context *ctx, span text);

/* Fails unless data has the size that its header promised. */
void grzi_check_unpacked(import_context *ctx, size_t found, int64_t size);

static inline uint32_t little_endian_32(const uint8_t *b) {
    return b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
}

#endif
