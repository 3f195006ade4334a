#include "rules/comparison.h"

static void check(const Check *check) {
    Finding *finding =
        report_excess(check, NO_INDEX, rule_code_lines(check->file, check->rule), "file has {} code lines");
    if (finding)
        finding->identity.body = check->file->facts->file.body;
}

static StateChange against_file(const Lineage *lineage, const Finding *finding, uint32_t file) {
    if (file == NO_INDEX)
        return (StateChange){STATE_NEW, NAN};
    const FileFacts *before = &lineage->base->files.items[file].facts->file;
    StateChange outcome =
        state_after(finding, rule_code_lines(&lineage->base->files.items[file], finding->rule));
    if (lineage->head->files.items[finding->file].facts->file.bulk <= before->bulk)
        outcome.state = STATE_OLD; /* more lines, but no more code */
    return outcome;
}

static void compare(const Comparison *comparison, const Rule *rule) {
    const Lineage *lineage = &comparison->lineage;
    bool *is_still_long = arena_new(comparison->arena, bool, lineage->base->files.count);
    for (size_t i = 0; i < lineage->head->findings.count; i++) {
        const Finding *finding = &lineage->head->findings.items[i];
        if (finding->rule != rule)
            continue;
        const FileLineage *file = &lineage->files[finding->file];
        StateChange own = against_file(lineage, finding, file->before),
                    inherited = against_file(lineage, finding, file->ancestor);
        uint32_t source =
            inherited.state > own.state || file->before == NO_INDEX ? file->ancestor : file->before;
        comparison->outcomes[i] = source == file->before ? own : inherited;
        if (source != NO_INDEX)
            is_still_long[source] = true;
    }
    for (size_t i = 0; i < lineage->base->findings.count; i++)
        if (lineage->base->findings.items[i].rule == rule)
            comparison->survives[i] = is_still_long[lineage->base->findings.items[i].file];
}

const Rule rule_file_length = {
    .id = "file-length",
    .severity = SEVERITY_WARNING,
    .options = {{&option_max, 1000},
                {&option_tolerance, 0},
                {&option_min_growth, 100},
                {&option_include_tests, false}},
    .cost = {60, 0.05, PART_COMPLEXITY, 0.05},
    .what = "A file has too many lines of code.",
    .why = "A long file gathers unrelated jobs, so it is hard to find one's way in and everyone edits it "
           "at once.",
    .bad = "--- utils.py\n"
           "def parse_date(text): ...\n"
           "def round_money(amount): ...\n",
    .good = "--- dates.py\n"
            "def parse_date(text): ...\n"
            "--- money.py\n"
            "def round_money(amount): ...\n",
    .example_options = "max=1",
    .action = "Split",
    .check = check,
    .compare = compare,
    .counts_lines = true,
};
