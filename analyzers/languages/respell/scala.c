/* The grammar reads all code as Scala 3. Code with braces may mean nothing by its indentation, use the newer
 * keywords as names, and hold XML. */
#include "analyzers/languages/respell/scala.h"

#include "base/memory.h"

static bool opens_template(Str line) {
    return str_ends(line, ":") && (str_contains(line, "class ") || str_contains(line, "object ") ||
                                   str_contains(line, "trait ") || str_starts(line, "enum "));
}

static bool uses_indentation(Str text) {
    for (Str line; str_split(&text, '\n', &line);) {
        line = str_trim(line);
        bool is_comment = str_starts(line, "*") || str_starts(line, "/");

        if (!is_comment && (opens_template(line) || str_ends(line, " then") || str_ends(line, " match") ||
                            str_starts(line, "extension (")))
            return true;
    }
    return false;
}

/* The line break moves behind the indentation, so that every offset holds. */
static void drop_indentation(char *bytes, size_t size) {
    for (size_t at = 0; at + 1 < size; at++) {
        if (bytes[at] != '\n' || !is_among(bytes[at + 1], " \t"))
            continue;
        bytes[at] = ' ';
        bytes[at + 1] = '\n';
    }
}

static Str word_at(Str text, size_t at) {
    size_t end = at;
    while (end < text.size && is_word_byte(text.data[end]))
        end++;
    return str_slice(text, at, end);
}

/* Of the element that starts `text`, or 0. `*budget` keeps the search linear. */
static size_t element_size(Str text, size_t *budget) {
    size_t depth = 0;
    for (size_t at = 0; at + 1 < text.size && *budget; at++, --*budget) {
        Str rest = str_from(text, at);
        depth += rest.data[0] == '<' && is_word_byte(rest.data[1]);
        if ((str_starts(rest, "</") || str_starts(rest, "/>")) && --depth == 0)
            return min_size(at + str_find(rest, ">") + 1, text.size);
    }
    return 0;
}

static size_t literal_size(Str text) {
    if (str_starts(text, "\"\"\""))
        return str_find(str_from(text, 3), "\"\"\"") + 6;
    if (str_starts(text, "/*"))
        return str_find(text, "*/") + 2;
    if (!str_starts(text, "\""))
        return str_starts(text, "//") ? str_find(text, "\n") : str_starts(text, "'\"'") * (size_t)3;
    size_t size = 1;
    while (size < text.size && !is_among(text.data[size], "\"\n"))
        size += 1 + (text.data[size] == '\\');
    return size + 1;
}

static bool is_plain_name(Str word, Str after) {
    after = str_trim(str_slice(after, 0, min_size(after.size, 8)));
    return str_in(word, "end extension") ||
           (str_in(word, "inline infix opaque open transparent enum export given then") &&
            (!after.size || is_among(after.data[0], ":,)=.|&")));
}

/* Elements that follow each other are one literal. */
static size_t xml_size(Str text, size_t *budget) {
    size_t size = 0;
    for (Str rest = text; rest.size > 1 && rest.data[0] == '<' && is_word_byte(rest.data[1]);) {
        size_t next = element_size(rest, budget);
        if (!next)
            break;
        size = (size_t)(rest.data - text.data) + next;
        for (rest = str_from(text, size); rest.size && is_space(rest.data[0]);)
            rest = str_from(rest, 1);
    }
    return size;
}

/* The `[X] =>` that starts a polymorphic function among arguments, and the pattern `(())`. */
static void simplify_brackets(char *bytes, size_t size) {
    for (size_t at = 0; at + 2 < size; at++) {
        Str rest = {bytes + at, size - at};
        size_t name = str_starts(rest, "([") ? word_at(rest, 2).size : 0;
        if (name && str_starts(str_from(rest, name + 2), "] =>"))
            memset(bytes + at + 1, ' ', name + strlen("[] =>"));
        else if (str_starts(rest, "(())"))
            memset(bytes + at + 1, 'z', 2);
    }
}

static bool starts_element(Str text, size_t at) {
    return text.data[at] == '<' && is_word_byte(text.data[at + 1]) && at &&
           is_among(text.data[at - 1], " ({\n");
}

Str scala_respell(Str text, Arena *arena) {
    char *bytes = str_copy(arena, text);
    simplify_brackets(bytes, text.size);
    if (uses_indentation(text))
        return (Str){bytes, text.size};
    size_t budget = 4 * text.size;
    for (size_t at = 0, size = 0; at + 1 < text.size; at += max_size(size, 1)) {
        Str rest = str_from(text, at), word = word_at(text, at);
        bool starts_xml = starts_element(text, at);
        size = starts_xml ? xml_size(rest, &budget) : word.size + literal_size(rest);
        if (starts_xml)
            memset(bytes + at, ' ', size);
        if ((starts_xml && size) || str_starts(rest, "$(") ||
            (word.size && is_plain_name(word, str_from(rest, word.size))))
            bytes[at] = 'z';
    }
    drop_indentation(bytes, text.size);
    return (Str){bytes, text.size};
}
