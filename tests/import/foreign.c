/* Files of other tools are refused by name, by every call that opens one. */
#include "loading.h"

#define CASE(content, name)                                                                        \
    { content, sizeof(content) - 1, name }

TEST(another_format_is_named_by_each_loader) {
    static const struct {
        const char *content;
        size_t size;
        const char *name;
    } cases[] = {
        CASE("\nhero.png\nsize: 8, 4\nformat: RGBA8888\nfilter: Nearest, Nearest\nrepeat: none\n"
             "hero\n  rotate: false\n  xy: 0, 0\n",
             "libGDX"),
        CASE("hero.png\r\n\tsize:8,4\r\nhead\r\n\tbounds:0,0,4,4\r\n", "Spine"),
        CASE("{\"skeleton\": {\"spine\": \"4.1\"}, \"bones\": []}", "Spine"),
        CASE("<TextureAtlas imagePath=\"a.png\"><SubTexture/></TextureAtlas>", "Starling"),
        CASE("<?xml version=\"1.0\"?>\n<!-- <map> -->\n<TextureAtlas/>", "Starling"),
        CASE("\xef\xbb\xbf[gd_scene load_steps=2 format=3]\n\n[node name=\"A\"]", "Godot"),
        CASE("[gd_resource type=\"TileSet\" format=3]", "Godot"),
        CASE("{\"ogmoVersion\": \"3.4.0\", \"tilesets\": [], \"layers\": []}", "Ogmo"),
        CASE("<level width=\"32\"><walls exportMode=\"Bitstring\">10</walls></level>", "Ogmo"),
        CASE("<Scene name=\"a\"/>", "XML, but not Tiled's"),
        CASE("return {\n  version = \"1.5\",\n}", "Lua"),
        CASE("[map]\nwidth=20\nheight = 9\nmusic=cave.ogg\n", "settings"),
        CASE("BM\x3a\0\0\0\0\0\0\0\x36", "a BMP image"),
        CASE("GIF87a\1\0\1\0", "a GIF image"),
        CASE("RIFF\x1a\0\0\0WEBPVP8L", "a WebP")};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        const grz_source source = from_memory(cases[i].content, cases[i].size);
        grz_file_kind kind;
        assert_refused(grz_file_identify(&kind, "a", &source, &report), GRZ_ERROR_FORMAT,
                       cases[i].name);
        assert_refused(load_levels("a", OPTIONS(.source = source)), GRZ_ERROR_FORMAT,
                       cases[i].name);
        assert_refused(load_sprite("a", &(grz_sprite_options){.source = source}), GRZ_ERROR_FORMAT,
                       cases[i].name);
    }
}

TEST(a_text_map_that_looks_a_little_like_one_still_loads) {
    static const char *const cases[][2] = {{"BM.\n.##", "##.|.##"},
                                           {"<A.>\n####", "##.#|####"},
                                           {"PE=.\nab:.\ncd=.", "###.|###.|###."},
                                           {"name: cave\nsize: 2, 1\nmusic: drip\n1,0", "#."}};
    for (int32_t i = 0; i < COUNT_OF(cases); i++) {
        assert_loads(levels_from(cases[i][0], NULL));
        assert_map(cases[i][1]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_format_is_named_by_each_loader),
        cmocka_unit_test(a_text_map_that_looks_a_little_like_one_still_loads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
