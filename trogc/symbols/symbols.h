/* The symbol table of a project: every place where a name or a path is defined or used, in source files,
 * scripts, playthroughs and linked maps. `trogc rename`, `trogc move` and the language server all read it. */
#ifndef TROGC_SYMBOLS_SYMBOLS_H
#define TROGC_SYMBOLS_SYMBOLS_H

#include "base/diagnostic_list.h"
#include "formats/api/script_api.h"
#include "formats/text/tree.h"
#include "trogc/compile/compile.h"
#include "trogc/project/locate.h"
#include "trogc/script/tree.h"

typedef enum {
    SYMBOL_NONE,
    SYMBOL_PROJECT,
    SYMBOL_LEVEL,
    SYMBOL_SCENE,
    SYMBOL_TYPE,
    SYMBOL_PLACEMENT,
    SYMBOL_VAR,
    SYMBOL_ACTION,
    SYMBOL_SOUND,
    SYMBOL_ANIMATION,
    SYMBOL_STATE,
    SYMBOL_MESSAGE,
    SYMBOL_FONT,
    SYMBOL_VIDEO,
    SYMBOL_EMITTER,
    SYMBOL_TILES,
    SYMBOL_DATA,
    /* These are Lua's own, and not the project's. */
    SYMBOL_LOCAL,
    SYMBOL_GLOBAL,
    SYMBOL_MEMBER, /* of the table that a module returns */
    /* These lead to files. */
    SYMBOL_PATH,
    SYMBOL_MODULE,
    /* A string or key that is not known to name anything. */
    SYMBOL_TEXT,
    SYMBOL_KIND_COUNT
} SymbolKind;

typedef enum {
    FORMAT_SOURCE, /* a TOF, TSF, TLF or TPF */
    FORMAT_SCRIPT,
    FORMAT_INPUT,    /* of a playthrough */
    FORMAT_EXPECTED, /* what a playthrough prints */
    FORMAT_DATA,
    FORMAT_FOREIGN /* Tiled's, LDtk's or Aseprite's */
} FileFormat;

typedef struct ProjectFile {
    const char *path; /* absolute */
    FileFormat format;
    bool in_build;
    Bytes bytes;              /* as stored */
    const SourceFile *source; /* NULL if it cannot be read as text */
    TextStyle style;
    LIST_OF(uint32_t) line_starts;
    const TextDocument *document;   /* of a source file; NULL if it cannot be parsed */
    const LuaTree *tree;            /* of a script */
    const struct ProjectFile *base; /* of an object file. They may lead in a circle. */
} ProjectFile;

typedef struct {
    SymbolKind kind;
    const char *name; /* NULL if a script computes it in a way that cannot be followed */
    /* Tells apart symbols of one kind and name: the ProjectFile that has the var, sound, animation or member,
     * or the LuaLocal. NULL if there is only one, or if any may be meant. */
    const void *scope;
    const ProjectFile *file;
    /* The bytes in the file's source, with any quotes. One place has an occurrence for each symbol that it
     * names. */
    uint32_t offset;
    uint32_t length;
    bool defines;
    bool is_implied; /* the text there does not spell the name */
    /* Of a path or module: the file from which it is taken, and the absolute path to which it leads. */
    const ProjectFile *base;
    const char *target;
    const TextEntry *entry; /* in a source file */
    const LuaNode *node;    /* in a script, unless it is implied */
    const LuaNode *used;    /* the expression in `base` by which the name reaches the API, or NULL */
} Occurrence;

typedef struct {
    const char *path; /* a TPF, or a file that belongs to no project */
    const SourceOverride *overrides;
    size_t override_count;
    bool lists_foreign_paths; /* in all the project's maps and sprite sheets */
} SymbolOptions;

typedef struct {
    Arena arena;
    SymbolOptions options; /* its path is absolute; the overrides are copies */
    const char *folder;
    const ProjectFile *project; /* NULL outside a project */
    LIST_OF(ProjectFile *) files;
    StringMap files_by_path;
    Locator locator;
    LIST_OF(Occurrence) occurrences;
    DiagnosticList records; /* what the compiler says of the project */
    CompileResult compiled;
    LIST_OF(FileState) inputs; /* besides the compiler's */
} Symbols;

/* Checks the project, and reads all files in its folder and all that those lead to. A faulty file gives what
 * can be read of it. NULL only if memory ran out. */
Symbols *symbols_open(SymbolOptions options, const Diagnostics *diagnostics);
void symbols_close(Symbols *symbols); /* accepts NULL */
/* Whether the disk has changed since. */
bool symbols_are_stale(Symbols *symbols);

const ProjectFile *symbols_file(const Symbols *symbols, const char *path); /* NULL if it is not among them */
/* Whether a file of this name can be among any project's. */
bool symbols_may_read(const char *path);
/* What is written at this byte, or ends just before it. NULL if that names nothing. */
const Occurrence *symbols_at(const Symbols *symbols, const ProjectFile *file, size_t offset);
/* Whether it is that file, or has it as a base at any depth. */
bool project_file_is(const ProjectFile *file, const ProjectFile *base);
/* Whether both may stand for one thing. */
bool symbols_match(const Occurrence *first, const Occurrence *second);

const char *symbol_kind_word(SymbolKind kind); /* "scene" */
SymbolKind symbol_kind_of_naming(ApiNaming naming);

static inline bool symbol_is_file(SymbolKind kind) {
    return kind == SYMBOL_PATH || kind == SYMBOL_MODULE;
}

/* Whether its scope is the source file that has it, from which other types may inherit it. */
static inline bool symbol_has_owner(SymbolKind kind) {
    return kind == SYMBOL_VAR || kind == SYMBOL_SOUND || kind == SYMBOL_ANIMATION || kind == SYMBOL_EMITTER;
}

static inline bool symbol_is_of_project(SymbolKind kind) {
    return kind >= SYMBOL_PROJECT && kind < SYMBOL_LOCAL;
}

/* A place that lies past the end of its line or of the file gives that end. */
uint32_t project_file_offset(const ProjectFile *file, uint32_t line, uint32_t column);
Span project_file_span(const ProjectFile *file, size_t offset, size_t length);
Span occurrence_span(const Occurrence *occurrence);
/* For sorting pointers to occurrences by their places. */
int occurrence_compare(const void *first, const void *second);
/* What follows a folder in a path, from its "/"; "" for the folder itself; NULL if the path lies elsewhere.
 */
const char *path_below(const char *folder, const char *path);

#endif
