#include "rules/comparison.h"

static uint32_t measure(const FunctionFacts *function, const ReviewFile *file) {
    (void)file;
    return function->parameters;
}

const Rule rule_parameter_count = {
    .id = "parameter-count",
    .severity = SEVERITY_WARNING,
    .options = {{&option_max, 6}, {&option_tolerance, 0}, {&option_include_tests, true}},
    .cost = {10, 2, PART_COMPLEXITY, 0.2},
    .what = "A function takes too many parameters.",
    .why = "Long lists are easy to pass in the wrong order, and often hide a type that is waiting to be "
           "named.",
    .bad = "--- draw.py\n"
           "def draw(left, top, width, height, red, green, blue): ...\n",
    .good = "--- draw.py\n"
            "def draw(area, colour): ...\n",
    .action = "Group the parameters of",
    .check = check_each_function,
    .compare = compare_functions,
    .measure = measure,
    .measure_sentence = "function has {} parameters",
    .measure_phrase = "{} parameters",
    .known_by = KNOWN_BY_FUNCTION,
};
