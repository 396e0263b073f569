#include "formats/schema/file_kinds.h"

#include "base/path.h"
#include "formats/schema/project.h"
#include "formats/schema/scene.h"

static const FileKindInfo file_kinds[FILE_KIND_COUNT] = {
    [FILE_OBJECT] = {"object", "TOF", CODE_A2, &object_type},
    [FILE_SCENE] = {"scene", "TSF", CODE_B1, &scene_type},
    [FILE_LEVEL] = {"level", "TLF", CODE_D1, &level_type},
    [FILE_PROJECT] = {"project", "TPF", CODE_D2, &project_type},
};

const FileKindInfo *file_kind_info(FileKind kind) {
    return &file_kinds[kind];
}

bool file_kind_of_path(const char *path, FileKind *kind) {
    for (FileKind candidate = FILE_OBJECT; candidate < FILE_KIND_COUNT; candidate++) {
        if (path_has_extension(path, file_kinds[candidate].extension)) {
            *kind = candidate;
            return true;
        }
    }
    return false;
}
