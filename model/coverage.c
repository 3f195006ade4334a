#include "model/coverage.h"

#include <math.h>

double coverage_percent(StatementCounts statements) {
    return statements.total ? 100.0 * statements.covered / statements.total : NAN;
}

StatementCounts coverage_of_function(const FileCoverage *coverage, size_t function) {
    return coverage->functions ? coverage->functions[function] : (StatementCounts){0};
}

double coverage_crap(StatementCounts statements, uint32_t cyclomatic) {
    double missed = 1 - coverage_percent(statements) / 100;
    return (double)cyclomatic * cyclomatic * missed * missed * missed + cyclomatic;
}
