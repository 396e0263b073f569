/* What one file says that matters to other files. The checks between files read only facts, so a file that
 * has not changed need not be parsed. */
#ifndef TROGC_COMPILE_STATE_FACTS_H
#define TROGC_COMPILE_STATE_FACTS_H

#include "base/hash.h"
#include "base/strings.h"
#include "formats/fields/record.h"
#include "trogc/flow/flow.h"
#include "trogc/script/check.h"

/* A Span that stands without its SourceFile. */
typedef struct {
    const char *file; /* a name from the project's folder; NULL for the file whose fact it is */
    uint32_t line;
    uint32_t column;
    uint32_t length;
} Position;

/* A file that this one names. There is one for each role and written path, at its first place. */
typedef struct Reference {
    FileRole role;
    const char *written;
    Position position;
    bool of_placements; /* only placements name it, and they can be skipped */
    bool optional;      /* "trogc: allow missing-file" */
    bool eager;         /* a `require` that runs when the script does */
    bool is_module;     /* only `require` names it, so it is searched for: see formats/api/modules.h */
    /* The rest is found afresh in each run. */
    struct Unit *holder;
    struct Unit *target; /* NULL if it is missing or was not followed */
    const char *path;    /* where the written path leads */
    bool misspelt;       /* missing, or spelt otherwise on the disk */
    bool needs_search;   /* a module that is not simply the file beside its holder */
    /* One of the files that a computed `require` could mean. These come last, and are not cached. */
    bool guessed;
    bool excused; /* a guess that is too wide, or is allowed, to have its target's faults reported */
} Reference;

typedef enum {
    FACT_NAME, /* the file's own */
    FACT_WAS,
    FACT_IS,   /* the name of a base, or one that `is` gives */
    FACT_BASE, /* the file of a base, from the project's folder */
    FACT_CATEGORY,
    FACT_SCENE_ID, /* in `number` */
    FACT_LISTED,   /* a project's level or a level's scene */
    FACT_USE,
    FACT_SCRIPT,      /* named after a placement's type; NULL if it is the file's own */
    FACT_PLACED_TYPE, /* once for each type */
    FACT_PLACED_NAME,
    FACT_SOUND,
    FACT_ANIMATION,
    FACT_EMITTER,
    FACT_VIDEO,
    FACT_TILES,
    FACT_ACTION,
    FACT_DATA,
    FACT_FONT,
    FACT_FONT_FILE,    /* a font's own file or a fallback, under the font's name; the size is in `number` */
    FACT_FONT_WEIGHT,  /* a font that has a weight, and only one file to which that could apply */
    FACT_FONT_SUBSET,  /* for each file of a font that asks to be cut down; its name is the font's `keep`, or
                          NULL */
    FACT_CAPTION_FONT, /* once for each font that captions name */
    FACT_CAPTION,      /* once for each text and font that captions have; the font is in `level` */
    FACT_LANGUAGE,     /* the first language, without a reference; then each that has a file */
    FACT_CHARACTERS,   /* see characters.h */
    FACT_GROUP,        /* once for each word in its colliders' `group` */
    FACT_MEETS,        /* likewise in their `meets` */
    FACT_ALLOWANCE,    /* a rule that a comment allows, from its own line to the one in `number` */
    FACT_MENTION,      /* its MentionKind is in `number` */
    FACT_GENERATED,    /* a file that an external map or sprite sheet makes in memory */
    FACT_KIND_COUNT
} FactKind;

typedef struct {
    const char *name;
    const char *level;   /* as in a Mention, or the patterns of a computed module's name */
    const char *allowed; /* as in a Mention */
    int32_t number;
    uint32_t reference; /* an index plus one; 0: none */
    Position position;
    /* Of a mention: it is in a function or, if it is a global, may be a feature test's. */
    bool may_not_run;
    uint8_t pack_version; /* as in a Mention */
    /* Marks for the checks. */
    bool reported;
    bool met; /* somewhere, it found what it names or served what needs it */
} Fact;
typedef LIST_OF(Fact) FactList;

typedef struct {
    GameDeclaration declared; /* without its files' numbers and its scene */
    const char *placed_type;  /* the `use` whose placement says it; NULL if the file itself does */
} Declaration;

typedef struct {
    LIST_OF(Reference) references;
    FactList of[FACT_KIND_COUNT];
    LIST_OF(Declaration) declarations;
    Size image_size;
    bool known;          /* false if the file could not be parsed, so that it may hold anything */
    uint32_t incomplete; /* a bit for each FactKind of which a faulty entry may have declared more */
    StringMap *indexes;  /* for each kind, made by facts_find */
} Facts;

/* Whether the file is certain to declare nothing of this kind beyond its facts. */
bool facts_are_complete(const Facts *facts, FactKind kind);
/* Whether the facts name every object and script that the file does. */
bool facts_name_all_behaviour(const Facts *facts);
/* The first fact of a kind, or NULL. */
Fact *facts_first(const Facts *facts, FactKind kind);
/* The first with this name, or NULL. A long list gets an index in the arena. */
Fact *facts_find(Arena *arena, Facts *facts, FactKind kind, const char *name);
void facts_offer(const Facts *facts, FactKind kind, Suggester *suggester);
Reference *fact_reference(const Facts *facts, const Fact *fact); /* NULL if it has none */

#endif
