#include "runner/results/suites.h"

void suite_open(SuiteStack *suites, size_t depth, Str title, Arena *arena) {
    if (depth < DEEPEST_SUITE)
        suites->titles[depth] = str_copy(arena, title);
}

Str suite_qualify(const SuiteStack *suites, size_t depth, Str name, Arena *arena) {
    Buffer full = {.arena = arena};
    for (size_t i = 0; i < min_size(depth, DEEPEST_SUITE); i++)
        if (suites->titles[i])
            buffer_printf(&full, "%s > ", suites->titles[i]);
    buffer_add(&full, name);
    return buffer_str(&full);
}

Str without_duration(Str name) {
    Match found;
    Str bracketed = str_after_last(name, '(');
    if (match(&found, bracketed, "%d%_ms)") || match(&found, bracketed, "%d.%d s)") ||
        match(&found, bracketed, "%d s)"))
        return str_trim(str_before_last(name, '('));
    return match(&found, str_after_last(name, ' '), "%dms") ? str_before_last(name, ' ') : name;
}
