#include "formats/link/message.h"

#include "base/memory.h"
#include "formats/link/printed.h"
#include "tests/support/scratch.h"

TestSuite(link_message, .init = scratch_enter, .fini = scratch_leave);

static const char *convert(const char *line, void (*write)(Buffer *, const LinkMessage *)) {
    LinkMessage message;
    const char *fault = link_message_parse(scratch_arena(), bytes_of_text(line), &message);
    cr_assert_null(fault, "%s: %s", line, fault);
    Buffer text = {0};
    write(&text, &message);
    const char *converted = arena_string(scratch_arena(), buffer_text(&text));
    buffer_free(&text);
    return converted;
}

Test(link_message, the_two_forms_convert_into_each_other) {
    static const char *const pairs[][2] = {
        {"pause", "<command name=\"pause\"></command>"},
        {"help set", "<command name=\"help\">set</command>"},
        {"go -x -8 -flag -- far",
         "<command name=\"go\"><option name=\"x\">-8</option><option name=\"flag\"></option>far</command>"},
        {"say -a \"<1> & \\\"2\\\"\\n\" -b \"-c\" -d C:\\new",
         "<command name=\"say\"><option name=\"a\">&lt;1&gt; &amp; \"2\"&#10;</option><option "
         "name=\"b\">-c</option><option name=\"d\">C:\\new</option></command>"},
    };
    for (size_t index = 0; index < COUNT_OF(pairs); index++) {
        cr_expect_str_eq(convert(pairs[index][0], link_message_write_xml), pairs[index][1]);
        cr_expect_str_eq(convert(pairs[index][1], link_message_write_text), pairs[index][0]);
    }
    cr_expect_str_eq(convert("  step\t-count  3 \r", link_message_write_text), "step -count 3");
    cr_expect_str_eq(convert("<command name='a'> <option name='b'/> </command>\r", link_message_write_text),
                     "a -b");
}

Test(link_message, faulty_lines_say_why) {
    static const char *const cases[][2] = {
        {"", "name of a command"},
        {"-x 1", "name of a command"},
        {"a -x 1 -x 2", "twice"},
        {"a -x \"1", "never closed"},
        {"a -x=1", "must be a word"},
        {"a \xff", "UTF-8"},
        {"<command name=\"a\">", "bad XML"},
        {"<ok/>", "expected <command"},
        {"<command name=\"a\"><option name=\"b\"><option name=\"c\"/></option></command>",
         "expected <command"},
        {"<!DOCTYPE a [<!ENTITY b \"c\">]><command name=\"a\">&b;</command>", "DOCTYPE"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        const char *fault =
            link_message_parse(scratch_arena(), bytes_of_text(cases[index][0]), &(LinkMessage){0});
        cr_assert_not_null(fault, "%s", cases[index][0]);
        assert_contains(fault, cases[index][1]);
    }
}

Test(link_message, a_reply_stays_on_one_line_and_reads_back) {
    Buffer line = {0};
    Buffer content = {0};
    link_reply_write(&line, false, bytes_of_text("a\n</error>&amp;"));
    cr_expect_str_eq(buffer_text(&line), "<error>a&#10;&lt;/error&gt;&amp;amp;</error>");
    bool ok = true;
    cr_assert(link_reply_parse(buffer_bytes(&line), &ok, &content) && !ok);
    cr_expect_str_eq(buffer_text(&content), "a\n</error>&amp;");
    cr_expect_not(link_reply_parse(bytes_of_text("<ok>cut"), &ok, &content));
    buffer_free(&line);
    buffer_free(&content);
}

Test(link_message, what_a_game_prints_cannot_command_a_terminal) {
    FILE *file = fopen("printed", "w");
    printed_write(file, bytes_of_text("a\t\xc3\xa9\x1b[2J\xc2\x9b\xff\n"), true);
    fclose(file);
    cr_expect_str_eq(scratch_read_text("printed"), "a\t\xc3\xa9\\x1b[2J\\x9b\\xff\n");
}
