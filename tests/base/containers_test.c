#include <math.h>

#include "base/array.h"
#include "base/int_map.h"
#include "base/json.h"
#include "base/vector.h"
#include "tests/support/scratch.h"

Test(int_map, agrees_with_a_plain_array) {
    enum {
        KEY_COUNT = 300
    };
    static int values[KEY_COUNT];
    int *expected[KEY_COUNT] = {0};
    IntMap map = {0};
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        uint64_t key = random_below(&seed, KEY_COUNT);
        expected[key] = random_below(&seed, 2) ? &values[random_below(&seed, KEY_COUNT)] : NULL;
        if (expected[key]) {
            cr_assert(int_map_put(&map, key << 40, expected[key]));
        } else {
            int_map_remove(&map, key << 40);
        }
        size_t count = 0;
        size_t wrong = 0;
        for (key = 0; key < KEY_COUNT; key++) {
            count += expected[key] != NULL;
            wrong += int_map_get(&map, key << 40) != expected[key];
        }
        cr_assert(wrong == 0 && count == map.count, "round %d", round);
    }
    int_map_free(&map);
    cr_expect(map.count == 0 && !int_map_get(&map, 0));
}

Test(array, grows_and_refuses_the_impossible) {
    ARRAY_OF(Vector) points = {0};
    for (int index = 0; index < 100; index++) {
        cr_assert(ARRAY_PUSH(&points, (Vector){index, -index}));
    }
    cr_expect_not(ARRAY_RESERVE(&points, SIZE_MAX));
    cr_expect(points.count == 100 && points.items[99].y == -99);
    ARRAY_FREE(&points);
}

Test(json, places_commas_quotes_and_breaks) {
    Buffer text = {0};
    JsonWriter json = {.out = &text};
    json_begin_object(&json);
    json_put_format(json_key(&json, "a\""), "%d\n", 1);
    json_break(&json, 2);
    json_begin_array(json_key(&json, "b"));
    json_put_number(&json, 0.5);
    json_put_number(&json, NAN);
    json_put_string(&json, NULL);
    json_put_boolean(&json, true);
    json_begin_object(&json);
    json_end_object(&json);
    json_end_array(&json);
    json_break(&json, 0);
    json_end_object(&json);
    cr_expect_str_eq(buffer_text(&text), "{\"a\\\"\": \"1\\n\",\n  \"b\": [0.5, null, null, true, {}]\n}");
    buffer_free(&text);
}

Test(json, indents_by_depth_and_may_leave_out_spaces) {
    Buffer text = {0};
    JsonWriter *json = &(JsonWriter){.out = &text, .compact = true, .indent = 1};
    json_begin_object(json);
    json_begin_array(json_key(json_line(json), "a"));
    json_end_array(json_last_line(json));
    json_begin_array(json_key(json_line(json), "b"));
    json_put_integer(json_line(json), 1);
    buffer_append_text(json_begin_value(json), "2");
    json_end_array(json_last_line(json));
    json_end_object(json_last_line(json));
    cr_expect_str_eq(buffer_text(&text), "{\n \"a\":[],\n \"b\":[\n  1,2\n ]\n}");
    buffer_free(&text);
}

Test(geometry, quarter_turns_are_exact) {
    cr_expect(is_zero(subtract(direction_of_degrees(-450), (Vector){0, -1})));
    cr_expect(is_zero(subtract(direction_of_degrees(180), (Vector){-1, 0})));
    cr_expect_float_eq(direction_of_degrees(30).y, 0.5, 1e-15);
}
