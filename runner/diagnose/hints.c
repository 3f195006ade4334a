#include "runner/diagnose/hints.h"

#include "runner/log/match.h"

extern const char *const embedded_hints_txt;

static bool mentions_any(const Diagnosis *diagnosis, Str signs) {
    for (Str sign; str_split(&signs, '|', &sign);) {
        sign = str_trim(sign);
        if (str_is(sign, diagnosis->kind) ||
            memmem(diagnosis->message, strlen(diagnosis->message), sign.data, sign.size))
            return true;
    }
    return false;
}

const char *hint_for(const Diagnosis *diagnosis, Arena *arena) {
    bool fits = false;
    for (Str rest = str_of(embedded_hints_txt), line; str_split(&rest, '\n', &line);) {
        if (fits && indent_of(line))
            return str_copy(arena, str_trim(line));
        if (line.size && !indent_of(line) && line.data[0] != '#')
            fits |= mentions_any(diagnosis, line);
    }
    return "Start at the deepest frame in the project, and check the values that reach it.";
}
