/* The C interface, as a threaded caller uses it. tests/sandbox/ tests what the sandbox holds. */
#include <dirent.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/parallel.h"
#include "runner/sandbox/sandbox.h"
#include "support.h"

enum { RUNS = 64, THREADS = 16 };

static Job shell_job(const char *script, Arena *arena) {
    Job job = job_start(BACKEND_NATIVE, arena);
    job_set_command(&job, (StringList){(const char *[]){"sh", "-c", script}, 3}, arena);
    return job;
}

static void need_namespaces(void) {
    if (system("unshare -Urpf --mount-proc true") != 0)
        skip();
}

static size_t count_descriptors(void) {
    DIR *listing = opendir("/proc/self/fd");
    size_t count = 0;
    while (listing && readdir(listing))
        count++;
    if (listing)
        closedir(listing);
    return count;
}

static void run_one(void *context, size_t worker, size_t index) {
    Arena arena = {0};
    (void)worker;
    const char *number = arena_printf(&arena, "%zu", index);
    Job job = shell_job("cat given; cp given taken", &arena);
    array_push(&arena, job.files, (JobFile){"given", str_of(number)});
    array_push(&arena, job.collected, "taken");
    RunResult result = sandbox_run(&job, &arena);
    ((bool *)context)[index] = result.status == STATUS_OK && str_is(result.output, number) &&
                               result.files.count == 1 && str_is(result.files.items[0].content, number);
    arena_free(&arena);
}

static void test_threads_get_their_own_results_and_leak_nothing(void **state) {
    (void)state;
    need_namespaces();
    bool is_right[RUNS] = {0};
    size_t descriptors = count_descriptors();
    parallel_for(RUNS, THREADS, run_one, is_right);
    for (size_t i = 0; i < RUNS; i++)
        assert_true(is_right[i]);
    assert_int_equal(count_descriptors(), descriptors + 1); /* the warden's program, which all runs share */
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

static void keep_output(void *context, StepKind step, int stream, Str bytes) {
    (void)step, (void)stream;
    buffer_add(context, bytes);
}

static void test_a_conversation_with_a_running_program(void **state) {
    (void)state;
    need_namespaces();
    Arena arena = {0};
    Buffer heard = {.arena = &arena};
    int input[2];
    assert_int_equal(pipe(input), 0);
    Job job = shell_job("while read n; do echo $((sum += n)); done", &arena);
    Sandbox *sandbox = sandbox_start(&job, (RunObserver){input[0], keep_output, NULL, &heard}, &arena);
    for (size_t turn = 1; turn <= 3; turn++) {
        assert_int_equal(write(input[1], "2\n", 2), 2);
        while (heard.size < 2 * turn)
            assert_true(sandbox_advance(sandbox, 1));
    }
    sandbox_stop(sandbox);
    assert_int_equal(sandbox_finish(sandbox).status, STATUS_SIGNALED);
    assert_string_equal(buffer_str(&heard).data, "2\n4\n6\n");
    close(input[0]);
    close(input[1]);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_threads_get_their_own_results_and_leak_nothing),
                                       cmocka_unit_test(test_a_conversation_with_a_running_program)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
