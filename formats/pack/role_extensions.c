#include "formats/pack/role_extensions.h"

#include <assert.h>

#define EXTENSIONS(...) ((const char *const[]){__VA_ARGS__, 0})

static const char *const *const extensions[FILE_ROLE_COUNT] = {
    [FILE_ROLE_OBJECT] = EXTENSIONS("tof"),
    [FILE_ROLE_SCENE] = EXTENSIONS("tsf"),
    [FILE_ROLE_LEVEL] = EXTENSIONS("tlf"),
    [FILE_ROLE_PROJECT] = EXTENSIONS("tpf"),
    [FILE_ROLE_IMAGE] = EXTENSIONS("png", "jpg", "jpeg", "webp"),
    [FILE_ROLE_SOUND] = EXTENSIONS("wav", "aif", "aiff", "ogg", "oga", "opus", "flac", "mp3"),
    [FILE_ROLE_VIDEO] = EXTENSIONS("ogv"),
    [FILE_ROLE_FONT] = EXTENSIONS("ttf", "otf"),
    [FILE_ROLE_SCRIPT] = EXTENSIONS("lua"),
    [FILE_ROLE_TRANSLATIONS] = EXTENSIONS("po"),
    [FILE_ROLE_DATA] = EXTENSIONS("csv", "tsv", "json", "txt"),
    [FILE_ROLE_MAP] = EXTENSIONS("tmx", "tmj", "ldtk"),
    [FILE_ROLE_ASEPRITE] = EXTENSIONS("ase", "aseprite", "json"),
};

const char *const *role_extensions(FileRole role) {
    assert(role < FILE_ROLE_COUNT && extensions[role]);
    return extensions[role];
}
