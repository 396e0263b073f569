/* Sockets, threads, interrupts and the loader. */
#include <errno.h>
#include <signal.h>

#include "base/platform/interrupts.h"
#include "base/platform/loader.h"
#include "base/platform/os.h"
#include "base/platform/sockets.h"
#include "base/platform/threads.h"
#include "tests/support/scratch.h"

TestSuite(platform, .timeout = 60);

static void wait_to_read(Socket socket) {
    socket_wait(&(SocketWatch){socket, .reads = true}, 1, -1);
}

Test(platform, sockets_carry_bytes_and_tell_of_the_end) {
    int port = 0;
    Socket listener;
    Socket client;
    Socket served;
    cr_assert_eq(socket_listen(&port, &listener), 0);
    cr_assert_eq(socket_listen(&port, &served), EADDRINUSE);
    cr_assert_eq(socket_accept(listener, &served), EAGAIN);
    cr_assert_not(served.is_open);
    cr_assert_eq(socket_connect(port, &client), 0);
    wait_to_read(listener);
    cr_assert_eq(socket_accept(listener, &served), 0);

    char text[8] = "";
    size_t received = 0;
    size_t sent = 0;
    cr_assert(socket_read(served, text, sizeof text, &received) == 0 && received == 0);
    cr_assert(socket_write(client, bytes_of_text("hello"), &sent) == 0 && sent == 5);
    wait_to_read(served);
    cr_assert(socket_read(served, text, sizeof text, &received) == 0 && received == 5);
    cr_assert_str_eq(text, "hello");

    socket_close(&client);
    cr_assert_eq(socket_write(client, bytes_of_text("late"), &sent), EBADF);
    wait_to_read(served);
    cr_assert_eq(socket_read(served, text, sizeof text, &received), ENODATA);
    socket_close(&served);
    socket_close(&listener);
}

typedef struct {
    Mutex mutex;
    Condition changed;
    uintptr_t thread_id;
} Meeting;

static void sign_in(void *context) {
    Meeting *meeting = context;
    mutex_lock(&meeting->mutex);
    meeting->thread_id = thread_current_id();
    condition_wake_all(&meeting->changed);
    mutex_unlock(&meeting->mutex);
}

Test(platform, a_wait_ends_by_its_deadline_or_by_another_thread) {
    Meeting meeting = {0};
    mutex_init(&meeting.mutex);
    condition_init(&meeting.changed);
    mutex_lock(&meeting.mutex);
    int64_t deadline_ns = os_monotonic_ns() + OS_NS_PER_SECOND / 100;
    while (condition_wait_until(&meeting.changed, &meeting.mutex, deadline_ns)) {
    }
    cr_assert_geq(os_monotonic_ns(), deadline_ns);
    Thread thread;
    cr_assert_eq(thread_start(&thread, sign_in, &meeting), 0);
    while (meeting.thread_id == 0) {
        condition_wait(&meeting.changed, &meeting.mutex);
    }
    mutex_unlock(&meeting.mutex);
    thread_join(&thread);
    cr_assert_neq(meeting.thread_id, thread_current_id());
    condition_destroy(&meeting.changed);
    mutex_destroy(&meeting.mutex);
}

static void hear_twice(int number) {
    cr_assert(raise(number) == 0 && raise(number) == 0);
}

Test(platform, a_repeated_sigterm_is_one_request) {
    interrupts_catch(INTERRUPTS_CANCEL);
    interrupts_catch(INTERRUPTS_CANCEL);
    cr_assert_not(interrupts_requested());
    hear_twice(SIGTERM);
    interrupts_release();
    cr_assert(interrupts_requested() && *interrupts_flag());
    cr_assert_eq(interrupts_exit_status(), 143);
}

Test(platform, a_second_ctrl_c_ends_the_program, .signal = SIGINT) {
    interrupts_catch(INTERRUPTS_FINISH);
    hear_twice(SIGINT);
}

Test(platform, the_last_release_passes_a_request_on, .signal = SIGTERM) {
    interrupts_catch(INTERRUPTS_CANCEL);
    cr_assert_eq(raise(SIGTERM), 0);
    interrupts_release();
}

Test(platform, what_the_parent_ignores_depends_on_the_style) {
    cr_assert(signal(SIGINT, SIG_IGN) != SIG_ERR && signal(SIGHUP, SIG_IGN) != SIG_ERR);
    interrupts_catch(INTERRUPTS_CANCEL);
    hear_twice(SIGINT);
    interrupts_release();
    interrupts_catch(INTERRUPTS_FINISH);
    hear_twice(SIGHUP);
    cr_assert_not(interrupts_requested());
    cr_assert_eq(raise(SIGINT), 0);
    cr_assert_eq(interrupts_exit_status(), 130);
}

Test(platform, the_loader_finds_functions_and_names_what_is_missing) {
    cr_assert_null(loader_open("libabsent.so"));
    const char *error = loader_error();
    assert_contains(error, "libabsent.so");
    Hash identity = loader_program_identity();
    cr_assert(hash_equal(identity, loader_program_identity()));
    SharedLibrary *library = loader_open("libSDL2-2.0.so.0");
    cr_assert_not_null(library);
    cr_assert_not_null(loader_find(library, "SDL_Init"));
    cr_assert_null(loader_find(library, "SDL_Absent"));
}

Test(platform, trogc_test_cleans_up_when_it_is_stopped, .init = scratch_enter, .fini = scratch_leave) {
    scratch_copy_sample("Tiny");
    scratch_write("Tests/long.input", "");
    /* A player that tells when it has started, and then never ends. */
    scratch_write("bin/trogplay",
                  "#!/bin/sh\necho $$ > started.new && mv started.new started && exec sleep 600\n");
    const char *printed = run_ok("chmod +x bin/trogplay && cp \"$(command -v trogc)\" bin && mkdir tmp\n"
                                 "TMPDIR=$PWD/tmp bin/trogc test & trogc=$!\n"
                                 "until test -e started; do sleep 0.05; done; ls tmp | wc -l\n"
                                 "kill $trogc; wait $trogc; echo $?; ls tmp; test ! -e /proc/$(cat started)");
    cr_assert_str_eq(printed, "1\n143\n");
}
