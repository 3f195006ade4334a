/* Python's tracebacks, and pytest's own way to show them. Both put the deepest frame last. */
#include "runner/diagnose/draft.h"

#define TRACEBACK "Traceback (most recent call last):"

static void add_deepest(Draft *draft, Str path, Str line, Str function) {
    draft->insertion = 0;
    draft_add_frame(draft, path, number_of(line), 0, function);
}

static bool read_frame(Draft *draft, Str text) {
    Match found;
    if (match(&found, text, "%_File \"%s\", line %d, in %s"))
        add_deepest(draft, found.part[0], found.part[1], found.part[2]);
    else if (match(&found, text, "%_File \"%s\", line %d"))
        add_deepest(draft, found.part[0], found.part[1], NO_TEXT);
    else
        return false;
    return true;
}

static void set_exception(Draft *draft, Str text) {
    Str type = str_slice(text, 0, str_find(text, ":"));
    draft_set_message(draft, text);
    draft->found.kind = str_in(type, "SyntaxError IndentationError TabError") ? "compile_error" : "exception";
    if (str_in(type, "AssertionError Failed") || str_starts(text, "assert "))
        draft->found.kind = "assertion";
}

/* `indent` is the width of a margin, as in the members of an exception group. */
static bool continue_traceback(Draft *draft, Str line) {
    Str text = str_from(line, min_size(draft->indent, line.size));
    if (draft->found.message || str_ends(line, TRACEBACK))
        return false;
    if (!read_frame(draft, text) && text.size && indent_of(text) == 0)
        set_exception(draft, text);
    return true;
}

bool start_python(Draft *draft, Str line) {
    Match found;
    if (str_ends(line, TRACEBACK)) {
        size_t margin = min_size(str_find(line, "Exception Group "), line.size - strlen(TRACEBACK));
        bool is_margin = strspn(line.data, " \t|+#E") >= margin;
        draft_start(draft, "exception", NO_TEXT, continue_traceback);
        draft->indent = is_margin ? margin : 0;
        return true;
    }
    /* A syntax error in the main file comes without the first line. */
    return match(&found, line, "  File \"%s\", line %d") &&
           draft_start(draft, "exception", NO_TEXT, continue_traceback) && read_frame(draft, line);
}

static bool names_exception(Str text) {
    Str type = str_slice(text, 0, str_find(text, ":")), name = str_after_last(type, '.');
    return str_starts(text, "assert ") || (name.size && !str_contains(type, " ") && is_upper(name.data[0]));
}

/* The stage is 1 once the message is the exception's own first line. */
static void read_error_line(Draft *draft, Str text) {
    if (draft->stage)
        return;
    /* A syntax error first shows its place, and its source line further in. */
    if (read_frame(draft, text))
        draft->indent = indent_of(text);
    if (draft->indent && indent_of(text) >= draft->indent)
        return;
    draft->stage = names_exception(str_trim(text));
    if (draft->stage || !draft->found.message)
        set_exception(draft, str_trim(text));
}

static bool ends_section(Str line) {
    return str_starts(line, "__") || str_starts(line, "==") || str_starts(line, "---") ||
           str_ends(line, TRACEBACK) || (str_starts(line, "_ ") && !str_starts(line, "_ _ _"));
}

static bool continue_pytest(Draft *draft, Str line) {
    Match found;
    if (ends_section(line))
        return false;
    if (match(&found, line, "E %s")) {
        read_error_line(draft, found.part[0]);
    } else if (str_starts(line, "During handling of the above") ||
               str_starts(line, "The above exception was")) {
        draft_start(draft, "exception", NO_TEXT, continue_pytest);
    } else if (indent_of(line) == 0 && match(&found, line, "%s.py:%d:%s")) {
        Str function = str_starts(found.part[2], " in ") ? str_from(found.part[2], 4) : NO_TEXT;
        add_deepest(draft, str_slice(line, 0, found.part[0].size + 3), found.part[1], function);
    }
    return true;
}

bool start_pytest(Draft *draft, Str line) {
    Match found;
    bool is_title = match(&found, line, "_%s _%s") && str_ends(line, "_") && !str_starts(line, "_ _ _");
    return (is_title || str_starts(line, "ImportError while loading conftest")) &&
           draft_start(draft, "exception", NO_TEXT, continue_pytest);
}
