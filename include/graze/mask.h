/* Bit masks: one bit for each pixel of a sprite or of a whole terrain.
 *
 * A mask lives in memory that the caller gives it, of any alignment, and needs no freeing. */
#ifndef GRAZE_MASK_H
#define GRAZE_MASK_H

#include "shape.h"

/* The pixels lie in upright strips, 32 px wide, so that one vector holds several rows. Pixel
 * (x, y) is bit x % 32 of words[x / 32 * (height + 8) + y]. Eight clear rows end each strip and
 * one clear strip ends the mask, which lets a test read past the edges without a branch. */
typedef struct grz_mask {
    int32_t width, height;
    const uint32_t *words;
    uint32_t *writable; /* the same words, or NULL for a mask that is a constant */
} grz_mask;

/* The memory that a mask of this size needs. A constant expression, for static arrays. */
#define GRZ_MASK_BYTES(width, height)                                                              \
    ((((size_t)(width) + 31) / 32 + 1) * ((size_t)(height) + 8) * 4 + 4)

/* GRZ_MASK_BYTES as a function; 0 if no mask can have that size. */
GRZ_API size_t grz_mask_bytes(int32_t width, int32_t height);

typedef enum grz_pixel_format {
    GRZ_PIXELS_RGBA,   /* four bytes a pixel, in that order */
    GRZ_PIXELS_INDEXED /* one byte a pixel */
} grz_pixel_format;

/* Pixels to make a mask from, and which of them are solid. */
typedef struct grz_pixels {
    const void *data;
    int32_t width, height;
    int32_t pitch; /* bytes from one row to the next; 0 if the rows are packed */
    grz_pixel_format format;
    uint8_t min_alpha;   /* RGBA: solid from this alpha up; 0 means 128 */
    bool use_key;        /* RGBA: pixels of the colour `key` are clear too */
    uint32_t key;        /* 0xRRGGBB */
    uint8_t clear_index; /* indexed: the one index that is not solid */
    GRZ_RESERVED;
} grz_pixels;

/* How to flip, scale and rotate a mask, in that order, about `pivot`. */
typedef struct grz_transform {
    grz_vec pivot; /* in the source mask's pixels */
    bool flip_x, flip_y;
    grz_vec scale; /* 0 means 1 */
    double angle;
    GRZ_RESERVED;
} grz_transform;

/* A mask at evenly spaced angles, for a sprite that rotates. */
typedef struct grz_mask_turns {
    const grz_shape *shapes; /* each placed with the pivot at (0, 0) */
    int32_t count;
} grz_mask_turns;

/* A mask with no solid pixel. */
GRZ_API grz_status grz_mask_blank(grz_mask *out, int32_t width, int32_t height, void *memory,
                                  size_t bytes);

/* A mask of the solid pixels of an image. */
GRZ_API grz_status grz_mask_from_pixels(grz_mask *out, const grz_pixels *pixels, void *memory,
                                        size_t bytes);

/* A shape that is the mask with its top-left corner at (x, y). The shape borrows the mask, and
 * sees later changes to its pixels. */
GRZ_API grz_status grz_mask_shape(grz_shape *out, const grz_mask *mask, double x, double y);

/* Whether a pixel is solid. Those outside the mask are not. */
GRZ_API bool grz_mask_get(const grz_mask *mask, int32_t x, int32_t y);

/* Sets or clears a pixel. One outside the mask is GRZ_ERROR_POSITION. */
GRZ_API grz_status grz_mask_set(grz_mask *mask, int32_t x, int32_t y, bool solid);

/* Sets or clears each pixel that overlaps a shape of any kind, given in the mask's own pixels: a
 * crater is a circle painted clear, and a stamp is another mask. A mask cannot be its own brush. */
GRZ_API grz_status grz_mask_paint(grz_mask *mask, const grz_shape *brush, bool solid);

/* The number of solid pixels. */
GRZ_API int32_t grz_mask_count(const grz_mask *mask);

/* The smallest rectangle that holds the solid pixels. It is all zero if there are none. */
GRZ_API grz_status grz_mask_bounds(const grz_mask *mask, grz_rect *bounds);

/* The memory that grz_mask_transform needs; 0 if it would refuse these arguments. */
GRZ_API size_t grz_mask_transform_bytes(const grz_mask *source, const grz_transform *transform);

/* A flipped, scaled and rotated copy of a mask, as a shape with the pivot at (0, 0), ready for
 * grz_place. A pixel is solid if its centre comes from a solid pixel of the source. */
GRZ_API grz_status grz_mask_transform(grz_shape *out, const grz_mask *source,
                                      const grz_transform *transform, void *memory, size_t bytes);

/* The memory that grz_mask_turns_make needs; 0 if it would refuse these arguments. */
GRZ_API size_t grz_mask_turns_bytes(const grz_mask *source, const grz_transform *transform,
                                    int32_t count);

/* Transforms a mask `count` times, up to 4,096, rotated 360 / count degrees further each time. */
GRZ_API grz_status grz_mask_turns_make(grz_mask_turns *out, const grz_mask *source,
                                       const grz_transform *transform, int32_t count, void *memory,
                                       size_t bytes);

/* The copy nearest to an angle, as a shape with its pivot at (x, y). */
GRZ_API grz_status grz_mask_turns_place(grz_shape *out, const grz_mask_turns *turns, double x,
                                        double y, double degrees);

#endif
