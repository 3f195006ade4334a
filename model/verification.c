#include "model/verification.h"

const char *const verdict_names[VERDICT_COUNT] = {"flaky",     "regressed",   "tests_weakened", "unproven",
                                                  "not_fixed", "gate_failed", "fixed",          "preserved"};
const char *const test_list_names[TEST_LIST_COUNT] = {"flaky",   "broken",   "weakened",
                                                      "removed", "loosened", "still_failing",
                                                      "fixed",   "added",    "pass_on_old_code"};

const char *crossing_name(Crossing crossing) {
    static const char *const names[] = {"old code, old tests", "old code, new tests", "new code, old tests",
                                        "new code, new tests"};
    return names[crossing];
}
