/* Each row of the table of file roles is whole, and agrees with the other tables. */
#include "base/strings.h"
#include "formats/pack/roles.h"
#include "formats/schema/file_kinds.h"
#include "tests/support/scratch.h"

#define COOK_WORD(NAME, load, cook, ...) #cook,

Test(file_roles, every_row_is_whole) {
    static const char *const cooks[] = {FILE_ROLES(COOK_WORD)};
    for (FileRole role = 0; role < FILE_ROLE_COUNT; role++) {
        const RoleInfo *info = role_info(role);
        cr_expect_eq(info->size_limit == 0, info->is_external, "%s", info->word);
        cr_expect_eq(info->entry == 0, string_equal(cooks[role], "nothing"), "%s", info->word);
        cr_expect(!info->entry || string_equal(entry_kind_name(info->entry), info->word), "%s", info->word);
        for (FileRole other = 0; other < role; other++) {
            cr_expect_str_neq(role_info(other)->word, info->word);
        }
    }
}

Test(file_roles, every_kind_of_source_file_has_one) {
    for (FileKind kind = FILE_OBJECT; kind < FILE_KIND_COUNT; kind++) {
        const RoleInfo *info = role_info(role_of_kind(kind));
        cr_expect_str_eq(info->word, file_kind_info(kind)->word);
        cr_expect_eq(info->code, file_kind_info(kind)->code);
    }
}
