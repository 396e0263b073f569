/* The field tables of level files, project files and a pack's manifest. */
#include "formats/rules/project.h"
#include "base/path.h"
#include "base/strings.h"
#include "base/version.h"
#include "formats/fields/checks.h"
#include "formats/rules/text.h"
#include "formats/rules/translation.h"
#include "formats/schema/keys.h"
#include "formats/schema/manifest.h"
#include "formats/schema/object.h"
#include "formats/translation/language_code.h"

/* Leaves room in a file name for "_L1000.TBF" and a writer's temporary name. */
#define LONGEST_PROJECT_NAME 200

static bool check_level(const RecordCheck *check, void *record) {
    const Level *level = record;
    return level->scenes.count <= TROG_MAX_SCENES ||
           diagnose_report(check->diagnostics,
                           &(Report){.rule = &rule_too_many_scenes,
                                     .span = level->scenes.items[TROG_MAX_SCENES].span,
                                     .hint = "move some to another level"},
                           "a level holds at most %d scenes, and this one has %zu", TROG_MAX_SCENES,
                           level->scenes.count);
}

static const Field level_fields[] = {
    {FIELD(Level, name, 1, "name", FIELD_STRING), .flags = FIELD_REQUIRED, .help = "Unique in the project."},
    {WAS_FIELD(Level, 3), .help = "An earlier name. Games saved under it belong here."},
    {FIELD(Level, scenes, 2, "scene", FIELD_FILES), .flags = FIELD_REQUIRED, .role = FILE_ROLE_SCENE,
     .help = "Its scenes, at most 25. Play starts at the first."},
};

const RecordType level_type = {RECORD_TYPE(Level, "level", level_fields), .check = check_level,
                               .help = "A level file (TLF). Each level becomes one pack."};

static bool check_action(const RecordCheck *check, void *record) {
    const Action *action = record;
    bool is_sound = true;
    for (size_t index = 0; index < action->inputs.count; index++) {
        const char *name = action->inputs.items[index];
        if (input_find(name) >= 0) {
            continue;
        }
        Report report = {
            .rule = &rule_unknown_input,
            .span = text_value_span(action->origin, index),
            .suggestion = input_suggest(name),
            .hint = "inputs are named like \"Space\", \"A\", \"Left\", \"pad:a\" and \"mouse:left\""};
        is_sound = diagnose_report(check->diagnostics, &report, "no key or button is named '%s'", name);
    }
    return is_sound;
}

static const Field action_fields[] = {
    {FIELD(Action, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "Its name in scripts."},
    {FIELD(Action, inputs, 2, "inputs", FIELD_STRINGS), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .help = "Keys and buttons, such as \"Space\" and \"pad:a\"."},
};

static const RecordType action_type = {RECORD_TYPE(Action, "action", action_fields), .check = check_action,
                                       .help = "Binds keys and buttons to a name."};

static const RecordType player_action_type = {RECORD_TYPE(Action, "player_action", action_fields),
                                              .check = check_action,
                                              .help = "One player's keys and buttons for an action."};

static const Field player_fields[] = {
    {FIELD(PlayerKeys, number, 1, "number", FIELD_INTEGER), .flags = NAME_LABEL, RANGE(1, TROG_MAX_PLAYERS),
     .help = "As scripts know the player."},
    {FIELD(PlayerKeys, actions, 2, "action", FIELD_RECORDS), .record = &player_action_type,
     .help = "The first player loses the keys that another is given here."},
};

static const RecordType player_type = {RECORD_TYPE(PlayerKeys, "player", player_fields),
                                       .help = "A player's own keys."};

static bool check_action_exists(const RecordCheck *check, const Project *project, const Action *wanted) {
    Suggester suggester = {.wanted = wanted->name};
    bool exists = wanted->name == NULL;
    for (const DefaultAction *action = default_actions; !exists && action->name; action++) {
        exists = string_equal(action->name, wanted->name);
        suggester_offer(&suggester, action->name);
    }
    for (size_t index = 0; !exists && index < project->actions.count; index++) {
        const char *name = project->actions.items[index].name;
        exists = string_equal(name, wanted->name);
        suggester_offer(&suggester, name ? name : "");
    }
    Report report = {.rule = &rule_unknown_action,
                     .span = record_span(wanted->origin, "name"),
                     .suggestion = suggester.best,
                     .hint = "give the action a line of its own, outside the `player` block"};
    return exists ||
           diagnose_report(check->diagnostics, &report, "the game has no action named '%s'", wanted->name);
}

static const Field font_fields[] = {
    {FIELD(Font, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL, .help = "Its name in a text style."},
    {FIELD(Font, file, 2, "file", FIELD_FILE), .flags = FIELD_REQUIRED, .role = FILE_ROLE_FONT,
     .help = "TrueType or OpenType."},
    {FIELD(Font, size, 3, "size", FIELD_INTEGER), RANGE(1, 1024), .step = 1, .initial = {16},
     .help = "In pixels."},
    {FIELD(Font, fallbacks, 4, "fallback", FIELD_FILES), .role = FILE_ROLE_FONT, .pack_version = 2,
     .help = "A font for the characters that those before it lack."},
    {FIELD(Font, weight, 5, "weight", FIELD_INTEGER), RANGE(1, 1000), .step = 100, .pack_version = 2,
     .help = "Of a variable font: 400 is regular, 700 bold. From edition 2027 the default is 400."},
    {FIELD(Font, subset, 6, "subset", FIELD_BOOLEAN), .flags = FIELD_TEXT_ONLY,
     .help = "Whether its files are cut down to the characters that the game uses."},
    {FIELD(Font, keep, 7, "keep", FIELD_STRING), .flags = FIELD_TEXT_ONLY | FIELD_PROSE,
     .help = "More characters for `subset` to keep, such as those that players type. \"À-ÿ\" is a range."},
};

static const RecordType font_type = {RECORD_TYPE(Font, "font", font_fields), .help = "A font at one size."};

static const Field language_fields[] = {
    {FIELD(Language, code, 1, "code", FIELD_STRING), .flags = NAME_LABEL, .help = "Such as fr or pt_BR."},
    {FIELD(Language, file, 2, "file", FIELD_FILE), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .role = FILE_ROLE_TRANSLATIONS, .help = "A gettext PO file."},
};

static const RecordType language_type = {RECORD_TYPE(Language, "language", language_fields),
                                         .help = "A language that the game's text is translated into."};

static bool check_language_code(const RecordCheck *check, const char *code, Span span) {
    Report report = {
        .rule = &rule_bad_language, .span = span, .hint = "codes look like fr, pt_BR and zh-Hant"};
    return !code || language_code_is_sound(code) ||
           diagnose_report(check->diagnostics, &report, "'%s' is not the code of a language", code);
}

static bool check_languages(const RecordCheck *check, const Project *project) {
    if (project->languages.count > TROG_MAX_LANGUAGES) {
        return diagnose(check->diagnostics, &rule_bad_language,
                        text_label_span(project->languages.items[TROG_MAX_LANGUAGES].origin),
                        "a project has at most %d languages", TROG_MAX_LANGUAGES);
    }
    bool is_sound =
        check_language_code(check, project->first_language, record_span(project->origin, "first_language"));
    for (size_t index = 0; index < project->languages.count; index++) {
        const Language *language = &project->languages.items[index];
        Span span = text_label_span(language->origin);
        is_sound &= check_language_code(check, language->code, span);
        for (size_t earlier = 0; language->code && earlier < index; earlier++) {
            const char *other = project->languages.items[earlier].code;
            if (other && !string_equal(other, language->code) &&
                language_codes_equal(bytes_of_text(other), bytes_of_text(language->code))) {
                is_sound = diagnose(check->diagnostics, &rule_bad_language, span,
                                    "'%s' is the same language as '%s'", language->code, other);
            }
        }
    }
    return is_sound;
}

static const Field data_fields[] = {
    {FIELD(DataSource, name, 1, "name", FIELD_STRING), .flags = NAME_LABEL,
     .help = "Its name for game.data."},
    {FIELD(DataSource, file, 2, "file", FIELD_FILE), .flags = FIELD_INLINE | FIELD_REQUIRED,
     .role = FILE_ROLE_DATA, .help = "CSV, TSV or JSON, by its extension; or else plain text."},
};

static const RecordType data_type = {RECORD_TYPE(DataSource, "data", data_fields),
                                     .help = "A table, tree or text that scripts can read."};

const char *project_name_problem(const char *name) {
    size_t length = strlen(name);
    if (length == 0 || length > LONGEST_PROJECT_NAME) {
        return length ? "it is too long" : "it is empty";
    }
    if (strchr(". ", name[0]) || strchr(". ", name[length - 1])) {
        return "it starts or ends with a dot or a space";
    }
    return path_name_problem(name);
}

const char *project_title(const Project *project) {
    return project->title && project->title[0] ? project->title : project->name;
}

static bool check_label(const RecordCheck *check, const Project *project, const char *key, const char *text) {
    return !text || (strlen(text) <= LONGEST_PROJECT_NAME && !strpbrk(text, "\r\n")) ||
           diagnose(check->diagnostics, &rule_bad_text, record_span(project->origin, key),
                    "the %s must be one line of at most %d bytes", key, LONGEST_PROJECT_NAME);
}

static bool check_portable(const RecordCheck *check, const char *name, Span span) {
    const char *problem = name ? project_name_problem(name) : NULL;
    return !problem || diagnose(check->diagnostics, &rule_unportable_name, span,
                                "'%s' cannot be a file name everywhere: %s", name, problem);
}

static bool check_project(const RecordCheck *check, void *record) {
    Project *project = record;
    bool is_sound = check_portable(check, project->name, record_span(project->origin, "name"));
    if (!is_sound) {
        project->name = NULL; /* later passes make paths from it */
    }
    is_sound &= check_label(check, project, "title", project->title);
    is_sound &= check_label(check, project, "version", project->version);
    is_sound &= check_languages(check, project);
    for (size_t index = 0; index < project->was.count; index++) {
        is_sound &= check_portable(check, project->was.items[index],
                                   record_repeated_span(project->origin, "was", index));
    }
    for (size_t player = 0; player < project->players.count; player++) {
        ActionList actions = project->players.items[player].actions;
        for (size_t index = 0; index < actions.count; index++) {
            is_sound &= check_action_exists(check, project, &actions.items[index]);
        }
    }
    return is_sound;
}

static const Field project_fields[] = {
    {FIELD(Project, name, 1, "name", FIELD_STRING), .flags = FIELD_REQUIRED,
     .help = "Names the packs, so it must be a portable file name."},
    {WAS_FIELD(Project, 8), .help = "An earlier name. The game takes over the saves in that name's folder."},
    {FIELD(Project, title, 20, "title", FIELD_STRING), .pack_version = 2,
     .help = "What players see the game called, as on its window. The default is its name."},
    {FIELD(Project, version, 21, "version", FIELD_STRING), .pack_version = 2,
     .help = "The game's own version, such as \"1.2\", for the properties of an export."},
    {FIELD(Project, icon, 22, "icon", FIELD_FILE), .role = FILE_ROLE_IMAGE, .pack_version = 2,
     .help = "An image, best square, for the window and for an export."},
    {FIELD(Project, edition, 7, "edition", FIELD_INTEGER), RANGE(TROG_FIRST_EDITION, TROG_NEWEST_EDITION),
     .choices = (const char *const[]){"2026", "2027", NULL}, .step = 1, .initial = {TROG_FIRST_EDITION},
     .pack_version = 2, .choice_hint = "for a later edition, update trogc and trogplay",
     .help = "The edition whose names and defaults the game is written for."},
    {FIELD(Project, screen, 2, "screen", FIELD_SIZE), RANGE(1, TROG_MAX_SCREEN_SIDE), .step = 1,
     .initial = {640, 360}, .help = "The picture, in pixels; the window scales it."},
    {FIELD(Project, levels, 3, "level", FIELD_FILES), .flags = FIELD_REQUIRED | FIELD_TEXT_ONLY,
     .role = FILE_ROLE_LEVEL, .help = "Its levels, in order. Play starts at the first."},
    {FIELD(Project, actions, 4, "action", FIELD_RECORDS), .record = &action_type,
     .help = "left, right, up, down, jump, action and pause have defaults."},
    {FIELD(Project, players, 28, "player", FIELD_RECORDS), .record = &player_type, .pack_version = 2,
     .help = "Keys for players who share the keyboard."},
    {FIELD(Project, pads, 29, "pads", FIELD_INTEGERS), RANGE(1, TROG_MAX_PLAYERS), .pack_version = 2,
     .help = "The players who get gamepads first, in order. The rest follow from 1."},
    {FIELD(Project, dead_zone, 30, "dead_zone", FIELD_NUMBER), RANGE(0, 0.9), .step = 0.05, .initial = {0.2},
     .pack_version = 2, .help = "The part of a stick's or a trigger's travel that counts for nothing."},
    {FIELD(Project, vars, 5, "var", FIELD_RECORDS), .record = &var_type,
     .help = "game.vars at the start of play."},
    {FIELD(Project, fonts, 6, "font", FIELD_RECORDS), .record = &font_type,
     .help = "A built-in font serves when there is none."},
    {FIELD(Project, first_language, 19, "first_language", FIELD_STRING), .initial_text = "en",
     .pack_version = 2,
     .help = "The code of the language that the text in scripts and source files is written in."},
    {FIELD(Project, languages, 24, "language", FIELD_RECORDS), .record = &language_type, .pack_version = 2,
     .help = "Its translations, for game.text and captions."},
    {FIELD(Project, data, 23, "data", FIELD_RECORDS), .record = &data_type, .pack_version = 2,
     .help = "Each goes into the levels whose scripts name it."},
};

const RecordType project_type = {RECORD_TYPE(Project, "project", project_fields), .check = check_project,
                                 .help = "A project file (TPF)."};

static const Field manifest_scene_fields[] = {
    {FIELD(ManifestScene, id, 1, "id", FIELD_INTEGER), .flags = FIELD_REQUIRED, RANGE(1, TROG_MAX_SCENES),
     .help = "As in the scene."},
    {FIELD(ManifestScene, name, 2, "name", FIELD_STRING), .flags = FIELD_REQUIRED,
     .help = "As in the scene."},
    {WAS_FIELD(ManifestScene, 5), .help = "As in the scene."},
    {FIELD(ManifestScene, file, 3, "file", FIELD_STRING), .flags = FIELD_REQUIRED,
     .help = "The name of its entries in the pack."},
    {FIELD(ManifestScene, leads_to, 4, "leads_to", FIELD_STRINGS),
     .help = "The scenes that its scripts name, which are worth prefetching."},
};

static const RecordType manifest_scene_type = {
    RECORD_TYPE(ManifestScene, "manifest_scene", manifest_scene_fields),
    .help = "A scene, as a pack lists it."};

static const Field manifest_fields[] = {
    {FIELD(Manifest, project, 1, "project", FIELD_RECORD), .flags = FIELD_REQUIRED, .record = &project_type,
     .help = "The project's settings."},
    {FIELD(Manifest, level_number, 2, "level_number", FIELD_INTEGER), .flags = FIELD_REQUIRED,
     RANGE(1, INT32_MAX), .help = "Counted from 1."},
    {FIELD(Manifest, level_names, 3, "level_names", FIELD_STRINGS), .flags = FIELD_REQUIRED,
     .help = "Of the whole project, in order."},
    {WAS_FIELD(Manifest, 5), .help = "As in the level."},
    {FIELD(Manifest, is_release, 6, "release", FIELD_BOOLEAN), .pack_version = 2,
     .help = "Built with --release, from edition 2027 on. The player then has no debug view."},
    {FIELD(Manifest, scenes, 4, "scene", FIELD_RECORDS), .flags = FIELD_REQUIRED,
     .record = &manifest_scene_type, .help = "Play starts at the first."},
};

const RecordType manifest_type = {RECORD_TYPE(Manifest, "manifest", manifest_fields),
                                  .help = "What a pack says of itself. It has no text form."};
