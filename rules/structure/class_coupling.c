#include "rules/rules.h"

static void check(const Check *check) {
    for (size_t i = 0; i < check->file->facts->classes.count; i++)
        if (check->file->facts->classes.items[i].methods)
            report_class(check, i, check->file->classes[i].coupling, "refers to {} other classes");
}

const Rule rule_class_coupling = {
    .id = "class-coupling",
    .severity = SEVERITY_NOTE,
    .options = {{&option_max, 20}, {&option_include_tests, false}},
    .cost = {30, 5, PART_COUPLING, 0.5},
    .what = "A class refers to too many other classes (CBO).",
    .why = "A change to any of them can break it, and it cannot be tested without them.",
    .bad = "--- shop.py\n"
           "from parts import Cart, Mailer, Tax\n"
           "class Checkout:\n"
           "    def run(self): return Cart(), Tax(), Mailer()\n",
    .good = "--- shop.py\n"
            "from parts import Cart, Fulfilment\n"
            "class Checkout:\n"
            "    def run(self): return Fulfilment(Cart())\n",
    .example_options = "max=2",
    .action = "Reduce the dependencies of",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
    .is_about_classes = true,
    .needs_all_files = true,
    .is_off = true,
};
