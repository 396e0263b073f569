/* Judging one name in a script against one place where the script runs. */
#ifndef TROGC_COMPILE_NAMES_MENTIONS_H
#define TROGC_COMPILE_NAMES_MENTIONS_H

#include "trogc/compile/state/compilation.h"

/* Names that scripts supply while they run. */
typedef struct {
    StringMap map;
    StringList list;
    bool any; /* some name is computed, or some file could not be read */
} NameSet;

/* Where a script runs. What is NULL is not known, and then any name may be right. */
typedef struct {
    Compilation *compilation;
    Unit *level;
    Unit *scene;
    Unit *owner; /* an object, or the scene for its own scripts */
    NameSet globals;
    NameSet added_sounds;
    NameSet added_animations;
    NameSet object_names; /* besides those of the placements */
    NameSet types;
    UnitList unparsed_scripts;
    /* Some names need to be right only in one of the places where their script runs. A first round over all
     * places marks those, and if any was doubted, a last round reports the rest. */
    bool last_round;
    bool doubted;
} Setting;

/* For the mentions that depend on the scene alone, and */
void judge_in_scene(Setting *setting, Unit *script, Fact *mention);
/* for those that depend on the owner too. Each ignores the other's. */
void judge_with_owner(Setting *setting, Unit *script, Fact *mention);
/* For a script that an object or scene follows, as against a module. Accepts NULL. */
void judge_handlers(Setting *setting, Unit *script);
/* A script that could not be read may spawn anything. */
void mark_all_uses(const Setting *setting);

#endif
