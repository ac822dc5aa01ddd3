/* A batch against what is not one shape: the hitboxes of a frame, and a sector. Both are built on
 * the answers of grz_batch_hits. */
#include "batch/query.h"
#include "batch/view.h"
#include "pair/sector.h"
#include "pair/sprite.h"

enum { STREAM_HITS = 256 };

/* The hits of one query, a bufferful at a time. The query is cut into slices, which shrink where
 * the hits do not fit and grow again where they are few. Mostly it is a single call. */
typedef struct hit_stream {
    const grz_batch *batch;
    const grz_shape *shape;
    grz_query query; /* with the next slice */
    int32_t end;     /* the slice at which to stop */
    int32_t count;
    grz_hit hits[STREAM_HITS];
} hit_stream;

/* The arguments have been checked. */
static void start_hit_stream(hit_stream *out, const grz_batch *batch, const grz_shape *shape,
                             const grz_query *query) {
    out->batch = batch;
    out->shape = shape;
    out->query = *query;
    out->end = query->slice + 1;
}

/* Numbers the slices anew, for a size of `times` / `parts` of what they were. */
static void resize_slices(hit_stream *stream, int32_t times, int32_t parts) {
    stream->query.slice = stream->query.slice * parts / times;
    stream->query.slice_count = stream->query.slice_count * parts / times;
    stream->end = stream->end * parts / times;
}

static void ask_for_slice(hit_stream *stream) {
    const grz_query query = stream->query;
    stream->count = grz_batch_hits(stream->batch, stream->shape, &query, stream->hits, STREAM_HITS);
}

static bool refill_hit_stream(hit_stream *stream) {
    grz_query *query = &stream->query;
    if (query->slice == stream->end) {
        return false;
    }
    for (ask_for_slice(stream); stream->count > STREAM_HITS; ask_for_slice(stream)) {
        for (int32_t each = stream->count; each > STREAM_HITS / 2; each /= 2) {
            resize_slices(stream, 1, 2);
        }
    }
    query->slice++;
    if (stream->count < STREAM_HITS / 4 &&
        (query->slice | query->slice_count | stream->end) % 2 == 0) {
        resize_slices(stream, 2, 1);
    }
    return true;
}

/* Checks a batch and a query, by asking about nothing. The copy has a slice even if it is whole. */
static grz_status check_batch_query(grz_query *copy, const grz_batch *batch,
                                    const grz_query *query) {
    static const grz_shape nothing = {.kind = GRZ_NOTHING};
    *copy = query ? *query : (grz_query){.slice = 0};
    copy->slice_count = max32(copy->slice_count, 1);
    return (grz_status)grz_batch_hits(batch, &nothing, query, NULL, 0);
}

int32_t grz_frame_batch_hits(const grz_frame *frame, const grz_pose *pose, const char *name,
                             const grz_batch *batch, const grz_query *query, grz_hitbox_hit *hits,
                             int32_t capacity) {
    grz_query whole;
    hitbox_walk walk;
    grzi_start_hitbox_walk(&walk, frame, pose, name);
    walk.status = first_error(walk.status, check_batch_query(&whole, batch, query));
    walk.status = first_error(walk.status, check_buffer(hits, capacity));
    if (walk.status != GRZ_OK) {
        return walk.status;
    }
    walk.index += (int32_t)((int64_t)frame->hitbox_count * whole.slice / whole.slice_count);
    walk.end = (int32_t)((int64_t)frame->hitbox_count * (whole.slice + 1) / whole.slice_count);
    whole.slice = 0;
    whole.slice_count = 1;

    int64_t total = 0;
    while (grzi_next_hitbox(&walk)) {
        hit_stream stream;
        for (start_hit_stream(&stream, batch, &walk.placed, &whole); refill_hit_stream(&stream);) {
            for (int32_t i = 0; i < stream.count && total + i < capacity; i++) {
                hits[total + i] = (grz_hitbox_hit){.hitbox = walk.index,
                                                   .item = stream.hits[i].index,
                                                   .kind = stream.hits[i].kind};
            }
            total += stream.count;
        }
    }
    return walk.status == GRZ_OK ? (int32_t)min64(total, INT32_MAX) : walk.status;
}

/* Whether an item that hits or grazes a sector's circle does so to the sector, and if so which. */
static bool sector_takes_hit(const circle_sector *sector, const batch_view *view,
                             const batch_query *query, grz_hit *hit) {
    batch_item item;
    grz_shape shape;
    grzi_view_item(view, hit->index, &item);
    const grz_fixed graze = graze_with(query, view_shape(&shape, view, hit->index, &item));
    if (hit->kind == GRZ_HIT && grzi_sector_within(sector, &shape, 0)) {
        return true;
    }
    hit->kind = GRZ_GRAZE;
    return graze > 0 && grzi_sector_within(sector, &shape, graze);
}

int32_t grz_sector_batch_hits(const grz_sector *sector, const grz_batch *batch,
                              const grz_query *query, grz_hit *hits, int32_t capacity) {
    circle_sector checked;
    grz_query sliced;
    batch_view view;
    grz_status status = grzi_sector_read(&checked, sector);
    status = first_error(status, check_batch_query(&sliced, batch, query));
    status = first_error(status, check_buffer(hits, capacity));
    status = first_error(status, grzi_view_open(&view, batch));
    if (status != GRZ_OK) {
        return status;
    }
    const batch_query grazes = {.graze = to_fixed(sliced.graze), .item_graze = sliced.item_graze};
    int32_t total = 0;
    hit_stream stream;
    for (start_hit_stream(&stream, batch, &checked.circle, &sliced); refill_hit_stream(&stream);) {
        for (int32_t i = 0; i < stream.count; i++) {
            if (sector_takes_hit(&checked, &view, &grazes, &stream.hits[i]) && total++ < capacity) {
                hits[total - 1] = stream.hits[i];
            }
        }
    }
    return total;
}
