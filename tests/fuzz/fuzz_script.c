/* The script checker, from the bytes of a file. */
#include "formats/report/render.h"
#include "formats/text/source.h"
#include "trogc/script/check.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void render(void *context, const Diagnostic *diagnostic) {
    render_text(context, diagnostic, true);
    render_json(context, diagnostic);
    render_github(context, diagnostic);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Buffer output = {0};
    DiagnosticSink sink = {.receive = render, .context = &output};
    Diagnostics diagnostics = {.sink = &sink, .code = CODE_S1};
    Arena arena = {.sink = &sink};
    ScriptFacts facts = {0};
    const SourceFile *source = source_decode(&arena, "a.lua", (Bytes){data, size}, NULL, &diagnostics);
    if (source) {
        script_scan(&arena, source, &facts, &diagnostics);
    }
    for (size_t index = 0; index < facts.mentions.count; index++) {
        if (facts.mentions.items[index].kind == MENTION_GLOBAL_READ) {
            script_report_undefined(&facts.mentions.items[index], NULL, &diagnostics);
        }
    }
    arena_free(&arena);
    buffer_free(&output);
    return 0;
}
