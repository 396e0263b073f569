/* What resolving any kind of record needs. */
#include "trogc/compile/passes/resolve.h"

#include "formats/document/document.h"
#include "formats/rules/project.h"

bool resolver_open(Resolver *resolver, Unit *unit, const Diagnostics *diagnostics) {
    *resolver = (Resolver){.unit = unit, .arena = &unit->parsed.arena, .diagnostics = diagnostics};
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

bool resolver_lost_key(const Resolver *resolver, const char *key) {
    const StringList *keys = &resolver->unit->parsed.lost_keys;
    for (size_t index = 0; index < keys->count; index++) {
        if (keys->items[index][0] == '\0' || string_equal(keys->items[index], key)) {
            return true;
        }
    }
    return false;
}

Size resolver_image_size(const Resolver *resolver, FileReference file) {
    const Unit *image = resolver_target(resolver, FILE_ROLE_IMAGE, file);
    return image ? image->facts.image_size : (Size){0};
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

void resolve_area(const Resolver *resolver, Box **area, Origin origin, FileReference image) {
    Size size = resolver_image_size(resolver, image);
    const Box *box = *area;
    if (size.width == 0) {
        return;
    }
    if (!box) {
        *area = arena_copy(resolver->arena, &(Box){0, 0, size.width, size.height}, sizeof(Box));
    } else if (box->x < 0 || box->y < 0 || box->x + box->width > size.width ||
               box->y + box->height > size.height) {
        diagnose(resolver->diagnostics, &rule_area_beyond_image, record_span(origin, "area"),
                 "the area reaches outside '%s', which is %d by %d pixels", image.path, size.width,
                 size.height);
    }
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
