/* What every reader of the script API's table relies on. */
#include "formats/api/script_api.h"
#include "tests/support/scratch.h"

static void check_values(ApiValues values, bool named, const char *row) {
    for (size_t index = 0; index < values.count; index++) {
        const ApiValue *value = &values.items[index];
        cr_expect_neq(value->types, 0, "%s", row);
        cr_expect_eq(value->name != NULL, named, "%s", row);
        cr_expect_eq(value->record != NULL, (value->types & API_RECORD) != 0, "%s", row);
        cr_expect(!value->variadic || index + 1 == values.count, "%s", row);
        cr_expect(!(value->names || value->words) || (value->types & API_STRING), "%s", row);
    }
}

Test(script_api, every_row_is_whole) {
    for (size_t index = 0; index < script_api_count(); index++) {
        const ApiMember *member = script_api_at(index);
        const char *name = member->name;
        cr_expect_eq(script_api_find(member->owner, name), member, "%s is there twice", name);
        cr_expect_eq(member->allowed == 0, member->kind == API_READ_ONLY_FIELD, "%s", name);
        cr_expect(!member->on_scene || member->kind == API_METHOD, "%s", name);
        cr_expect(!member->help || script_api_is_called(member) || member->results.count == 1, "%s", name);
        cr_expect(!member->since || member->kind == API_FIELD || string_equal(member->owner, "object") ||
                      string_equal(member->owner, "handler"),
                  "%s: the libraries' functions are the same in every edition", name);
        check_values(member->parameters, true, name);
        check_values(member->results, false, name);
        const ApiValue *style = script_api_value(member->parameters, API_RECORD);
        if (style) {
            check_values(style->record->keys, true, name);
        }
    }
}

Test(script_api, a_style_is_reached_from_its_function) {
    ApiValues keys = script_api_value(script_api_find("gfx", "rect")->parameters, API_RECORD)->record->keys;
    cr_assert_eq(keys.count, 8);
    cr_expect_str_eq(keys.items[1].name, "colour");
    cr_expect_str_eq(keys.items[1].spelling_of, "color");
}
