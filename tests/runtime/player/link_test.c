#include "formats/link/client.h"

#include <jansson.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/memory.h"
#include "formats/media/image.h"
#include "tests/support/scratch.h"

#define PATIENCE_MS 30000

static DiagnosticSink counts;
static const Diagnostics quiet = {.sink = &counts, .code = CODE_D3};
static LinkClient client;

static void enter(void) {
    scratch_enter();
    scratch_copy_sample("Pad");
    run_ok("trogc build");
    setenv("TROG_TOKEN", "secret", 1);
    /* The player shares our stderr, and some of its faults are intended. */
    cr_assert_not_null(freopen("errors", "w", stderr));
    cr_assert(link_client_start(&client, (const char *[]){".", "--headless", "--paused", NULL}, &quiet));
}

static void leave(void) {
    link_client_close(&client);
    scratch_leave();
}

TestSuite(link, .init = enter, .fini = leave);

static const char *call(const char *command, bool expected_ok) {
    Buffer line = {0};
    Buffer content = {0};
    bool ok = false;
    cr_assert_eq(link_client_call(&client, bytes_of_text(command), PATIENCE_MS, &line), 0, "%s", command);
    cr_assert(link_reply_parse(buffer_bytes(&line), &ok, &content) && ok == expected_ok, "%.80s: %s", command,
              buffer_text(&line));
    const char *text = arena_string(scratch_arena(), buffer_text(&content));
    buffer_free(&line);
    buffer_free(&content);
    return text;
}

/* One member of a reply, as compact JSON. */
static const char *member(const char *command, const char *key) {
    const char *reply = call(command, true);
    json_t *json = json_loads(reply, 0, NULL);
    cr_assert_not_null(json_object_get(json, key), "%s in %s", key, reply);
    char *dumped = json_dumps(json_object_get(json, key), JSON_COMPACT | JSON_ENCODE_ANY);
    const char *text = arena_string(scratch_arena(), dumped);
    free(dumped);
    json_decref(json);
    return text;
}

static double number(const char *command, const char *key) {
    return strtod(member(command, key), NULL);
}

static void expect_reply(const char *command, bool ok, const char *part) {
    const char *reply = call(command, ok);
    assert_contains(reply, part);
}

static void expect_exit(int status) {
    while (process_read(&client.process, -1, &client.output) == 0) {
    }
    process_wait(&client.process);
    cr_expect_eq(client.process.status, status);
}

static int connect_again(void) {
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)client.port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int other = socket(AF_INET, SOCK_STREAM, 0);
    cr_assert_eq(connect(other, (struct sockaddr *)&address, sizeof(address)), 0);
    return other;
}

/* Sends everything at once on a second connection, and gives all that comes back. */
static const char *converse(const char *lines) {
    int other = connect_again();
    cr_assert_eq(write(other, lines, strlen(lines)), (ssize_t)strlen(lines));
    shutdown(other, SHUT_WR);
    char *replies = arena_allocate(scratch_arena(), 4096, 1);
    recv(other, replies, 4095, MSG_WAITALL);
    close(other);
    return replies;
}

Test(link, nothing_runs_without_the_token) {
    cr_expect_str_eq(converse("hello -token wrong\nshutdown\n"), "<error>wrong token</error>\n");
    cr_expect_str_eq(converse("remove -id 1\nhello -token secret\n"),
                     "<error>the first command must be 'hello -token TOKEN'</error>\n");
    int idle[40];
    for (size_t index = 0; index < COUNT_OF(idle); index++) {
        idle[index] = connect_again();
    }
    const char *replies = converse("hello -token secret\r\nremove -id 2\nremove -id 2");
    assert_contains(replies, "</ok>\n<ok></ok>\n<error>");
    for (size_t index = 0; index < COUNT_OF(idle); index++) {
        close(idle[index]);
    }
    call("inspect -id 1", true);
}

Test(link, a_wrong_command_gets_an_error_and_the_game_goes_on) {
    expect_reply("spwan", false, "did you mean 'spawn'?");
    expect_reply("step -cuont 2", false, "did you mean 'count'?");
    expect_reply("step -count 1.5", false, "whole number");
    expect_reply("spawn -type Walker -x 1", false, "needs -y");
    expect_reply("spawn -type Ghost -x 1 -y 1", false, "Ghost");
    expect_reply("pause now", false, "unexpected 'now'");
    expect_reply("inspect -id 99", false, "99");
    expect_reply("set -id 1 -field x -value left", false, "x");
    expect_reply("input -press fly", false, "fly");
    expect_reply("frame -hide 99", false, "-hide");
    expect_reply("frame -file Pad.TPF", false, ".png");
    expect_reply("open -pack Missing.TBF", false, "Missing.TBF");
    expect_reply("open -scene Nowhere", false, "Nowhere");
    expect_reply("<command", false, "bad XML");
    char *huge = arena_allocate(scratch_arena(), 300000, 1);
    expect_reply(memset(huge, 'a', 299999), false, "too long");
    expect_reply("help step", true, "step [-count N]");
    expect_reply("help", true, "shutdown");
    cr_expect_eq(number("<command name=\"step\"><option name=\"count\">3</option></command>", "frame"), 3);
    call("shutdown", true);
    expect_exit(0);
}

Test(link, objects_can_be_listed_changed_spawned_and_removed) {
    expect_reply("states", true, "\"Room\"");
    call("set -id 1 -field x -value -8.5", true);
    call("set -id 1 -field label -value 12 -string", true);
    cr_expect_eq(number("inspect -id 1", "x"), -8.5);
    cr_expect_str_eq(member("inspect -id 1", "fields"), "{\"label\":\"12\"}");
    cr_expect_str_eq(call("spawn -type Walker -x 5 -y 6 -layer 3", true), "3");
    cr_expect_eq(number("inspect -id 3", "layer"), 3);
    call("drop -id 3 -component collider", true);
    call("add -id 3 -component \"collider { box = 0 0 1 1 }\"", true);
    expect_reply("outlines", true, "\"collider\":[[5.0,6.0,6.0,6.0,");
    call("set -field won -value true", true);
    cr_expect_str_eq(member("inspect", "won"), "true");
    call("remove -id 1", true);
    cr_expect_null(strstr(call("objects", true), "walker"));
    cr_expect_eq(number("camera -x 200 -y 100", "x"), 200);
    expect_reply("dump", true, "Room");
}

Test(link, sticks_players_layouts_text_and_the_wheel_reach_the_game) {
    scratch_write(
        "Scripts/walker.lua",
        "return { update = function(self) self.seen = table.concat({input.value('left', 2), "
        "input.value('jump', 3), input.value('up', 1), input.players(), input.wheel(), input.text()}, ' ') "
        "end }\n");
    run_ok("trogc build");
    call("open -paused", true);
    call("key -name Axis0- -id 2 -value 0.6", true);
    call("input -press jump -player 3 -value 0.25", true);
    call("key -name KeyZ -type w", true);
    call("key -name mouse:wheel -count -2", true);
    call("input -type \"a b\"", true);
    call("step", true);
    expect_reply("inspect -id 1", true, "0.5 0.25 1.0 3 -2 a b");
    call("unplug -id 2", true);
    call("key -name KeyZ -type Dead -up", true);
    call("step", true);
    expect_reply("inspect -id 1", true, "0.0 0.25 0.0 1 0 \"");
}

Test(link, input_moves_the_game_and_breakpoints_pause_it) {
    call("break -id 1 -message arrived", true);
    call("key -name D", true);
    cr_expect_str_eq(member("step -count 100", "break"), "{\"id\":1,\"message\":\"arrived\"}");
    cr_expect_eq(number("inspect -id 1", "x"), 40);
    call("break -clear -state resting", true);
    call("open", true);
    call("input -press right", true);
    while (strcmp(member("status", "paused"), "true") != 0) {
        os_sleep_ns(10000000);
    }
    cr_expect_str_eq(member("status", "break"), "{\"id\":1,\"state\":\"resting\"}");
    call("pointer -x 3 -y 4 -down", true);
    call("input -press down -release down", true);
    cr_expect_str_eq(member("step", "over"), "true");
    cr_expect_str_eq(member("output", "lines"),
                     "[\"ready\",\"pressed right\",\"ready\",\"pressed right\",\"click at 3 4\"]");
    expect_reply("resume", false, "over");
}

static Colour pixel_of_view(const char *view, int x, int y) {
    call(arena_format(scratch_arena(), "frame -file frame.png %s", view), true);
    Image image;
    cr_assert(image_read_png(scratch_read("frame.png"), "frame.png", &image, &quiet));
    Colour colour = image.pixels[y * image.width + x];
    image_free(&image);
    return colour;
}

Test(link, a_viewed_scene_runs_no_script_and_shows_through_any_camera) {
    call("output", true);
    cr_expect_str_eq(member("open -view -scene Room", "viewing"), "true");
    cr_expect_str_eq(member("output", "lines"), "[]");
    expect_reply("step", false, "viewed");
    const char *view = "-width 400 -height 300 -x 0 -y 0 -zoom 2";
    expect_reply(arena_format(scratch_arena(), "outlines %s", view), true,
                 "{\"transform\":[2,0,0,2,200,150],\"objects\":[{\"id\":1,\"layer\":2,\"visible\":true,"
                 "\"at\":[232.0,214.0],"
                 "\"sprite\":[232.0,214.0,296.0,214.0,296.0,278.0,232.0,278.0],\"collider\":[[240.0,230.0,"
                 "288.0,230.0,288.0,278.0,240.0,278.0]]}]}");
    cr_expect_neq(pixel_of_view(view, 264, 246).blue, 0x60);
    cr_expect_eq(pixel_of_view(arena_format(scratch_arena(), "%s -hide 2", view), 264, 246).blue, 0x60);
    cr_expect_str_eq(member("frame -width 1 -height 1 -x -99 -format rgba", "data"), "\"IEBg/w==\"");
}

Test(link, a_reload_takes_new_scripts_keeps_the_place_and_revives_a_failed_game) {
    call("key -name Right", true);
    call("step -count 5", true);
    scratch_write("Scripts/walker.lua", "return { update = function(self) error('oops') end }\n");
    run_ok("trogc build");
    call("reload", true);
    cr_expect_eq(number("inspect -id 1", "x"), 21);
    cr_expect_str_eq(member("step", "failed"), "true");
    expect_reply("output", true, "oops");
    scratch_write(
        "Scripts/walker.lua",
        "return { update = function(self) if input.down('right') then self.x = self.x + 100 end end }\n");
    run_ok("trogc build");
    call("reload", true);
    call("step", true);
    cr_expect_eq(number("inspect -id 1", "x"), 116);
    run_ok("echo junk > junk && mv junk Bin/Pad_L1.TBF");
    expect_reply("reload", false, "Pad_L1.TBF");
    call("step", true);
    cr_expect_eq(number("inspect -id 1", "x"), 216);
}

Test(link, the_player_ends_with_the_tool_that_owns_it) {
    socket_close(&client.socket);
    expect_exit(0);
}
