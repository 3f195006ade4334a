/* What Swift's grammar misreads and no metric needs is blanked. Every offset holds. */
#include "analyzers/languages/respell/swift.h"

#include "base/memory.h"

/* A search for the other bracket or slash stops here, which keeps the whole linear. */
enum { FARTHEST = 400 };

static Str near(Str text) {
    return str_slice(text, 0, min_size(text.size, FARTHEST));
}

/* Of the brackets that start `text`, or 0. */
static size_t group_size(Str text) {
    text = near(text);
    for (size_t at = 0, depth = 0; at < text.size && (at || text.data[0] == '('); at++) {
        depth += text.data[at] == '(';
        if (text.data[at] == ')' && --depth == 0)
            return at + 1;
    }
    return 0;
}

/* Of the comment or the string that starts `text`, or 0. A string with code in it may be taken for several.
 */
static size_t literal_size(Str text) {
    if (str_starts(text, "//"))
        return str_find(text, "\n");
    if (str_starts(text, "/*"))
        return str_find(text, "*/") + 2;
    if (str_starts(text, "\"\"\""))
        return str_find(str_from(text, 3), "\"\"\"") + 6;
    if (!str_starts(text, "\""))
        return 0;
    size_t size = 1;
    while (size < text.size && !is_among(text.data[size], "\"\n"))
        size += 1 + (text.data[size] == '\\');
    return size + 1;
}

/* The grammar takes a directive only where a statement may stand. */
static size_t directive_size(Str text) {
    return str_in(str_leading_word(str_from(text, 1)), "if elseif else endif error warning")
               ? str_find(text, "\n")
               : 0;
}

/* The compiler's own attributes each have their own syntax. */
static size_t attribute_size(Str text) {
    size_t name = 1 + str_leading_word(str_from(text, 1)).size;
    return str_starts(text, "@_") ? name + group_size(str_from(text, name)) : 0;
}

static bool starts_with_operand(Str text) {
    return text.size > 1 && text.data[0] == ' ' &&
           (is_word_byte(text.data[1]) || is_among(text.data[1], "@([&$")) &&
           !str_in(str_leading_word(str_from(text, 1)), "as else in is where");
}

/* After `try` or `await`, the grammar takes the block of an `if` for a closure. The others may be names. */
static size_t keyword_size(Str text) {
    Str word = str_leading_word(text), rest = str_from(text, word.size);
    if (str_in(word, "try await") && !str_starts(rest, ":"))
        return word.size + (str_starts(rest, "?") || str_starts(rest, "!"));
    if (str_is(word, "nonisolated"))
        return word.size + group_size(rest);
    bool is_listed =
        str_in(word, "__consuming __owned __shared _const consume copy discard isolated sending unsafe");
    return is_listed && starts_with_operand(rest) ? word.size : 0;
}

/* Of the regular expression that starts `text`, or 0 if the slash is a prefix operator. */
static size_t regex_size(Str text) {
    text = near(text);
    for (size_t at = 1; at + 1 < text.size && text.data[at] != '\n'; at += 1 + (text.data[at] == '\\'))
        if (text.data[at] == '/')
            return text.data[at - 1] == ' ' || is_word_byte(text.data[at + 1]) ? 0 : at + 1;
    return 0;
}

/* Of `(() -> T)` before `.self`, or 0. */
static size_t function_type_size(Str text) {
    size_t size = str_starts(text, "((") || str_starts(text, "(@") ? group_size(text) : 0;
    return str_starts(str_from(text, size), ".self") && str_contains(str_slice(text, 0, size), "->") ? size
                                                                                                     : 0;
}

/* Of the label of a further trailing closure, with the space before it, or 0. */
static size_t closure_label_size(Str text) {
    Str rest = str_trim(near(text)), label = str_leading_word(rest);
    return label.size && !str_is(label, "default") && str_starts(str_from(rest, label.size), ": {")
               ? (size_t)(rest.data - text.data) + label.size + 1
               : 0;
}

static size_t blank(char *bytes, size_t size, char first) {
    for (size_t i = 0; i < size; i++)
        if (bytes[i] != '\n')
            bytes[i] = (char)(i ? ' ' : first);
    return size;
}

/* These return how many bytes they have dealt with. */
static size_t respell_slash(char *bytes, Str text, char before) {
    size_t comment = literal_size(text);
    if (comment || !is_among(before, " \t\n([") || text.size < 2 || is_among(text.data[1], " =\n"))
        return comment;
    size_t regex = regex_size(text);
    return regex ? blank(bytes, regex, 'z') : blank(bytes, 1, ' ');
}

static size_t respell_word(char *bytes, Str text, char before) {
    return max_size(str_leading_word(text).size,
                    is_among(before, ".`") ? 0 : blank(bytes, keyword_size(text), ' '));
}

static size_t respell_token(char *bytes, Str text, char before) {
    switch (text.data[0]) {
    case '#':
        return blank(bytes, directive_size(text), ' ');
    case '@':
        return blank(bytes, attribute_size(text), ' ');
    case '\\':
        /* The subscript of a key path passes for an array. */
        return blank(bytes, str_starts(text, "\\.[") ? 2 : 0, ' ');
    case '}':
        return 1 + blank(bytes + 1, closure_label_size(str_from(text, 1)), ' ');
    case '(':
        return blank(bytes, is_word_byte(before) ? 0 : function_type_size(text), 'z');
    case '"':
        return literal_size(text);
    case '/':
        return respell_slash(bytes, text, before);
    default:
        return respell_word(bytes, text, before);
    }
}

Str respell_swift(Str text, Arena *arena) {
    char *bytes = str_copy(arena, text);
    for (size_t at = 0; at < text.size;)
        at +=
            max_size(respell_token(bytes + at, str_from(text, at), (char)(at ? text.data[at - 1] : '\n')), 1);
    return (Str){bytes, text.size};
}
