#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    report_bug_with(inspection, term, "this leaves with the lock still held", term->origin,
                    "it is taken here");
}

const Rule rule_lock_not_released = {
    .id = "lock-not-released",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A path leaves with a lock that the others release.",
    .why = "The next thread that wants the lock waits for ever.",
    .bad = "--- store.go\n"
           "package store\n"
           "func (s *Store) Put(key string) {\n"
           "    s.mu.Lock()\n"
           "    if s.closed { return }\n"
           "    s.keys[key] = true\n"
           "    s.mu.Unlock()\n"
           "}\n",
    .good = "--- store.go\n"
            "package store\n"
            "func (s *Store) Put(key string) {\n"
            "    s.mu.Lock()\n"
            "    defer s.mu.Unlock()\n"
            "    if s.closed { return }\n"
            "    s.keys[key] = true\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON_ANOMALY(LOCKED),
    .languages = "c cpp go java",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
