#include "rules/rules.h"

static void check(const Check *check) {
    const Facts *facts = check->file->facts;
    for (size_t i = 0; i < facts->classes.count; i++) {
        Finding *finding =
            report_class(check, i, check->file->classes[i].groups, "has {} unrelated groups of methods");
        if (finding)
            finding->message = arena_printf(check->arena, "%s: %s", finding->message,
                                            facts_text(facts, facts->classes.items[i].group_names));
    }
}

const Rule rule_class_cohesion = {
    .id = "class-cohesion",
    .severity = SEVERITY_NOTE,
    .options = {{&option_max, 1}, {&option_include_tests, false}},
    .cost = {20, 10, PART_COUPLING, 0.2},
    .what = "A class's methods fall into groups that share no field and do not call each other (LCOM4).",
    .why = "Each group is a class of its own, waiting to be named.",
    .bad = "--- shop.py\n"
           "class Shop:\n"
           "    def add(self, item): self.items.append(item)\n"
           "    def total(self): return sum(self.items)\n"
           "    def send(self, mail): self.smtp.send(mail)\n"
           "    def retry(self): self.smtp.flush()\n",
    .good = "--- shop.py\n"
            "class Cart:\n"
            "    def add(self, item): self.items.append(item)\n"
            "    def total(self): return sum(self.items)\n",
    .action = "Split",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
    .is_about_classes = true,
    .needs_all_files = true,
};
