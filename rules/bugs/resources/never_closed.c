#include "rules/bugs/inspection.h"

static bool opens(const Inspection *inspection, const Term *call) {
    Str callee = text_of(inspection, term_first(call));
    if (call->kind != TERM_CALL)
        return false;
    if (call->op == OP_NEW &&
        str_in(
            callee,
            "BufferedReader BufferedWriter BufferedInputStream BufferedOutputStream InputStreamReader OutputStreamWriter"))
        return opens(inspection, term_part(call, AS_ARGUMENT));
    return str_in(
        callee,
        "FileInputStream FileOutputStream FileReader FileWriter RandomAccessFile ZipFile JarFile os.Open os.Create os.OpenFile time.NewTicker");
}

/* A method of its own does not pass it on, and nor does a call that only reads or writes. */
static bool stays_open(const Inspection *inspection, const Term *use) {
    Str name = name_of(inspection, use->parent);
    if (use->parent->kind == TERM_MEMBER)
        return !name_has_word(name, "close stop channel fd");
    return term_is_comparison(use->parent) ||
           (use->slot == AS_ARGUMENT && use->parent->op != OP_NEW &&
            str_in(name, "load store Copy ReadAll ReadFull Fprintf Fprintln WriteString"));
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *name = term_first(term);
    const Variable *variable = name->variable;
    if (!variable || variable->function == no_term || variable->declaration != name ||
        term->slot == AS_INIT || !opens(inspection, term_part(term, AS_VALUE)))
        return;
    for (size_t i = 1; i < variable->mentions.count; i++)
        if (!stays_open(inspection, variable->mentions.items[i]))
            return;
    /* An endless loop may be meant to hold it for the life of the program. */
    if (!str_contains(text_of(inspection, variable->function), "for {") &&
        !str_contains(text_of(inspection, variable->function), "for range"))
        report_bug(inspection, name, SAY("%s is never closed", spelt(inspection, name)));
}

const Rule rule_never_closed = {
    .id = "never-closed",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A file or a ticker is opened, stays in its function, and is never closed.",
    .why = "Each call uses up a handle until the collector happens to run.",
    .bad = "--- load.go\n"
           "package load\n"
           "func Size(path string) int64 {\n"
           "    file, _ := os.Open(path)\n"
           "    info, _ := file.Stat()\n"
           "    return info.Size()\n"
           "}\n",
    .good = "--- load.go\n"
            "package load\n"
            "func Size(path string) int64 {\n"
            "    file, _ := os.Open(path)\n"
            "    defer file.Close()\n"
            "    info, _ := file.Stat()\n"
            "    return info.Size()\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(DECLARE),
    .languages = "java go",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
