#include "trogc/compile/state/stamps.h"

#include "tests/support/scratch.h"

TestSuite(stamps, .init = scratch_enter, .fini = scratch_leave);

Test(stamps, know_a_file_that_was_just_written_and_see_an_edit_in_the_same_instant) {
    OsFile file;
    cr_assert(os_open_for_writing("new", &file) == 0 && os_write(file, bytes_of_text("one")) == 0);
    FileState written = file_state_take_written(file, "new");
    cr_assert(file_state_hash(&written) == 0 && os_rename("new", "pack") == 0);
    FileState renamed = file_state_follow_rename(written, "pack");
    Buffer bytes = {0};
    Stamps stamps = {0};
    stamps_encode(&bytes, &renamed);
    stamps_decode(&stamps, buffer_bytes(&bytes));
    FileState known = file_state_take(&stamps, "pack");
    cr_assert(known.remembered && hash_equal(known.hash, hash_bytes(bytes_of_text("one"))));

    cr_assert(os_write_at(file, 0, bytes_of_text("two")) == 0 && os_close(&file) == 0);
    cr_assert_not(file_state_take(&stamps, "pack").hashed);
    cr_assert_not(file_state_follow_rename(written, "pack").hashed);
    stamps_free(&stamps);
    buffer_free(&bytes);
}

Test(stamps, do_not_trust_a_new_file_whose_time_is_a_whole_second) {
    const int64_t second_ns = 1000000000;
    int64_t coarse_ns = os_wall_clock_ns() / second_ns * second_ns;
    OsFile file;
    cr_assert(os_open_for_writing("new", &file) == 0 && os_set_modified(file, coarse_ns) == 0);
    FileState written = file_state_take_written(file, "new");
    cr_assert_eq(written.info.modified_ns, coarse_ns);
    cr_assert_not(written.settled);
    cr_assert_eq(os_close(&file), 0);
}
