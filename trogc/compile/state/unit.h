/* A unit is one source file in one role, with all that the passes learn of it. While tasks run, a unit is
 * changed only by its own task. */
#ifndef TROGC_COMPILE_STATE_UNIT_H
#define TROGC_COMPILE_STATE_UNIT_H

#include "base/diagnostic_list.h"
#include "formats/pack/roles.h"
#include "trogc/compile/state/facts.h"
#include "trogc/compile/state/stamps.h"
#include "trogc/import/external.h"
#include "trogc/project/bases.h"

#define NO_TILESET (-1)

/* A step whose result the cache can hold. */
typedef struct {
    Hash key;
    DiagnosticList records;
    bool unstored; /* worked out in this run, and not yet in the cache */
} Product;

/* A parsed text file. */
typedef struct {
    Arena arena;
    void *record; /* an Object, Scene, Level or Project; NULL if the file is not parsed */
    const SourceFile *source;
    ExternalFiles external; /* its inputs include an object's bases */
    Bases bases;
    StringList lost_keys;  /* see record_read_noting_losses */
    bool nesting_in_doubt; /* then the record serves only to find the files that it names */
} Parsed;

typedef struct Unit {
    FileRole role;
    const char *name; /* from the project's folder: its name in a pack */
    const char *path; /* as the programs can open it */
    const Bytes *override;
    struct Unit *generator; /* for a file that exists only in memory: the unit that names its source */
    bool shallow;           /* only its own facts are wanted, not the files that it names */
    bool quiet;             /* it is read for context, and its faults are not this run's business */
    bool tentative;         /* only guessed references lead to it, so it is packed but not judged */
    Arena arena;

    Product load;
    FileState file;
    LIST_OF(FileState) external_inputs;
    Hash identity;  /* of all that was read for it */
    bool transient; /* it depends on something that no key covers, so the cache does not hold it */
    Facts facts;
    Parsed parsed; /* kept from the load pass, if that had to parse, until it is cooked */
    Bytes generated_png;
    const struct DataFile *data; /* see data_of_unit */
    bool compiled;               /* some work was done on it in this run */

    DiagnosticList findings;  /* of the check pass */
    ErrorCode essential_code; /* of its faults, if a file that cannot be skipped needs it */
    bool skipped;
    bool reported;

    Product cook;
    int32_t frame_count;   /* of an object's sprite, or of a sound */
    int32_t tile_count;    /* of its tile set, or NO_TILESET */
    LIST_OF(Chunk) chunks; /* a scene's regions come first, and its record last */
    bool has_chunks;
    bool chunks_unstored;

    /* See walk.h. */
    const Reference *reached_by;
    size_t walk_number;
    size_t next_reference;
} Unit;
typedef LIST_OF(Unit *) UnitList;

void unit_init(Unit *unit, FileRole role, const char *name, const char *path);
void unit_free(Unit *unit);
void parsed_free(Parsed *parsed);

/* Its `name` key, or else its file's name. */
const char *unit_title(const Unit *unit);
bool records_have_errors(const DiagnosticList *records);
bool unit_has_errors(const Unit *unit);
/* Whether a file that it needs in this role does not exist. */
bool unit_misses_a_file(const Unit *unit, FileRole role);
/* Whether it leads to a file that is sound and is not skipped. */
bool reference_is_usable(const Reference *reference);
bool reference_is_certain(const Reference *reference); /* not guessed */
/* The unit that a fact's reference leads to, or NULL. */
Unit *fact_target(const Unit *unit, const Fact *fact);

#endif
