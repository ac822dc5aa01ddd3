/* {"batch": {...}, "shape": A}: the items that hit or graze a shape, at rest or swept. */
#include <inttypes.h>
#include <math.h>

#include "batch_json.h"
#include "lists.h"

#define QUERY_GRAZED 0xf0f070ffU

typedef struct batch_question {
    grz_batch batch;
    grz_batch_extras extras;
    grz_shape shape;
    grz_query options;
    bool is_swept;
    grz_vec by;
} batch_question;

static bool read_options(query *q, grz_query *out) {
    const json_t *graze = json_object_get(q->object, "graze");
    const json_t *layers = json_object_get(q->object, "layers");
    if (graze && !json_is_number(graze)) {
        return query_fail(q, "\"graze\" needs a distance");
    }
    if (layers && !is_bits(layers)) {
        return query_fail(q, "\"layers\" needs a whole number of up to 32 bits");
    }
    *out = (grz_query){.graze = json_number_value(graze),
                       .layers = (uint32_t)json_number_value(layers),
                       .item_graze = true};
    return true;
}

/* The hits at rest come with no time. Returns how many there are, or a status. */
static int32_t find_hits(query *q, const batch_question *asked, grz_timed_hit *out) {
    const int32_t count = asked->batch.count;
    if (asked->is_swept) {
        return grz_batch_sweep(&asked->batch, &asked->shape, asked->by.x, asked->by.y,
                               &asked->options, out, count);
    }
    grz_hit *hits = query_allocate(q, (size_t)count, sizeof *hits);
    const int32_t total =
        hits ? grz_batch_hits(&asked->batch, &asked->shape, &asked->options, hits, count)
             : GRZ_ERROR_MEMORY;
    for (int32_t i = 0; i < total; i++) {
        out[i] = (grz_timed_hit){hits[i].index, hits[i].kind, 0};
    }
    return total;
}

static void put_hits(query *q, const char *key, const grz_timed_hit *hits, int32_t total,
                     grz_hit_kind kind, bool as_times) {
    const char *before = "";
    query_put(q, key, "[");
    for (const grz_timed_hit *hit = hits; hit < hits + total; hit++) {
        if (hit->kind == kind) {
            const double never_late = floor(hit->time * 1e8) / 1e8;
            fprintf(q->answer, "%s%.10g", before, as_times ? never_late : hit->index);
            before = ", ";
        }
    }
    fputc(']', q->answer);
}

/* Swept items are drawn where they end, and faintly where they began. */
static void draw_question(query *q, const batch_question *asked, const grz_timed_hit *hits,
                          int32_t total) {
    const int32_t count = asked->batch.count;
    const shape_list all = {query_allocate(q, 2 * (size_t)count + 2, sizeof(grz_shape)),
                            2 * count + 2};
    if (!all.shapes) {
        return;
    }
    grz_shape *ends = all.shapes;
    grz_shape *starts = all.shapes + count + 1;
    for (int32_t i = 0; i <= count; i++) {
        const grz_vec by = i < count ? batch_item_move(&asked->batch, i) : asked->by;
        ends[i] = i < count ? ends[i] : asked->shape;
        grz_batch_item(&ends[i], &asked->batch, i);
        starts[i] = ends[i];
        grz_shift(&starts[i], -by.x, -by.y);
    }
    grz_rect view = grz_bounds(&asked->shape);
    for (int32_t i = 0; i < all.count; i++) {
        view =
            all.shapes[i].kind == GRZ_NOTHING ? view : rect_union(view, grz_bounds(&all.shapes[i]));
    }
    char caption[32];
    snprintf(caption, sizeof caption, "%" PRId32 " of %" PRId32, total, count);
    const grz_canvas *panel = query_panel(q, view, caption);
    draw_shape_list(panel, (shape_list){starts, count + 1}, QUERY_GHOST);
    grz_draw_batch(panel, &asked->batch, QUERY_SECOND);
    for (int32_t i = 0; i < total; i++) {
        grz_draw_shape(panel, &ends[hits[i].index],
                       hits[i].kind == GRZ_HIT ? QUERY_CONTACT : QUERY_GRAZED);
    }
    grz_draw_shape(panel, &asked->shape, QUERY_FIRST);
}

static bool answer_batch(query *q) {
    batch_question asked = {.is_swept = json_object_get(q->object, "by")};
    if (!query_batch(q, json_object_get(q->object, "batch"), &asked.batch, &asked.extras) ||
        !query_shape(q, json_object_get(q->object, "shape"), 0, &asked.shape) ||
        !read_options(q, &asked.options) || !query_vec(q, "by", &asked.by)) {
        return false;
    }
    asked.is_swept |= batch_is_moving(&asked.batch);
    grz_timed_hit *hits = query_allocate(q, (size_t)asked.batch.count, sizeof *hits);
    const int32_t total = hits ? find_hits(q, &asked, hits) : GRZ_ERROR_MEMORY;
    if (!query_count(q, "batch", total)) {
        return false;
    }
    put_hits(q, "hits", hits, total, GRZ_HIT, false);
    put_hits(q, "grazes", hits, total, GRZ_GRAZE, false);
    if (asked.is_swept) {
        put_hits(q, "hit_times", hits, total, GRZ_HIT, true);
        put_hits(q, "graze_times", hits, total, GRZ_GRAZE, true);
    }
    if (q->drawing) {
        draw_question(q, &asked, hits, total);
    }
    int32_t bad;
    const grz_status status = grz_batch_check(&asked.batch, &bad);
    if (status == GRZ_OK) {
        return true;
    }
    query_put_number(q, "bad_item", bad);
    return query_put_json(q, "why", json_string(grz_message(status)));
}

const query_kind batch_query = {{"batch", "shape", "graze", "layers", "by"}, answer_batch};
