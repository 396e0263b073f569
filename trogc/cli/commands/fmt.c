/* trogc fmt: rewrites source files in the canonical layout. */
#include "formats/rules/upgrade.h"
#include "trogc/cli/sources.h"

static bool report_difference(const SourceFile *source, Bytes wanted, const Diagnostics *scope) {
    size_t offset = 0;
    while (offset < source->size && offset < wanted.size &&
           (uint8_t)source->text[offset] == wanted.data[offset]) {
        offset++;
    }
    while (offset > 0 && ((uint8_t)source->text[offset] & 0xc0) == 0x80) {
        offset--;
    }
    Report report = {.rule = &rule_not_formatted,
                     .span = span_at_offset(source, offset, 1),
                     .hint = "run `trogc fmt` on this file"};
    return diagnose_report(scope, &report, "the layout is not canonical from here on");
}

static bool format(Invocation *invocation, TextDocument *document, const Diagnostics *scope) {
    if (!source_require_current(document, scope) || !document_read(document->arena, document, scope)) {
        return false;
    }
    const SourceFile *source = document->source;
    Buffer text = {0};
    text_write_canonical(&text, document);
    bool succeeded = buffer_check(&text, scope);
    if (succeeded &&
        !bytes_equal(buffer_bytes(&text), (Bytes){(const uint8_t *)source->text, source->size})) {
        succeeded = arguments_has(&invocation->arguments, "check")
                        ? report_difference(source, buffer_bytes(&text), scope)
                        : document_store_text(document, buffer_bytes(&text), source->path, NULL, scope);
        if (succeeded) {
            command_say(invocation, "formatted %s", source->path);
        }
    }
    buffer_free(&text);
    return succeeded;
}

static ExitStatus run(Invocation *invocation) {
    return command_result(invocation, sources_visit(invocation, false, format));
}

static const Option options[] = {
    {.name = "check", .help = "change nothing, and fail if a file would change"},
    {0},
};

const Command command_fmt = {
    .name = "fmt",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = ANY_OPERANDS,
    .summary = "put source files in the canonical layout",
    .description =
        "Rewrites each TOF, TSF, TLF or TPF, or every one within a folder, in the canonical layout. "
        "Comments, line ends and encoding are kept, and the files that they name need not exist.",
    .options = options,
    .run = run,
};
