#include "rules/comparison.h"

extern const Rule rule_cyclomatic_complexity;

static const Option option_flat_switch = {"flat_switch", "Count a switch whose arms hold no decision once.",
                                          OPTION_SWITCH};

static uint32_t measure(const FunctionFacts *function, const ReviewFile *file) {
    bool is_flat = function->flat_cyclomatic != function->cyclomatic &&
                   file_option(file, &rule_cyclomatic_complexity, &option_flat_switch) != 0;
    return is_flat ? function->flat_cyclomatic : function->cyclomatic;
}

const Rule rule_cyclomatic_complexity = {
    .id = "cyclomatic-complexity",
    .severity = SEVERITY_ERROR,
    .options = {{&option_max, 15},
                {&option_tolerance, 2},
                {&option_flat_switch, true},
                {&option_include_tests, true}},
    .cost = {10, 1, PART_COMPLEXITY, 0.4},
    .what = "A function has too many paths through it.",
    .why = "Each branch, loop, case and short-circuit operator adds a path, and each path needs a test.",
    .notes = "With `flat_switch`, a switch whose arms hold no decision counts once.",
    .bad = "--- units.py\n"
           "def factor(unit):\n"
           "    if unit == \"km\": return 1000\n"
           "    if unit == \"m\": return 1\n"
           "    if unit == \"cm\": return 0.01\n",
    .good = "--- units.py\n"
            "def factor(unit):\n"
            "    return FACTORS[unit]\n",
    .example_options = "max=3",
    .action = "Simplify",
    .check = check_each_function,
    .compare = compare_functions,
    .measure = measure,
    .measure_sentence = "cyclomatic complexity is {}",
    .measure_phrase = "cyclomatic complexity {}",
    .known_by = KNOWN_BY_FUNCTION,
    .overhead = 1,
};
