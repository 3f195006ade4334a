#include "analyzers/languages/hosts/ipython.h"

#include "base/memory.h"

static size_t indent_of(Str line) {
    size_t size = 0;
    while (size < line.size && is_space(line.data[size]))
        size++;
    return size;
}

static bool is_triple(Str text) {
    return str_starts(text, "\"\"\"") || str_starts(text, "'''");
}

/* Returns what follows the string, which may be nothing. */
static Str skip_string(IPythonCell *cell, Str rest, char quote) {
    for (size_t at = 0; at < rest.size; at += 1 + (rest.data[at] == '\\')) {
        if (rest.data[at] != quote || (cell->quote && !is_triple(str_from(rest, at))))
            continue;
        at += cell->quote ? 3 : 1;
        cell->quote = 0;
        return str_from(rest, at);
    }
    return str_from(rest, rest.size);
}

/* A line inside brackets or a string may start with `%` or `!=` and be plain Python. */
static void follow(IPythonCell *cell, Str line) {
    Str rest = cell->quote ? skip_string(cell, line, cell->quote) : line;
    while (rest.size && rest.data[0] != '#') {
        char byte = rest.data[0];
        cell->quote = (char)(is_triple(rest) ? byte : 0);
        cell->depth += is_among(byte, "([{");
        cell->depth -= cell->depth && is_among(byte, ")]}");
        rest = str_from(rest, cell->quote ? 3 : 1);
        rest = is_among(byte, "\"'") ? skip_string(cell, rest, byte) : rest;
    }
    cell->is_continued = rest.size == 0 && str_ends(line, "\\");
}

/* The commonest magics work without their sign. */
static bool is_automagic(Str statement) {
    Str word = str_leading_word(statement), rest = str_from(statement, word.size), operand = str_trim(rest);
    return str_in(word, "cat cd conda cp env ls matplotlib mkdir mv pip pwd rm run time timeit") &&
           str_starts(rest, " ") && operand.size && !is_among(operand.data[0], "=([,:+*%<>!|&#") &&
           !str_starts(operand, "- ") && !str_starts(operand, "/ ") &&
           !str_contains(str_slice(operand, 0, min_size(operand.size, 3)), "=") &&
           !str_in(str_leading_word(operand), "and if in is not or");
}

static bool is_magic(Str statement) {
    bool asks_for_help = str_ends(statement, "?") && !str_contains(statement, "#") &&
                         !str_contains(statement, "\"") && !str_contains(statement, "'");
    return statement.size && (is_among(statement.data[0], "%!?") || asks_for_help || is_automagic(statement));
}

/* Of `files = !ls`: the size of the part before the escape. Else 0. */
static size_t assignment_size(Str statement) {
    size_t at = 0;
    while (at < statement.size && (is_word_byte(statement.data[at]) || is_among(statement.data[at], " .,")))
        at++;
    Str value = str_starts(str_from(statement, at), "=") ? str_trim(str_from(statement, at + 1)) : str_of("");
    return value.size && is_among(value.data[0], "%!") ? at + 1 : 0;
}

/* One that takes Python goes on until its brackets close. */
static void follow_magic(IPythonCell *cell, Str line, bool takes_python) {
    if (takes_python)
        follow(cell, line);
    cell->is_continued = false;
    cell->is_in_magic = cell->depth || str_ends(line, "\\");
}

/* The body of most cell magics is in another language. */
static void read_magic(IPythonCell *cell, Str statement) {
    Str name = str_leading_word(
        str_from(statement, str_starts(statement, "%") + (size_t)str_starts(statement, "%%")));
    if (str_starts(statement, "%%"))
        cell->is_foreign = !str_in(name, "capture debug memit prun snakeviz time timeit");
    cell->defines_names |=
        str_in(name, "aimport capture load pylab run store") ||
        (str_starts(statement, "%%") && str_trim(str_from(statement, name.size + 2)).size) ||
        str_is(name, "cython");
    follow_magic(cell, statement, str_in(name, "memit prun timeit"));
}

static IPythonLine read_statement(IPythonCell *cell, Str indent, Str statement) {
    Str timed = str_starts(statement, "%time ") ? str_trim(str_from(statement, strlen("%time "))) : statement;
    size_t assignment = assignment_size(timed);
    if (!assignment && !is_magic(timed)) {
        follow(cell, timed);
        return (IPythonLine){indent, timed, ""};
    }
    read_magic(cell, timed);
    return (IPythonLine){indent, str_slice(timed, 0, assignment),
                         assignment    ? " get_ipython()"
                         : indent.size ? "pass"
                                       : " "};
}

IPythonLine ipython_line(IPythonCell *cell, Str line) {
    Str nothing = str_slice(line, 0, 0), statement = str_trim(line);
    if (cell->is_foreign || cell->is_in_magic) {
        follow_magic(cell, statement, cell->depth > 0);
        return (IPythonLine){nothing, nothing, " "};
    }
    if (cell->depth || cell->quote || cell->is_continued || !statement.size) {
        follow(cell, line);
        return (IPythonLine){nothing, line, ""};
    }
    /* A cell that was pasted with an indent runs as if it had none. */
    size_t indent = indent_of(line);
    cell->margin = cell->has_begun ? cell->margin : indent;
    cell->has_begun |= statement.data[0] != '#';
    return read_statement(cell, str_slice(line, min_size(cell->margin, indent), indent), statement);
}
