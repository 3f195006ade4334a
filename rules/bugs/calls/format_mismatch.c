#include "rules/bugs/calls/formats.h"
#include "rules/bugs/inspection.h"

enum { MOST_TYPED = 32 };

#define PYTHON_VERBS "diouxXeEfFgGcrsa"

static void compare(const Inspection *inspection, const Term *format, int wanted, int given) {
    if (wanted >= 0 && given >= 0 && wanted != given)
        report_bug(
            inspection, format,
            SAY("this format takes %d value%s, and is given %d", wanted, wanted == 1 ? "" : "s", given));
}

/* -1 if one of them may stand for several. */
static int count_values(const Inspection *inspection, const Term *first) {
    int count = 0;
    for (const Term *value = first; value; value = value->next) {
        bool may_expand = (inspection->code->dialect & DIALECT_HAS_MACROS) &&
                          (value->kind == TERM_OPAQUE || str_is_shouted(name_of(inspection, value)) ||
                           name_has_word(name_of(inspection, value), "ap args va"));
        if (value->kind == TERM_SPREAD || may_expand)
            return -1;
        count += value->kind != TERM_PAIR;
    }
    return count;
}

static void inspect_percent(const Inspection *inspection, const Term *term) {
    Str format = string_content(inspection, term->first);
    const Term *values = term->last;
    int wanted = format.data ? percent_format_count(format, PYTHON_VERBS, "%") : -1;
    if (values->kind == TERM_LIST && str_starts(text_of(inspection, values), "("))
        compare(inspection, term->first, wanted, count_values(inspection, values->first));
    /* A name may hold a tuple, unless its brackets show that one was meant to be written out. */
    else if (values->kind != TERM_MAP && !str_in(name_of(inspection, values), "locals vars dict") &&
             (wanted == 0 || values->kind == TERM_LITERAL ||
              (values->kind == TERM_NAME && (values->flags & TERM_IS_BRACKETED))))
        compare(inspection, term->first, wanted, 1);
}

static void inspect_python_call(const Inspection *inspection, const Term *call) {
    const Term *object = term_first(call->first), *first = term_part(call, AS_ARGUMENT);
    Str name = name_of(inspection, call);
    if (str_is(name, "format") && string_content(inspection, object).data) {
        compare(inspection, object, brace_format_count(string_content(inspection, object)),
                count_values(inspection, call->first->next));
        return;
    }
    Str format = str_in(name, "debug info warning error exception critical")
                     ? string_content(inspection, first)
                     : (Str){0};
    if (format.data && first->next && str_contains(format, "%") &&
        name_has_word(name_of(inspection, object), "log logger logging"))
        compare(inspection, first, percent_format_count(format, PYTHON_VERBS, "%"),
                count_values(inspection, first->next) ? count_values(inspection, first->next) : -1);
}

static bool takes_format(const Inspection *inspection, const Term *call) {
    Str name = name_of(inspection, call);
    if (is_in(inspection, "go"))
        return str_in(
            name, "Printf Sprintf Fprintf Errorf Fatalf Panicf Logf Infof Warnf Warningf Debugf Wrapf Skipf");
    if (is_in(inspection, "java"))
        return str_is(name, "printf") || str_is(text_of(inspection, call->first), "String.format");
    if (str_contains(name, "printf"))
        return !str_contains(name, "vprintf") && !str_contains(name, "vs") && !str_contains(name, "vf") &&
               !str_contains(name, "va");
    return name_has_word(
        name,
        "printk err errx warn warnx info infof failf errorf warnf logf debugf fatal fatalx dbg debug syslog log error die throw");
}

static const Term *first_text(const Term *call) {
    const Term *argument = call->first;
    while (argument && argument->op != OP_STRING && argument->kind != TERM_JOINED)
        argument = argument->next;
    return argument;
}

/* Whether another call in the function gives the same callee a format with values. */
static bool is_formatted_elsewhere(const Inspection *inspection, const Term *call) {
    const Term *function = term_enclosing(call, TERM_FUNCTION);
    for (const Term *term = function; term; term = term_following(term, function)) {
        const Term *format =
            term->kind == TERM_CALL && terms_are_alike(term->first, call->first) ? first_text(term) : NULL;
        if (format && format->next && str_contains(text_of(inspection, format), "%"))
            return true;
    }
    return false;
}

/* One value may be an array or several results, and with none a C function may take plain text. */
static bool is_count_unsure(const Inspection *inspection, const Term *format, int given) {
    if (inspection->code->dialect & DIALECT_HAS_MACROS)
        return given == 0 && !str_ends(name_of(inspection, format->parent), "f") &&
               !is_formatted_elsewhere(inspection, format->parent);
    return given == 1 &&
           (is_in(inspection, "go") ? format->next->kind == TERM_CALL : format->next->kind != TERM_LITERAL);
}

/* What the format takes at that position, if the declared integer is not that. */
static const char *misfit_of(const Term *declaration, Str format, int position) {
    if (declaration->op != OP_INT && declaration->op != OP_LONG)
        return NULL;
    char wanted = percent_format_wants(format, position);
    if (!wanted || wanted == (declaration->op == OP_INT ? 'i' : 'l'))
        return NULL;
    return wanted == 's' ? "a string" : wanted == 'i' ? "an int" : "a wider integer";
}

static void inspect_widths(const Inspection *inspection, const Term *format, Str text) {
    int position = 0;
    for (const Term *value = format->next; value && position < MOST_TYPED; value = value->next, position++) {
        const Term *declaration = value->variable ? value->variable->declaration->parent : no_term;
        const char *wanted = misfit_of(declaration, text, position);
        if (wanted)
            report_bug_with(inspection, value,
                            SAY("the format takes %s for %s", wanted, spelt(inspection, value)), declaration,
                            "it is declared here");
    }
}

static void inspect_plain_print(const Inspection *inspection, const Term *format, Str text) {
    Str name = name_of(inspection, format->parent);
    if (is_in(inspection, "go") && format->next && format == format->parent->first->next &&
        str_in(name, "Print Println Sprint Sprintln Fatal Fatalln") &&
        percent_format_count(text, "vsdqw", "%") > 0)
        report_bug(inspection, format, SAY("%.*s takes no format", STR_ARG(name)));
}

/* In C, the format is often a translation, or an earlier argument. */
static bool ends_with_format(const Inspection *inspection, const Term *call) {
    Str name = name_of(inspection, call);
    size_t count = term_count(call, AS_ARGUMENT);
    if (is_in(inspection, "go"))
        return count == 1U + str_in(name, "Fprintf Wrapf");
    return str_ends(name, "f") && name_has_word(name_of(inspection, call->last), "strerror getenv") &&
           (count == 1 ||
            (count == 2 && !name_has_word(text_of(inspection, call->first->next), "fmt format msg")));
}

/* With no values, the text was meant to be printed as it is. */
static void inspect_computed_format(const Inspection *inspection, const Term *call) {
    const Term *text = term_last(call);
    if (text->kind == TERM_CALL && text->slot == AS_ARGUMENT && ends_with_format(inspection, call) &&
        takes_format(inspection, call))
        report_bug(inspection, text, "this text is taken for a format, so any % in it is garbled");
}

static void inspect_values(const Inspection *inspection, const Term *format, Str text) {
    bool is_c = inspection->code->dialect & DIALECT_HAS_MACROS;
    const char *verbs = is_c                      ? "diouxXeEfFgGcsp"
                        : is_in(inspection, "go") ? "vTtbcdoOqxXUeEfFgGspw"
                                                  : "bBcCdoxXeEfgGsS";
    int given = count_values(inspection, format->next),
        wanted = percent_format_count(text, verbs, is_c ? "%m" : "%n");
    if (!is_count_unsure(inspection, format, given))
        compare(inspection, format, wanted, given);
    if (is_c && wanted == given)
        inspect_widths(inspection, format, text);
}

static void inspect_printf(const Inspection *inspection, const Term *call) {
    const Term *format = first_text(call);
    if (!format) {
        inspect_computed_format(inspection, call);
        return;
    }
    Str text = string_content(inspection, format);
    if (text.data && str_contains(text, "%"))
        (takes_format(inspection, call) ? inspect_values : inspect_plain_print)(inspection, format, text);
}

static void inspect(const Inspection *inspection, const Term *term) {
    bool is_python = is_in(inspection, "python");
    if (term->kind == TERM_BINARY && is_python && term->op == OP_REMAINDER)
        inspect_percent(inspection, term);
    else if (term->kind == TERM_CALL && is_python)
        inspect_python_call(inspection, term);
    else if (term->kind == TERM_CALL)
        inspect_printf(inspection, term);
}

const Rule rule_format_mismatch = {
    .id = "format-mismatch",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A format asks for more or fewer values than it is given.",
    .why = "It raises, prints garbage or loses a value, mostly while reporting another error.",
    .bad = "--- log.py\n"
           "def describe(name, size): return \"%s has %d bytes\" % (name,)\n",
    .good = "--- log.py\n"
            "def describe(name, size): return \"%s has %d bytes\" % (name, size)\n",
    .inspect = inspect,
    .kinds = ON(CALL) | ON(BINARY),
    .languages = "c cpp python go java",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
