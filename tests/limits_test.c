/* Input past a limit is refused at once: here, within 300 MB of address space and 5 s of processor time. */
#include "base/memory.h"
#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

static void copy_tiny(void) {
    scratch_enter();
    scratch_copy_sample("Tiny");
}

TestSuite(limits, .init = copy_tiny, .fini = scratch_leave);

static void expect_refusal(const char *command, const char *rule) {
    /* Sanitizers reserve terabytes of address space, and take their time. */
    bool can_cap = string_equal(os_environment("TROG_VARIANT"), "release");
    Run result =
        run("%s %s", can_cap ? "ulimit -v 300000; ulimit -t 5; export MALLOC_ARENA_MAX=1;" : "", command);
    cr_expect_eq(result.status, 1, "%s: status %d: %s", command, result.status, result.errors);
    assert_contains(result.errors, arena_format(scratch_arena(), "[%s]", rule));
}

static void write_repeated(const char *path, const char *start, const char *repeated, int count) {
    Buffer text = {0};
    buffer_append_text(&text, start);
    for (int index = 0; index < count; index++) {
        buffer_append_text(&text, repeated);
    }
    scratch_write_bytes(path, buffer_bytes(&text));
    buffer_free(&text);
}

Test(limits, nesting) {
    write_repeated("Objects/Door.TOF", "troglodyte object 2\n", "sprite {", 1000000);
    expect_refusal("trogc build -j2", "nesting-too-deep");
    write_repeated("Scripts/title.lua", "return ", "{", 1000000);
    expect_refusal("trogc build -j2", "lua-syntax");
    write_repeated("deep.tmx",
                   "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>",
                   "<group>", 1000000);
    expect_refusal("trogc import deep.tmx --into New", "import-limit");
}

Test(limits, file_size) {
    const char *files[] = {"Scripts/title.lua", "Art/ground.png", "Audio/bird.wav", "Scenes/Ending.TSF",
                           "Tiny.TPF"};
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        run_ok("mv %s kept && truncate -s 3G %s", files[index], files[index]);
        expect_refusal("trogc build -j2", "file-too-large");
        run_ok("mv kept %s", files[index]);
    }
}

Test(limits, data) {
    static const char *const files[][4] = {{"a.txt", "", "a\n", "data-limit"},
                                           {"a.json", "[", "1,", "data-limit"},
                                           {"a.json", "", "[", "data-limit"},
                                           {"a.csv", "a\n", "1\n", "data-limit"},
                                           {"a.csv", "", "a,", "data-limit"}};
    for (size_t index = 0; index < COUNT_OF(files); index++) {
        write_repeated(files[index][0], files[index][1], files[index][2], 5000000);
        run_ok("sed -i '/^data/d' Tiny.TPF && echo 'data a = \"%s\"' >> Tiny.TPF", files[index][0]);
        expect_refusal("trogc build -j2", files[index][3]);
    }
    run_ok("truncate -s 65M a.csv");
    expect_refusal("trogc build -j2", "file-too-large");
}

Test(limits, translations) {
    run_ok("echo 'language fr = \"fr.po\"' >> Tiny.TPF && truncate -s 33M fr.po");
    expect_refusal("trogc build -j2", "file-too-large");
    expect_refusal("trogc strings", "file-too-large");
    write_repeated("fr.po", "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=1; plural=", "(", 1000000);
    run_ok("echo '\"' >> fr.po");
    expect_refusal("trogc build -j2", "bad-plural-forms");
    run_ok("seq 300 | sed 's/.*/language x& = \"fr.po\"/' >> Tiny.TPF");
    expect_refusal("trogc build -j2", "bad-language");
}

Test(limits, run_length) {
    run_ok("sed -i 's/1[*]16/1*2000000000/' Scenes/Meadow.TSF");
    expect_refusal("trogc build -j2", "bad-cell");
}

Test(limits, image_size) {
    scratch_write("resize.py", "import struct, zlib\n"
                               "png = bytearray(open('Art/ground.png', 'rb').read())\n"
                               "png[16:24] = struct.pack('>II', 16000, 16000)\n"
                               "png[29:33] = struct.pack('>I', zlib.crc32(png[12:29]))\n"
                               "open('Art/ground.png', 'wb').write(png)\n");
    run_ok("python3 resize.py");
    expect_refusal("trogc build -j2", "image-too-large");
}

Test(limits, inflated_size) {
    scratch_write("bomb.py",
                  "import base64, zlib\n"
                  "packer = zlib.compressobj()\n"
                  "head = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)\n"
                  "more = packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)\n"
                  "data = base64.b64encode(head + more * 4000).decode()\n"
                  "print('<map orientation=\"orthogonal\" width=\"4\" height=\"4\" tilewidth=\"8\" "
                  "tileheight=\"8\">')\n"
                  "print('<layer width=\"4\" height=\"4\"><data encoding=\"base64\" compression=\"zlib\">')\n"
                  "print(data, '</data></layer></map>')\n");
    run_ok("python3 bomb.py > bomb.tmx");
    expect_refusal("trogc import bomb.tmx --into New", "import-invalid");
}

Test(limits, cycles) {
    run_ok("echo 'use Door = \"Door.TOF\"' >> Objects/Apple.TOF; echo 'use Apple = \"Apple.TOF\"' >> "
           "Objects/Door.TOF");
    expect_refusal("trogc build -j2", "cyclic-use");
    run_ok("echo 'return require \"other\"' > Scripts/title.lua; echo 'return require \"title\"' > "
           "Scripts/other.lua");
    expect_refusal("trogc build -j2", "cyclic-require");
}

Test(limits, thousands_of_wrong_names) {
    run_ok("mkdir Scripts/lib && cd Scripts && for n in $(seq 3000); do : > lib/module_of_number_${n}x.lua; "
           "echo \"require('lib.module_of_number_$n')\"; done > title.lua");
    expect_refusal("trogc build -j2", "missing-file");
    run_ok("seq 20000 | sed 's/.*/global_of_number_& = global_of_number_&x/' > Scripts/title.lua");
    expect_refusal("trogc build -j2", "undefined-global");
    run_ok(
        "{ echo \"<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>"
        "<tileset firstgid='1' name='t' tilewidth='8' tileheight='8'>\"; "
        "seq 3000 | sed \"s|.*|<tile id='&'><image source='Scripts/lib/module_of_number_&.png'/></tile>|\"; "
        "echo '</tileset></map>'; } > lacking.tmx && test -s lacking.tmx");
    expect_refusal("trogc import lacking.tmx --into Imported --strict", "import-dropped");
}

Test(limits, more_levels_than_open_files) {
    run_ok("for n in $(seq 150); do sed \"s/Night/L$n/\" Levels/Night.TLF > Levels/L$n.TLF; "
           "echo \"level = Levels/L$n.TLF\" >> Tiny.TPF; done");
    run_ok("ulimit -n 100; trogc build -j2 && echo 'print(1) return {}' > Scripts/ending.lua && trogc build "
           "-j2 && "
           "trogc validate Bin/Tiny_L152.TBF && trogplay . --headless --frames 1");
    cr_expect_str_eq(run_ok("ls -A Bin | wc -l"), "152\n");
}

Test(limits, a_script_that_is_all_data) {
    run_ok("{ echo 'local map = {'; seq 300000 | sed 's/.*/{x = &, y = -2.5, kind = \"a:b\"},/'; "
           "echo '} return { start = function() game.go(\"Medow\") end }'; } > Scripts/title.lua");
    expect_refusal("trogc build -j2", "unknown-scene");
    run_ok("sed -i 's/= 200000,/= 2.0.0,/' Scripts/title.lua");
    expect_refusal("trogc build -j2", "lua-syntax");
}
