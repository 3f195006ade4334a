#include "model/secrets.h"

#include "base/buffer.h"

void secrets_mark(Facts *found, Arena *arena) {
    SpanList *lines = &found->secret_lines;
    lines->count = 0;
    for (size_t i = 0; i < found->matches.count; i++)
        if (found->matches.items[i].is_secret)
            array_push(arena, *lines, (Span){found->matches.items[i].line, found->matches.items[i].end_line});
    array_sort(*lines, compare_spans);
    /* With ends that never go down, one search answers for overlapping stretches too. */
    for (size_t i = 1; i < lines->count; i++)
        lines->items[i].end = (uint32_t)max_size(lines->items[i].end, lines->items[i - 1].end);
    for (size_t i = 0; i < found->matches.count; i++)
        found->matches.items[i].may_quote_secret = secrets_touch(found, found->matches.items[i].quoted_lines);
}

static void erase(Facts *facts, TextId text, const Facts *found, Span lines) {
    if (text && secrets_touch(found, lines))
        memset(facts->strings.items + text, '*', strlen(facts_text(facts, text)));
}

void secrets_erase(Facts *facts, const Facts *found) {
    for (size_t i = 0; i < facts->todos.count; i++) {
        const Todo *todo = &facts->todos.items[i];
        erase(facts, todo->text, found, (Span){todo->line, todo->line});
    }
    for (const BugFacts *bug = facts->bugs.items; bug < facts->bugs.items + facts->bugs.count; bug++) {
        erase(facts, bug->message, found, (Span){bug->line, bug->end_line});
        erase(facts, bug->related_message, found, (Span){bug->line, bug->end_line});
    }
    for (size_t i = 0; i < facts->suppressions.count; i++) {
        const Suppression *comment = &facts->suppressions.items[i];
        erase(facts, comment->reason, found, (Span){comment->line, comment->line});
    }
    for (size_t i = 0; i < facts->matches.count; i++)
        erase(facts, facts->matches.items[i].message, found, facts->matches.items[i].quoted_lines);
}

bool secrets_touch(const Facts *found, Span lines) {
    size_t low = 0, high = found ? found->secret_lines.count : 0;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (found->secret_lines.items[middle].start <= lines.end)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && found->secret_lines.items[low - 1].end >= lines.start;
}

Str secrets_blank(const Facts *found, Str text, uint32_t first_line, Arena *arena) {
    if (!found || found->secret_lines.count == 0)
        return text;
    Buffer shown = {.arena = arena};
    Str line;
    for (uint32_t number = first_line; str_split(&text, '\n', &line); number++) {
        buffer_add(&shown,
                   secrets_touch(found, (Span){number, number}) ? str_of("(a secret is not shown)") : line);
        buffer_add_byte(&shown, '\n');
    }
    return buffer_str(&shown);
}
