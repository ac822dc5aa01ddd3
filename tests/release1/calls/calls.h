/* A program written against release 1 that calls every function of the core. It prints one line for
 * each, with a hash of all that the function answered. */
#ifndef TESTS_RELEASE1_CALLS_H
#define TESTS_RELEASE1_CALLS_H

#include "program.h"

/* Calls a function. The notes that follow go to that function's line. */
#define CALL(function, ...) (use_line(#function), function(__VA_ARGS__))

void use_line(const char *function);
void note(double value);
void note_bits(uint64_t bits);
void note_vec(grz_vec vec);
void note_rect(grz_rect rect);
void note_cell(grz_cell cell);
void note_shape(const grz_shape *shape);
void note_impact(const grz_impact *impact);
void note_hits(int32_t total, const grz_hit *hits, int32_t capacity);
void note_moved(const grz_moved *moved, const grz_move_options *options);

/* Notes a list's total, and returns how many entries of its buffer may be read. */
int32_t note_total(int32_t total, int32_t capacity);

/* A random length from `low` to `high` px. It depends on the case and the slot alone, since
 * compilers evaluate arguments in different orders. Half are whole, so that shapes touch exactly;
 * the rest have 1/1,024 px, so that they need rounding. */
double random_length(int32_t number, int32_t slot, int32_t low, int32_t high);

/* A shape of each convex kind in turn, with a random size and place near (0, 0) to (span, span). */
grz_shape convex_shape(int32_t number, int32_t span);

/* As convex_shape, with sample_mask among the kinds. */
grz_shape any_shape(int32_t number, int32_t span);

/* A ragged ring that is wider than one strip. */
const grz_mask *sample_mask(void);

/* 160 x 96 px, with each kind of tile: a closed array of cells, or open and in chunks. */
grz_tilemap sample_map(bool chunked);

/* SAMPLE_ITEMS moving items of one kind, in one of the four formats. The next call replaces them.
 */
enum { SAMPLE_ITEMS = 150 };
grz_batch sample_batch(grz_batch_kind kind, grz_format format);

void call_shapes(void);
void call_batches(void);
void call_tiles(void);
void call_world(void);

#endif
