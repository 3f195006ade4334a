/* Oman and Hagemeister's maintainability index, scaled to run from 0 to 100. */
#include <math.h>

#include "analyzers/analyzer.h"

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    (void)outline;
    (void)arena;
    for (size_t i = 0; i < facts->functions.count; i++) {
        FunctionFacts *function = &facts->functions.items[i];
        double index = 171 - 5.2 * log(fmax(function->halstead_volume, 1)) - 0.23 * function->cyclomatic -
                       16.2 * log(fmax(function->code_lines, 1));
        function->maintainability_index = fmax(0, index * 100 / 171);
    }
}

const Analyzer analyzer_maintainability = {.measure = measure};
