/* What Swift's grammar misreads and no metric needs is blanked. Every offset holds. */
#include "analyzers/languages/respell/swift.h"

#include "base/memory.h"

/* A search for the other bracket or slash stops here, which keeps the whole linear. */
enum { FARTHEST = 400 };

static Str word_at(Str text) {
    size_t size = 0;
    while (size < text.size && is_word_byte(text.data[size]))
        size++;
    return str_slice(text, 0, size);
}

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
    return str_in(word_at(str_from(text, 1)), "if elseif else endif error warning") ? str_find(text, "\n")
                                                                                    : 0;
}

/* The compiler's own attributes each have their own syntax. */
static size_t attribute_size(Str text) {
    size_t name = 1 + word_at(str_from(text, 1)).size;
    return str_starts(text, "@_") ? name + group_size(str_from(text, name)) : 0;
}

/* After `try` or `await`, the grammar takes the block of an `if` for a closure. The others may be names. */
static size_t keyword_size(Str text) {
    Str word = word_at(text), rest = str_from(text, word.size);
    if (str_in(word, "try await") && !str_starts(rest, ":"))
        return word.size + (str_starts(rest, "?") || str_starts(rest, "!"));
    if (str_is(word, "nonisolated"))
        return word.size + group_size(rest);
    bool has_operand = rest.size > 1 && rest.data[0] == ' ' &&
                       (is_word_byte(rest.data[1]) || is_among(rest.data[1], "@([&$")) &&
                       !str_in(word_at(str_from(rest, 1)), "as else in is where");
    return has_operand &&
                   str_in(word,
                          "__consuming __owned __shared _const consume copy discard isolated sending unsafe")
               ? word.size
               : 0;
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
    Str rest = str_trim(near(text)), label = word_at(rest);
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

/* Returns how many bytes it has dealt with. */
static size_t respell_token(char *bytes, Str text, char before) {
    char first = text.data[0];
    if (first == '#' || first == '@')
        return blank(bytes, first == '#' ? directive_size(text) : attribute_size(text), ' ');
    if (str_starts(text, "\\.["))
        return blank(bytes, 2, ' '); /* the subscript of a key path passes for an array */
    if (first == '}')
        return 1 + blank(bytes + 1, closure_label_size(str_from(text, 1)), ' ');
    if (first == '(' && !is_word_byte(before))
        return blank(bytes, function_type_size(text), 'z');
    size_t size = literal_size(text);
    if (!size && first == '/' && is_among(before, " \t\n([") && text.size > 1 &&
        !is_among(text.data[1], " =\n"))
        return regex_size(text) ? blank(bytes, regex_size(text), 'z') : blank(bytes, 1, ' ');
    return size + max_size(word_at(text).size,
                           before == '.' || before == '`' ? 0 : blank(bytes, keyword_size(text), ' '));
}

Str respell_swift(Str text, Arena *arena) {
    char *bytes = str_copy(arena, text);
    for (size_t at = 0; at < text.size;)
        at +=
            max_size(respell_token(bytes + at, str_from(text, at), (char)(at ? text.data[at - 1] : '\n')), 1);
    return (Str){bytes, text.size};
}
