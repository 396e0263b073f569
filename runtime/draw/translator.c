#include "runtime/draw/translator.h"

#include <string.h>

#include "formats/rules/pack.h"
#include "formats/translation/language_code.h"

/* The manifest lasts only as long as its level, so its strings are copied. */
bool translator_open(Translator *translator, Arena *arena, Hml *hml, const Diagnostics *diagnostics) {
    const Project *project = hml_manifest(hml)->project;
    *translator = (Translator){.hml = hml, .diagnostics = diagnostics};
    LIST_ADD(arena, &translator->languages,
             (GameLanguage){.code = arena_string(arena, project->first_language)});
    for (size_t index = 0; index < project->languages.count && !arena->failed; index++) {
        const Language *language = &project->languages.items[index];
        GameLanguage copy = {arena_string(arena, language->code), arena_string(arena, language->file.path)};
        if (language_codes_equal(bytes_of_text(language->code), bytes_of_text(project->first_language))) {
            translator->languages.items[0] = copy;
        } else {
            LIST_ADD(arena, &translator->languages, copy);
        }
    }
    return !arena->failed && translator_choose(translator, translator->languages.items);
}

void translator_close(Translator *translator) {
    buffer_free(&translator->bytes);
}

const GameLanguage *translator_find(const Translator *translator, Bytes code) {
    for (size_t index = 0; index < translator->languages.count; index++) {
        if (language_codes_equal(code, bytes_of_text(translator->languages.items[index].code))) {
            return &translator->languages.items[index];
        }
    }
    return NULL;
}

const GameLanguage *translator_match(const Translator *translator, const char *wishes) {
    const GameLanguage *best = NULL;
    while (!best && wishes && *wishes) {
        Bytes wish = {(const uint8_t *)wishes, strcspn(wishes, ":")};
        int best_fit = 0;
        for (size_t index = 0; index < translator->languages.count; index++) {
            int fit = language_code_fit(wish, bytes_of_text(translator->languages.items[index].code));
            best = fit > best_fit ? &translator->languages.items[index] : best;
            best_fit = fit > best_fit ? fit : best_fit;
        }
        wishes += wish.size + (wishes[wish.size] == ':');
    }
    return best;
}

static bool load_catalog(Translator *translator, const char *file) {
    HmlStream *stream = hml_stream_open(translator->hml, ENTRY_CATALOG, file);
    if (!stream) {
        return false;
    }
    PartSource parts = hml_stream_parts(stream);
    bool is_loaded = parts.read(parts.context, parts.entry, 0, &translator->bytes, translator->diagnostics) &&
                     (catalog_open(buffer_bytes(&translator->bytes), &translator->catalog) ||
                      diagnose(translator->diagnostics, &rule_pack_invalid, (Span){0},
                               "the pack's translations '%s' are damaged", file));
    hml_stream_close(stream);
    return is_loaded;
}

bool translator_choose(Translator *translator, const GameLanguage *language) {
    if (language == translator->current) {
        return true;
    }
    translator->current = language;
    translator->catalog = (Catalog){0};
    return !language->file || load_catalog(translator, language->file);
}

Bytes translator_text(const Translator *translator, const char *text) {
    Bytes bytes = bytes_of_text(text);
    if (translator) {
        catalog_translate(&translator->catalog, (Bytes){0}, &bytes, 1);
    }
    return bytes;
}
