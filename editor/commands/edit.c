/* trogc edit: serves the scene editor until Ctrl-C. */

#include "base/memory.h"
#include "base/platform/interrupts.h"
#include "editor/http/server.h"
#include "trogc/cli/command.h"
#include "trogc/project/locate.h"

#define TICK_NS 100000000

static void say_dirty(const Invocation *invocation, const Workspace *workspace) {
    for (const Draft *draft = workspace->drafts; draft; draft = draft->next) {
        if (draft_is_dirty(draft)) {
            command_say(invocation, "%s has unsaved changes, which %s", draft->name,
                        hash_equal(draft->kept_hash, draft->text_hash) ? "the next `trogc edit` brings back"
                                                                       : "could not be kept");
        }
    }
}

static bool serve(Invocation *invocation, Editor *editor) {
    const Diagnostics *diagnostics = &invocation->diagnostics;
    const char *token = link_make_token(invocation->arena, diagnostics);
    int port = (int)arguments_integer(&invocation->arguments, "port", 0);
    HttpServer server = {0};
    if (!token || !http_server_start(&server, editor, token, port, diagnostics)) {
        return false;
    }
    const char *url = arena_format(invocation->arena, "http://127.0.0.1:%d/%s/", server.port, token);
    Buffer announcement = {0};
    buffer_format(&announcement, "Editing at %s (Ctrl-C ends it)\n", url ? url : "");
    bool announced = url && command_output(invocation, &announcement);
    (void)fflush(NULL);
    buffer_free(&announcement);
    Process browser = {.pipe = {-1}};
    if (announced && !arguments_has(&invocation->arguments, "no-browser")) {
        /* A failure needs no report, since the address has been printed. */
        process_open_browser(url, &browser);
    }
    while (announced && !interrupts_requested()) {
        os_sleep_ns(TICK_NS);
        editor_tick(editor, diagnostics);
        process_is_running(&browser);
    }
    http_server_stop(&server);
    editor_tick(editor, diagnostics);
    say_dirty(invocation, &editor->workspace);
    return announced;
}

static ExitStatus run(Invocation *invocation) {
    const Diagnostics *diagnostics = &invocation->diagnostics;
    const char *project = locate_project(invocation->arena, command_operand(invocation, 0), diagnostics);
    if (!project || !link_find_player(invocation->arena, diagnostics)) {
        return command_result(invocation, false);
    }
    interrupts_catch(INTERRUPTS_FINISH);
    Editor editor;
    bool served = editor_open(&editor, project, diagnostics) && serve(invocation, &editor);
    editor_close(&editor, diagnostics);
    return command_result(invocation, served);
}

static const Option options[] = {
    {"port", 0, "PORT", "Listen on this port. The default is a free one.", .minimum = 0, .maximum = 65535},
    {"no-browser", .help = "Only print the address."},
    {0},
};

const Command command_edit = {
    .name = "edit",
    .operands = "[PROJECT]",
    .most_operands = 1,
    .summary = "open the scene editor in a browser",
    .description =
        "Serves the editor on the loopback address, prints its address and opens it. It runs until "
        "Ctrl-C. Unsaved changes are kept, and come back the next time. PROJECT is a project file "
        "(.TPF) or its folder; the default is the nearest one upward.",
    .options = options,
    .run = run,
};
