/* The manual says what is true. */
#include "base/memory.h"
#include "base/platform/os.h"
#include "formats/rules/rules.h"
#include "tests/support/scratch.h"

TestSuite(docs, .init = scratch_enter, .fini = scratch_leave);

Test(docs, generated_pages_are_current) {
    const char *pages[] = {"commands.md", "rules.md", "lua-reference.md"};
    for (size_t index = 0; index < COUNT_OF(pages); index++) {
        Run compared = run("cmp \"$TROG_ROOT/docs/reference/%s\" \"$TROG_BUILD/manuals/%s\"", pages[index],
                           pages[index]);
        cr_expect_eq(compared.status, 0, "docs/reference/%s is out of date: run `make docs`", pages[index]);
    }
}

Test(docs, every_code_and_rule_has_a_golden_message) {
    const char *golden =
        run_ok("cat \"$TROG_ROOT\"/tests/golden/*/*.case | grep -E '(error|warning)\\[[A-S][0-9]\\]'");
    /* No command line reaches a few rules; their whole messages stand in this test instead. */
    const char *unit_test = scratch_read_text(repository_path("tests/formats/document/store_test.c"));
    for (size_t index = 0; index < rule_count(); index++) {
        const char *slug = rule_at(index)->slug;
        bool is_shown = strstr(golden, arena_format(scratch_arena(), " [%s]\n", slug)) ||
                        strstr(unit_test, arena_format(scratch_arena(), "\"%s: ", slug));
        /* That one takes a program that is linked with another Lua. */
        cr_expect(is_shown || strcmp(slug, "unexpected-lua") == 0, "no golden case shows %s", slug);
    }
    for (int code = CODE_A1; code < CODE_COUNT; code++) {
        const char *name = error_code_info(code)->name;
        cr_expect(strstr(golden, arena_format(scratch_arena(), "[%s]: ", name)), "no golden case shows %s",
                  name);
    }
}

Test(docs, links_lead_somewhere) {
    const char *broken =
        run_ok("cd \"$TROG_ROOT\" && for page in README.md $(find docs -name '*.md'); do\n"
               "    grep -o ']([^)#:]*[)#]' $page | sed 's/^..//; s/.$//' | while read -r target; do\n"
               "        [ -e \"$(dirname $page)/$target\" ] || echo \"$page: $target\"\n"
               "    done\n"
               "done");
    cr_expect_str_eq(broken, "");
}

/* A heading's anchor is GitHub's: lower case, without punctuation, and with hyphens for spaces. */
Test(docs, links_name_headings_that_exist) {
    const char *links =
        run_ok("cd \"$TROG_ROOT\" && for page in README.md $(find docs -name '*.md'); do\n"
               "    grep -o ']([^):]*#[^)]*)' $page | sed 's/^..//; s/.$//' | while read -r link; do\n"
               "        target=$(dirname $page)/${link%%%%#*}\n"
               "        [ -f \"$target\" ] || target=$page\n"
               "        sed -n '/^```/,/^```/d; s/^##* //p' \"$target\" | tr 'A-Z ' 'a-z-' |\n"
               "            tr -cd 'a-z0-9_\\n-' | grep -qxF -e \"${link#*#}\" &&\n"
               "            echo found || echo \"missing in $page: $link\"\n"
               "    done\n"
               "done | sort -u");
    cr_expect_str_eq(links, "found\n");
}

Test(docs, the_index_and_the_readme_list_every_page) {
    const char *pages =
        run_ok("cd \"$TROG_ROOT/docs\" && for page in $(find * -name '*.md' ! -path README.md); do\n"
               "    grep -qF \"]($page)\" README.md && grep -qF \"](docs/$page)\" ../README.md &&\n"
               "        echo listed || echo \"not listed: $page\"\n"
               "done | sort -u");
    cr_expect_str_eq(pages, "listed\n");
}

/* A page's `sh` blocks run as one script. Its `text` blocks are what they print. */
static void follow_page(const char *page) {
    const char *blocks = "sed -n '/^```%s$/,/^```$/{/^```/!p}' \"$TROG_ROOT/docs/manual/%s\" > %s";
    run_ok(blocks, "sh", page, "steps.sh");
    run_ok(blocks, "text", page, "promised");
    run_ok("TROGLODYTE=$TROG_ROOT sh -e steps.sh > printed 2>&1 || { cat printed; exit 1; }");
    cr_assert_gt(scratch_read("promised").size, 50);
    cr_expect_str_eq(run("grep -vxFf printed promised").output, "", "%s printed:\n%s", page,
                     scratch_read_text("printed"));
}

Test(docs, the_recipes_build_and_play) {
    follow_page("recipes.md");
}

Test(docs, the_tutorial_does_what_it_says) {
    follow_page("tutorial.md");
    cr_expect(os_exists("Cavern/start.png") && os_exists("Cavern/Release/Cavern"));
}

Test(docs, the_workflows_commands_work) {
    run_ok("trogc new Game && trogc build Game && mv Game/Bin Game/Shipped");
    run_ok(
        "sed -n 's/^ *- run: \\(trogc .*\\)/\\1/p' \"$TROG_ROOT/docs/manual/game-workflow.yml\" > steps.sh");
    cr_assert_geq(strtol(run_ok("wc -l < steps.sh"), NULL, 10), 4);
    run_ok("cd Game && sh -e ../steps.sh");
    cr_expect(os_exists("Game/Release/Game"));
}
