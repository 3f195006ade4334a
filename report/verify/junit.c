/* A verification as JUnit XML: a test for the verdict, and one for each test that moved. What does not
 * fail the verdict is shown as skipped, so that the report agrees with the exit code. */
#include "report/formats/junit.h"

#include "report/verify/phrases.h"
#include "report/verify/reports.h"

static const char *outcome_for(TestListId id, Verdict verdict) {
    if (id >= TESTS_FIXED)
        return NULL;
    return verdict_passes(verdict) || (id == TESTS_STILL_FAILING && verdict != VERDICT_NOT_FIXED) ? "skipped"
                                                                                                  : "failure";
}

void verification_write_junit(FILE *stream, const Verification *verification) {
    Arena arena = {0};
    const Judgement *judgement = &verification->judgement;
    JunitSuite suite = {0};
    JunitCase verdict = {"verify", arena_printf(&arena, "verdict: %s", verdict_names[judgement->verdict]),
                         NULL, verdict_passes(judgement->verdict) ? NULL : "failure", judgement->reason};
    if (verification->telling.run)
        verdict.details = verification->telling.run->tail;
    array_push(&arena, suite, verdict);
    for (TestListId id = 0; id < TEST_LIST_COUNT; id++)
        for (size_t i = 0; test_list_titles[id] && i < judgement->tests[id].count; i++)
            array_push(&arena, suite,
                       (JunitCase){test_list_names[id], judgement->tests[id].items[i], NULL,
                                   outcome_for(id, judgement->verdict), test_list_titles[id]});
    junit_print(stream, &verification->review, &suite);
    arena_free(&arena);
}
