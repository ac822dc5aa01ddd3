/* The query about a body that moves and slides, tick after tick. */
#include <math.h>

#include "lists.h"
#include "tiles.h"

enum { MAX_TICKS = 1000000, MAX_CONTACTS = 32, GHOSTS = 6 };

#define QUERY_SECOND_GHOST ((QUERY_SECOND & ~0xffU) | 0x50)

/* What an obstacle points at, and how it moves. */
typedef struct slide_part {
    grz_shape shape;
    grz_polyline polyline;
    grz_vec by, pivot;
    double spin;
    grz_pose pose, previous;
} slide_part;

typedef struct slide_scene {
    const grz_tilemap *map; /* may be NULL */
    slide_part *parts;
    grz_obstacle *obstacles; /* one for each part, and then the map if there is one */
    int32_t part_count;
    grz_slide_options options;
    grz_slide_contact contacts[MAX_CONTACTS];
} slide_scene;

static bool read_pair(query *q, const json_t *value, const char *what, grz_vec *out) {
    double pair[2] = {0, 0};
    const bool good = query_numbers(q, value, what, "[x, y]", pair, 2);
    *out = (grz_vec){pair[0], pair[1]};
    return good;
}

static bool read_polyline(query *q, const json_t *list, size_t other_keys, grz_polyline *out) {
    static const char *const keys[] = {"polyline", "closed", NULL};
    const size_t count = json_array_size(list);
    if (!query_flag(q, "closed", &out->closed)) {
        return false;
    }
    if (count < 2 || count > INT32_MAX ||
        json_object_size(q->object) != other_keys + query_keys_present(q, keys)) {
        return query_fail(q, "a \"polyline\" needs two or more points, and takes \"closed\", "
                             "\"by\", \"spin\", \"pivot\", \"one_way\" and \"trigger\"");
    }
    grz_vec *points = query_allocate(q, count, sizeof *points);
    bool good = points != NULL;
    for (size_t i = 0; good && i < count; i++) {
        good = read_pair(q, json_array_get(list, i), "polyline", &points[i]);
    }
    out->points = points;
    out->count = (int32_t)count;
    return good;
}

/* With the obstacle as the query's object. */
static bool read_obstacle(query *q, slide_part *part, grz_obstacle *out) {
    static const char *const keys[] = {"by", "spin", "pivot", "one_way", "trigger", NULL};
    if (!query_vec(q, "by", &part->by) || !query_number(q, "spin", &part->spin) ||
        !query_vec(q, "pivot", &part->pivot) || !query_vec(q, "one_way", &out->one_way) ||
        !query_flag(q, "trigger", &out->trigger)) {
        return false;
    }
    if (part->by.x != 0 || part->by.y != 0 || part->spin != 0) {
        out->pose = &part->pose;
        out->previous = &part->previous;
    }
    const json_t *points = json_object_get(q->object, "polyline");
    if (points) {
        out->polyline = &part->polyline;
        return read_polyline(q, points, query_keys_present(q, keys), &part->polyline);
    }
    if (json_object_size(q->object) != query_keys_present(q, keys) + 1 &&
        !json_object_get(q->object, "mask")) {
        return query_fail(q,
                          "an obstacle is one shape or a \"polyline\", and takes \"by\", \"spin\", "
                          "\"pivot\", \"one_way\" and \"trigger\"");
    }
    out->shape = &part->shape;
    return query_shape(q, q->object, query_keys_present(q, keys), &part->shape);
}

static bool read_scene(query *q, slide_scene *scene) {
    const json_t *list = json_object_get(q->object, "obstacles");
    const size_t count = json_array_size(list);
    if ((list && !json_is_array(list)) || count >= INT32_MAX) {
        return query_fail(q, "\"obstacles\" needs an array");
    }
    scene->part_count = (int32_t)count;
    scene->parts = query_allocate(q, count, sizeof *scene->parts);
    scene->obstacles = query_allocate(q, count + 1, sizeof *scene->obstacles);
    bool good = scene->parts && scene->obstacles;
    const json_t *whole = q->object;
    for (size_t i = 0; good && i < count; i++) {
        q->object = json_array_get(list, i);
        good = read_obstacle(q, &scene->parts[i], &scene->obstacles[i]);
    }
    q->object = whole;
    if (good && query_names_map(q)) {
        scene->obstacles[count].map = scene->map = query_map(q);
        good = scene->map;
    }
    grz_slide_options *options = &scene->options;
    options->contacts = scene->contacts;
    options->contact_capacity = MAX_CONTACTS;
    return good && query_vec(q, "up", &options->up) &&
           query_number(q, "max_slope", &options->max_slope) &&
           query_number(q, "step_up", &options->step_up) &&
           query_number(q, "snap_down", &options->snap_down) &&
           query_number(q, "max_push", &options->max_push) &&
           query_number(q, "nudge", &options->nudge) &&
           query_flag(q, "drop_through", &options->drop_through);
}

/* The pivot is rounded first, so that it adds no rounding of its own to the distance moved. */
static grz_pose pose_after(const slide_part *part, int32_t ticks) {
    const grz_vec pivot = {nearbyint(part->pivot.x * GRZ_ONE) / GRZ_ONE,
                           nearbyint(part->pivot.y * GRZ_ONE) / GRZ_ONE};
    return (grz_pose){.x = pivot.x + ticks * part->by.x,
                      .y = pivot.y + ticks * part->by.y,
                      .pivot = pivot,
                      .angle = ticks * part->spin};
}

/* What came about, over all the ticks. */
typedef struct slide_run {
    grz_shape start;
    grz_vec by, gravity;
    int32_t ticks;
    grz_vec *path;
    bool *on_floor;
    bool *triggered; /* for each obstacle */
    bool stuck, crushed;
    grz_slid last;
} slide_run;

static bool read_run(query *q, int32_t obstacle_count, slide_run *run) {
    double ticks = 1;
    if (!query_shape(q, json_object_get(q->object, "slide"), 0, &run->start) ||
        !read_pair(q, json_object_get(q->object, "by"), "by", &run->by) ||
        !query_vec(q, "gravity", &run->gravity) || !query_number(q, "ticks", &ticks)) {
        return false;
    }
    if (!(ticks >= 1 && ticks <= MAX_TICKS) || ticks != floor(ticks)) {
        return query_fail(q, "\"ticks\" needs a whole number from 1 to %d", MAX_TICKS);
    }
    run->ticks = (int32_t)ticks;
    run->path = query_allocate(q, (size_t)run->ticks, sizeof *run->path);
    run->on_floor = query_allocate(q, (size_t)run->ticks, sizeof *run->on_floor);
    run->triggered = query_allocate(q, (size_t)obstacle_count, sizeof *run->triggered);
    return run->path && run->on_floor && run->triggered;
}

static int32_t listed_contacts(const slide_run *run) {
    return run->last.contact_count < MAX_CONTACTS ? run->last.contact_count : MAX_CONTACTS;
}

static bool run_ticks(query *q, slide_scene *scene, slide_run *run) {
    const bool falls = run->gravity.x != 0 || run->gravity.y != 0;
    grz_shape body = run->start;
    grz_vec move = run->by;
    grz_vec travel = {0, 0};
    for (int32_t tick = 0; tick < run->ticks; tick++) {
        for (slide_part *part = scene->parts; part < scene->parts + scene->part_count; part++) {
            part->previous = pose_after(part, tick);
            part->pose = pose_after(part, tick + 1);
        }
        if (!query_check(q, "slide",
                         grz_move_and_slide(&body, move.x + run->gravity.x, move.y + run->gravity.y,
                                            scene->obstacles, scene->part_count + 1,
                                            &scene->options, &run->last))) {
            return false;
        }
        move = falls ? run->last.velocity : move;
        travel = (grz_vec){travel.x + run->last.travel.x, travel.y + run->last.travel.y};
        run->path[tick] = travel;
        run->on_floor[tick] = run->last.on_floor;
        run->stuck = run->stuck || run->last.stuck;
        run->crushed = run->crushed || run->last.crushed;
        for (int32_t i = 0; i < listed_contacts(run); i++) {
            run->triggered[scene->contacts[i].obstacle] |= scene->contacts[i].trigger;
        }
    }
    return true;
}

static void put_contacts(query *q, const slide_scene *scene, const slide_run *run) {
    grz_vec normals[MAX_CONTACTS];
    grz_vec points[MAX_CONTACTS];
    int32_t count = 0;
    for (int32_t i = 0; i < listed_contacts(run); i++) {
        normals[count] = scene->contacts[i].normal;
        points[count] = scene->contacts[i].point;
        count += !scene->contacts[i].trigger;
    }
    query_put_vecs(q, "normals", normals, count);
    query_put_vecs(q, "points", points, count);
    query_put_flags(q, "triggered", run->triggered, scene->part_count + !!scene->map);
}

static void put_run(query *q, const slide_run *run) {
    query_put_vecs(q, "path", run->path, run->ticks);
    query_put_flags(q, "on_floor", run->on_floor, run->ticks);
    query_put_flag(q, "stuck", run->stuck);
    query_put_flag(q, "crushed", run->crushed);
    query_put_flag(q, "on_wall", run->last.on_wall);
    query_put_flag(q, "on_ceiling", run->last.on_ceiling);
    query_put_flag(q, "wedged", run->last.wedged);
    query_put_vec(q, "velocity", run->last.velocity);
    if (run->last.on_floor) {
        query_put_vec(q, "floor_normal", run->last.floor.normal);
    }
}

/* The picture */

static grz_shape body_after(const slide_run *run, int32_t ticks) {
    grz_shape body = run->start;
    if (ticks > 0) {
        grz_shift(&body, run->path[ticks - 1].x, run->path[ticks - 1].y);
    }
    return body;
}

/* Draws an obstacle, if there is a panel, and widens a view to hold it. */
static void show_part(const grz_canvas *panel, const slide_part *part, int32_t ticks,
                      grz_color color, grz_rect *view) {
    const grz_polyline *line = &part->polyline;
    const grz_pose pose = pose_after(part, ticks);
    const int32_t shapes = line->points ? line->count - !line->closed : 1;
    for (int32_t i = 0; i < shapes; i++) {
        grz_shape shape = part->shape;
        if (line->points) {
            const grz_vec next = line->points[(i + 1) % line->count];
            grz_capsule(&shape, line->points[i].x, line->points[i].y, next.x, next.y, 0);
        }
        if (grz_place(&shape, &shape, &pose) == GRZ_OK) {
            grz_draw_shape(panel, &shape, color);
            *view = rect_union(*view, grz_bounds(&shape));
        }
    }
}

static grz_rect show_run(const grz_canvas *panel, const slide_scene *scene, const slide_run *run) {
    const grz_rect box = grz_bounds(&run->start);
    grz_rect view = view_with_map(box, scene->map);
    draw_map(panel, scene->map);
    for (int32_t i = 0; i < scene->part_count; i++) {
        const bool solid = !scene->obstacles[i].trigger;
        show_part(panel, &scene->parts[i], 0, QUERY_SECOND_GHOST, &view);
        show_part(panel, &scene->parts[i], run->ticks, solid ? QUERY_SECOND : QUERY_SECOND_GHOST,
                  &view);
    }
    const grz_vec middle = {box.x + box.width / 2, box.y + box.height / 2};
    grz_vec last = {0, 0};
    for (int32_t tick = 0; tick < run->ticks; last = run->path[tick++]) {
        const grz_vec at = run->path[tick];
        grz_draw_line(panel, middle.x + last.x, middle.y + last.y, middle.x + at.x, middle.y + at.y,
                      QUERY_FIRST);
        view = rect_union(view, (grz_rect){box.x + at.x, box.y + at.y, box.width, box.height});
    }
    for (int32_t i = 0; i <= GHOSTS; i++) {
        const grz_shape body = body_after(run, run->ticks * i / GHOSTS);
        grz_draw_shape(panel, &body, i == GHOSTS ? QUERY_FIRST : QUERY_GHOST);
    }
    for (int32_t i = 0; i < listed_contacts(run); i++) {
        grz_draw_contact(panel, scene->contacts[i].point, scene->contacts[i].normal, QUERY_CONTACT);
    }
    return view;
}

static void draw_run(query *q, const slide_scene *scene, const slide_run *run) {
    const char *caption = run->crushed         ? "crushed"
                          : run->stuck         ? "stuck"
                          : run->last.on_floor ? "on the floor"
                          : run->last.on_wall  ? "on a wall"
                                               : "free";
    if (q->drawing) {
        show_run(query_panel(q, show_run(NULL, scene, run), caption), scene, run);
    }
}

static bool answer_slide(query *q) {
    slide_scene scene = {.parts = NULL};
    slide_run run = {.path = NULL};
    bool list_contacts = false;
    const bool answered = query_flag(q, "contacts", &list_contacts) && read_scene(q, &scene) &&
                          read_run(q, scene.part_count + 1, &run) && run_ticks(q, &scene, &run);
    if (answered) {
        put_run(q, &run);
        if (list_contacts) {
            put_contacts(q, &scene, &run);
        }
        draw_run(q, &scene, &run);
    }
    return answered;
}

const query_kind slide_query = {{"slide", "by", "ticks", "up", "max_slope", "step_up", "snap_down",
                                 "max_push", "nudge", "drop_through", "gravity", "contacts",
                                 "obstacles", QUERY_MAP_KEYS},
                                answer_slide};
