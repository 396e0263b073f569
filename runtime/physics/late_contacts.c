/* The contacts of an entity that begins to hear while those of a step are told.
 *
 * They are those of the step as it was. Bodies keep their paths until the next step, so it does not matter
 * where handlers have put them since. One that is to be reshaped is copied first; it is not searched then,
 * since in a heap that would find all the pairs that nobody has asked for. */
#include <string.h>

#include "runtime/physics/internal.h"

/* A body that did not hear contacts in the step, as it was then. */
typedef struct {
    Body body;    /* its entity is `shape` */
    Entity shape; /* a copy, of which only the collider, sprite and pose may be read */
    Entity *owner;
    bool searched;
} Former;

static Former *former_of(const Physics *physics, const void *entity_or_body) {
    return int_map_get(&physics->formers, (uintptr_t)entity_or_body);
}

static bool was_in_the_step(const Body *body) {
    return body->sequence > 0;
}

bool physics_keep_contacts(Physics *physics, Entity *entity) {
    const Body *body = entity->body;
    if (!body || !was_in_the_step(body) || body->hears_contacts || former_of(physics, entity)) {
        return !physics->failed;
    }
    Former *former = arena_allocate(&physics->former_arena, 1, sizeof *former);
    if (!former) {
        physics->failed = true;
        return false;
    }
    *former = (Former){.body = *body, .shape = *entity, .owner = entity};
    former->body.entity = &former->shape;
    if (!int_map_put(&physics->formers, (uintptr_t)entity, former) ||
        !int_map_put(&physics->formers, (uintptr_t)body, former)) {
        physics_run_out_of_memory(physics);
    }
    return !physics->failed;
}

static void test_partner(Physics *physics, Body *seeker, Body *listed) {
    const Former *former = former_of(physics, listed);
    const Body *other = former ? &former->body : listed;
    if (other != seeker && was_in_the_step(other) && contacts_test(physics, seeker, other) != MEETING_NONE) {
        PHYSICS_PUSH(physics, &physics->partners, former ? former->owner : other->entity);
    }
}

static void find_partners(Physics *physics, Former *former) {
    physics->partners.count = 0;
    broad_phase_visit_body(physics, &former->body, test_partner);
    for (size_t index = 0; index < physics->unheard_stops.count; index++) {
        Contact stop = physics->unheard_stops.items[index];
        if (stop.first == former->owner || stop.second == former->owner) {
            PHYSICS_PUSH(physics, &physics->partners, stop.first == former->owner ? stop.second : stop.first);
        }
    }
}

static bool comes_after(Contact one, Contact other) {
    return one.first != other.first ? one.first->id > other.first->id : one.second->id > other.second->id;
}

static void insert_contact(Physics *physics, Contact contact, size_t told) {
    size_t place = physics->contacts.count;
    while (place >= told && comes_after(physics->contacts.items[place - 1], contact)) {
        place--;
    }
    if (place < told || !comes_after(contact, physics->contacts.items[place - 1]) ||
        !PHYSICS_RESERVE(physics, &physics->contacts, physics->contacts.count + 1)) {
        return;
    }
    Contact *contacts = physics->contacts.items;
    memmove(contacts + place + 1, contacts + place, (physics->contacts.count++ - place) * sizeof *contacts);
    contacts[place] = contact;
}

bool physics_add_late_contacts(Physics *physics, Entity *entity, size_t told, ContactList *contacts) {
    Former *former =
        entity->hears_contacts && physics_keep_contacts(physics, entity) ? former_of(physics, entity) : NULL;
    if (!former || former->searched) {
        return !physics->failed;
    }
    former->searched = true;
    find_partners(physics, former);
    for (size_t index = 0; index < physics->partners.count; index++) {
        Entity *other = physics->partners.items[index];
        insert_contact(physics, entity->id < other->id ? (Contact){entity, other} : (Contact){other, entity},
                       told);
    }
    *contacts = (ContactList){physics->contacts.items, physics->contacts.count};
    return !physics->failed;
}

void late_contacts_forget(Physics *physics) {
    int_map_free(&physics->formers);
    arena_free(&physics->former_arena);
    ARRAY_FREE(&physics->partners);
}
