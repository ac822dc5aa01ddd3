/* The list of contacts: the surfaces that a body meets, and the triggers along its path. */
#ifndef GRAZE_SRC_SLIDE_LOG_H
#define GRAZE_SRC_SLIDE_LOG_H

#include "slide/touch.h"

enum { TRAIL_POINTS = 16 };

/* The latest corners of a body's path. Its triggers are looked for last, or when it is full, so a
 * move that is taken back leaves none. */
typedef struct slide_trail {
    int32_t count;
    vec points[TRAIL_POINTS];
} slide_trail;

typedef struct slide_log {
    grz_slide_contact *contacts; /* if NULL, nothing is logged */
    int32_t capacity, count;
    slide_trail trail;
    /* Optional: is told each corner of the path, once that can no longer be taken back. */
    void (*follow)(void *follower, vec at);
    void *follower;
} slide_log;

/* A surface as the caller sees it. */
void grzi_surface_report(const surface_hit *hit, grz_slide_contact *out);

void grzi_log_surface(slide_log *log, const surface_hit *hit);

/* The same for the hit of a cast. Of a flat surface, it lists the piece nearest the body's middle.
 */
void grzi_log_touch(slide_log *log, slide_scene *scene, const surface_hit *hit);

/* The body has come straight to a position, or starts there. */
void grzi_log_position(slide_log *log, slide_scene *scene, vec at);

/* Lists the triggers along the trail, and starts it again from its end. */
void grzi_log_triggers(slide_log *log, slide_scene *scene);

#endif
