/* What the parts of the checker share.
 *
 * An expression has a set of possible values. Locals, entries of tables and results are slots, whose sets
 * only grow. A function is evaluated once for each chain of calls that leads to it, its context, and again
 * whenever a slot that it read has grown. When nothing grows any more, each context is evaluated one last
 * time, and only then are faults noted.
 *
 * A value that goes where it cannot be followed escapes: an escaped table may hold anything, and an escaped
 * function is called with anything.
 *
 * No allocation here returns NULL. Running out of memory or of work jumps back to flow_check. */
#ifndef TROGC_FLOW_ANALYSIS_H
#define TROGC_FLOW_ANALYSIS_H

#include <setjmp.h>

#include "base/array.h"
#include "base/hash.h"
#include "base/int_map.h"
#include "formats/rules/flow.h"
#include "formats/rules/script.h"
#include "trogc/flow/flow.h"
#include "trogc/script/tree.h"

typedef struct Atom Atom;
typedef struct Context Context;
typedef struct Flow Flow;
typedef struct Symbol Symbol;
typedef struct Table Table;
typedef LIST_OF(Table *) TableList;

enum {
    MAY_BE_NIL = 1 << 0,
    MAY_BE_FALSE = 1 << 1,
    MAY_BE_TRUE = 1 << 2,
    MAY_BE_NUMBER = 1 << 3, /* any, as against those among the atoms */
    MAY_BE_STRING = 1 << 4,
    MAY_BE_ANYTHING = 1 << 5,
    CROWDED = 1 << 6, /* it had too many atoms, and takes no more */
    MAY_BE_BOOLEAN = MAY_BE_FALSE | MAY_BE_TRUE
};

/* Lua's types, as a set. */
enum {
    IS_NIL = 1 << 0,
    IS_BOOLEAN = 1 << 1,
    IS_NUMBER = 1 << 2,
    IS_STRING = 1 << 3,
    IS_TABLE = 1 << 4,
    IS_OBJECT = 1 << 5, /* or a scene's self */
    IS_FUNCTION = 1 << 6,
    IS_ANY = (1 << 7) - 1
};

/* A read that found nothing. */
typedef struct {
    const LuaNode *node;
    Table *holder;
    Symbol *name;
    /* Nothing is to be made of it: what sets it fails first, or it is an item of a list that stays empty,
     * which the script can tell by its length. Then the rest may be NULL. */
    bool is_excused;
} Absence;

/* A set of values. The empty one belongs to an expression that never gives a result. */
typedef struct {
    uint32_t flags;
    uint32_t count;
    Atom *const *atoms;     /* by id */
    const Absence *absence; /* why it can only be nil */
    struct Trail *trail;    /* to what it may be beyond its atoms; NULL unless text is gathered */
} Values;

typedef enum {
    TRAIL_SAME,  /* it may be one of the sources */
    TRAIL_PIECE, /* it is a string that was made with them */
    TRAIL_TEXT,  /* it is what game.text made of one of them */
    TRAIL_ITEM,  /* it is in them, under some key */
    TRAIL_FIELD  /* it is what a table that is not known has under the name */
} TrailKind;

/* See trails.c. */
typedef struct Trail {
    TrailKind kind;
    LIST_OF(Values) sources;
    const Symbol *name;
} Trail;

typedef struct Reader {
    Context *context;
    struct Reader *next;
} Reader;

typedef struct {
    Values values;
    Reader *readers; /* to be evaluated again when it grows */
    bool is_assigned;
    bool escapes; /* so does all that it gets */
} Slot;

typedef enum {
    ATOM_STRING,
    ATOM_NUMBER,
    ATOM_TABLE,
    ATOM_CLOSURE,
    ATOM_BUILT_IN,
    ATOM_COLUMN, /* any of the strings of a column of data: see data.h. MAY_BE_STRING goes with it */
    /* No value, but a label that goes with one: "this is an object's state", or its type, or a message. */
    ATOM_LABEL
} AtomKind;

/* One value, with the place where it arose. Each table or closure stands for all that its place makes in one
 * context. */
struct Atom {
    AtomKind kind;
    uint32_t id;
    Atom *alone; /* itself, as the array of a set of one */
    const LuaNode *node;
    const GameDeclaration *declaration;
    Symbol *string;
    double number;
    bool is_integer;
    Table *table; /* also whose label it is */
    struct Column *column;
    ApiNaming naming;        /* of a label */
    const ApiMember *member; /* of a built-in function */
    const struct Standard *standard;
    Context *outer;               /* that made a closure or table */
    struct Narrowing *narrowings; /* that hold where a closure is made */
    Context *shared[2];           /* a closure's contexts for all other callers, without and with pcall */
    /* A script looks at it or takes it apart, and so may keep it from where it would be wrong. */
    bool is_inspected;
    bool is_taken_apart; /* inspected in a way whose outcome is not worked out, as by `#` or string.find */
    bool is_stored;      /* in a table, where it may outlast its scene */
    bool has_escaped;
};

typedef struct Placed {
    const Table *scene;
    Table *type;
    struct Placed *next;
    uint32_t count; /* from here on */
} Placed;

/* A string, with all that is known of it as a name anywhere in the game. */
struct Symbol {
    const char *text;
    uint32_t id;
    uint32_t count; /* of the places that spell it */
    uint32_t names; /* a bit for each ApiNaming under which something has it; a state, if it is tested */
    const ApiMember *member; /* of objects */
    Atom *constant;
    Values used_types; /* that a `use` gives this name */
    Values named_types;
    Values derived_types; /* that have a base of this name */
    Values placed_types;
    Placed *placed;
    Slot *on_objects; /* what any object has under this key */
    Slot *on_unknown; /* what is put under it in tables that are not known */
    Trail *trail;     /* to that field of such tables */
    bool is_read_on_objects;
    bool is_read_unseen; /* on a table that is not known, or in code that does not run */
    bool is_set_unseen;  /* in code that does not run, or by an annotation */
    bool is_quoted_unseen;
    bool is_compared_unseen;
    bool is_stored_anywhere;
    bool is_quoted;
    bool is_pushed;
    bool is_foreign;   /* as a global */
    bool is_explained; /* its absence has been reported */
};

typedef struct Entry {
    Symbol *name;
    Slot slot;
    const LuaNode *node; /* the key where it is first set */
    const GameDeclaration *declaration;
    bool is_initial; /* it is there from the table's beginning */
    bool is_read;
    bool is_called;
    bool is_looked_up; /* by a computed key */
    bool is_placed;    /* a placement sets it */
    bool is_set_by_script;
    uint32_t full_scenes; /* in which every placement of the type sets it */
    struct Entry *next;
} Entry;

struct Table {
    Atom atom;
    Entry *entries;
    Slot items; /* under keys that are not strings */
    /* A short constructor such as {"up", "Move up"} also keeps each item by its place. That holds until
     * `disorder` is true: an item has been added, replaced or moved. */
    Slot *places;
    uint32_t place_count;
    Slot disorder;
    Slot computed; /* under keys that are not known */
    Slot keys;     /* these two are complete only once `is_walked` */
    Slot all;
    Slot metatable;
    Slot has_operators; /* empty, or true */
    /* These two hold nothing. Their readers wake when the table gets an entry, and when it escapes. */
    Slot shape;
    Slot openness;
    bool is_walked;
    const char *library; /* the owner of its rows in the script API */
    struct Holder *holder;
    struct DataTable *data; /* if game.data leads to it */
    Table *next;
};

/* What an object or a scene's self has, beyond being a table. */
typedef struct Holder {
    const GameType *type; /* NULL for the one that stands for any object */
    TableList scenes;
    Slot scripts; /* the tables that they return */
    Slot messages;
    Slot message_values;
    Atom *labels[NAMES_COUNT];
    Atom *type_name;
    uint32_t placing_scenes;
    bool has_collider;
    bool gets_sprites;  /* from self:add */
    bool gets_sounds;   /* under names that are not known */
    bool gets_emitters; /* likewise */
    bool takes_messages;
    bool tells_messages_apart;
    bool is_saved; /* of a scene: a script in it saves the game */
} Holder;

enum {
    TUPLE_WIDTH = 8,
    LONGEST_COMPUTED_STRING = 80
};

/* Arguments or results. */
typedef struct {
    uint32_t count;
    Values items[TUPLE_WIDTH];
    Values rest; /* each later one */
} Tuple;

typedef struct {
    uint32_t count;
    Values *items;
    Slot rest;
} TupleSlot;

typedef struct {
    Atom *constant;
    Symbol *symbol;
    const LuaNode *callee; /* the function of a call that has only one */
    uint32_t visits;       /* in the last evaluation */
    uint32_t made;         /* constants that it has computed, or contexts of a function */
    bool is_reached;
    bool is_explained;
    bool may_be_tested; /* a local's declaration: it is used in some way besides being indexed */
    bool is_probed;     /* likewise: it is tested for nil */
    bool reads_state;   /* a field of an object, of `game.vars` or of a table that is made once */
    bool reads_typed;   /* a member or a var, whose type is stated */
} NodeFacts;

typedef struct {
    SourceFile source; /* first, so that a token leads to its module */
    const GameScript *script;
    LuaTree tree;
    uint32_t first_node; /* makes the nodes' indexes unique in the game */
    NodeFacts *nodes;
    Context *context;
    int64_t copies_left; /* nodes that the further contexts of its calls may have between them */
    bool is_portable;
    bool tests_for_task;  /* it asks whether it runs in a coroutine */
    bool has_own_globals; /* it sets _ENV */
} Module;

/* Where code runs. */
typedef struct {
    Table *owner;    /* whose handler led here; NULL if any may have */
    unsigned phases; /* API_IN_PLAY and API_IN_DRAW */
    bool may_be_task;
    bool is_protected; /* by pcall, so that a fault may be meant */
} Situation;

struct Context {
    uint32_t id;
    Atom *closure; /* NULL for the context that calls an object's handlers */
    Context *caller;
    const LuaNode *site;
    Situation situation;
    uint32_t depth;
    bool is_inexact;     /* its caller may never really make this call */
    bool is_conditional; /* the call is under a condition that could not be decided */
    bool is_queued;
    bool is_running;
    bool is_checked;
    Slot *locals;
    TupleSlot varargs;
    TupleSlot results;
};

/* What a condition has shown about a local. */
typedef struct Narrowing {
    const LuaLocal *local;
    Slot slot;
    struct Narrowing *earlier;
} Narrowing;

/* The state of one evaluation of a context. */
typedef struct {
    Context *context;
    Narrowing *narrowings;
    uint32_t conditions; /* undecided ones on the way here, that may tell callers apart */
    bool may_never_run;
    uint32_t indirections;     /* calls that are under way */
    const LuaNode *assignment; /* whose values are being evaluated */
} Frame;

typedef struct Verdict Verdict;

struct Flow {
    jmp_buf escape_hatch;
    Arena arena;
    Arena *lasting;
    const GameModel *model;
    FlowOptions options;
    FlowResult *result;
    int64_t work_left;
    int64_t copies_left;      /* as in a Module, for handlers */
    int64_t comparisons_left; /* of spellings */
    uint32_t last_id;
    uint32_t depth; /* of the evaluation's recursion */
    enum {
        STAGE_GROWING,
        STAGE_CHECKING,
        STAGE_LISTING
    } stage;
    bool is_coarse; /* a second try, with few contexts and small sets */
    bool takes_every_branch;
    Frame *frame;

    Module *modules;
    IntMap modules_by_file;
    Table **types;
    TableList scenes;
    LIST_OF(Context *) contexts;
    LIST_OF(Context *) roots;
    LIST_OF(Atom *) uncalled; /* closures, while every branch is taken */
    ARRAY_OF(Context *) queue;
    ARRAY_OF(Atom *) escaping;
    Reader *spare_readers;
    StringMap symbols;
    LIST_OF(Symbol *) object_keys;
    LIST_OF(Symbol *) names[NAMES_COUNT];
    /* Each is keyed by a pair of ids. */
    IntMap entries;   /* table, symbol */
    IntMap made;      /* context, node: a table, a closure or a loop's source */
    IntMap constants; /* node, symbol */
    IntMap callees;   /* context, node */
    IntMap relations; /* table and another table, or a symbol: a set of ApiNaming bits */
    IntMap verdicts;  /* node, subject */
    IntMap functions; /* the address of a row of the script API: its atom */
    IntMap listed;    /* a hash of each use */
    LIST_OF(Verdict *) faults;
    StringMap reported;
    LIST_OF(struct TextSite *) text_sites;
    IntMap sites_by_call;
    IntMap text_marks;   /* hashes of what has been seen */
    IntMap rows_by_cell; /* the address of a value of data: its list or record */

    Table *tables;
    Table *globals;
    Table *game;
    Table *strings;
    LIST_OF(uint32_t) handlers; /* the rows of the API that are handlers in this edition */
    Table *vars;
    Table *tile_vars;
    Table *any_object;
    struct Dataset *datasets; /* as the model has them */
    LIST_OF(struct CellUse *) cell_uses;

    Atom *next_entry;
    Atom *next_item;
    Slot on_objects_computed;
    Slot on_unknown_computed;
    Slot given_names;
    bool is_open[NAMES_COUNT]; /* a name of this kind is supplied that could not be worked out */
    bool knows_who_listens;    /* and so the next is set */
    bool some_type_takes_any_message;
    bool some_object_has_escaped;
    bool tests_scene;
};

#define ANYTHING ((Values){.flags = MAY_BE_ANYTHING})
#define ONLY(flag) ((Values){.flags = (flag)})
#define NOTHING ((Values){0})
#define NEW(flow, Type) ((Type *)flow_allocate((flow), 1, sizeof(Type)))
#define FLOW_ADD(flow, list, ...) flow_require((flow), LIST_ADD(&(flow)->arena, (list), __VA_ARGS__))
#define FLOW_FORMAT(flow, ...) ((const char *)flow_must((flow), arena_format(&(flow)->arena, __VA_ARGS__)))

static inline Module *module_of(const LuaNode *node) {
    return (Module *)node->token->span.file;
}

static inline NodeFacts *facts_of(const LuaNode *node) {
    return &module_of(node)->nodes[node->index];
}

static inline uint32_t node_id(const LuaNode *node) {
    return node ? module_of(node)->first_node + node->index : 0;
}

static inline uint64_t pair_key(uint32_t first, uint32_t second) {
    return (uint64_t)first << 32 | second;
}

static inline Values values_of(Atom *atom) {
    return (Values){.count = 1, .atoms = &atom->alone};
}

static inline Values tuple_at(const Tuple *tuple, size_t index) {
    return index < tuple->count ? tuple->items[index] : tuple->rest;
}

static inline Tuple tuple_of(Values values) {
    return (Tuple){1, {values}, ONLY(MAY_BE_NIL)};
}

static inline bool is_checking(const Flow *flow) {
    return flow->stage == STAGE_CHECKING;
}

/* values.c: sets, and the slots that hold them. */
void flow_require(Flow *flow, bool succeeded);
void *flow_must(Flow *flow, void *allocated);
void *flow_allocate(Flow *flow, size_t count, size_t size);
void flow_put(Flow *flow, IntMap *map, uint64_t key, void *value);
void flow_spend(Flow *flow, int64_t work);
Symbol *symbol_named(Flow *flow, const char *text);
Symbol *symbol_of(Flow *flow, const LuaNode *node);
Atom *atom_new(Flow *flow, Atom settings);
Values constant_of(Flow *flow, const LuaNode *literal);
Values symbol_constant(Flow *flow, Symbol *symbol); /* a string that has no place in the text */
/* A constant that an operation gives, or any of its type once that operation has given too many. */
Values computed_string(Flow *flow, const LuaNode *node, const char *text);
Values computed_number(Flow *flow, const LuaNode *node, double number, bool is_integer);
const char *constant_text(Flow *flow, const Atom *atom); /* as `..` writes it; NULL if that is not known */
Values values_join(Flow *flow, Values first, Values second);
Values values_excused(Values values); /* if it is only nil, that is no fault */
Values values_truthy(Values values);
Values values_falsy(Values values);
Values values_functions(Flow *flow, Values values);
unsigned values_types(Values values);
bool values_are_empty(Values values);
Atom *values_sole(Values values, AtomKind kind); /* the one thing that it can be besides nil, or NULL */
Atom *values_label(Values values);
bool values_have_string(Values values, const Symbol *string);
bool strings_are_known(Values values);
void values_take_apart(Values values);
void values_inspect(Values values);
void values_escape(Flow *flow, Values values);
Values slot_read(Flow *flow, Slot *slot);
void slot_add(Flow *flow, Slot *slot, Values values);
void slot_wake(Flow *flow, Slot *slot);
void slot_escape(Flow *flow, Slot *slot);
void tuple_push(Flow *flow, Tuple *tuple, Values values);
void tuple_append(Flow *flow, Tuple *tuple, const Tuple *more, size_t from);
void tuple_join(Flow *flow, Tuple *tuple, const Tuple *other);
void tuple_escape(Flow *flow, const Tuple *tuple);
Tuple tuple_slot_read(Flow *flow, TupleSlot *slot);
void tuple_slot_add(Flow *flow, TupleSlot *slot, const Tuple *tuple);

/* tables.c: reading and writing tables and objects. `node` is the index, the method call or the pair. */
Table *table_new(Flow *flow, const LuaNode *node);
Table *table_at(Flow *flow, const LuaNode *node); /* the one that this node makes in this context */
Entry *table_entry(Flow *flow, Table *table, Symbol *name);
Entry *table_find(const Flow *flow, const Table *table, const Symbol *name);
Slot *slot_on_objects(Flow *flow, Symbol *name);
void table_put(Flow *flow, Table *table, Symbol *name, Values values, const LuaNode *key);
void table_put_item(Flow *flow, Table *table, Values keys, Values values);
/* For an item of the table's constructor, at a place counted from 0. */
void table_put_place(Flow *flow, Table *table, uint32_t place, Values values);
void tables_reorder(Flow *flow, Values tables);
/* The item at a place counted from 0, or NULL if the table's places are not told apart. */
Slot *table_place(Flow *flow, Table *table, double place);
Values table_raw(Flow *flow, Table *table, Symbol *name);
Values table_walk(Flow *flow, Table *table, Values *keys);
void table_copy(Flow *flow, Table *source, Values targets);
Values metamethod_of(Flow *flow, Table *table, const char *name);
void table_escape(Flow *flow, Table *table);
bool table_is_open(Flow *flow, Table *table);
Values read_field(Flow *flow, Values base, Symbol *name, const LuaNode *node);
Values read_index(Flow *flow, Values base, Values keys, const LuaNode *node);
void write_index(Flow *flow, Values base, Values keys, Values values, const LuaNode *node);

/* calls.c: contexts, and the work list. */
typedef struct {
    const LuaNode *node;
    Tuple arguments;
    Atom *receiver;
    Situation situation;
    bool is_written; /* the node is this very call, and holds its arguments */
    bool has_colon;
    bool is_inexact;
    uint32_t tag; /* tells apart the calls that have no node */
} Call;

Call call_at(const Flow *flow, const LuaNode *node);
Tuple call_values(Flow *flow, Values callee, Call *call);
/* A call that the language or a library makes for the script. */
Values call_back(Flow *flow, Values callee, const LuaNode *node, Values first, Values second);
const LuaNode *call_argument(const Call *call, size_t index); /* counting the receiver; else the call */
size_t call_written_count(const Call *call);                  /* likewise */
Values closure_at(Flow *flow, const LuaNode *function);
void closure_escape(Flow *flow, Atom *closure);
Values module_load(Flow *flow, const GameScript *script);
Context *context_new(Flow *flow, Atom *closure, Situation situation);
void context_queue(Flow *flow, Context *context);
void contexts_run(Flow *flow);

/* expressions.c, statements.c and operators.c */
Values flow_evaluate(Flow *flow, const LuaNode *node);
void flow_evaluate_list(Flow *flow, const LuaNode *first, Tuple *tuple); /* appends */
void node_visit(Flow *flow, const LuaNode *node);
Values read_local(Flow *flow, const LuaLocal *local);
Slot *local_slot(const Flow *flow, const LuaLocal *local);
void check_callee(Flow *flow, const LuaNode *node, Values callee, const char *need);
/* False for one that asks only about the player's input, the time or some other object. */
bool may_tell_callers_apart(Flow *flow, const LuaNode *condition);
void flow_narrow(Flow *flow, const LuaNode *condition, bool holds);
bool execute_block(Flow *flow, const LuaNode *block); /* whether its end can be reached */
Values operate_unary(Flow *flow, const LuaNode *node, Values operand);
Values operate_binary(Flow *flow, const LuaNode *node, Values left, Values right);
bool may_be_number(Values values); /* or a string that Lua takes for one */
void check_odd_strings(Flow *flow, const LuaNode *operand, Values values, bool coerces);

/* standard.c: Lua's own functions. */
const struct Standard *standard_find(const ApiMember *member);
Atom *standard_item_iterator(Flow *flow);
Values load_named(Flow *flow, Values names, const LuaNode *node); /* what the script at the node gets */
Tuple standard_call(Flow *flow, const struct Standard *standard, Call *call);

/* game.c: objects, scenes and the libraries, as the source files have them. */
void flow_open_game(Flow *flow);
void holder_run(Flow *flow, Table *table);
Values holder_label(Flow *flow, Table *table, ApiNaming naming);
/* Says that a table has a name or runs in a scene, or that a level has a scene. */
void flow_relate(Flow *flow, uint32_t id, uint32_t other_id, ApiNaming naming);
bool is_related(const Flow *flow, uint32_t id, uint32_t other_id, ApiNaming naming);
const TableList *scenes_here(const Flow *flow); /* those in which the code being evaluated may run */
void name_supply(Flow *flow, Table *table, Symbol *name, ApiNaming naming); /* the table may be NULL */
Values objects_named(Flow *flow, Values names);
Values objects_of_type(Flow *flow, Values names);
Values objects_of_type_or_derived(Flow *flow, Values names);
Table *holder_in(const Atom *atom); /* NULL unless it is an object or a scene's self */

/* api.c: what Troglodyte's functions and members do. */
Tuple built_in_call(Flow *flow, const ApiMember *member, Call *call);
Values built_in_function(Flow *flow, const ApiMember *member);
/* All that a row of the table allows. A list or record is made at the node, if there is one. */
Values built_in_values(Flow *flow, const ApiValue *value, const LuaNode *node);
Values built_in_read(Flow *flow, Table *table, const ApiMember *member);
void built_in_write(Flow *flow, Values base, const ApiMember *member, Values values, const LuaNode *node);
void built_in_escape(Flow *flow, const ApiMember *member);

/* arguments.c: holding values against the script API's table. */
typedef struct {
    const LuaNode *node;
    const char *what;    /* as "'x' of scene.spawn" */
    const char *name;    /* of the parameter, key or member */
    Values holders;      /* whose frames, sounds and animations are meant */
    const Symbol *level; /* whose scenes are meant; NULL for the caller's */
    bool is_any_level;
    uint32_t subject;  /* as in a Fault, for a value that is only a part of the node's */
    SourcePlace place; /* likewise */
    bool takes_nil;
    bool is_assigned; /* the node is the member, not the value */
} Usage;

void check_argument(Flow *flow, const ApiValue *wanted, Values values, Usage usage);
void check_component(Flow *flow, const RecordType *type, Values fields, const LuaNode *node);
void check_phase(Flow *flow, const ApiMember *member, const LuaNode *node);
void check_text(Flow *flow, Values text, const LuaNode *node);
const char *member_title(Flow *flow, const ApiMember *member);

/* names.c: the project's names in scripts. */
void check_name(Flow *flow, ApiNaming naming, Values names, const Usage *usage);
void check_comparison(Flow *flow, const LuaNode *node, const LuaNode *side, Values values, Values constant);
void check_keys(Flow *flow, Values base, Values keys, const LuaNode *node);
void check_cells(Flow *flow); /* once every use of them has been seen */
void check_pop(Flow *flow, const LuaNode *node);

/* fields.c: what one side sets and the other reads. */
bool is_spelt(const LuaNode *read); /* as `a.name` is, and `a[name]` is not */
bool is_indexed(const LuaNode *node);
bool fails_on_nil(const LuaNode *node); /* what is done with its value does */
void sweep_unreached_code(Flow *flow);
const char *absence_suggestion(Flow *flow, const Absence *absence);
void check_absence(Flow *flow, const Absence *absence, bool is_needed);
void check_optional_var(Flow *flow, Values base, const LuaNode *node);
bool is_passed_on(const LuaNode *node); /* as against being tested, or kept in a local that may be */
void check_storable(Flow *flow, Values base, Values values, const LuaNode *node);
void check_unread_fields(Flow *flow);
void check_conditions(Flow *flow);

/* signatures.c: calls of the scripts' own functions, and handlers. */
void check_signature(Flow *flow, const Atom *closure, const Call *call);
void check_result(Flow *flow, const LuaNode *call, Values callee, Values result);
void check_condition(Flow *flow, const LuaNode *condition, Values values);
void check_handlers(Flow *flow, Table *holder, Table *script);

/* spelling.c */
typedef struct {
    Flow *flow;
    const char *wanted;
    const char *best;
    size_t best_distance;
    /* Whether `seal` counts as a slip for `sealed`. It does not among states, where `open` follows `opening`.
     */
    bool heeds_forms;
} NearMiss;

void near_miss_offer(NearMiss *search, const char *candidate);
const char *habit_for(const char *owner, const char *name); /* our word for another engine's, or NULL */

/* faults.c */
typedef enum {
    IF_ALWAYS,  /* it is a fault only if every context that comes here finds it */
    IF_CERTAIN, /* or if this one is exact, and nothing undecided stands in the way */
    IF_FOUND
} Threshold;

typedef struct {
    const Rule *rule;
    const LuaNode *node;
    /* With a subject, such as an atom's id, it is a fault unless fault_acquit is called for it. */
    uint32_t subject;
    Threshold threshold;
    Values values;     /* that the path is to show */
    const Atom *blame; /* the report goes to its origin, not to the node */
    SourcePlace place; /* or here, if it has a line */
    const char *suggestion;
    const char *hint;
    bool only_concurs; /* with another context that finds it, and has reason to report it */
} Fault;

void fault_note(Flow *flow, Fault fault, const char *format, ...) PRINTF_LIKE(3);
void fault_acquit(Flow *flow, const LuaNode *node, uint32_t subject);
/* Notes a fault unless the values may be of one of these types. `need` ends "... but NEED". */
bool fault_unless(Flow *flow, const LuaNode *node, Values values, unsigned types, const char *need);
bool may_be_guarded(const Flow *flow, const LuaNode *node, Values values); /* from being misused there */
void faults_explain(Flow *flow); /* marks the absences that the faults so far account for */
void faults_publish(Flow *flow);
bool context_is_exact(const Context *context);
bool way_is_clear(const Flow *flow); /* no undecided condition lies between the handler's own code and here */
bool way_is_sure(const Flow *flow);  /* nor within the handler */
bool is_written_at(const Atom *atom,
                   const LuaNode *node); /* as the argument, or the value assigned, itself */
/* Whether a test on the way here, such as `#name > 3`, may let only other constants by. */
bool may_be_kept_away(const Flow *flow, const Atom *atom);
/* Whether a string among the values is sure to arrive at the node whenever that runs. */
bool string_is_sure(const Flow *flow, const Atom *atom, Values values, const LuaNode *node);
SourcePlace flow_place_of(const LuaNode *node);
/* Whether a comment allows the rule there, or the script may never run. */
bool place_allows(const Flow *flow, SourcePlace place, const Rule *rule);
SourcePlace flow_origin_of(const Atom *atom); /* its line is 0 if it has none */
const char *node_title(Flow *flow, const LuaNode *node);
const char *table_title(Flow *flow, const Table *table);
const char *types_title(Flow *flow, unsigned types);

/* trails.c: these do nothing unless text is gathered. */
Values trail_from(Flow *flow, Values values, TrailKind kind, Values source); /* adds to the values' trail */
Trail *trail_of_field(Flow *flow, Symbol *name);
Trail *trail_join(Flow *flow, Values first, Values second, bool loses_atoms);
Trail *trail_of_slot(Flow *flow, Trail *own, Values added, Values joined);
Values trail_of_concatenation(Flow *flow, const LuaNode *node, Values result, Values left, Values right);
Values trail_of_standard(Flow *flow, const char *name, const Tuple *arguments, Values result);

/* texts.c. `options` is the values of game.text, the style of gfx.text, or a caption's fields. */
void text_note(Flow *flow, TextUse use, const LuaNode *node, Values text, Values options);
void gather_texts(Flow *flow);

/* text_calls.c */
void check_placeholders(Flow *flow, const Call *call);
void check_language(Flow *flow, Values codes, const LuaNode *node);

/* uses.c: these do nothing before STAGE_LISTING. */
void list_names(Flow *flow, UseKind kind, ApiNaming naming, Values names, Values holders,
                const LuaNode *node);
void list_vars(Flow *flow, Values base, Values keys, const LuaNode *node);

#endif
