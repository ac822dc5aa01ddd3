/* Public sample files, against the values that an independent reader got from them. They are not
 * part of the project: GRAZE_SAMPLES names their folder, if it is not ../shared/samples. */
#include "loading.h"

#include <jansson.h>

static json_t *rect_json(grz_rect r) {
    return json_pack("[ffff]", r.x, r.y, r.width, r.height);
}

static json_t *sprite_json(grz_file_kind kind) {
    json_t *const frames = json_array();
    for (const grz_frame *f = sprite->frames; f < sprite->frames + sprite->frame_count; f++) {
        json_t *const hitboxes = json_array();
        for (int32_t i = 0; i < f->hitbox_count; i++) {
            json_array_append_new(hitboxes,
                                  json_pack("{ss so}", "name", f->hitboxes[i].name, "box",
                                            rect_json(grz_bounds(&f->hitboxes[i].shape))));
        }
        json_array_append_new(frames, json_pack("{si so}", "solid_pixels", grz_mask_count(&f->mask),
                                                "hitboxes", hitboxes));
    }
    return json_pack("{ss s[ii] si so}", "kind", kind == GRZ_FILE_IMAGE ? "image" : "sprite",
                     "size", sprite->width, sprite->height, "solid_pixels",
                     grz_mask_count(&sprite->frames[0].mask), "frames", frames);
}

static json_t *levels_json(void) {
    json_t *const all = json_array();
    for (const grz_level *l = levels->levels; l < levels->levels + levels->count; l++) {
        json_t *const layers = json_array();
        for (int32_t i = 0; i < l->layer_count; i++) {
            const grz_layer *const layer = &l->layers[i];
            json_array_append_new(layers,
                                  json_pack("{ss s[ff] si so}", "name", layer->name, "tile_size",
                                            layer->map.tile_width, layer->map.tile_height, "cells",
                                            layer->filled, "bounds", rect_json(layer->bounds)));
        }
        json_array_append_new(all, json_pack("{ss so}", "name", l->name, "layers", layers));
    }
    return json_pack("{ss so}", "kind", "map", "levels", all);
}

static bool matches(json_t *expected, const json_t *actual) {
    if (json_is_number(expected)) {
        return json_is_number(actual) && json_number_value(expected) == json_number_value(actual);
    }
    if (!actual || json_typeof(expected) != json_typeof(actual) || json_is_string(expected)) {
        return json_equal(expected, actual);
    }
    bool same = json_array_size(expected) == json_array_size(actual);
    for (size_t i = 0; i < json_array_size(expected); i++) {
        same = same && matches(json_array_get(expected, i), json_array_get(actual, i));
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(expected, key, value) {
        same = same && matches(value, json_object_get(actual, key));
    }
    return same;
}

TEST(every_sample_gives_its_values) {
    const char *folder = getenv("GRAZE_SAMPLES");
    folder = folder ? folder : SOURCE_DIR "/../shared/samples";
    char path[4096];
    (void)snprintf(path, sizeof path, "%s/expected.jsonl", folder);
    FILE *const list = fopen(path, "rb");
    if (!list) {
        print_message("Skipped: there is no %s. GRAZE_SAMPLES names another folder.\n", path);
        skip();
    }
    int32_t count = 0;
    for (char line[8192]; fgets(line, sizeof line, list); count++) {
        json_t *const sample = json_loads(line, 0, NULL);
        (void)snprintf(path, sizeof path, "%s/%s", folder,
                       json_string_value(json_object_get(sample, "file")));
        grz_file_kind kind;
        assert_loads(grz_file_identify(&kind, path, NULL, &report));
        assert_loads(kind == GRZ_FILE_MAP ? load_levels(path, NULL) : load_sprite(path, NULL));
        json_t *const actual = kind == GRZ_FILE_MAP ? levels_json() : sprite_json(kind);
        if (!matches(json_object_get(sample, "expect"), actual)) {
            fail_msg("%s gives %s", path, json_dumps(actual, 0));
        }
        json_decref(actual);
        json_decref(sample);
    }
    (void)fclose(list);
    assert_true(count > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sample_gives_its_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
