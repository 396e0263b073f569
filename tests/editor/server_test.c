/* trogc edit as a program: whom it answers, and what it leaves behind. */
#include <netinet/in.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/platform/process.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

static Process server;
static int port;
static const char *token;

static void start(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
    run_ok("mkdir .temporary");
    const char *words[] = {"trogc", "edit", "--no-browser", NULL};
    const char *variables[] = {
        arena_format(scratch_arena(), "TMPDIR=%s", os_real_path(scratch_arena(), ".temporary")), NULL};
    cr_assert_eq(
        process_start(&(ProcessOptions){.arguments = words, .variables = variables, .capture_output = true},
                      &server),
        0);
    Buffer line = {0};
    while (!strchr(buffer_text(&line), '\n')) {
        cr_assert_eq(process_read(&server, -1, &line), 0);
    }
    const char *prefix = "Editing at http://127.0.0.1:";
    cr_assert(string_starts_with(buffer_text(&line), prefix));
    char *rest = NULL;
    port = (int)strtol(buffer_text(&line) + strlen(prefix), &rest, 10);
    token = arena_substring(scratch_arena(), rest + 1, strcspn(rest + 1, "/"));
    buffer_free(&line);
}

static void end(void) {
    process_stop(&server);
    scratch_leave();
}

TestSuite(editor_server, .init = start, .fini = end);

/* The whole response. With a body, the request is a POST. */
static const char *fetch(const char *path, const char *headers, const char *body) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons((uint16_t)port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    OsFile connection = {socket(AF_INET, SOCK_STREAM, 0)};
    cr_assert_eq(connect(connection.descriptor, (struct sockaddr *)&address, sizeof address), 0);
    const char *request =
        arena_format(scratch_arena(), "%s %s HTTP/1.0\r\n%sContent-Length: %zu\r\n\r\n%s",
                     body ? "POST" : "GET", path, headers, body ? strlen(body) : 0, body ? body : "");
    cr_assert_eq(os_write(connection, bytes_of_text(request)), 0);
    Buffer response = {0};
    char part[4096];
    for (ssize_t size; (size = read(connection.descriptor, part, sizeof part)) > 0;) {
        buffer_append(&response, part, (size_t)size);
    }
    os_close(&connection);
    const char *text = arena_string(scratch_arena(), buffer_text(&response));
    buffer_free(&response);
    return text;
}

static const char *own_host(void) {
    return arena_format(scratch_arena(), "Host: 127.0.0.1:%d\r\n", port);
}

static const char *under_token(const char *path) {
    return arena_format(scratch_arena(), "/%s/%s", token, path);
}

Test(editor_server, needs_the_token_and_its_own_host_and_origin) {
    Arena *arena = scratch_arena();
    cr_assert_eq(strlen(token), 32);
    assert_contains(fetch(under_token(""), own_host(), NULL), "<title>Troglodyte");
    assert_contains(fetch(under_token(""), own_host(), NULL), "Content-Security-Policy: default-src 'self'");
    assert_contains(fetch("/", own_host(), NULL), " 403 ");
    assert_contains(fetch("/api/project", own_host(), "{}"), " 403 ");
    assert_contains(fetch(arena_format(arena, "/%.31sx/", token), own_host(), NULL), " 403 ");
    assert_contains(fetch(under_token(""), "", NULL), " 403 ");
    assert_contains(fetch(under_token(""), arena_format(arena, "Host: other.example:%d\r\n", port), NULL),
                    " 403 ");
    const char *const origins[] = {"null", "http://other.example", "http://127.0.0.1",
                                   arena_format(arena, "http://localhost:%d", port)};
    for (size_t index = 0; index < 4; index++) {
        const char *headers = arena_format(arena, "%sOrigin: %s\r\n", own_host(), origins[index]);
        assert_contains(fetch(under_token("api/project"), headers, "{}"), index == 3 ? " 200 " : " 403 ");
    }
    run_ok("grep -q ' 0100007F:%04X 00000000:0000 0A' /proc/net/tcp", (unsigned)port);
}

Test(editor_server, serves_a_jpeg_or_webp_as_the_pixels_that_a_build_packs) {
    run_ok("cp \"$TROG_ROOT\"/tests/samples/images/* Art && head -c 150 Art/cmyk.jpg > Art/cut.jpg");
    assert_contains(fetch(under_token("files/Art/cmyk.jpg"), own_host(), NULL), "\x89PNG");
    assert_contains(fetch(under_token("files/Art/turned.webp"), own_host(), NULL), "\x89PNG");
    assert_contains(fetch(under_token("files/Art/cut.jpg"), own_host(), NULL), " 404 ");
}

Test(editor_server, serves_only_project_files_and_never_as_a_page) {
    run_ok("mkdir -p \"$HOME\" && echo secret > \"$HOME/outside\" && ln -s \"$HOME/outside\" link.png &&"
           "echo '<script>' > page.html && echo secret > .hidden");
    assert_contains(fetch(under_token("files/Art/things.png"), own_host(), NULL), "image/png");
    assert_contains(fetch(under_token("files/page.html"), own_host(), NULL), "Content-Type: text/plain");
    const char *const paths[] = {"files/link.png", "files/.hidden", "files/Art/../../outside",
                                 "files/%2e%2e/outside"};
    for (size_t index = 0; index < 4; index++) {
        assert_contains(fetch(under_token(paths[index]), own_host(), NULL), " 403 ");
    }
    assert_contains(fetch(under_token("api/open"), own_host(), "{\"file\""), " 400 ");
    assert_contains(fetch(under_token("api/nothing"), own_host(), "{}"), " 404 ");
    assert_contains(fetch(under_token("api/build"), own_host(), NULL), " 404 ");
}

Test(editor_server, ends_its_players_and_its_temporary_files) {
    assert_contains(fetch(under_token("api/play"), own_host(), "{}"), " 200 ");
    const char *player = run_ok("grep -ls '^PPid:.%d$' /proc/[0-9]*/status | cut -d/ -f3", server.id);
    cr_assert_gt(strtol(player, NULL, 10), 0);
    cr_assert_str_neq(run_ok("ls .temporary"), "");
    process_stop(&server);
    cr_assert_eq(server.status, 0);
    cr_assert_str_eq(run_ok("ls .temporary"), "");
    cr_assert_not(os_exists(arena_format(scratch_arena(), "/proc/%ld", strtol(player, NULL, 10))));
}

Test(editor_server, refuses_a_second_editor_and_a_port_in_use) {
    Run second = run("trogc edit --no-browser");
    cr_assert_eq(second.status, 3);
    assert_contains(second.errors, "another `trogc edit` has this project open");
    second = run("mkdir Other && cp Tiny.TPF Other && trogc edit Other --no-browser --port %d", port);
    cr_assert_eq(second.status, 3);
    assert_contains(second.errors, "cannot listen on");
}
