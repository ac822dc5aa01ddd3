/* Casts of the body through a scene: whether a path is clear, and what it hits first. */
#ifndef GRAZE_SRC_SLIDE_BODY_CAST_H
#define GRAZE_SRC_SLIDE_BODY_CAST_H

#include "slide/touch.h"

/* The search for the first piece in the way. Each piece may be offered a path of its own. */
typedef struct first_entry {
    slide_scene *scene;
    slide_piece *piece; /* NULL until there is one */
    piece_entry entry;
    vec from, by;
    slide_piece kept; /* for a piece that lasts only as long as its visit */
} first_entry;

void grzi_offer_piece(first_entry *first, slide_piece *piece, vec from, vec by);

/* The surface at an entry that was found. Its stop may be up to a unit inside. */
void grzi_entry_surface(const first_entry *first, surface_hit *out);

/* Whether the body can go straight from a free position by so much. This is exact. */
bool grzi_path_is_clear(slide_scene *scene, vec from, vec by);

/* Returns false if that path is clear, and otherwise says what is in the way. */
bool grzi_cast_body(slide_scene *scene, vec from, vec by, surface_hit *out);

#endif
