#include "base/hash.h"
#include "rules/bugs/inspection.h"
#include "rules/bugs/names/globals.h"

/* With more than this many, the file is run with names that something else provides. */
enum { MOST_NAMES = 5, FEW_USES = 3 };

enum { SEEN = 1, PROBED = 2 };

typedef Array(const Term *) NameList;

/* A class that nothing defines is usually a library's, loaded by a script tag. */
static bool is_constructed(const Term *name) {
    return name->parent->op == OP_NEW && name->slot == AS_CALLEE;
}

static bool is_probed(const Inspection *inspection, const Term *name) {
    const Term *handler = term_next(term_part(term_enclosing(name, TERM_TRY), AS_BODY));
    Str caught = handler->first ? str_slice(text_of(inspection, handler), 0,
                                            handler->last->span.start - handler->span.start)
                                : str_of("");
    return name->parent->op == OP_TYPEOF || is_constructed(name) || (name->flags & TERM_IS_WRITTEN) ||
           str_contains(caught, "NameError") || (name->parent->kind == TERM_STATEMENT && handler != no_term);
}

/* In a package's __init__.py, importing a submodule binds its name. */
static bool is_in_import_path(const Inspection *inspection, Str name) {
    const Outline *outline = inspection->code->outline;
    for (size_t i = 0; i < outline->imports.count; i++)
        for (Str rest = outline->imports.items[i].target, part;
             str_starts(outline->imports.items[i].target, ".") && str_split(&rest, '.', &part);)
            if (str_equal(part, name) && rest.size)
                return true;
    return false;
}

/* A browser has these, but they are seldom meant. */
static bool is_easily_mistaken(const Inspection *inspection, const Term *name) {
    Str text = text_of(inspection, name);
    if (name->parent->kind == TERM_OPAQUE)
        return false;
    if (str_in(text, "screen top parent"))
        return name->parent->kind == TERM_BINARY && name->parent->op >= OP_PLUS &&
               name->parent->op <= OP_DIVIDE;
    return name->slot != AS_CALLEE && str_in(text, "name length status scroll find stop open close");
}

static bool is_unknown(const Inspection *inspection, const Term *name) {
    Str text = text_of(inspection, name), whole = inspection->code->outline->text;
    if (is_in(inspection, "python"))
        return !str_starts(text, "__") && !str_in(text, python_globals) &&
               !is_in_import_path(inspection, text);
    if (str_is(text, "self"))
        return str_contains(whole, "self = this");
    if (is_easily_mistaken(inspection, name))
        return true;
    return is_lower(text.data[0]) && name->parent->kind != TERM_OPAQUE && !str_in(text, javascript_globals) &&
           !str_contains(whole, SAY("window.%.*s", STR_ARG(text)));
}

static bool is_used_freely(const Inspection *inspection, const char *name) {
    return survey_free_uses(inspection, (uint32_t)hash_str(str_of(name))) > 0;
}

static bool is_used_as_library(const Term *name) {
    return name->slot == AS_CALLEE || name->slot == AS_OBJECT;
}

/* A script shares its globals with other files, and a test runner or a framework brings several of its own.
 * So a name is suspect only if it is local elsewhere, or the one stranger in a module, and not used as a page
 * uses its libraries. */
static bool is_suspect_in_javascript(const Inspection *inspection, const Term *name, size_t unknown) {
    const Outline *outline = inspection->code->outline;
    bool may_be_script = str_contains(outline->text, "define.amd");
    if (is_used_freely(inspection, "it") || is_used_freely(inspection, "expect"))
        return false;
    if (is_easily_mistaken(inspection, name))
        return true;
    if (survey_has_local(inspection, name->hash))
        return !may_be_script || name->slot != AS_OBJECT;
    return unknown == 1 && outline->imports.count && !may_be_script && !is_used_as_library(name) &&
           survey_free_uses(inspection, name->hash) <= FEW_USES;
}

static void report_unprobed(const Inspection *inspection, NameList names, const Map *states) {
    if (names.count == 0 || names.count > MOST_NAMES || survey_is_open(inspection))
        return;
    for (size_t i = 0; i < names.count; i++)
        if (!(map_get(states, names.items[i]->hash) & PROBED) &&
            (is_in(inspection, "python") ||
             is_suspect_in_javascript(inspection, names.items[i], names.count)))
            report_bug(inspection, names.items[i],
                       SAY("%s is not defined", spelt(inspection, names.items[i])));
}

static void inspect(const Inspection *inspection, const Term *term) {
    Map states = {.arena = inspection->arena};
    NameList suspects = {0};
    for (const Term *name = term == inspection->code->top ? term : NULL; name;
         name = term_following(name, term)) {
        if (name->kind != TERM_NAME || name->variable)
            continue;
        uint32_t state = map_get(&states, name->hash);
        if (!state && is_unknown(inspection, name))
            array_push(inspection->arena, suspects, name);
        *map_at(&states, name->hash) = state | SEEN | (is_probed(inspection, name) ? PROBED : 0);
    }
    report_unprobed(inspection, suspects, &states);
}

const Rule rule_undefined_name = {
    .id = "undefined-name",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A name is used that nothing defines.",
    .why = "The line fails when it runs, which on a path for errors may be only in production.",
    .notes = "It is silent in a file with a star import, `exec` or a list of globals for another linter.",
    .bad = "--- area.py\n"
           "def area(radius):\n"
           "    return math.pi * radius ** 2\n",
    .good = "--- area.py\n"
            "import math\n"
            "def area(radius):\n"
            "    return math.pi * radius ** 2\n",
    .inspect = inspect,
    .kinds = ON(GROUP),
    .languages = "python javascript",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
