/* The libraries that trogc loads at their first call. */
#include "base/platform/os.h"
#include "base/strings.h"
#include "tests/support/scratch.h"

static void set_up(void) {
    scratch_enter();
    if (!string_equal(os_environment("TROG_VARIANT"), "release") ||
        !string_equal(run_ok("uname -m"), "x86_64\n")) {
        cr_skip_test("only the release variant for x86-64 delays its libraries");
    }
    scratch_copy_sample("Tiny");
}

TestSuite(delayed, .init = set_up, .fini = scratch_leave);

static const char *build_and_list_libraries(void) {
    return run_ok("LD_DEBUG=files trogc build 2>&1 | grep -oE "
                  "'lib(png|sndfile|harfbuzz|microhttpd|theora)|[0-9]+ of 22' | sort -u");
}

Test(delayed, a_build_loads_only_what_it_calls_and_its_cache_serves_one_that_loads_less) {
    const char *cold = build_and_list_libraries();
    assert_contains(cold, "libpng");
    assert_contains(cold, "libsndfile");
    cr_assert_null(strstr(cold, "microhttpd"));
    cr_assert_str_eq(build_and_list_libraries(), "0 of 22\n");
}

Test(delayed, a_library_that_cannot_be_loaded_is_named) {
    run_ok("trogc build && mkdir broken && for name in libpng16.so.16 libsndfile.so.1; do echo x > "
           "broken/$name; done");
    run_ok("LD_LIBRARY_PATH=broken trogc --version");
    /* The cache was made with other libraries, so it does not serve. */
    Run refused = run("LD_LIBRARY_PATH=broken trogc build");
    cr_assert_eq(refused.status, 3);
    assert_contains(refused.errors, "trogc: cannot load lib");
    run_ok("trogc build");
}
