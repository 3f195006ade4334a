#include "rules/comparison.h"

static uint32_t measure(const FunctionFacts *function, const ReviewFile *file) {
    (void)file;
    return function->nesting;
}

const Rule rule_nesting_depth = {
    .id = "nesting-depth",
    .severity = SEVERITY_WARNING,
    .options = {{&option_max, 5}, {&option_tolerance, 0}, {&option_include_tests, true}},
    .cost = {10, 5, PART_COMPLEXITY, 0.2},
    .what = "Control structures are nested too deeply.",
    .why = "To understand the innermost line, a reader must keep every condition around it in mind.",
    .bad = "--- load.c\n"
           "void load(File *file) {\n"
           "    if (file)\n"
           "        if (is_open(file)) read_from(file);\n"
           "}\n",
    .good = "--- load.c\n"
            "void load(File *file) {\n"
            "    if (!file || !is_open(file)) return;\n"
            "    read_from(file);\n"
            "}\n",
    .example_options = "max=1",
    .action = "Flatten",
    .advice = "Return or continue early, or move the innermost loop into a function.",
    .check = check_each_function,
    .compare = compare_functions,
    .measure = measure,
    .measure_sentence = "nesting is {} levels deep",
    .measure_phrase = "{} levels of nesting",
    .known_by = KNOWN_BY_FUNCTION,
};
