#include "rules/comparison.h"

static uint32_t measure(const FunctionFacts *function, const ReviewFile *file) {
    (void)file;
    return function->required_parameters;
}

const Rule rule_parameter_count = {
    .id = "parameter-count",
    .severity = SEVERITY_WARNING,
    .options = {{&option_max, 6}, {&option_tolerance, 0}, {&option_include_tests, false}},
    .cost = {10, 2, PART_COMPLEXITY, 0.2},
    .what = "A function takes too many parameters.",
    .why = "Long lists are easy to pass in the wrong order, and often hide a type that is waiting to be "
           "named.",
    .notes =
        "Optional parameters do not count. Nor does a signature that others dictate: that of an override, of a decorated function, or of one that is stored as a callback.",
    .bad = "--- draw.py\n"
           "def draw(left, top, width, height, red, green, blue): ...\n",
    .good = "--- draw.py\n"
            "def draw(area, colour): ...\n",
    .action = "Group the parameters of",
    .check = check_each_function,
    .compare = compare_functions,
    .measure = measure,
    .measure_sentence = "function has {} required parameters",
    .measure_phrase = "{} parameters",
    .known_by = KNOWN_BY_FUNCTION,
};
