/* The roles in which a project has a file. A new role is a row here; no file that is kept holds their
 * numbers. */
#ifndef FORMATS_FIELDS_FILE_ROLES_H
#define FORMATS_FIELDS_FILE_ROLES_H

/* ROW(NAME, load, cook, RoleInfo's members). The compiler draws a file's facts with the function load_LOAD
 * and makes its chunks with cook_COOK; either word may be `nothing`. formats/pack/roles.h has RoleInfo. */
#define FILE_ROLES(ROW)                                                                                   \
    ROW(OBJECT, text, text, "object", CODE_A2, TROG_MAX_TEXT_BYTES, ENTRY_OBJECT, .is_text = true,        \
        .kind = FILE_OBJECT)                                                                              \
    ROW(SCENE, text, text, "scene", CODE_B1, TROG_MAX_TEXT_BYTES, ENTRY_SCENE, .is_text = true,           \
        .kind = FILE_SCENE)                                                                               \
    ROW(LEVEL, text, nothing, "level", CODE_D1, TROG_MAX_TEXT_BYTES, .is_text = true, .kind = FILE_LEVEL) \
    ROW(PROJECT, text, nothing, "project", CODE_D2, TROG_MAX_TEXT_BYTES, .is_text = true,                 \
        .kind = FILE_PROJECT)                                                                             \
    ROW(IMAGE, image, image, "image", CODE_A1, TROG_MAX_MEDIA_BYTES, .entry = ENTRY_IMAGE)                \
    ROW(SOUND, nothing, sound, "sound", CODE_A1, TROG_MAX_MEDIA_BYTES, .entry = ENTRY_SOUND)              \
    ROW(VIDEO, nothing, video, "video", CODE_B1, TROG_MAX_MEDIA_BYTES, .entry = ENTRY_VIDEO)              \
    ROW(FONT, nothing, font, "font", CODE_D2, TROG_MAX_INFLATED_BYTES, .entry = ENTRY_FONT)               \
    ROW(SCRIPT, script, script, "script", CODE_A1, TROG_MAX_SCRIPT_BYTES, .entry = ENTRY_SCRIPT)          \
    ROW(TRANSLATIONS, translations, translations, "catalog", CODE_D2, TROG_MAX_PO_BYTES,                  \
        .entry = ENTRY_CATALOG)                                                                           \
    ROW(DATA, data, data, "data", CODE_D2, TROG_MAX_DATA_BYTES, .entry = ENTRY_DATA)                      \
    ROW(MAP, nothing, nothing, "map", .is_external = true)                                                \
    ROW(ASEPRITE, nothing, nothing, "aseprite", .is_external = true)

#define FILE_ROLE_CONSTANT(NAME, ...) FILE_ROLE_##NAME,
typedef enum {
    FILE_ROLES(FILE_ROLE_CONSTANT) FILE_ROLE_COUNT
} FileRole;

#endif
