#include "formats/pack/roles.h"

#include <assert.h>

#include "base/limits.h"

#define ROLE_INFO(NAME, load, cook, ...) {__VA_ARGS__},
static const RoleInfo roles[] = {FILE_ROLES(ROLE_INFO)};

const RoleInfo *role_info(FileRole role) {
    assert(role < FILE_ROLE_COUNT);
    return &roles[role];
}

FileRole role_of_kind(FileKind kind) {
    FileRole role = 0;
    while (!role_info(role)->is_text || role_info(role)->kind != kind) {
        role++;
    }
    return role;
}
