#include "rules/bugs/calls/formats.h"

static bool is_one_of(Str text, size_t at, const char *bytes) {
    return at < text.size && text.data[at] && strchr(bytes, text.data[at]);
}

int percent_format_count(Str format, const char *verbs, const char *bare) {
    int count = 0;
    for (size_t at = 0; at < format.size; at++) {
        if (format.data[at] != '%')
            continue;
        for (at++; is_one_of(format, at, "-+#0123456789.*,'"); at++)
            count += format.data[at] == '*';
        while (is_one_of(format, at, "hlLzj") && !is_one_of(format, at, verbs))
            at++;
        if (is_one_of(format, at, verbs))
            count++;
        else if (!is_one_of(format, at, bare) || format.data[at - 1] != '%')
            return -1;
    }
    return count;
}

int brace_format_count(Str format) {
    int automatic = 0, numbered = 0;
    for (size_t at = 0; at + 1 < format.size; at++) {
        if (format.data[at] != '{')
            continue;
        char first = format.data[++at];
        if (is_among(first, "}:!.["))
            automatic++;
        else if (is_digit(first) && !is_one_of(format, at + 1, "0123456789"))
            numbered = first - '0' >= numbered ? first - '0' + 1 : numbered;
        else if (is_digit(first))
            return -1;
    }
    return automatic && numbered ? -1 : automatic + numbered;
}

static char wanted_by(Str format, size_t at) {
    size_t verb = at;
    while (is_one_of(format, verb, "hlLzj"))
        verb++;
    /* nginx and its like put the width after the verb. */
    if (is_one_of(format, verb + 1, "zLDiAO"))
        return 0;
    if (is_one_of(format, verb, "diouxX"))
        return is_one_of(format, at, "lzj") ? 'l' : 'i';
    return is_one_of(format, verb, "s") ? 's' : 0;
}

/* As a width, nginx's is a size_t. */
static char wanted_by_star(Str format, size_t at) {
    return format.data[at - 1] == '.' ? 'i' : 0;
}

char percent_format_wants(Str format, int position) {
    for (size_t at = 0; at < format.size; at++) {
        if (format.data[at] != '%')
            continue;
        for (at++; is_one_of(format, at, "-+#0123456789.*,'"); at++)
            if (format.data[at] == '*' && position-- == 0)
                return wanted_by_star(format, at);
        if (!is_one_of(format, at, "%m") && position-- == 0)
            return wanted_by(format, at);
    }
    return 0;
}
