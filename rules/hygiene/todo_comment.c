#include "model/secrets.h"
#include "rules/rules.h"

enum { UNWRAPPED_SIZE = 24 }; /* the start of a comment, which wrapping it anew leaves on its line */

static void check(const Check *check) {
    const Facts *facts = check->file->facts;
    for (size_t i = 0; i < facts->todos.count; i++) {
        const Todo *todo = &facts->todos.items[i];
        Str text = str_of(facts_text(facts, todo->text));
        bool is_secret = secrets_touch(check->file->found, (Span){todo->line, todo->line});
        Finding *finding = report_at(check, todo->line, todo->column, is_secret ? WITHHELD_TEXT : text.data);
        finding->identity.body = hash_str(text);
        finding->identity.signature =
            (uint32_t)hash_str(str_slice(text, 0, min_size(text.size, UNWRAPPED_SIZE)));
    }
}

const Rule rule_todo_comment = {
    .id = "todo-comment",
    .severity = SEVERITY_NOTE,
    .options = {{&option_include_tests, true}},
    .cost = {10},
    .what = "A comment leaves work for later: TODO, FIXME, XXX or HACK.",
    .why = "Such notes outlive their authors' memory of them. The marker must start its line of the "
           "comment, or be followed by a colon or a parenthesis.",
    .bad = "--- first.py\n"
           "# TODO: handle an empty list\n"
           "first = items[0]\n",
    .good = "--- first.py\n"
            "first = items[0] if items else None\n",
    .check = check,
    .is_off = true,
};
