/* Tiled and LDtk files and Aseprite's JSON, through everything that a build does with them. The files that
 * they name are looked for beside them, where there is one image, "a.png". */
#include <stdlib.h>
#include <string.h>

#include "base/path.h"
#include "base/platform/os.h"
#include "formats/document/document.h"
#include "formats/media/image.h"
#include "trogc/import/external.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static Arena lasting;
static const char *folder;

static void write_file(Arena *arena, const char *name, Bytes bytes) {
    OsFile file;
    if (os_open_for_writing(path_join(arena, folder, name), &file) != 0 || os_write(file, bytes) != 0) {
        abort();
    }
    os_close(&file);
}

static void remove_folder(void) {
    os_remove_tree(folder);
}

static void make_folder(const Diagnostics *diagnostics) {
    static Colour pixels[8 * 8];
    Buffer png = {0};
    if (os_make_temporary_folder(&lasting, &folder) != 0 ||
        !image_write_png(&png, &(Image){.width = 8, .height = 8, .pixels = pixels}, diagnostics)) {
        abort();
    }
    write_file(&lasting, "a.png", buffer_bytes(&png));
    buffer_free(&png);
    atexit(remove_folder);
}

static void *read_source(Arena *arena, const char *name, FileKind kind, const char *text,
                         const Diagnostics *diagnostics) {
    return document_read(
        arena, document_parse(arena, path_join(arena, folder, name), bytes_of_text(text), kind, diagnostics),
        diagnostics);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DiagnosticSink sink = {0};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_B1};
    Arena arena = {.sink = &sink};
    if (folder == NULL) {
        make_folder(&diagnostics);
    }
    write_file(&arena, "input", (Bytes){data, size});
    ExternalFiles linked = {0};
    Scene *scene = read_source(
        &arena, "S.TSF", FILE_SCENE,
        "troglodyte scene 2\nid = 1\nname = \"S\"\nmap = \"input\"\nuse A = \"A.TOF\"\n", &diagnostics);
    bool is_map = external_read_map(&arena, path_join(&arena, folder, "S.TSF"), scene, &linked, &diagnostics);
    /* Failure and errors go together, and whatever was generated must be fit to compile. */
    for (size_t index = 0; is_map && index < linked.objects.count; index++) {
        document_read(&arena, linked.objects.items[index].document, &diagnostics);
    }
    if (is_map != (diagnostic_sink_errors(&sink) == 0)) {
        abort();
    }
    Object *object = read_source(&arena, "A.TOF", FILE_OBJECT,
                                 "troglodyte object 2\nsprite { aseprite = \"input\" }\n", &diagnostics);
    size_t errors = diagnostic_sink_errors(&sink);
    bool is_sheet = external_read_aseprite(&arena, path_join(&arena, folder, "A.TOF"), object->sprite,
                                           &linked, &diagnostics);
    if (is_sheet != (diagnostic_sink_errors(&sink) == errors)) {
        abort();
    }
    arena_free(&arena);
    return 0;
}
