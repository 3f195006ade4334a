#include "rules/change/dependants.h"
#include "sources/snapshot.h"

/* A file that is left out, or that another kind of file replaces, is not gone. */
static bool is_gone(const Review *head, const ReviewFile *module) {
    Str stem = str_before_last(str_of(module->project_path), '.');
    for (size_t i = 0; i < head->snapshot->entries.count; i++)
        if (str_equal(str_before_last(str_of(head->snapshot->entries.items[i].path), '.'), stem))
            return false;
    return true;
}

static void check_modules(const Check *check, const Review *base, const ReviewFile *earlier) {
    const Facts *facts = check->file->facts;
    for (uint32_t i = 0, reported = 0; i < facts->imports.count; i++) {
        const ImportFacts *import = &facts->imports.items[i];
        bool names_one_file = import->scheme == SCHEME_PYTHON || import->scheme == SCHEME_NODE;
        uint32_t before = names_one_file && check->file->links.targets[i] == NO_INDEX
                              ? same_import(earlier, check->file, i)
                              : NO_INDEX;
        uint32_t module = before == NO_INDEX ? NO_INDEX : earlier->links.targets[before];
        if (module == NO_INDEX || reported == import->statement_line ||
            !is_gone(check->review, &base->files.items[module]))
            continue;
        reported = import->statement_line;
        report_at(check, import->line, import->column,
                  arena_printf(check->arena, "this imports %s, which the change removes or moves",
                               base->files.items[module].path))
            ->start_line = import->statement_line;
    }
}

static bool was_there(const Check *check, const Review *base, const ReviewFile *earlier, const UseFacts *use,
                      const ReviewFile *module) {
    uint32_t import = same_import(earlier, check->file, use->import),
             before = import == NO_INDEX ? NO_INDEX : earlier->links.targets[import];
    if (before == NO_INDEX || base->files.items[before].content == module->content)
        return false;
    /* In Python, the name may have been that of a submodule. */
    UseTarget target = use_target_in(base, before, check->file, use);
    return target.file ? target.definition != NULL : is_gone(check->review, &base->files.items[before]);
}

static void check_file(const Check *check, const Review *base, const ReviewFile *earlier) {
    const Facts *facts = check->file->facts;
    check_modules(check, base, earlier);
    for (const UseFacts *use = facts->uses.items; use < array_end(facts->uses); use++) {
        /* The import itself is a use, so its calls add nothing. */
        UseTarget now =
            use->arguments && !use->is_member ? (UseTarget){0} : use_target(check->review, check->file, use);
        if (now.file && !now.definition && now.file->facts->file.has_all_exports &&
            was_there(check, base, earlier, use, now.file))
            report_use(check, use, now,
                       arena_printf(check->arena, "the change takes %s out of %s",
                                    facts_text(facts, use->name), now.file->path));
    }
}

static void check_change(const Check *check, const Comparison *comparison) {
    visit_dependants(check, comparison, check_file);
}

const Rule rule_broken_import = {
    .id = "broken-import",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_ERROR,
    .options = {{&option_include_tests, true}},
    .what = "The change removes, renames or moves a module or a name that another file still imports.",
    .why = "That file fails as soon as it is loaded, although the change never touched it. The rule "
           "needs `--staged` or `--since`.",
    .before = "--- shapes.py\n"
              "def area(r): return 3.14 * r * r\n"
              "--- main.py\n"
              "from shapes import area\n"
              "print(area(2))\n",
    .bad = "--- shapes.py\n"
           "def circle_area(r): return 3.14 * r * r\n",
    .good = "--- shapes.py\n"
            "def circle_area(r): return 3.14 * r * r\n"
            "area = circle_area\n",
    .check_change = check_change,
};
