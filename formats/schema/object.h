/* An object file (TOF): a set of components. Members are named after their keys, and the field tables
 * hold their ranges, defaults and meanings. A pointer is NULL when its key is absent. */
#ifndef FORMATS_SCHEMA_OBJECT_H
#define FORMATS_SCHEMA_OBJECT_H

#include "formats/components/list.h"
#include "formats/schema/tileset.h"

typedef struct {
    Origin origin;
    FileReference file; /* the label */
    const char *state;
    const char *flag;
    double *after;
    double *before;
    bool *on_screen;
} Script;
typedef LIST_OF(Script) ScriptList;

/* `use Apple = "Apple.TOF"`. Scripts spawn the type by this name. */
typedef struct {
    Origin origin;
    const char *name;
    FileReference file;
} Use;
typedef LIST_OF(Use) UseList;

#define COMPONENT_MEMBER_ONE(Struct) Struct *
#define COMPONENT_MEMBER_LIST(Struct) Struct##List
#define COMPONENT_MEMBER(name, NAME, Struct, member, number, ...) COMPONENT_MEMBER_##number(Struct) member;

typedef struct {
    Origin origin;
    const char *name; /* the compiler gives a nameless object its file's stem */
    StringList was;
    FileReference base; /* the compiler merges it in, and adds its name to `is` */
    StringList is;
    const char *category;
    BlendMode blend;
    int32_t order;
    UseList uses;
    VarList vars;
    Tileset *tileset;
    ScriptList scripts;
    COMPONENT_TYPES(COMPONENT_MEMBER)
} Object;

extern const RecordType object_type;
extern const RecordType script_type;
extern const RecordType use_type;
extern const RecordType var_type;

typedef struct {
    const char *name; /* its key, and its name in scripts */
    const ComponentType *type;
    bool is_list;  /* an object has any number, each with a label; otherwise one at most */
    size_t offset; /* of its member in Object */
} ComponentInfo;

const ComponentInfo *component_info(ComponentKind kind);
/* NULL for a kind that is no list. */
const char *component_label(ComponentKind kind, const void *record);
size_t object_component_count(const Object *object, ComponentKind kind);
void *object_component(const Object *object, ComponentKind kind, size_t index); /* NULL past the last */

/* These three call the ComponentType's function for each component of an object, and for its tile set. The
 * first is false if it reported an error. */
bool object_resolve(Object *object, const Resolution *resolution);
const char *object_fault(const Object *object);
bool object_visit_images(const Object *object, ImageVisitor *visit, void *context);

/* A rule between fields: no var takes the name of a member that every object has. */
struct RecordCheck;
bool check_object_vars(const struct RecordCheck *check, const VarList *vars);

#endif
