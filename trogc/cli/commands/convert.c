/* trogc convert: turns a source file into JSON or XML, and those back into text. */
#include "base/path.h"
#include "base/strings.h"
#include "formats/document/convert/json.h"
#include "formats/document/convert/xml.h"
#include "formats/rules/text.h"
#include "trogc/cli/sources.h"

/* JSON and XML are known by their first character, so the file may have any name. */
static TextDocument *load(Invocation *invocation, const char *path) {
    FileKind kind;
    if (file_kind_of_path(path, &kind)) {
        return document_load(invocation->arena, path, kind, (Span){0}, &invocation->diagnostics);
    }
    Diagnostics scope = invocation->diagnostics;
    scope.code = CODE_B3;
    const SourceFile *source =
        source_load(invocation->arena, path, TROG_MAX_TEXT_BYTES, (Span){0}, NULL, &scope);
    if (!source) {
        return NULL;
    }
    char first = source->text[strspn(source->text, " \t\n")];
    if (first == '{') {
        return json_read_document(invocation->arena, source, &scope);
    }
    if (first == '<') {
        return xml_read_document(invocation->arena, source, &scope);
    }
    diagnose_file(&scope, &rule_wrong_file_type, path, "'%s' is not a TOF, TSF, TLF or TPF, nor JSON or XML",
                  path_name(path));
    return NULL;
}

static ExitStatus run(Invocation *invocation) {
    const TextDocument *document = load(invocation, command_operand(invocation, 0));
    const void *record =
        document ? document_read(invocation->arena, document, &invocation->diagnostics) : NULL;
    if (!record) {
        return command_result(invocation, false);
    }
    const char *form = arguments_text(&invocation->arguments, "to");
    Buffer output = {0};
    bool written = true;
    if (string_equal(form, "json")) {
        json_write_document(&output, document->kind, record);
    } else if (string_equal(form, "xml")) {
        written = xml_write_document(&output, document->kind, record, &invocation->diagnostics);
    } else {
        text_write_canonical(&output, document);
    }
    written = written && command_output(invocation, &output);
    buffer_free(&output);
    return command_result(invocation, written);
}

static const Option options[] = {
    {.name = "to", .values = "json|xml|text", .help = "the form to print", .required = true},
    {0},
};

const Command command_convert = {
    .name = "convert",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "turn a source file into JSON or XML, or back",
    .description = "Reads a TOF, TSF, TLF or TPF, or JSON or XML that this command wrote, and prints it in "
                   "another form. Every value and every comment is kept.",
    .options = options,
    .run = run,
};
