/* Every seed, and seeded mutations of it, through its target. An input that once crashed is a seed too. */
#include "support.h"

#include <glob.h>

#include "base/file.h"
#include "base/path.h"
#include "targets.h"

enum { ROUNDS = 60, MOST_EDITS = 4, SEED_LIMIT = 1024 * 1024 };

static void test_seed(void **state) {
    const char *path = *(const char **)*state;
    Str name = str_of(path_name(path)), target = str_slice(name, 0, str_find(name, "."));
    FileContents seed;
    uint64_t random = 1;
    assert_int_equal(file_read(&seed, path, SEED_LIMIT, &test_arena), 0);
    assert_true(fuzz_one(target, seed.bytes));
    for (int round = 0; round < ROUNDS; round++) {
        Str text = seed.bytes;
        for (int edit = 0; edit <= round % MOST_EDITS; edit++)
            text = mutated(text, &random);
        fuzz_one(target, text);
    }
}

int main(void) {
    glob_t seeds;
    if (glob(SEEDS "/*.seed", 0, NULL, &seeds) != 0)
        return 1;
    int failures = run_rows("seeds", test_seed, seeds.gl_pathv, seeds.gl_pathc, sizeof(char *));
    globfree(&seeds);
    return failures;
}
