#include "rules/bugs/inspection.h"

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *class = term->parent->parent, *name = term_part(term, AS_NAME),
               *first = term_part(term, AS_PARAMETER);
    if (class->kind != TERM_CLASS || term->parent->kind != TERM_BLOCK || !name->variable ||
        name->variable->mentions.count > 1)
        return;
    Str head = str_slice(text_of(inspection, class), 0, term->parent->span.start - class->span.start);
    if (first == no_term && str_contains(text_of(inspection, class), "(self") &&
        !str_contains(head, "Interface") && !str_contains(head, "(I") &&
        !str_contains(inspection->code->outline->text,
                      SAY("%s.%s", spelt(inspection, term_part(class, AS_NAME)), spelt(inspection, name))))
        report_bug(inspection, name, SAY("the method %s has no parameter for self", spelt(inspection, name)));
}

const Rule rule_missing_self = {
    .id = "missing-self",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A method has no parameter for its object.",
    .why = "Every call of it on an object fails, or binds the object to the wrong parameter.",
    .bad = "--- cart.py\n"
           "class Cart:\n"
           "    def add(self, item): self.items.append(item)\n"
           "    def total():\n"
           "        return 0\n",
    .good = "--- cart.py\n"
            "class Cart:\n"
            "    def add(self, item): self.items.append(item)\n"
            "    def total(self):\n"
            "        return 0\n",
    .inspect = inspect,
    .kinds = ON(FUNCTION),
    .languages = "python",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
