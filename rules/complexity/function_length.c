#include "rules/comparison.h"

static uint32_t measure(const FunctionFacts *function, const ReviewFile *file) {
    (void)file;
    return function->code_lines - function->decorator_lines;
}

const Rule rule_function_length = {
    .id = "function-length",
    .severity = SEVERITY_WARNING,
    .options = {{&option_max, 100},
                {&option_tolerance, 0},
                {&option_min_growth, 20},
                {&option_include_tests, false}},
    .cost = {20, 0.2, PART_COMPLEXITY, 0.2},
    .what = "A function has too many lines of code.",
    .why = "A long function usually does several things, and none of them has a name or a test of its own.",
    .bad = "--- site.py\n"
           "def publish(site):\n"
           "    pages = [open(path).read() for path in site.paths]\n"
           "    html = [site.template.format(page) for page in pages]\n"
           "    site.server.put(html)\n",
    .good = "--- site.py\n"
            "def publish(site):\n"
            "    upload(render(read_pages(site)))\n",
    .example_options = "max=3",
    .action = "Split",
    .advice = "Give each of its stages a function with a name.",
    .check = check_each_function,
    .compare = compare_functions,
    .measure = measure,
    .measure_sentence = "function has {} code lines",
    .measure_phrase = "{} code lines",
    .known_by = KNOWN_BY_FUNCTION,
    .overhead = 4,
    .counts_lines = true,
};
