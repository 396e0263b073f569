/* `trogc lsp` with a real client, and with messages that no client should send. */
#include <jansson.h>

#include "base/memory.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

TestSuite(lsp, .init = scratch_enter, .fini = scratch_leave);

Test(lsp, serves_neovim) {
    require_program("nvim");
    run_ok("cp -r \"$TROG_ROOT/examples/Quest\" 'My Quést'");
    Run result = run("cd 'My Quést' && nvim --headless --clean -n -c 'lua dofile(vim.env.TROG_ROOT .. "
                     "\"/tests/lsp/neovim.lua\")'");
    cr_assert_eq(result.status, 0, "%s", result.errors);
    assert_contains(scratch_read_text("My Quést/Scenes/Hut.TSF"), "name = \"Potter's hut\"\nwas = \"Hut\"\n");
    run_ok("trogc test --strict 'My Quést'");
}

static void add_text(Buffer *session, const char *body) {
    buffer_format(session, "Content-Length: %zu\r\n\r\n%s", strlen(body), body);
}

static void add_message(Buffer *session, const char *method, bool is_request, json_t *parameters) {
    json_t *message = json_pack("{ssso?so*}", "method", method, "params", parameters, "id",
                                is_request ? json_integer(1) : NULL);
    char *body = json_dumps(message, 0);
    add_text(session, body);
    free(body);
    json_decref(message);
}

/* Ends the session, and gives what the server wrote. */
static const char *serve(Buffer *session) {
    add_message(session, "shutdown", true, NULL);
    add_message(session, "exit", false, NULL);
    scratch_write_bytes("session", buffer_bytes(session));
    buffer_free(session);
    return run_ok("trogc lsp < session");
}

static const char *uri_of(const char *name) {
    return arena_format(scratch_arena(), "file://%s", os_absolute_path(scratch_arena(), name));
}

Test(lsp, answers_faulty_messages_and_goes_on) {
    Buffer session = {0};
    add_message(&session, "textDocument/hover", true, NULL);
    add_message(&session, "initialize", true, NULL);
    add_text(&session, "{\"id\": ");
    add_text(&session, "[]");
    add_message(&session, "textDocument/sing", true, NULL);
    add_message(&session, "textDocument/hover", true, json_integer(3));
    add_message(&session, "textDocument/didChange", false, json_pack("{s[]}", "contentChanges"));
    add_message(&session, "textDocument/hover", true,
                json_pack("{s{ss}}", "textDocument", "uri", "untitled:1"));
    const char *output = serve(&session);
    const char *expected[] = {"-32002", "capabilities", "-32700",         "-32600",
                              "-32601", "-32602",       "\"result\":null"};
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        assert_contains(output, expected[index]);
        output = strstr(output, expected[index]);
    }
}

Test(lsp, changes_paths_for_files_that_the_client_moves) {
    scratch_copy_sample("Tiny");
    Buffer session = {0};
    add_message(&session, "initialize", true, NULL);
    add_message(&session, "workspace/willRenameFiles", true,
                json_pack("{s[{ssss}{ssss}]}", "files", "oldUri", uri_of("Objects/Apple.TOF"), "newUri",
                          uri_of("Fruit/Apple.TOF"), "oldUri", uri_of("Scripts/apple.lua"), "newUri",
                          uri_of("Fruit/apple.lua")));
    const char *output = serve(&session);
    assert_contains(output, "\"newText\":\"\\\"../Fruit/Apple.TOF\\\"\"");
    assert_contains(output, "\"newText\":\"\\\"apple.lua\\\"\"");
    cr_expect(os_exists("Objects/Apple.TOF"));
}

static void add_completion(Buffer *session, const char *text, int character) {
    add_message(session, "textDocument/didOpen", false,
                json_pack("{s{ssss}}", "textDocument", "uri", uri_of("cellar.lua"), "text", text));
    add_message(session, "textDocument/completion", true,
                json_pack("{s{ss}s{sisi}}", "textDocument", "uri", uri_of("cellar.lua"), "position", "line",
                          1, "character", character));
}

Test(lsp, knows_data_with_its_columns_and_cells) {
    scratch_copy_sample("Shop");
    Buffer session = {0};
    add_message(&session, "initialize", true, NULL);
    add_completion(&session, "return { start = function()\ngame.data(\"\") end }", 11);
    add_completion(&session, "for _, row in ipairs(game.data('items')) do\nprint(row.) end", 10);
    add_message(&session, "textDocument/references", true,
                json_pack("{s{ss}s{sisi}}", "textDocument", "uri", uri_of("Potion.TOF"), "position", "line",
                          2, "character", 9));
    const char *output = serve(&session);
    assert_contains(output, "\"label\":\"quests\"");
    assert_contains(output, "\"label\":\"weight\"");
    assert_contains(output, "Data/items.csv\",\"range\":{\"start\":{\"line\":2,\"character\":18}");
}

static size_t add_requests(Buffer *session, const char *uri, int line, int character) {
    const char *methods[] = {"completion", "hover",      "definition", "references",
                             "rename",     "formatting", "codeAction", "prepareRename"};
    for (size_t index = 0; index < COUNT_OF(methods); index++) {
        add_message(session, arena_format(scratch_arena(), "textDocument/%s", methods[index]), true,
                    json_pack("{s{ss}s{sisi}ss}", "textDocument", "uri", uri, "position", "line", line,
                              "character", character, "newName", "a b"));
    }
    return COUNT_OF(methods);
}

/* Each text has a piece cut out at the cursor, as while it is being typed. */
Test(lsp, answers_every_request_in_half_typed_files) {
    const char *names[] = {"Scripts/hero.lua", "Scripts/meadow.lua", "Scenes/Meadow.TSF", "Objects/Hero.TOF",
                           "Tiny.TPF"};
    const char *seed = os_environment("TROG_TEST_SEED");
    uint64_t state = seed ? strtoull(seed, NULL, 10) : 1;
    scratch_copy_sample("Tiny");
    Buffer session = {0};
    add_message(&session, "initialize", true, NULL);
    size_t unanswered = 2;
    for (size_t round = 0; round < 200; round++) {
        const char *name = names[round % COUNT_OF(names)];
        const char *text = scratch_read_text(name);
        uint32_t size = (uint32_t)strlen(text);
        uint32_t cut = random_below(&state, size);
        uint32_t end = cut + random_below(&state, round % 3 == 0 ? size - cut + 1 : 2);
        int line = 0;
        int character = 0;
        for (uint32_t index = 0; index < cut; index++) {
            line += text[index] == '\n';
            character = text[index] == '\n' ? 0 : character + 1;
        }
        add_message(&session, "textDocument/didOpen", false,
                    json_pack("{s{ssss}}", "textDocument", "uri", uri_of(name), "text",
                              arena_format(scratch_arena(), "%.*s%s", (int)cut, text, text + end)));
        unanswered += add_requests(&session, uri_of(name), line, character);
        add_message(&session, "textDocument/didClose", false,
                    json_pack("{s{ss}}", "textDocument", "uri", uri_of(name)));
    }
    for (const char *at = serve(&session); (at = strstr(at, "\r\n{\"id\":1,")); at++) {
        unanswered--;
    }
    cr_expect_eq(unanswered, 0);
}
