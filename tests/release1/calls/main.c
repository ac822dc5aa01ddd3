/* With any argument, it also prints each value as it is noted, to compare two builds by. */
#include <inttypes.h>
#include <string.h>

#include "calls.h"

typedef struct line {
    const char *function;
    uint64_t hash;
} line;

static line lines[128];
static line *current;
static bool verbose;

/* SplitMix64. */
static uint64_t mix(uint64_t z) {
    z += 0x9e3779b97f4a7c15U;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
    z = (z ^ z >> 27) * 0x94d049bb133111ebU;
    return z ^ z >> 31;
}

double random_length(int32_t number, int32_t slot, int32_t low, int32_t high) {
    const uint64_t bits = mix((uint64_t)number << 8 | (uint64_t)slot);
    const int32_t steps = bits >> 63 ? 1 : 1024;
    return low + (double)(bits % (uint64_t)((high - low) * steps + 1)) / steps;
}

void use_line(const char *function) {
    current = lines;
    while (current->function && strcmp(current->function, function) != 0) {
        current++;
    }
    REQUIRE(current < &lines[COUNT_OF(lines) - 1]);
    current->function = function;
}

void note_bits(uint64_t bits) {
    if (verbose) {
        printf("%s: 0x%" PRIx64 "\n", current->function, bits);
    }
    current->hash = mix(current->hash ^ bits);
}

/* No result has more than 30 bits of fraction. */
void note(double value) {
    if (verbose) {
        printf("%s: %.17g\n", current->function, value);
    }
    current->hash = mix(current->hash ^ (uint64_t)(int64_t)(value * (1 << 30)));
}

void note_vec(grz_vec vec) {
    note(vec.x);
    note(vec.y);
}

void note_rect(grz_rect rect) {
    note_vec((grz_vec){rect.x, rect.y});
    note_vec((grz_vec){rect.width, rect.height});
}

void note_cell(grz_cell cell) {
    note(cell.column);
    note(cell.row);
    note(cell.value);
    note(cell.kind);
}

void note_shape(const grz_shape *shape) {
    note(shape->kind);
    note(shape->radius);
    note(shape->flip_x + 2 * shape->flip_y);
    for (int32_t i = 0; i < shape->count; i++) {
        note_vec((grz_vec){shape->points[i].x, shape->points[i].y});
    }
    /* The layout of the words is public, so they are read with no help from the library. */
    const grz_mask *const mask = shape->mask;
    for (int32_t i = 0; mask && i < (mask->width + 63) / 32 * (mask->height + 8); i++) {
        note(mask->words[i]);
    }
}

void note_impact(const grz_impact *impact) {
    note(impact->hit);
    note(impact->index);
    note(impact->time);
    note_vec(impact->normal);
    note_vec(impact->point);
    note_vec(impact->travel);
    note_vec(impact->stop);
}

int32_t note_total(int32_t total, int32_t capacity) {
    note(total);
    return total < capacity ? total : capacity;
}

void note_hits(int32_t total, const grz_hit *hits, int32_t capacity) {
    for (int32_t i = 0, count = note_total(total, capacity); i < count; i++) {
        note(hits[i].index);
        note(hits[i].kind);
    }
}

int main(int argc, char **argv) {
    (void)argv;
    verbose = argc > 1;
    call_shapes();
    call_batches();
    call_tiles();
    call_world();
    for (const line *each = lines; each->function; each++) {
        printf("%-25s %016" PRIx64 "\n", each->function, each->hash);
    }
    return EXIT_SUCCESS;
}
