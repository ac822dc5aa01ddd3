/* The buffer is a heap with the last-ranked item on top, ready to make way for a better one. */
#include "base/ranking.h"

#include "base/number.h"

static uint8_t *ranked_item(const ranking *list, int32_t index) {
    return (uint8_t *)list->items + (size_t)index * list->item_size;
}

static bool ranks_before(const ranking *list, int32_t a, int32_t b) {
    return list->before(ranked_item(list, a), ranked_item(list, b));
}

static void swap_ranks(const ranking *list, int32_t a, int32_t b) {
    uint8_t *first = ranked_item(list, a);
    uint8_t *second = ranked_item(list, b);
    for (size_t at = 0; at < list->item_size; at += 4) {
        uint8_t word[4];
        copy_bytes(word, first + at, 4);
        copy_bytes(first + at, second + at, 4);
        copy_bytes(second + at, word, 4);
    }
}

static void sink_top(const ranking *list, int32_t count) {
    for (int32_t parent = 0; parent < count / 2;) {
        int32_t child = 2 * parent + 1;
        child += child + 1 < count && ranks_before(list, child, child + 1);
        if (!ranks_before(list, parent, child)) {
            return;
        }
        swap_ranks(list, parent, child);
        parent = child;
    }
}

void grzi_ranking_add(ranking *list, const void *item) {
    int32_t at = list->total;
    list->total += list->total < INT32_MAX;
    if (at < list->capacity) {
        copy_bytes(ranked_item(list, at), item, list->item_size);
        for (; at > 0 && ranks_before(list, (at - 1) / 2, at); at = (at - 1) / 2) {
            swap_ranks(list, (at - 1) / 2, at);
        }
    } else if (list->capacity > 0 && list->before(item, list->items)) {
        copy_bytes(list->items, item, list->item_size);
        sink_top(list, list->capacity);
    }
}

int32_t grzi_ranking_finish(ranking *list) {
    for (int32_t last = min32(list->total, list->capacity) - 1; last > 0; last--) {
        swap_ranks(list, 0, last);
        sink_top(list, last);
    }
    return list->total;
}
