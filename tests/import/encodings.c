/* Text that is not UTF-8. */
#include "loading.h"

#define BEFORE                                                                                     \
    "{\"meta\":{\"image\":\"walk.png\"},\"frames\":[{\"frame\":{\"w\":4,\"h\":2},\"filename\":\""
#define AFTER "\"}]}"

TEST(every_byte_of_windows_1252_is_read) {
    assert_loads(sprite_from(BEFORE "\x81\x80\xe9\x8d\x8f\x9f\x90\xff\x9d" AFTER));
    assert_string_equal(sprite->frames[0].name, "\xc2\x81€é\xc2\x8d\xc2\x8fŸ\xc2\x90ÿ\xc2\x9d");
    assert_warned("read as Windows-1252");
}

static uint8_t data[512];
static size_t size;

static void put_unit(uint32_t unit, bool big_endian) {
    data[size++] = (uint8_t)(big_endian ? unit >> 8 : unit);
    data[size++] = (uint8_t)(big_endian ? unit : unit >> 8);
}

static void put_ascii(const char *text, bool big_endian) {
    for (; *text; text++) {
        put_unit((uint8_t)*text, big_endian);
    }
}

static grz_status load(void) {
    return load_sprite("test", &(grz_sprite_options){.source = from_memory(data, size)});
}

TEST(utf16_is_read_in_either_order_with_or_without_its_mark) {
    for (int32_t form = 0; form < 4; form++) {
        const bool big_endian = form & 1;
        size = 0;
        if (form & 2) {
            put_unit(0xfeff, big_endian);
        }
        put_ascii(BEFORE, big_endian);
        put_unit(0x8239, big_endian);
        put_unit(0xd83d, big_endian);
        put_unit(0xde80, big_endian);
        put_ascii(AFTER, big_endian);
        assert_loads(load());
        assert_string_equal(sprite->frames[0].name, "船🚀");
        assert_no_warning();

        put_unit(0xd83d, big_endian);
        assert_loads(load());
        put_unit(' ', big_endian);
        assert_refused(load(), GRZ_ERROR_FORMAT, "half a character");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_byte_of_windows_1252_is_read),
        cmocka_unit_test(utf16_is_read_in_either_order_with_or_without_its_mark),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
