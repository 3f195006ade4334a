#include "runner/suite/leavings.h"

#include <fcntl.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/path.h"
#include "runner/results/results.h"
#include "runner/warden/tree.h"

/* Even `relatime` notes a read where the last one is this long ago. */
enum { REPORT_LIMIT = 64 << 20, LONG_AGO = 1 };

#define COVERAGE_NAMES                                                                                       \
    "coverage.xml cobertura.xml cobertura-coverage.xml coverage.cobertura.xml jacoco.xml jacocoTestReport.xml lcov.info coverage.info coverage.lcov coverage.out cover.out coverage.txt c.out"

typedef struct {
    TestRun *run;
    struct timespec since;
    bool wants_results, wants_coverage;
    Arena *arena;
} Search;

bool reads_watch(const RunFolder *run_folder, StringList paths, Arena *arena) {
    struct statvfs volume;
    bool shows_reads = statvfs(run_folder->written, &volume) == 0 && !(volume.f_flag & ST_NOATIME);
    for (size_t i = 0; i < paths.count; i++)
        shows_reads &=
            utimensat(AT_FDCWD, path_join(arena, run_folder->written, paths.items[i]),
                      (struct timespec[]){{LONG_AGO}, {.tv_nsec = UTIME_OMIT}}, AT_SYMLINK_NOFOLLOW) == 0;
    return shows_reads;
}

static bool is_after(struct timespec time, struct timespec since) {
    return time.tv_sec == since.tv_sec ? time.tv_nsec > since.tv_nsec : time.tv_sec > since.tv_sec;
}

/* Only a report that this run wrote counts. */
static bool is_new_file(const Search *search, const struct stat *status) {
    return is_after(status->st_mtim, search->since) && S_ISREG(status->st_mode);
}

static void read_report(void *context, int folder, const char *name, const struct stat *status) {
    const Search *search = context;
    bool is_coverage = search->wants_coverage && str_in(str_of(name), COVERAGE_NAMES);
    bool is_results = search->wants_results && str_ends(str_of(name), ".xml");
    if (!is_new_file(search, status) || !(is_coverage || is_results))
        return;
    Arena scratch = {0};
    Str bytes;
    int file = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    bool is_read = file >= 0 && file_read_stream(&bytes, file, REPORT_LIMIT, &scratch) == 0;
    if (is_read && is_coverage)
        array_push(search->arena, search->run->coverage, str_copy(search->arena, bytes));
    else if (is_read)
        test_results_read_junit(&search->run->seen.results, bytes);
    close(file);
    arena_free(&scratch);
}

void leavings_read(TestRun *run, const RunFolder *run_folder, const RunOptions *options, Arena *arena) {
    Search search = {run, run_folder->ready, !run->seen.results.tests.count, options->wants_coverage, arena};
    if (search.wants_results || search.wants_coverage)
        tree_walk(run_folder->written, read_report, &search);
    struct stat status;
    for (size_t i = 0; !run->hides_reads && i < options->watched.count; i++)
        if (lstat(path_join(arena, run_folder->written, options->watched.items[i]), &status) == 0 &&
            status.st_atim.tv_sec == LONG_AGO)
            array_push(arena, run->unread, options->watched.items[i]);
}
