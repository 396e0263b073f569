/* The table of component types, and resolving a component outside the compiler. */
#include "base/diagnostic_list.h"
#include "formats/document/document.h"
#include "formats/fields/field.h"
#include "tests/support/scratch.h"

TestSuite(component_types, .init = scratch_enter, .fini = scratch_leave);

static Object *read_object(const char *text) {
    Diagnostics unheard = {.sink = &(DiagnosticSink){0}};
    Bytes bytes =
        bytes_of_text(arena_format(scratch_arena(), "troglodyte object 2\nname = \"A\"\n%s\n", text));
    const TextDocument *document = document_parse(scratch_arena(), "A.TOF", bytes, FILE_OBJECT, &unheard);
    Object *object = document ? document_read(scratch_arena(), document, &unheard) : NULL;
    cr_assert(object, "%s", text);
    return object;
}

static Size image_of_64_by_32(void *context, FileReference image, const Colour *transparent) {
    (void)context;
    (void)image;
    (void)transparent;
    return (Size){64, 32};
}

/* Gives the rule of the first fault, or NULL. */
static const char *resolve(Object *object) {
    DiagnosticList list;
    diagnostic_list_init(&list);
    Diagnostics scope = diagnostic_list_scope(&list, CODE_A2);
    bool resolved =
        object_resolve(object, &(Resolution){scratch_arena(), &scope, .image_size = image_of_64_by_32});
    const char *slug = list.count > 0 ? list.items[0].rule->slug : NULL;
    diagnostic_list_free(&list);
    cr_assert_eq(resolved, !slug);
    return slug;
}

Test(component_types, each_row_is_a_key_of_an_object) {
    for (ComponentKind kind = 0; kind < COMPONENT_COUNT; kind++) {
        const ComponentInfo *info = component_info(kind);
        const Field *field = record_find_field(&object_type, info->name);
        cr_assert(field && field->record == info->type->record && field->offset == info->offset, "%s",
                  info->name);
        const Field *first = &field->record->fields[0];
        cr_expect_eq(info->is_list, first->type == FIELD_STRING && (first->flags & NAME_LABEL) == NAME_LABEL,
                     "%s must have a name if, and only if, it is a LIST", info->name);
    }
}

Test(component_types, records_are_found_by_kind) {
    const Object *object =
        read_object("collider { box = 0 0 1 1 }\nsound a { file = \"a.wav\" }\nsound b { file = \"b.wav\" }");
    cr_expect_eq(object_component_count(object, COMPONENT_SPRITE), 0);
    cr_expect_null(object_component(object, COMPONENT_SPRITE, 0));
    cr_expect_eq(object_component_count(object, COMPONENT_COLLIDER), 1);
    cr_expect_eq(object_component(object, COMPONENT_COLLIDER, 0), object->collider);
    cr_expect_null(component_label(COMPONENT_COLLIDER, object->collider));
    cr_expect_eq(object_component_count(object, COMPONENT_SOUND), 2);
    cr_expect_str_eq(component_label(COMPONENT_SOUND, object_component(object, COMPONENT_SOUND, 1)), "b");
    cr_expect_null(object_component(object, COMPONENT_SOUND, 2));
}

static bool note_area(void *last, FileReference image, const Colour *transparent, Box area) {
    cr_expect_str_eq(image.path, "a.png");
    cr_expect_null(transparent);
    *(Box *)last = area;
    return true;
}

Test(component_types, resolving_gives_frames_and_pieces) {
    Object *object =
        read_object("sprite { image = \"a.png\"; frame_size = 20 16 }\ncollider { polygon = 0 0 8 0 8 8 }");
    cr_expect_str_eq(object_fault(object), "has a sprite whose frames do not add up");
    cr_assert_null(resolve(object));
    cr_expect_null(object_fault(object));
    cr_expect_eq(object->sprite->frame_count, 6);
    cr_expect_eq(object->collider->pieces.count, 1);
    Box area = {0};
    cr_assert(object_visit_images(object, note_area, &area));
    cr_expect(area.width == 60 && area.height == 32);
}

Test(component_types, resolving_reports_what_does_not_fit) {
    static const char *const cases[][2] = {
        {"sprite { image = \"a.png\"; frame = 1 }", "frame-beyond-image"},
        {"sprite { image = \"a.png\"; frame_size = 65 1 }", "image-too-small"},
        {"sprite { image = \"a.png\"; region { area = 60 0 8 8 } }", "area-beyond-image"},
        {"collider { polygon = 0 0 8 8 8 0 0 8 }", "self-crossing-outline"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        cr_expect_str_eq(resolve(read_object(cases[index][0])), cases[index][1]);
    }
}
