/* Custom properties, ids, references and polylines. */
#include "loading.h"

#define PROJECT OPTIONS(.project = FIXTURES "vault.tiled-project")

static char spelled[1024];
#define SPELL(...)                                                                                 \
    (void)snprintf(spelled + strlen(spelled), sizeof spelled - strlen(spelled), __VA_ARGS__)

/* Each value has a letter for its type: `{gold=i25 tint=c00ff00ff path=[p(1,2)]}`. */
static void spell(const grz_property *p) {
    SPELL("%s%s", p->name, *p->name ? "=" : "");
    if (p->type == GRZ_PROPERTY_GROUP || p->type == GRZ_PROPERTY_LIST) {
        SPELL("%c", p->type == GRZ_PROPERTY_LIST ? '[' : '{');
        for (int32_t i = 0; i < p->member_count; i++) {
            SPELL("%s", i ? " " : "");
            spell(&p->members[i]);
        }
        SPELL("%c", p->type == GRZ_PROPERTY_LIST ? ']' : '}');
    } else if (p->type == GRZ_PROPERTY_TEXT) {
        SPELL("'%s'", p->text);
    } else if (p->type == GRZ_PROPERTY_COLOR) {
        SPELL("c%08x", (uint32_t)p->number);
    } else if (p->type == GRZ_PROPERTY_POINT) {
        SPELL("p(%g,%g)", p->point.x, p->point.y);
    } else {
        SPELL("%c%g", "nbif...r"[p->type], p -> number);
    }
}

static const char *spelling(const grz_property *p) {
    spelled[0] = '\0';
    if (p) {
        spell(p);
    }
    return spelled;
}

#define assert_spelled(p, text) assert_string_equal(spelling(p), text)

static const grz_property *of_cell(int32_t column, int32_t row) {
    return level->legend[value_at(&level->map, column, row)].properties;
}

static const char *const vaults[] = {FIXTURES "vault.tmx", FIXTURES "vault.tmj"};

TEST(tiled_gives_typed_properties_in_both_syntaxes) {
    for (int32_t i = 0; i < COUNT_OF(vaults); i++) {
        assert_loads(load_levels(vaults[i], NULL));
        assert_no_warning();
        assert_spelled(level->properties, "{gravity=f9.5 sky=c10203080 sign='\"*/ ?\?/ \\ %n\né'}");
        assert_spelled(level->layers[0].properties, "{depth=i2 echo=b1}");
        assert_spelled(of_cell(1, 1), "{damage=i8}");
        assert_spelled(of_cell(0, 0), "{team='red' damage=i1}");
        assert_null(of_cell(0, 1));
        assert_spelled(level->objects[2].properties, "{team='red' damage=i8 heat=f2}");

        const grz_property *const door = grz_level_object(level, "door")->properties;
        assert_spelled(grz_property_find(door, "sound"), "sound='creak.ogg'");
        assert_spelled(grz_property_find(door, "lost"), "lost=n0");
        assert_spelled(grz_property_find(door, "codes"), "codes=[i4 'b' {gold=i1}]");
        assert_exactly(grz_property_number(grz_property_find(door, "loot"), "gold", 0), 25);
        assert_null(grz_property_find(door, "locked"));
    }
}

TEST(a_project_gives_the_defaults_and_types_of_classes) {
    for (int32_t i = 0; i < COUNT_OF(vaults); i++) {
        assert_loads(load_levels(vaults[i], PROJECT));
        assert_map("+...|#!!#");
        assert_exactly(grz_property_number(level->properties, "dark", 0), 1);
        assert_exactly(grz_property_number(level->properties, "gravity", 0), 9.5);
        assert_spelled(of_cell(1, 1), "{damage=i8 trigger=b1}");
        assert_spelled(level->objects[0].properties,
                       "{team='red' locked=b1 sound='creak.ogg' key=r9 lost=n0 "
                       "loot={gem={size='large' tint=c00ff00ff} gold=i25} "
                       "codes=[i4 'b' {gem={size='large' tint=n0} gold=i1}]}");
    }
}

TEST(a_project_that_is_wrong_is_named) {
    offer("loop",
          "[{\"name\": \"A\", \"members\": [{\"type\": \"class\", \"propertyType\": \"A\"}]}]");
    assert_refused(levels_from(TMX(1, 1, "<group class='A'/>"), OPTIONS(.project = "loop")),
                   GRZ_ERROR_LIMIT, "a class holds itself");
    assert_refused(levels_from(TMX(1, 1, ""), OPTIONS(.project = "cave.tmj")), GRZ_ERROR_FORMAT,
                   "cave.tmj: this is not a Tiled project");
    assert_refused(levels_from(TMX(1, 1, ""), OPTIONS(.project = "gone")), GRZ_ERROR_FILE,
                   "the `project` option: it refers to \"gone\"");
    assert_loads(levels_from("1,0", PROJECT));
    assert_warned("the project given is not used");
}

TEST(objects_have_ids_references_and_polylines) {
    assert_loads(load_levels(vaults[0], NULL));
    const grz_object *const door = grz_level_object_by_id(level, 7);
    const int32_t key = (int32_t)grz_property_number(door->properties, "key", 0);
    assert_string_equal(grz_level_object_by_id(level, key)->name, "key");
    assert_string_equal(grz_property_find(door->properties, "key")->text, "9");
    assert_null(grz_level_object_by_id(level, 1));
    assert_null(grz_level_object_by_id(NULL, 7));
    assert_null(door->polyline);

    const grz_polyline *const patrol = grz_level_object(level, "patrol")->polyline;
    assert_true(patrol->count == 3 && !patrol->closed);
    assert_vec(patrol->points[2], 3.5, 18);
    assert_true(grz_level_object(level, "fence")->polyline->closed);

    assert_loads(levels_from(TMX(1, 1, "<objectgroup><object/></objectgroup>"), NULL));
    assert_null(grz_level_object_by_id(level, 0));
}

TEST(a_number_that_is_not_there_gives_the_fallback) {
    assert_loads(load_levels(vaults[0], NULL));
    assert_exactly(grz_property_number(level->properties, "sign", -1), -1);
    assert_exactly(grz_property_number(level->properties, "Gravity", -1), -1);
    assert_exactly(grz_property_number(level->properties, NULL, -1), -1);
    assert_exactly(grz_property_number(NULL, "gravity", -1), -1);
    assert_exactly(grz_property_number(level->properties, "sky", -1), 0x10203080);
}

TEST(a_value_that_is_not_of_its_type_is_kept_as_written) {
    assert_loads(levels_from(TMX(1, 1,
                                 "<properties><property name='a' type='int' value='1.5'/>"
                                 "<property name='b' type='color' value='red'/>"
                                 "<property name='c' type='bool' value='No'/>"
                                 "<property name='d' type='float' value='1,5'/>"
                                 "<property name='e' type='object' value='-1'/>"
                                 "<property name='f' type='novel' value='1'/></properties>"),
                             NULL));
    assert_spelled(level->properties, "{a='1.5' b='red' c=b0 d='1,5' e='-1' f='1'}");
    assert_warned("the property \"d\" is not of the type that it states");
    assert_warned("the property \"f\" has the unknown type \"novel\"");
}

TEST(json_from_before_tiled_1_2_has_its_types_apart) {
    assert_loads(levels_from(
        "{\"tilewidth\": 8, \"tileheight\": 8, \"properties\": {\"a\": 2, \"b\": \"#102030\"}, "
        "\"propertytypes\": {\"a\": \"float\", \"b\": \"color\"}, \"tilesets\": [{"
        "\"tileproperties\": {\"0\": {\"c\": 1}}, \"tilepropertytypes\": {\"0\": {\"c\": "
        "\"float\"}}}], \"layers\": [{\"width\": 2, \"height\": 1, \"data\": [1, 0]}]}",
        NULL));
    assert_spelled(level->properties, "{a=f2 b=c102030ff}");
    assert_spelled(of_cell(0, 0), "{c=f1}");
}

TEST(options_go_by_values_of_any_type) {
    assert_loads(load_levels(vaults[0], OPTIONS(.trigger = "heat=2,key=9")));
    assert_int_equal(level->objects[0].kind, GRZ_TILE_TRIGGER);
    assert_int_equal(level->objects[2].kind, GRZ_TILE_TRIGGER);
    assert_loads(load_levels(FIXTURES "vault.ldtk", OPTIONS(.trigger = "tint=#BE4A2F")));
    assert_int_equal(level->objects[0].kind, GRZ_TILE_TRIGGER);
}

TEST(ldtk_gives_fields_tags_and_references) {
    assert_loads(load_levels(FIXTURES "vault.ldtk", NULL));
    assert_no_warning();
    assert_spelled(level->properties, "{music='drip.ogg' iid='v-1'}");
    assert_spelled(level->objects[0].properties,
                   "{opens=r1 path=[p(12,12) p(28,4)] life=i3 speeds=[f2 n0] tint=cbe4a2fff "
                   "item='Key' icon={tilesetUid=i5 x=i16 y=i0 w=i16 h=i16} iid='e-1'}");
    assert_string_equal(grz_level_object_by_id(level, 1)->class_name, "Door");
    assert_string_equal(grz_property_find(level->objects[0].properties, "opens")->text, "e-2");
    assert_spelled(of_cell(0, 0), "{Solid=b1 Icy=b1 data='slip 2'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tiled_gives_typed_properties_in_both_syntaxes),
        cmocka_unit_test(a_project_gives_the_defaults_and_types_of_classes),
        cmocka_unit_test(a_project_that_is_wrong_is_named),
        cmocka_unit_test(objects_have_ids_references_and_polylines),
        cmocka_unit_test(a_number_that_is_not_there_gives_the_fallback),
        cmocka_unit_test(a_value_that_is_not_of_its_type_is_kept_as_written),
        cmocka_unit_test(json_from_before_tiled_1_2_has_its_types_apart),
        cmocka_unit_test(options_go_by_values_of_any_type),
        cmocka_unit_test(ldtk_gives_fields_tags_and_references),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
