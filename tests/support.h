/* What the unit tests share. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Both cmocka and base/error.h define it. */
#undef fail

#include "model/facts.h"

/* Freed after each test. */
extern Arena test_arena;

/* Runs `test` once for each row, as a case of its own. A row starts with its name. */
int run_rows(const char *group, CMUnitTestFunction test, const void *rows, size_t count, size_t row_size);
#define RUN_ROWS(test, rows) run_rows(#rows, test, rows, COUNT(rows), sizeof((rows)[0]))
int free_test_arena(void **state);
#define TEST(function) cmocka_unit_test_teardown(function, free_test_arena)

/* The facts of `source`, in the language that `path` implies. */
Facts measure_source(const char *path, const char *source);
/* "name cyclomatic/cognitive/nesting/parameters" for each function, joined by "; ". */
const char *describe_functions(const Facts *facts);
/* A seeded generator: the same numbers below `bound` on every machine. */
uint32_t next_random(uint64_t *state, size_t bound);
/* Puts a stretch from elsewhere in the text, which may be empty, in the place of another. */
Str mutated(Str text, uint64_t *random);

/* A row for test_functions: the description, and that the source has no syntax error. */
typedef struct {
    const char *name, *path, *source, *functions;
} FunctionCase;

void test_functions(void **state);
