/* The product as it is installed and exported. */
#include <stdlib.h>

#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

static void use_installed_copy(void) {
    scratch_enter();
    if (!string_equal(os_environment("TROG_VARIANT"), "release")) {
        cr_skip_test("only the release variant is installed");
    }
    const char *prefix = arena_format(scratch_arena(), "%s/installed", os_environment("TROG_BUILD"));
    setenv("PREFIX", prefix, 1);
    setenv("PATH", arena_format(scratch_arena(), "%s/bin:/usr/local/bin:/usr/bin:/bin", prefix), 1);
    setenv("PKG_CONFIG_PATH", arena_format(scratch_arena(), "%s/lib/pkgconfig", prefix), 1);
}

TestSuite(install, .init = use_installed_copy, .fini = scratch_leave);

Test(install, the_manuals_c_program_compiles_against_the_library_and_runs) {
    run_ok("trogc new Game && trogc build Game");
    run_ok("sed -n '/^```c$/,/^```$/{/^```$/q;/^```/!p}' \"$TROG_ROOT/docs/reference/library.md\" > host.c");
    run_ok("cc -std=c11 -Wall -Wextra -Werror host.c -o host $(pkg-config --cflags --libs troglodyte)");
    const char *shared = run_ok("./host Game/Bin/Game_L1.TBF");
    assert_contains(shared, "16 by 24");
    run_ok("{ sed '/^int main/,$d' host.c; echo 'void use(TrogGame *game) { (void)report;'; sed -n '/^## "
           "Functions/,$p' "
           "\"$TROG_ROOT/docs/reference/library.md\" | sed -n '/^```c$/,/^```$/{/^```/!p}'; echo '}'; } > "
           "snippets.c && "
           "cc -std=c11 -Wall -Wextra -Werror -c snippets.c $(pkg-config --cflags troglodyte)");
    run_ok("cc host.c -o static-host $(pkg-config --cflags troglodyte) \"$PREFIX/lib/libtroglodyte.a\" -lm "
           "$(pkg-config --libs $(pkg-config --print-requires-private troglodyte))");
    cr_expect_str_eq(run_ok("./static-host Game/Bin/Game_L1.TBF"), shared);
}

static void build_two_levels(void) {
    scratch_write("Two.TPF", "troglodyte project 2\nname = Two; screen = 40 20; var coins = 0\n"
                             "level = \"A.TLF\"; level = \"B.TLF\"\n");
    scratch_write("A.TLF", "troglodyte level 2\nname = A; scene = \"A.TSF\"\n");
    scratch_write("B.TLF", "troglodyte level 2\nname = B; scene = \"B.TSF\"\n");
    scratch_write("Imp.TOF", "troglodyte object 2\nvar health = 3\n");
    scratch_write(
        "A.TSF",
        "troglodyte scene 2\nid = 1; name = A; orientation = platform; grid = 8; script \"a.lua\"\n");
    scratch_write("B.TSF",
                  "troglodyte scene 2\nid = 1; name = B; orientation = platform; grid = 8; script \"b.lua\"\n"
                  "use Imp = \"Imp.TOF\"\nlayer 2 { object Imp { id = 7; name = bob; at = 4 5 } }\n");
    scratch_write("a.lua",
                  "return { update = function() print(game.has_save('quick')) game.next_level() end }\n");
    scratch_write("b.lua",
                  "local b = {}\n"
                  "function b.update()\n"
                  "    game.vars.coins = game.vars.coins + 1\n"
                  "    scene.all('Imp')[1].state = 'awake'\n"
                  "    if game.frame() == 1 and not game.has_save('quick') then game.save('quick') end\n"
                  "    if game.frame() == 3 then game.load('quick') end\n"
                  "end\n"
                  "function b.draw() gfx.rect(1, 1, 2, 2, '#ff0000') end\n"
                  "return b\n");
    run_ok("trogc build && mv Bin/Two_L1.TBF one && mv Bin/Two_L2.TBF two");
}

Test(install, a_host_supplies_packs_and_saves_and_looks_into_the_game) {
    build_two_levels();
    run_ok(
        "sed 's|\"runtime/troglodyte.h\"|<troglodyte.h>|' \"$TROG_ROOT/tests/ship/memory_host.c\" > host.c");
    run_ok("cc -std=c11 -Wall -Wextra -Werror host.c -o host $(pkg-config --cflags --libs troglodyte)");
    const char *seen = "coins: 2\n7 Imp bob awake, layer 2 at 4 5, health 3\nblend 0, clip 0 0 40 20\n";
    cr_expect_str_eq(run_ok("./host one two"), arena_format(scratch_arena(), "false\n%s%s", seen, seen));
    run_ok("[ ! -e \"$XDG_DATA_HOME/troglodyte/Two\" ]");
}

Test(install, the_library_shows_only_its_public_names) {
    const char *names = run_ok("{ nm -g --defined-only \"$PREFIX/lib/libtroglodyte.a\"; "
                               "nm -D --defined-only \"$PREFIX/lib/libtroglodyte.so\"; } | awk 'NF == 3 { "
                               "print substr($3, 1, 5) }' | sort -u");
    cr_expect_str_eq(names, "trog_\n");
}

Test(install, an_export_without_a_ready_made_player_brings_all_but_the_hosts_libraries) {
    run_ok("trogc new Game && trogc export Game -o out --strict && mv out 'moved away' && mv Game/Tests . && "
           "rm -r Game");
    cr_expect_str_eq(run_ok("cd / && \"$OLDPWD/moved away/Game\" --headless --frames 300 --input "
                            "\"$OLDPWD/Tests/gems.input\""),
                     scratch_read_text("Tests/gems.expected"));
    const char *outside =
        run_ok("cd 'moved away' && readelf -d Game lib/*.so* | sed -n 's/.*NEEDED.*\\[\\(.*\\)\\]/\\1/p' | "
               "sort -u | while read -r name; do [ -e \"lib/$name\" ] || echo \"$name\"; done | "
               "grep -vE '^(ld-linux|libX|libxcb|lib(dl|pthread|resolv|rt)[.])'");
    cr_expect_str_eq(outside, "libc.so.6\nlibm.so.6\n");
    cr_expect_str_eq(run_ok("ldd 'moved away/Game' | grep -c 'libsqlite3.*moved away/lib'"), "1\n");
    cr_expect_str_eq(run_ok("cd 'moved away' && find lib | grep -E 'SDL|wayland|X11|xcb|pulse|asound|drm'"),
                     "lib/spare/libSDL2-2.0.so.0\n");
    run_ok("grep -E '^libSDL2-2.0.so.0 +2[.]' 'moved away/Licences/README.txt'");
    assert_contains(scratch_read_text("moved away/Licences/troglodyte.txt"), "MIT License");
}

static const char *complete_in_bash(const char *words) {
    return run_ok("bash -c '. \"$PREFIX/share/bash-completion/completions/trogc\"; COMP_WORDS=(%s); "
                  "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _troglodyte; echo \"${COMPREPLY[@]}\"'",
                  words);
}

Test(install, completion_and_man_pages_know_the_commands) {
    cr_expect_str_eq(complete_in_bash("trogc bu"), "build\n");
    cr_expect_str_eq(complete_in_bash("trogc build --rel"), "--release\n");
    cr_expect_str_eq(complete_in_bash("trogc validate --format g"), "github\n");
    cr_expect_str_eq(complete_in_bash("trogplay a --headl"), "--headless\n");
    assert_contains(scratch_read_text(
                        arena_format(scratch_arena(), "%s/share/man/man1/trogc.1", os_environment("PREFIX"))),
                    "no\\-cache");
    const char *offered =
        run_ok("zsh -fc '_arguments() { print -l -- $@ }; service=trogc; words=(trogc build -); CURRENT=3; "
               ". $PREFIX/share/zsh/site-functions/_trogc'");
    assert_contains(offered, "\n--release[");
}
