/* What each type of component does in play. The list of types, and what the compiler does with each, is in
 * formats/components/list.h; the row NAME there is played by NAME_hooks in runtime/components/NAME.c. */
#ifndef RUNTIME_WORLD_COMPONENT_H
#define RUNTIME_WORLD_COMPONENT_H

#include "base/buffer.h"
#include "formats/components/list.h"
#include "runtime/world/entity.h"

typedef struct World World;
struct DrawList;
struct View;

/* The places in a scene's picture at which a type may draw what belongs to no entity. */
typedef enum {
    PASS_BEHIND, /* the objects of a layer */
    PASS_FRONT,  /* of those */
    PASS_GLOW    /* straight after the lighting, for each layer beneath that */
} DrawPass;

typedef enum {
    PHASE_MOVEMENT, /* after `update`, and before `collide` */
    PHASE_SETTLING  /* once the camera has come to rest; also when the scene starts */
} StepPhase;

/* Every function is optional, and is called for all entities, whether or not they have the component. One
 * that returns false has reported why. */
typedef struct {
    /* For what the type keeps in World.component_states. `close` follows even a failed `open`. */
    bool (*open)(World *world);
    void (*close)(World *world);

    /* Gives a new entity, which is in no world yet, its designed state. */
    void (*reset)(Entity *entity, int64_t step);
    /* Play has replaced a component in entity->object. Either record may be NULL. */
    bool (*attach)(World *world, Entity *entity, const void *dropped, const void *added);
    /* The entity has entered the world, been removed or revived, or changed its pose or components. */
    bool (*reshape)(World *world, Entity *entity);
    bool (*start)(World *world, Entity *entity);
    /* It leaves the world, after its `stop` handlers. */
    void (*release)(World *world, Entity *entity);

    StepPhase phase;
    bool (*step)(World *world); /* once, for all entities */

    /* How far from its position, on the map, the entity may draw until it is next reshaped; negative if it
     * draws nothing. */
    double (*bounds)(const Entity *entity);
    void (*draw)(struct DrawList *list, const struct View *view, const Entity *entity);
    /* Likewise, for an entity in view, with draw_list_add_light. */
    void (*shine)(struct DrawList *list, const struct View *view, const Entity *entity);
    void (*draw_pass)(struct DrawList *list, const struct View *view, int layer, DrawPass pass);

    /* Its state in a saved game, apart from being added or dropped. `save` writes nothing for a state that is
     * as designed, and the same bytes for as long as play leaves it alone. `restore` comes after the entity
     * has its position, trusts nothing, and passes over what no longer fits. */
    void (*save)(const World *world, const Entity *entity, Buffer *bytes);
    void (*restore)(World *world, Entity *entity, Cursor *bytes);
} ComponentHooks;

#define DECLARE_HOOKS(name, ...) extern const ComponentHooks name##_hooks;
COMPONENT_TYPES(DECLARE_HOOKS)
#undef DECLARE_HOOKS

#define LIST_HOOKS(name, ...) &name##_hooks,
static const ComponentHooks *const component_hooks[COMPONENT_COUNT] = {COMPONENT_TYPES(LIST_HOOKS)};
#undef LIST_HOOKS

/* Runs the statement that follows for each type that has the function, with `type` as its hooks. */
#define FOR_COMPONENTS_WITH(function)                                      \
    for (const ComponentHooks *const *row = component_hooks, *type = NULL; \
         row < component_hooks + COMPONENT_COUNT && (type = *row); row++)  \
        if (type->function)

#endif
