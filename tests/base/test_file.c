#include "support.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"

static void die_while_writing(const char *path) {
    OutputFile file;
    Error err;
    if (output_open(&file, path, &test_arena, &err) && fputs("half", file.stream) >= 0 &&
        !fflush(file.stream))
        raise(SIGKILL);
    _exit(1);
}

static void test_a_killed_writer_leaves_only_the_earlier_file(void **state) {
    (void)state;
    char folder[] = "/tmp/assay-test-XXXXXX";
    FileContents contents = {0};
    Error err;
    int status = 0;
    assert_non_null(mkdtemp(folder));
    const char *path = path_join(&test_arena, folder, "report");
    assert_true(file_write(path, str_of("earlier"), &test_arena, &err));
    pid_t child = fork();
    if (child == 0)
        die_while_writing(path);
    assert_true(child > 0 && waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    assert_int_equal(file_read(&contents, path, 100, &test_arena), 0);
    assert_true(str_is(contents.bytes, "earlier"));
    assert_int_equal(unlink(path), 0);
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(test_a_killed_writer_leaves_only_the_earlier_file)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
