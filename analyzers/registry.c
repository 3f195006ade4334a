#include "analyzers/analyzer.h"

/* In the order that they run. */
#define EACH_ANALYZER(X)                                                                                     \
    X(identity)                                                                                              \
    X(lines)                                                                                                 \
    X(parse_errors)                                                                                          \
    X(function_length)                                                                                       \
    X(parameters)                                                                                            \
    X(cyclomatic)                                                                                            \
    X(cognitive)                                                                                             \
    X(charges)                                                                                               \
    X(nesting)                                                                                               \
    X(halstead)                                                                                              \
    X(maintainability)                                                                                       \
    X(todo)                                                                                                  \
    X(suppressions)                                                                                          \
    X(exemptions)                                                                                            \
    X(unreachable)                                                                                           \
    X(imports)                                                                                               \
    X(bindings)                                                                                              \
    X(names)                                                                                                 \
    X(classes)                                                                                               \
    X(clone_tokens)                                                                                          \
    X(sketch)                                                                                                \
    X(test_code)                                                                                             \
    X(tests)                                                                                                 \
    X(probes)

#define DECLARE(name) extern const Analyzer analyzer_##name;
#define ADDRESS(name) &analyzer_##name,

EACH_ANALYZER(DECLARE)
static const Analyzer *const analyzers[] = {EACH_ANALYZER(ADDRESS)};

void analyzers_measure(Facts *facts, const Outline *outline, Arena *arena) {
    facts->functions.items = arena_new(arena, FunctionFacts, outline->functions.count);
    facts->functions.count = facts->functions.capacity = outline->functions.count;
    for (size_t i = 0; i < COUNT(analyzers); i++)
        analyzers[i]->measure(facts, outline, arena);
}
