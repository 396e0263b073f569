/* What a run of the compiler is asked to do, and what it gives back. */
#ifndef TROGC_COMPILE_STATE_OPTIONS_H
#define TROGC_COMPILE_STATE_OPTIONS_H

#include <stdatomic.h>

#include "trogc/compile/state/stamps.h"
#include "trogc/flow/flow.h"
#include "trogc/translate/template.h"

/* Bytes that stand in for a source file, which need not exist on the disk. */
typedef struct {
    const char *path;
    Bytes bytes;
} SourceOverride;

/* Only the path is required. */
typedef struct {
    /* A TPF. Without `write_packs`, also a TLF, TSF, TOF or script, which is checked with what it names. */
    const char *path;
    bool is_project; /* it must be a TPF, as it must for `write_packs` */
    bool write_packs;
    const char *pack_folder; /* where the packs go; by default the project's Bin */
    const char *output_root; /* in place of that: they go to <output_root>/<Name>/Bin */
    int level;               /* from 1; 0: all */
    int thread_count;        /* 0: one for each core */
    bool release;
    bool no_cache;
    bool strict; /* a warning fails the run */
    /* For a whole project, of any edition and even with faults: fills in the result's `name_uses`. */
    bool lists_name_uses;
    bool lists_texts; /* likewise its `texts` and `languages` */
    const SourceOverride *overrides;
    size_t override_count;
    const atomic_bool *interrupt; /* once true, the run ends soon and leaves the packs as they were */

    /* Asked after an object's non-critical errors are reported. NULL skips nothing, so they fail the run. */
    bool (*may_skip)(void *context, const char *object_name);
    /* Called on one thread at a time. A NULL activity comes before any report, and at the end. */
    void (*progress)(void *context, const char *activity, size_t done, size_t total);
    void *context;
} CompileOptions;

typedef struct {
    int level;
    const char *path;
    uint64_t size;
    bool rewritten; /* false: the file already held these bytes */
} BuiltPack;

typedef struct {
    const char *code;
    const char *path; /* need not exist */
} LanguageFile;

typedef struct {
    Arena arena; /* holds everything below */
    bool succeeded;
    bool interrupted;
    const char *project_folder; /* NULL for a file outside any project */
    const char *project_name;   /* NULL if it could not be read */
    LIST_OF(BuiltPack) packs;
    StringList checked; /* the files whose faults were reported, for the error logs */
    bool checked_everything;
    LIST_OF(FileState) inputs;   /* all that the result depends on, missing files included */
    size_t compiled_count;       /* files of `checked` that did not come from the cache */
    size_t skipped_count;        /* objects */
    bool checked_scripts_afresh; /* the flow pass did not find its result in the cache */
    /* Each place where a script uses one of the project's names. Their files are indexes into `files`. */
    LIST_OF(NameUse) name_uses;
    StringList files;
    bool has_all_name_uses;
    Template texts;
    LIST_OF(LanguageFile) languages;
    bool has_all_texts; /* otherwise those two are not to be used */
    int64_t elapsed_ns;
} CompileResult;

#endif
