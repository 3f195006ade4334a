#include "rules/comparison.h"

static uint32_t measure(const FunctionFacts *function, const ReviewFile *file) {
    (void)file;
    return function->charged[CHARGE_COGNITIVE];
}

static Charge charge(const ReviewFile *file) {
    (void)file;
    return CHARGE_COGNITIVE;
}

const Rule rule_cognitive_complexity = {
    .id = "cognitive-complexity",
    .severity = SEVERITY_ERROR,
    .options = {{&option_max, 25},
                {&option_tolerance, 15},
                {&option_lenient, true},
                {&option_include_tests, true}},
    .cost = {10, 1, PART_COMPLEXITY, 0.6},
    .what = "A function is hard to follow.",
    .why = "Each break in the flow costs a point, and one more for each level that it is nested in. "
           "Returning early, or moving a nested block into a function, takes off more than anything else.",
    .notes =
        "A chain of `else if` on one value costs as much as a switch. Of the arms of an `#if`, and of subtests, only the dearest counts.",
    .bad = "--- orders.py\n"
           "def ship_all(orders):\n"
           "    for order in orders:\n"
           "        if order.paid:\n"
           "            if order.in_stock: ship(order)\n",
    .good = "--- orders.py\n"
            "def ship_all(orders):\n"
            "    for order in filter(is_ready, orders): ship(order)\n",
    .example_options = "max=5",
    .action = "Simplify",
    .advice = "Move its most deeply nested block into a function, and return early from the simple cases.",
    .check = check_each_function,
    .compare = compare_functions,
    .measure = measure,
    .charge = charge,
    .measure_sentence = "cognitive complexity is {}",
    .measure_phrase = "cognitive complexity {}",
    .known_by = KNOWN_BY_FUNCTION,
};
