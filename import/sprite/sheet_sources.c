#include "sprite/sheet_sources.h"

#include <string.h>

#include "sprite/frame_name.h"

/* Frames that were exported in one go: their numbers rise. */
typedef struct frame_run {
    int32_t first, end;
    int32_t sprite;
} frame_run;

typedef struct source_sprite {
    const char *title;
    int32_t first, end; /* in the sheet */
    int32_t length;     /* its own frames; MAX_FRAMES if the sheet shows only some of its tags */
    json_t *tags_shown; /* the tags that its frames are named after */
} source_sprite;

/* A tag or a slice, and the range of sprites that it can belong to. */
typedef struct claim {
    const char *name;
    int32_t last_frame;
    int32_t after;  /* an earlier claim that must be an earlier sprite's, or NONE */
    int32_t likely; /* the same, for one that is only likely to be */
    bool is_tag;
    int32_t low, high;
    const frame_run *run; /* the first that is named after the tag, or NULL */
} claim;

/* What is believed in finding a claim's sprite. Each includes those before it. */
typedef enum evidence { BY_FRAME_NUMBERS, BY_NAMES, BY_LIKELIHOOD } evidence;

typedef struct sheet {
    import_context *ctx;
    sprite_builder *builder;
    frame_name *names;
    int32_t *sources; /* each frame's number in its own sprite */
    frame_run *runs;
    int32_t run_count;
    source_sprite *sprites;
    int32_t sprite_count;
    json_t *titles;     /* the sprite of each */
    json_t *tag_names;  /* a number for each */
    json_t *tags_shown; /* by any sprite */
} sheet;

/* jansson's objects serve as tables from names to numbers. */
static int32_t look_up(const json_t *table, const char *name) {
    const json_t *const found = json_object_get(table, name);
    return found ? (int32_t)json_integer_value(found) : NONE;
}

static void enter(import_context *ctx, json_t *table, const char *name, int32_t number) {
    grzi_set(ctx, table, name, json_integer(number));
}

/* Numbers with gaps are those of the frames that were not empty. Without gaps they may start at 0
 * or at 1, so the places in the run are surer. */
static void number_run(const sheet *s, const frame_run *run) {
    const frame_name *const names = s->names;
    const frame_name *const first = &names[run->first];
    const int32_t count = run->end - run->first;
    const bool has_gaps = count > 1 && (first->is_default || *first->tag) &&
                          names[run->end - 1].number >= min_int(first->number, 1) + count;
    for (int32_t i = run->first; i < run->end; i++) {
        s->sources[i] = has_gaps ? names[i].number : i - run->first;
    }
}

/* The tag that all of a run's frames are named after, or "". */
static const char *tag_of_run(const sheet *s, const frame_run *run) {
    const char *const tag = s->names[run->first].tag;
    return strcmp(tag, s->names[run->end - 1].tag) == 0 ? tag : "";
}

static void find_runs(sheet *s) {
    for (int32_t i = 0; i < s->builder->frame_count; i++) {
        s->names[i] = grzi_parse_frame_name(s->ctx, s->tag_names, s->builder->frames[i].name);
        if (i == 0 || !grzi_name_continues(&s->names[i - 1], &s->names[i])) {
            APPEND(s->ctx, SCRATCH, s->runs, s->run_count)->first = i;
        }
        s->runs[s->run_count - 1].end = i + 1;
    }
}

/* If the tags are those of `several` sprites, each run with no title is taken to be another. */
static void find_sprites(sheet *s, bool several) {
    import_context *const ctx = s->ctx;
    for (int32_t i = 0; i < s->run_count; i++) {
        frame_run *const run = &s->runs[i];
        const char *const title = s->names[run->first].title;
        if (i == 0 || (several && !*title) ||
            strcmp(title, s->sprites[s->sprite_count - 1].title) != 0) {
            enter(ctx, s->titles, title, s->sprite_count);
            s->sprites[s->sprite_count++] = (source_sprite){
                .title = title, .first = run->first, .tags_shown = grzi_own(ctx, json_object())};
        }
        run->sprite = s->sprite_count - 1;
        source_sprite *const sprite = &s->sprites[run->sprite];
        const char *const tag = tag_of_run(s, run);
        number_run(s, run);
        sprite->end = run->end;
        sprite->length = *tag ? MAX_FRAMES : max_int(sprite->length, s->sources[run->end - 1] + 1);
        for (const frame_name *name = &s->names[run->first]; name < s->names + run->end; name++) {
            if (*name->tag) {
                enter(ctx, sprite->tags_shown, name->tag, i);
                enter(ctx, s->tags_shown, name->tag, i);
            }
        }
    }
}

/* The sprite whose title a name starts with, as "bat_body" does; or NONE. */
static int32_t sprite_named_in(const sheet *s, const char *name) {
    char *const start = grzi_copy_text(s->ctx, SCRATCH, name);
    int32_t found = *start ? look_up(s->titles, start) : NONE;
    for (size_t i = strlen(start); found == NONE && i-- > 1;) {
        if (is_separator(start[i])) {
            grzi_spend(s->ctx, BUDGET_STEPS, (int64_t)i);
            start[i] = '\0';
            found = look_up(s->titles, start);
        }
    }
    grzi_release(s->ctx, start);
    return found;
}

static bool can_belong(const sheet *s, const claim *c, int32_t index, evidence believed) {
    const source_sprite *const sprite = &s->sprites[index];
    if (c->last_frame >= sprite->length) {
        return false;
    }
    if (look_up(s->tags_shown, c->name) != NONE) {
        return believed < BY_NAMES || look_up(sprite->tags_shown, c->name) != NONE;
    }
    const int32_t named = believed >= BY_NAMES ? sprite_named_in(s, c->name) : NONE;
    return named == NONE || named == index;
}

static int32_t predecessor(const claim *c, evidence believed) {
    return believed == BY_LIKELIHOOD && c->after == NONE ? c->likely : c->after;
}

/* Claims are listed sprite by sprite. So a greedy pass from the front gives each the earliest
 * sprite that it can have, and one from the back the latest. False if there is no way at all. */
static bool bound_claims(const sheet *s, claim *claims, int32_t count, evidence believed) {
    for (int32_t i = 0, at = 0; i < count; i++) {
        const int32_t before = predecessor(&claims[i], believed);
        at = before == NONE ? at : max_int(at, claims[before].low + 1);
        while (at < s->sprite_count && !can_belong(s, &claims[i], at, believed)) {
            at++;
        }
        if (at == s->sprite_count) {
            return false;
        }
        claims[i].low = at;
        claims[i].high = s->sprite_count - 1;
    }
    for (int32_t i = count - 1, at = s->sprite_count - 1; i >= 0; i--) {
        const int32_t before = predecessor(&claims[i], believed);
        at = min_int(at, claims[i].high);
        while (!can_belong(s, &claims[i], at, believed)) {
            at--;
        }
        claims[i].high = at;
        if (before != NONE) {
            claims[before].high = min_int(claims[before].high, at - 1);
        }
    }
    return true;
}

static bool settle(const sheet *s, claim *claims, int32_t count) {
    return bound_claims(s, claims, count, BY_LIKELIHOOD) ||
           bound_claims(s, claims, count, BY_NAMES) ||
           bound_claims(s, claims, count, BY_FRAME_NUMBERS);
}

/* A sprite's tags are sorted by their first frames, and seldom are two of them the same frames. */
static claim *tag_claims(import_context *ctx, const annotations *notes) {
    claim *const claims = grzi_allocate(ctx, SCRATCH, notes->tag_count, sizeof *claims);
    for (int32_t i = 0; i < notes->tag_count; i++) {
        const grz_tag *const tag = &notes->tags[i];
        const bool restarts = i > 0 && tag->first < tag[-1].first;
        const bool repeats = i > 0 && tag->first == tag[-1].first && tag->last >= tag[-1].last;
        claims[i] = (claim){.name = tag->name,
                            .last_frame = tag->last,
                            .after = restarts ? i - 1 : NONE,
                            .likely = repeats ? i - 1 : NONE,
                            .is_tag = true};
    }
    return claims;
}

/* Seldom do two slices of a sprite have one name. */
static claim *slice_claims(import_context *ctx, const annotations *notes) {
    claim *const claims = grzi_allocate(ctx, SCRATCH, notes->slice_count, sizeof *claims);
    json_t *const seen = grzi_own(ctx, json_object());
    for (int32_t i = 0; i < notes->slice_count; i++) {
        const slice *const each = &notes->slices[i];
        claims[i] = (claim){.name = each->name, .after = NONE, .likely = look_up(seen, each->name)};
        for (int32_t k = 0; k < each->key_count; k++) {
            claims[i].last_frame = max_int(claims[i].last_frame, each->keys[k].frame);
        }
        enter(ctx, seen, each->name, i);
    }
    return claims;
}

/* Tags are exported in their order, once for each layer. So a run's tag is the next of that name
 * among its sprite's, which are those from `first` to before `end`. Gives NONE if there is none. */
static int32_t next_tag(const sheet *s, const claim *tags, int32_t first, int32_t end,
                        int32_t previous, const char *name) {
    for (int32_t step = 1; *name && step <= end - first; step++) {
        const int32_t i = first + (max_int(previous - first, -1) + step) % (end - first);
        grzi_spend(s->ctx, BUDGET_STEPS, 1);
        if (strcmp(tags[i].name, name) == 0) {
            return i;
        }
    }
    return NONE;
}

/* A tag's run counts from the tag's first frame. */
static void shift_tag_runs(const sheet *s, const annotations *notes, claim *tags) {
    int32_t first = 0;
    int32_t end = 0;
    int32_t previous = NONE;
    for (const frame_run *run = s->runs; run < s->runs + s->run_count; run++) {
        if (run->first == s->sprites[run->sprite].first) {
            for (first = end; end < notes->tag_count && tags[end].low == run->sprite;) {
                end++;
            }
        }
        const char *const name = tag_of_run(s, run);
        const int32_t found = next_tag(s, tags, first, end, previous, name);
        const grz_tag *const tag = found == NONE ? NULL : &notes->tags[found];
        if (tag && s->sources[run->end - 1] <= tag->last - tag->first && tag->last < MAX_FRAMES) {
            for (int32_t i = run->first; i < run->end; i++) {
                s->sources[i] += tag->first;
            }
            tags[found].run = tags[found].run ? tags[found].run : run;
            previous = found;
        } else if (*name && !tag && notes->slice_count > 0) {
            grzi_warn(s->ctx,
                      "the slices are placed as if the tag \"%s\" began at its sprite's frame 0: "
                      "export the list of tags too",
                      name);
        }
    }
}

/* The first frame of the sheet that shows one of a tag's, or NONE. */
static int32_t find_tag(const sheet *s, const hash_table *shown, const grz_tag *tag,
                        const claim *c) {
    if (c->run) {
        return c->run->first;
    }
    for (int32_t frame = tag->first; frame <= min_int(tag->last, MAX_FRAMES); frame++) {
        grzi_spend(s->ctx, BUDGET_STEPS, 1);
        const uint32_t found = grzi_hash_get(shown, pair_key((uint32_t)c->low, (uint32_t)frame));
        if (found) {
            return (int32_t)found - 1;
        }
    }
    return NONE;
}

static void warn_of_doubt(const sheet *s, const claim *c) {
    if (c->low < c->high) {
        grzi_warn(s->ctx,
                  "the %s \"%s\" could be any sprite's from that of \"%s\" to that of \"%s\", so "
                  "it is put on %s: "
                  "start its name with its sprite's, or export each sprite by itself",
                  c->is_tag ? "tag" : "slice", c->name,
                  s->builder->frames[s->sprites[c->low].first].name,
                  s->builder->frames[s->sprites[c->high].first].name,
                  c->is_tag ? "the first" : "them all");
    }
}

/* A tag none of whose frames were exported is left out. */
static void add_tags(const sheet *s, const annotations *notes, const claim *claims) {
    hash_table shown = {0};
    for (const frame_run *run = s->runs; run < s->runs + s->run_count; run++) {
        for (int32_t i = run->first; i < run->end; i++) {
            const uint64_t key = pair_key((uint32_t)run->sprite, (uint32_t)s->sources[i]);
            if (!grzi_hash_get(&shown, key)) {
                grzi_hash_put(s->ctx, &shown, key, (uint32_t)i + 1);
            }
        }
    }
    for (int32_t i = 0; i < notes->tag_count; i++) {
        grz_tag tag = notes->tags[i];
        const int32_t first = find_tag(s, &shown, &tag, &claims[i]);
        if (first == NONE) {
            continue;
        }
        const int32_t end = claims[i].run ? claims[i].run->end : s->sprites[claims[i].low].end;
        int32_t last = first;
        while (last + 1 < end && s->sources[last + 1] > s->sources[last] &&
               s->sources[last + 1] <= tag.last) {
            last++;
        }
        grzi_spend(s->ctx, BUDGET_STEPS, last - first);
        tag.first = first;
        tag.last = last;
        warn_of_doubt(s, &claims[i]);
        grzi_add_tag(s->ctx, s->builder, tag);
    }
}

/* Aseprite's dialog exports one tag with names that do not mention it. The tags then run past the
 * sheet's end, and the one that has as many frames as the sheet is the one that it shows. */
static bool find_only_tag(const sheet *s, const annotations *notes) {
    const int32_t count = s->builder->frame_count;
    const grz_tag *found = NULL;
    for (int32_t i = 0; i < notes->tag_count; i++) {
        const grz_tag *const tag = &notes->tags[i];
        if (tag->last - tag->first == count - 1 && tag->last < MAX_FRAMES) {
            if (found && found->first != tag->first) {
                return false;
            }
            found = tag;
        }
    }
    if (found) {
        grzi_warn(s->ctx,
                  "the sheet is taken to show the tag \"%s\", the only one of its length: to make "
                  "that sure, export with \" #{tag}\" in the frames' names",
                  found->name);
        for (int32_t i = 0; i < count; i++) {
            s->sources[i] = found->first + i;
        }
    }
    return found != NULL;
}

static bool all_tags_fit(const annotations *notes, int32_t length) {
    for (int32_t i = 0; i < notes->tag_count; i++) {
        if (notes->tags[i].last >= length) {
            return false;
        }
    }
    return true;
}

static uint64_t tag_key(const sheet *s, const char *name, int32_t first) {
    return pair_key((uint32_t)look_up(s->tag_names, name), (uint32_t)first);
}

/* With {tagframe} in the names, the numbers start again at each tag of a sheet that is yet one
 * whole sprite. Each tag's run then lies just where the tag says. */
static bool is_whole_by_tags(const sheet *s, const annotations *notes) {
    hash_table starts = {0};
    for (int32_t i = 0; i < notes->tag_count; i++) {
        const grz_tag *const tag = &notes->tags[i];
        grzi_hash_put(s->ctx, &starts, tag_key(s, tag->name, tag->first), true);
    }
    for (const frame_run *run = s->runs; run < s->runs + s->run_count; run++) {
        const frame_name *const name = &s->names[run->first];
        if (*name->tag && name->number <= 1 &&
            !grzi_hash_get(&starts, tag_key(s, name->tag, run->first))) {
            return false;
        }
    }
    return s->sprite_count == 1 && json_object_size(s->tags_shown) > 0 &&
           all_tags_fit(notes, s->builder->frame_count);
}

/* Gives each claim its sprites. False if the claims are to count the sheet's frames: it is one
 * whole sprite, or its names tell nothing. */
static bool attribute(const sheet *s, const annotations *notes, claim *tags, claim *slices) {
    if (is_whole_by_tags(s, notes)) {
        return false;
    }
    if (s->run_count > 1) {
        return settle(s, tags, notes->tag_count) && settle(s, slices, notes->slice_count);
    }
    const int32_t length = s->sprites[0].length;
    return length > s->builder->frame_count ||
           (!all_tags_fit(notes, length) && find_only_tag(s, notes));
}

static bool start_again(const claim *tags, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        if (predecessor(&tags[i], BY_LIKELIHOOD) != NONE) {
            return true;
        }
    }
    return false;
}

void grzi_apply_by_source(import_context *ctx, sprite_builder *builder, const annotations *notes) {
    sheet s = {.ctx = ctx, .builder = builder};
    s.names = grzi_allocate(ctx, SCRATCH, builder->frame_count, sizeof *s.names);
    s.sources = grzi_allocate(ctx, SCRATCH, builder->frame_count, sizeof *s.sources);
    s.sprites = grzi_allocate(ctx, SCRATCH, builder->frame_count, sizeof *s.sprites);
    s.titles = grzi_own(ctx, json_object());
    s.tag_names = grzi_own(ctx, json_object());
    s.tags_shown = grzi_own(ctx, json_object());
    for (int32_t i = 0; i < notes->tag_count; i++) {
        enter(ctx, s.tag_names, notes->tags[i].name, i);
    }
    find_runs(&s);
    claim *const tags = tag_claims(ctx, notes);
    const bool several = start_again(tags, notes->tag_count) && s.run_count > 1;
    find_sprites(&s, several);
    claim *const slices = slice_claims(ctx, notes);
    if (!attribute(&s, notes, tags, slices)) {
        if (several || !all_tags_fit(notes, builder->frame_count)) {
            grzi_warn(ctx, "tags and slices count their own sprite's frames, and the names of the "
                           "frames do not tell which of those the sheet shows: export with "
                           "\"{title} #{tag} {frame}.{extension}\", or one whole sprite");
        }
        grzi_apply_annotations(ctx, builder, notes);
        return;
    }
    shift_tag_runs(&s, notes, tags);
    add_tags(&s, notes, tags);
    for (int32_t i = 0; i < notes->slice_count; i++) {
        warn_of_doubt(&s, &slices[i]);
    }
    for (int32_t i = 0; i < notes->slice_count; i++) {
        grzi_apply_slice(ctx, builder, &notes->slices[i], s.sprites[slices[i].low].first,
                         s.sprites[slices[i].high].end, s.sources);
    }
}
