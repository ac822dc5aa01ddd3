#include "base/top_k.h"

#include "base/number.h"

static uint8_t *heap_item(const top_k *list, int32_t index) {
    return (uint8_t *)list->items + (size_t)index * list->item_size;
}

static bool heap_before(const top_k *list, int32_t a, int32_t b) {
    return list->before(heap_item(list, a), heap_item(list, b));
}

static void heap_swap(const top_k *list, int32_t a, int32_t b) {
    uint8_t *first = heap_item(list, a);
    uint8_t *second = heap_item(list, b);
    for (size_t at = 0; at < list->item_size; at += 4) {
        uint8_t word[4];
        copy_bytes(word, first + at, 4);
        copy_bytes(first + at, second + at, 4);
        copy_bytes(second + at, word, 4);
    }
}

static void heap_sift_down(const top_k *list, int32_t count) {
    for (int32_t parent = 0; parent < count / 2;) {
        int32_t child = 2 * parent + 1;
        const bool right_is_later = child + 1 < count && heap_before(list, child, child + 1);
        child += right_is_later;
        if (!heap_before(list, parent, child)) {
            return;
        }
        heap_swap(list, parent, child);
        parent = child;
    }
}

void grzi_top_k_add(top_k *list, const void *item) {
    DEBUG_ASSERT(list->item_size % 4 == 0);
    int32_t at = list->total;
    list->total += list->total < INT32_MAX;
    if (at < list->capacity) {
        copy_bytes(heap_item(list, at), item, list->item_size);
        for (; at > 0 && heap_before(list, (at - 1) / 2, at); at = (at - 1) / 2) {
            heap_swap(list, (at - 1) / 2, at);
        }
    } else if (list->capacity > 0 && list->before(item, list->items)) {
        copy_bytes(list->items, item, list->item_size);
        heap_sift_down(list, list->capacity);
    }
}

int32_t grzi_top_k_finish(top_k *list) {
    for (int32_t last = min32(list->total, list->capacity) - 1; last > 0; last--) {
        heap_swap(list, 0, last);
        heap_sift_down(list, last);
    }
    return list->total;
}
