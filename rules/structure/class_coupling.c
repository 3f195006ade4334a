#include "base/buffer.h"
#include "rules/rules.h"

enum { MOST_NAMED = 30 };

static const char *with_names(const char *message, const ReviewFile *file, size_t index, Arena *arena) {
    const ClassFacts *class = &file->facts->classes.items[index];
    Buffer text = {.arena = arena};
    size_t count = 0;
    for (uint32_t i = class->first_reference; i < class->end_reference; i++)
        if (file->classes[index].counted[i - class->first_reference] && count++ < MOST_NAMED)
            buffer_printf(&text, "%s%s", count > 1 ? ", " : "",
                          facts_text(file->facts, file->facts->class_references.items[i].text));
    return arena_printf(arena, "%s: %s%s", message, buffer_str(&text).data,
                        count > MOST_NAMED ? " and more" : "");
}

static void check(const Check *check) {
    for (size_t i = 0; i < check->file->facts->classes.count; i++) {
        Finding *finding =
            check->file->facts->classes.items[i].methods
                ? report_class(check, i, check->file->classes[i].coupling, "refers to {} other classes")
                : NULL;
        if (finding)
            finding->message = with_names(finding->message, check->file, i, check->arena);
    }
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
    .advice = "Move the methods that need the rarest of these into a class of their own.",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
    .is_about_classes = true,
    .needs_all_files = true,
    .is_off = true,
};
