#include "rules/comparison.h"

extern const Rule rule_cyclomatic_complexity;

static const Option option_flat_switch = {"flat_switch", "Count a switch whose arms hold no decision once.",
                                          OPTION_SWITCH};

static Charge charge(const ReviewFile *file) {
    return file_option(file, &rule_cyclomatic_complexity, &option_flat_switch) != 0 ? CHARGE_FLAT_CYCLOMATIC
                                                                                    : CHARGE_CYCLOMATIC;
}

static uint32_t measure(const FunctionFacts *function, const ReviewFile *file) {
    bool is_moot = function->charged[CHARGE_FLAT_CYCLOMATIC] == function->charged[CHARGE_CYCLOMATIC];
    return function->charged[is_moot ? CHARGE_CYCLOMATIC : charge(file)];
}

const Rule rule_cyclomatic_complexity = {
    .id = "cyclomatic-complexity",
    .severity = SEVERITY_ERROR,
    .options = {{&option_max, 15},
                {&option_tolerance, 15},
                {&option_lenient, true},
                {&option_flat_switch, true},
                {&option_include_tests, true}},
    .cost = {10, 1, PART_COMPLEXITY, 0.4},
    .what = "A function has too many paths through it.",
    .why = "Each branch, loop, case and short-circuit operator adds a path, and each path needs a test.",
    .notes =
        "With `flat_switch`, a switch whose arms hold no decision counts once, and so does such a chain of `else if` on one value. Of the arms of an `#if`, and of subtests, only the dearest counts.",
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
    .advice = "Move one group of its branches into a function, or turn a chain of them into a table.",
    .check = check_each_function,
    .compare = compare_functions,
    .measure = measure,
    .charge = charge,
    .measure_sentence = "cyclomatic complexity is {}",
    .measure_phrase = "cyclomatic complexity {}",
    .known_by = KNOWN_BY_FUNCTION,
    .overhead = 1,
};
