/* What resolving any kind of record needs. */
#include "trogc/compile/passes/resolve.h"

#include "formats/document/document.h"

static Size image_size(void *resolver, FileReference file, const Colour *transparent) {
    (void)transparent;
    const Unit *image = resolver_target(resolver, FILE_ROLE_IMAGE, file);
    return image ? image->facts.image_size : (Size){0};
}

static int32_t sound_length(void *resolver, FileReference file) {
    const Unit *sound = resolver_target(resolver, FILE_ROLE_SOUND, file);
    return sound ? sound->frame_count : 0;
}

bool resolver_open(Resolver *resolver, Unit *unit, const Diagnostics *diagnostics) {
    *resolver = (Resolver){.unit = unit, .arena = &unit->parsed.arena, .diagnostics = diagnostics};
    resolver->resolution = (Resolution){
        resolver->arena,        diagnostics, image_size, resolver, records_have_errors(&unit->load.records),
        unit->parsed.lost_keys, sound_length};
    for (size_t index = 0; index < unit->facts.references.count; index++) {
        Reference *reference = &unit->facts.references.items[index];
        if (!string_map_put(resolver->arena, &resolver->references[reference->role], reference->written,
                            reference)) {
            return false;
        }
    }
    return true;
}

const Unit *resolver_target(const Resolver *resolver, FileRole role, FileReference file) {
    const Reference *reference = file.path ? string_map_get(&resolver->references[role], file.path) : NULL;
    return reference && reference_is_usable(reference) ? reference->target : NULL;
}

void resolver_drop_skipped_uses(const Resolver *resolver, UseList *uses) {
    size_t kept = 0;
    for (size_t index = 0; index < uses->count; index++) {
        if (resolver_target(resolver, FILE_ROLE_OBJECT, uses->items[index].file)) {
            uses->items[kept++] = uses->items[index];
        }
    }
    uses->count = kept;
}

static bool resolve_path(void *context, FileReference *file, FileRole role) {
    const Unit *target = resolver_target(context, role, *file);
    file->path = target ? target->name : NULL;
    return true;
}

void resolve_paths(Resolver *resolver) {
    const RecordType *type = file_kind_info(role_info(resolver->unit->role)->kind)->type;
    record_visit_files(type, resolver->unit->parsed.record, resolve_path, resolver);
}

void resolve_object(Resolver *resolver, Object *object) {
    Unit *unit = resolver->unit;
    object->name = unit_title(unit);
    object_resolve(object, &resolver->resolution);
    unit->frame_count = object->sprite ? object->sprite->frame_count : 0;
    unit->tile_count = object->tileset ? object->tileset->tile_count : NO_TILESET;
    resolver_drop_skipped_uses(resolver, &object->uses);
    resolve_paths(resolver);
}
