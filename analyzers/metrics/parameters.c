#include "analyzers/analyzer.h"

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    (void)arena;
    for (size_t i = 0; i < outline->functions.count; i++)
        facts->functions.items[i].parameters = outline->functions.items[i].parameters;
}

const Analyzer analyzer_parameters = {.measure = measure};
