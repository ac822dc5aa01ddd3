#include "world/probes.h"

/* Another shelf's body can be in the same bucket, and in a cell of the same place. */
static void visit_probed(const probe_batch *batch, const probed_slot *found, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const cell_probe *probe = &batch->probes[found[i].probe];
        const world_body *body = &batch->world->arrays.bodies[found[i].slot];
        if (body->group == probe->group && body->level == probe->level) {
            batch->visit(batch->context, probe->owner, found[i].slot);
        }
    }
}

void grzi_probes_flush(probe_batch *batch) {
    const aabb *bounds = batch->world->arrays.bounds;
    const slot_link *links = batch->world->arrays.bucket_links;
    probed_slot found[2 * BATCH_PROBES];
    probed_slot *next_found = found;
    for (const probed_slot *end = batch->cursors + batch->count; end > batch->cursors;) {
        probed_slot *kept = batch->cursors;
        for (const probed_slot *cursor = kept; cursor < end; cursor++) {
            const probed_slot at = *cursor;
            const int32_t next = links[at.slot].next;
            *next_found = at;
            next_found += window_takes(&batch->probes[at.probe].window, &bounds[at.slot]);
            *kept = (probed_slot){at.probe, next};
            kept += next != NO_SLOT;
        }
        end = kept;
        if (next_found - found > BATCH_PROBES || end == batch->cursors) {
            visit_probed(batch, found, (int32_t)(next_found - found));
            next_found = found;
        }
    }
    batch->count = 0;
}

void grzi_probes_add(probe_batch *batch, int32_t owner, int32_t group, aabb box) {
    const grz_world *world = batch->world;
    for (uint32_t levels = world->groups[group].levels; levels; levels &= levels - 1) {
        const int32_t level = lowest_bit(levels);
        const int32_t shift = level_shift(level);
        const vec least = vec_sub(box.min, world->groups[group].shelves[level].reach);
        for (int32_t row = least.y >> shift; row <= box.max.y >> shift; row++) {
            for (int32_t column = least.x >> shift; column <= box.max.x >> shift; column++) {
                if (batch->count == BATCH_PROBES) {
                    grzi_probes_flush(batch);
                }
                const vec cell = {column, row};
                const int32_t i = batch->count;
                const int32_t first = *index_bucket(&world->arrays, group, level, cell);
                batch->probes[i] = (cell_probe){bounds_window_of(box, index_cell_box(level, cell)),
                                                owner, (uint8_t)group, (uint8_t)level};
                batch->cursors[i] = (probed_slot){i, first};
                batch->count += first != NO_SLOT;
            }
        }
    }
}
