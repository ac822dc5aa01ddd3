/* Hitboxes' properties and painted hitboxes, from the sprite and through the hitbox file. */
#include "loading.h"

#include <math.h>

static const grz_sprite_options with_layers = {.hitbox_layers = "HURTBOX , attacks"};

static char *describe(char *to, const grz_property *p) {
    to += sprintf(to, "%s%s", p->name, *p->name ? "=" : "");
    switch (p->type) {
    case GRZ_PROPERTY_NULL:
        return to + sprintf(to, "null");
    case GRZ_PROPERTY_BOOL:
        return to + sprintf(to, "%s", p->number != 0 ? "true" : "false");
    case GRZ_PROPERTY_INT:
        return to + sprintf(to, "%.0f", p->number);
    case GRZ_PROPERTY_FLOAT:
        return to + sprintf(to, "%gf", p->number);
    case GRZ_PROPERTY_TEXT:
        return to + sprintf(to, "'%s'", p->text);
    case GRZ_PROPERTY_COLOR:
        return to + sprintf(to, "#%08x", (unsigned)p->number);
    case GRZ_PROPERTY_POINT:
        return to + sprintf(to, "(%g,%g)", p->point.x, p->point.y);
    case GRZ_PROPERTY_REFERENCE:
        return to + sprintf(to, "@%s", p->text);
    default:
        to += sprintf(to, p->type == GRZ_PROPERTY_LIST ? "[" : "{");
        for (int32_t i = 0; i < p->member_count; i++) {
            to = describe(to + sprintf(to, "%s", i ? " " : ""), &p->members[i]);
        }
        return to + sprintf(to, p->type == GRZ_PROPERTY_LIST ? "]" : "}");
    }
}

static const char *properties_of(int32_t frame, int32_t index) {
    static char text[2048];
    assert_in_range(index, 0, sprite->frames[frame].hitbox_count - 1);
    const grz_property *const group = sprite->frames[frame].hitboxes[index].properties;
    text[0] = '\0';
    if (group) {
        describe(text, group);
    }
    return text;
}

static const char head[] =
    "{armoured=true i8=-2 u8=254 i16=-300 u32=4000000000 i64=-1099511627776 u64=9.22337e+18f "
    "fixed=-1.5f float=2f double=0.1f nan=null sound='clang\né' push=(3,-4) size={width=5 "
    "height=6} "
    "rect={x=1 y=2 width=3 height=4} same=[7 8] mixed=[false 'a'] drop={gold=9} "
    "id='00010203-0405-0607-0809-0a0b0c0d0e0f' me/ext={on=true} data='weak spot' color=#102030ff}";

TEST(a_slice_has_its_user_data) {
    assert_loads(load_sprite(FIXTURES "boxer.aseprite", NULL));
    assert_no_warning();
    assert_string_equal(properties_of(2, 0), head);
    assert_loads(load_sprite(FIXTURES "knight.aseprite", NULL));
    assert_null(sprite->frames[0].hitboxes[0].properties);

    assert_loads(load_sprite(FIXTURES "troop.json", NULL));
    assert_string_equal(properties_of(0, 0),
                        "{damage=9 drop={gold=3} speed=1.5f kind='fire' lit=true "
                        "data='damage=8, speed=1.5\nkind = fire;lit=true' color=#0000ffff}");
    assert_string_equal(properties_of(4, 0), "{data='x = y, or not'}");
}

/* A copy of a fixture in the scratch folder, with the byte at an offset from a mark changed. */
static const char *copy_changed(const char *mark, size_t offset, char byte) {
    blob b = read_blob(FIXTURES "boxer.aseprite");
    size_t at = 0;
    while (memcmp(b.data + at, mark, strlen(mark)) != 0) {
        at++;
    }
    b.data[at + offset] = byte;
    assert_ok(grz_file_save(scratch("boxer.ase"), b.data, b.size, NULL));
    return scratch("boxer.ase");
}

static const char *fresh_copy(void) {
    (void)remove(scratch("boxer.hitbox.json"));
    return copy_changed("head", 0, 'h');
}

TEST(damaged_user_data_costs_only_itself) {
    fresh_copy();
    assert_loads(load_sprite(copy_changed("armoured", 8, 99), NULL));
    assert_warned("unknown type 99, so the rest of the user data is left out");
    assert_string_equal(report.error, "");
    assert_string_equal(properties_of(0, 0), "{data='weak spot' color=#102030ff}");
    assert_loads(load_sprite(copy_changed("a.pal", 5, 6), NULL));
    assert_warned("extension 5, which is not there");
}

static const char *shape_of(int32_t frame, const char *name) {
    const grz_shape *const shape = grz_frame_hitbox(&sprite->frames[frame], name);
    return shape ? shapes_text(shape, 1) : "";
}

static void assert_painted(void) {
    assert_no_warning();
    assert_string_equal(mask_picture(&sprite->frames[0].mask), "#...|....|....|....");
    assert_string_equal(shape_of(0, "Hurtbox"), "box 0 1 3 2");
    assert_string_equal(shape_of(1, "Hurtbox"), "box 0 1 3 2");
    assert_string_equal(shape_of(2, "Hurtbox"), "box 3 3 1 1");
    assert_string_equal(shape_of(0, "fist"), "mask 2 2 2 2");
    assert_string_equal(mask_picture(sprite->frames[0].hitboxes[2].shape.mask), "#.|##");
    assert_string_equal(shape_of(1, "fist"), "");
    assert_string_equal(properties_of(0, 0), head);
    assert_string_equal(properties_of(1, 1), "{damage=2 data='damage=2' side='left'}");
    assert_string_equal(properties_of(2, 1), "{damage=1 side='left' data='damage=1; side=left'}");
    assert_string_equal(properties_of(0, 2), "{team='red' data='team=red'}");
}

TEST(named_layers_are_hitboxes_and_not_art) {
    assert_loads(load_sprite(FIXTURES "boxer.aseprite", NULL));
    assert_string_equal(mask_picture(&sprite->frames[0].mask), "#...|....|..#.|..##");
    assert_int_equal(sprite->frames[0].hitbox_count, 1);
    assert_loads(load_sprite(FIXTURES "boxer.aseprite", &with_layers));
    assert_painted();
}

static grz_status load_layers(const char *path, const char *layers) {
    return load_sprite(path, &(grz_sprite_options){.hitbox_layers = layers});
}

TEST(a_wrong_or_missing_layer_name_is_reported) {
    assert_refused(
        load_layers(FIXTURES "boxer.aseprite", "hit"), GRZ_ERROR_NAME,
        "no layer is named \"hit\" (in hitbox_layers); the layers are: \"body\", \"Hurtbox\"");
    assert_refused(load_layers(FIXTURES "boxer.aseprite", "\xff"), GRZ_ERROR_OPTION, "not UTF-8");
    assert_loads(load_layers(FIXTURES "boxer.aseprite", "hit,fist"));
    assert_warned("no layer is named \"hit\"");
    assert_loads(load_layers(FIXTURES "walk.json", "hit"));
    assert_warned("only an Aseprite file has layers");
    assert_loads(load_layers(FIXTURES "painted.aseprite", NULL));
    assert_warned("painted on \"Hitbox\", set \"hitbox_layers\"");
    assert_loads(load_layers(FIXTURES "painted.aseprite", ""));
    assert_no_warning();
}

static grz_status save(const grz_sprite *edited) {
    return grz_sprite_save_hitboxes(edited, scratch("boxer.ase"), &report);
}

TEST(the_hitbox_file_keeps_the_layers_and_lets_user_data_through) {
    assert_loads(load_sprite(fresh_copy(), &with_layers));
    assert_loads(save(sprite));
    const blob saved = read_blob(scratch("boxer.hitbox.json"));
    assert_holds(saved.data, "\"version\": 1,");
    assert_null(strstr(saved.data, "properties"));
    assert_loads(load_sprite(scratch("boxer.ase"), NULL));
    assert_painted();
    assert_loads(load_sprite(copy_changed("team=red", 5, 'b'), NULL));
    assert_no_warning();
    assert_string_equal(properties_of(0, 2), "{team='bed' data='team=bed'}");
}

TEST(slices_that_change_behind_a_hitbox_file_are_named) {
    assert_loads(load_sprite(fresh_copy(), &with_layers));
    assert_loads(save(sprite));
    /* Users' files hold these sums, so the way that they are made must stay. */
    const blob saved = read_blob(scratch("boxer.hitbox.json"));
    assert_holds(saved.data, "{\"head\": 1215548605, \"Hurtbox\": 420112381, \"fist\": 153196468}");

    assert_loads(load_sprite(copy_changed("head", 8, 1), NULL));
    assert_warned(
        "boxer.hitbox.json: this file hides the sprite's own hitboxes, and \"head\" changed");
    assert_string_equal(shape_of(0, "head"), "box 0 0 1 1");
    assert_loads(load_sprite(copy_changed("head", 0, 'l'), NULL));
    assert_warned("\"lead\", \"head\" changed");
    assert_loads(save(sprite));
    assert_loads(load_sprite(scratch("boxer.ase"), NULL));
    assert_no_warning();

    offer("boxer.hitbox.json", "{\"version\": 1, \"slice_checksums\": {}, \"pivot\": [1, 1]}");
    assert_loads(
        load_sprite("boxer.aseprite", &(grz_sprite_options){.source = from_memory(NULL, 0)}));
    assert_no_warning();
}

static grz_status save_with(const grz_property *properties) {
    grz_hitbox hitbox = {.name = "other", .properties = properties};
    assert_ok(grz_point(&hitbox.shape, 1, 1));
    const grz_frame frame = {.hitboxes = &hitbox, .hitbox_count = 1};
    return save(&(grz_sprite){.frames = &frame, .frame_count = 1});
}

static grz_status save_member(grz_property member) {
    return save_with(
        &(grz_property){.type = GRZ_PROPERTY_GROUP, .members = &member, .member_count = 1});
}

static const char *reloaded(void) {
    assert_loads(load_sprite(scratch("boxer.ase"), NULL));
    assert_no_warning();
    return properties_of(0, 0);
}

TEST(every_type_of_property_is_saved_and_loaded) {
    assert_loads(load_sprite(fresh_copy(), NULL));
    assert_loads(save_with(sprite->frames[0].hitboxes[0].properties));
    assert_string_equal(reloaded(), head);
    assert_loads(save_with(NULL));
    assert_string_equal(reloaded(), head);
    assert_loads(save_with(&(grz_property){.type = GRZ_PROPERTY_GROUP}));
    assert_string_equal(reloaded(), "");

    assert_loads(
        save_member((grz_property){.name = "to", .type = GRZ_PROPERTY_REFERENCE, .text = "7"}));
    assert_string_equal(reloaded(), "{to=@7}");
    assert_exactly(grz_property_number(sprite->frames[0].hitboxes[0].properties, "to", 0), 7);
    assert_loads(
        save_member((grz_property){.name = "to", .type = GRZ_PROPERTY_REFERENCE, .number = 9}));
    assert_string_equal(reloaded(), "{to=@9}");
    const grz_property lookalike = {.name = "$color", .type = GRZ_PROPERTY_TEXT, .text = "#ffffff"};
    assert_loads(save_member((grz_property){
        .name = "g", .type = GRZ_PROPERTY_GROUP, .members = &lookalike, .member_count = 1}));
    assert_string_equal(reloaded(), "{g={$color='#ffffff'}}");
}

TEST(properties_that_could_not_be_loaded_again_are_refused) {
    fresh_copy();
    assert_refused(save_with(&(grz_property){.type = GRZ_PROPERTY_INT}), GRZ_ERROR_OPTION,
                   "hitbox 0: its properties are not a group");
    assert_refused(save_member((grz_property){.type = GRZ_PROPERTY_FLOAT, .number = NAN}),
                   GRZ_ERROR_OPTION, "NaN");
    assert_refused(save_member((grz_property){.name = "\xff"}), GRZ_ERROR_OPTION, "not UTF-8");
    assert_refused(save_member((grz_property){.type = (grz_property_type)15}), GRZ_ERROR_OPTION,
                   "unknown type 15");
    const grz_property twins[2] = {{.name = "a"}, {.name = "a"}};
    grz_property group = {.type = GRZ_PROPERTY_GROUP, .members = twins, .member_count = 2};
    assert_refused(save_with(&group), GRZ_ERROR_OPTION, "are named \"a\"");
    group.members = &group;
    group.member_count = 1;
    assert_refused(save_with(&group), GRZ_ERROR_LIMIT, "nest past");
}

TEST(a_games_own_key_of_that_name_still_opens) {
    offer("ship.hitbox.json",
          "{\"version\": 1, \"hitboxes\": [{\"point\": [0, 0], \"properties\": 7}, {\"point\": [0, "
          "0], "
          "\"properties\": {\"a\": {\"$color\": \"red\"}, \"b\": {\"$color\": \"#FF8000\"}}}]}");
    assert_loads(load_sprite("ship.png", &(grz_sprite_options){.source = from_memory(NULL, 0)}));
    assert_warned("\"properties\" is passed over");
    assert_string_equal(properties_of(0, 0), "");
    assert_string_equal(properties_of(0, 1), "{a={$color='red'} b=#ff8000ff}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slice_has_its_user_data),
        cmocka_unit_test(damaged_user_data_costs_only_itself),
        cmocka_unit_test(named_layers_are_hitboxes_and_not_art),
        cmocka_unit_test(a_wrong_or_missing_layer_name_is_reported),
        cmocka_unit_test(the_hitbox_file_keeps_the_layers_and_lets_user_data_through),
        cmocka_unit_test(slices_that_change_behind_a_hitbox_file_are_named),
        cmocka_unit_test(every_type_of_property_is_saved_and_loaded),
        cmocka_unit_test(properties_that_could_not_be_loaded_again_are_refused),
        cmocka_unit_test(a_games_own_key_of_that_name_still_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
