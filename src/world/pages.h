/* The results of a search in the order of their slots, with no memory but the stack. Most searches
 * fit on one page. One that does not is made again for each further page.
 *
 *     slot_page page;
 *     start_pages(&page);
 *     do {
 *         // search, with add_to_page for each slot; then read page.slots
 *     } while (turn_page(&page)); */
#ifndef GRAZE_SRC_WORLD_PAGES_H
#define GRAZE_SRC_WORLD_PAGES_H

#include "world/state.h"

enum { PAGE_SLOTS = 64 };

typedef struct slot_page {
    int32_t first; /* lower slots were on earlier pages */
    int32_t count;
    bool is_last;
    int32_t slots[PAGE_SLOTS + 1];
} slot_page;

static inline void start_pages(slot_page *page) {
    page->first = page->count = 0;
    page->is_last = true;
}

/* An insertion sort, which lets the highest slot fall off the end. */
static inline void add_to_page(slot_page *page, int32_t slot) {
    if (slot < page->first) {
        return;
    }
    int32_t place = page->count;
    for (; place > 0 && page->slots[place - 1] > slot; place--) {
        page->slots[place] = page->slots[place - 1];
    }
    page->slots[place] = slot;
    page->is_last = page->count < PAGE_SLOTS;
    page->count += page->is_last;
}

static inline bool turn_page(slot_page *page) {
    if (page->is_last) {
        return false;
    }
    start_pages(page);
    page->first = page->slots[PAGE_SLOTS - 1] + 1;
    return true;
}

#endif
