/* Definitions and references. */
#include "trogc/lsp/navigation.h"

#include "base/sort.h"

typedef bool OccurrenceTest(const Occurrence *occurrence);

/* Each place, once and in order, that names any of the symbols at the origin's place. */
static OccurrenceList find_matches(const Request *request, const Occurrence *origin,
                                   OccurrenceTest *is_wanted) {
    const Occurrence *all = request->symbols->occurrences.items;
    const Occurrence *end = all + request->symbols->occurrences.count;
    OccurrenceList symbols = {0};
    for (const Occurrence *each = all; each < end; each++) {
        if (each->file == origin->file && each->offset == origin->offset && each->kind != SYMBOL_TEXT &&
            !each->is_implied) {
            LIST_ADD(request->arena, &symbols, each);
        }
    }
    OccurrenceList matches = {0};
    for (const Occurrence *each = all; each < end; each++) {
        size_t index = 0;
        while (index < symbols.count && !symbols_match(symbols.items[index], each)) {
            index++;
        }
        if (index < symbols.count && (!is_wanted || is_wanted(each))) {
            LIST_ADD(request->arena, &matches, each);
        }
    }
    sort_stably((void *)matches.items, matches.count, sizeof(const Occurrence *), occurrence_compare);
    size_t kept = 0;
    for (size_t index = 0; index < matches.count; index++) {
        if (kept == 0 || occurrence_compare(&matches.items[kept - 1], &matches.items[index]) != 0) {
            matches.items[kept++] = matches.items[index];
        }
    }
    matches.count = kept;
    return matches;
}

static bool defines(const Occurrence *occurrence) {
    return occurrence->defines;
}

static bool refers(const Occurrence *occurrence) {
    return !occurrence->defines;
}

/* A placement's var only overrides its type's. */
static bool declares(const Occurrence *occurrence) {
    return occurrence->defines && occurrence->file->format != FORMAT_SCRIPT &&
           (!occurrence->scope || occurrence->scope == occurrence->file);
}

OccurrenceList navigation_definitions(const Request *request, const Occurrence *origin) {
    OccurrenceList found = find_matches(request, origin, declares);
    return found.count > 0 ? found : find_matches(request, origin, defines);
}

static json_t *location_json(const Request *request, const char *path, json_t *range) {
    return json_pack("{ssso}", "uri", lsp_workspace_uri(request->workspace, request->arena, path), "range",
                     range);
}

static json_t *locations_json(const Request *request, OccurrenceList places) {
    json_t *locations = json_array();
    for (size_t index = 0; index < places.count; index++) {
        const Occurrence *place = places.items[index];
        json_array_append_new(
            locations,
            location_json(request, place->file->path, range_json(place->file, place->offset, place->length)));
    }
    return locations;
}

json_t *answer_definition(Request *request) {
    const Occurrence *origin = symbols_at(request->symbols, request->file, request->offset);
    if (origin && symbol_is_file(origin->kind)) {
        bool exists =
            symbols_file(request->symbols, origin->target) || (origin->target && os_exists(origin->target));
        return exists ? json_pack("[o]", location_json(request, origin->target, range_json(NULL, 0, 0)))
                      : NULL;
    }
    return origin ? locations_json(request, navigation_definitions(request, origin)) : NULL;
}

json_t *answer_references(Request *request) {
    const Occurrence *origin = symbols_at(request->symbols, request->file, request->offset);
    const json_t *context = json_object_get(request->parameters, "context");
    OccurrenceTest *is_wanted = json_is_false(json_object_get(context, "includeDeclaration")) ? refers : NULL;
    return origin ? locations_json(request, find_matches(request, origin, is_wanted)) : NULL;
}
