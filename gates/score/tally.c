#include "gates/score/tally.h"

#include <math.h>

#include "rules/rules.h"

static bool is_edited(const ReviewFile *file, const FunctionFacts *function) {
    if (!file->change.edited || function->end_token == function->first_token)
        return false;
    LineRange lines =
        facts_token_lines(file->facts, function->first_token, function->end_token - function->first_token);
    return memchr(file->change.edited + lines.first, true, lines.last - lines.first + 1) != NULL;
}

static void count_function(Tally *tally, const FunctionFacts *function) {
    double *sums = tally->sums;
    sums[METRIC_FUNCTIONS]++;
    sums[METRIC_MAX_CYCLOMATIC] = fmax(sums[METRIC_MAX_CYCLOMATIC], function->cyclomatic);
    sums[METRIC_MAX_COGNITIVE] = fmax(sums[METRIC_MAX_COGNITIVE], function->cognitive);
    sums[METRIC_AVERAGE_CYCLOMATIC] += function->cyclomatic;
    sums[METRIC_AVERAGE_COGNITIVE] += function->cognitive;
    sums[METRIC_MAINTAINABILITY_INDEX] += function->maintainability_index * function->code_lines;
    tally->function_lines += function->code_lines;
}

static void count_structure(double *sums, const ReviewFile *file) {
    sums[METRIC_RESOLVED_IMPORTS] = file->links.resolved;
    sums[METRIC_EXTERNAL_IMPORTS] = file->links.external;
    sums[METRIC_UNRESOLVED_IMPORTS] = file->links.unresolved;
    sums[METRIC_MAX_FAN_OUT] = file->links.fan.fan_out;
    for (size_t i = 0; i < file->facts->classes.count; i++)
        sums[METRIC_CLASSES] += file->facts->classes.items[i].is_declared;
}

/* A change is counted in lines, since no format says on which line of a block its statements are. */
static void count_coverage(double *sums, const ReviewFile *file, bool only_change) {
    const FileCoverage *coverage = &file->coverage;
    sums[METRIC_FILES_WITHOUT_COVERAGE] = coverage->is_missing && (!only_change || file->change.added_lines);
    sums[METRIC_UNCOVERED_LINES] = coverage->unlisted_lines;
    if (!only_change) {
        sums[METRIC_COVERED_LINES] = coverage->statements.covered;
        sums[METRIC_UNCOVERED_LINES] = coverage->statements.total - coverage->statements.covered;
    }
    for (size_t i = 0; only_change && i < coverage->lines.count; i++)
        sums[coverage->lines.items[i].hits ? METRIC_COVERED_LINES : METRIC_UNCOVERED_LINES] +=
            coverage->lines.items[i].is_changed;
}

static void count_branches(double *sums, const FileCoverage *coverage, bool only_change) {
    StatementCounts ways = only_change ? (StatementCounts){0} : coverage->branches;
    for (const LineCoverage *line = coverage->lines.items; only_change && line != array_end(coverage->lines);
         line++) {
        ways.total += line->is_changed ? line->branches.total : 0;
        ways.covered += line->is_changed ? line->branches.covered : 0;
    }
    sums[METRIC_COVERED_BRANCHES] = ways.covered;
    sums[METRIC_UNCOVERED_BRANCHES] = ways.total - ways.covered;
}

/* An edited function that no report knows has taken neither way of any of its decisions. */
static double unlisted_branches(const ReviewFile *file, const FunctionFacts *function) {
    return is_edited(file, function) ? 2.0 * (function->cyclomatic - 1) : 0;
}

static void count_crap(double *sums, const ReviewFile *file, bool only_change) {
    bool has_unlisted = only_change && file->coverage.unlisted_lines;
    for (size_t i = 0; (file->coverage.functions || has_unlisted) && i < file->facts->functions.count; i++) {
        const FunctionFacts *function = &file->facts->functions.items[i];
        StatementCounts run = coverage_of_function(&file->coverage, i);
        if (has_unlisted && run.total == 0 && !function->is_test) {
            run.total = 1;
            sums[METRIC_UNCOVERED_BRANCHES] += unlisted_branches(file, function);
        }
        if (!only_change || is_edited(file, function))
            sums[METRIC_MAX_CRAP] = fmax(sums[METRIC_MAX_CRAP], coverage_crap(run, function->cyclomatic));
    }
}

static void count_file(Tally *tally, const ReviewFile *file, bool only_change) {
    const Facts *facts = file->facts;
    double *sums = tally->sums;
    count_structure(sums, file);
    count_coverage(sums, file, only_change);
    count_branches(sums, &file->coverage, only_change);
    count_crap(sums, file, only_change);
    sums[METRIC_FILES] = file_is_measured(file);
    sums[METRIC_UNREVIEWED_FILES] = file_is_unreviewed(file);
    sums[METRIC_UNREVIEWED_LINES] = file_is_unreviewed(file) ? facts->file.lost_lines : 0;
    sums[METRIC_CODE_LINES] = only_change ? file->change.added_lines : facts->file.lines.code;
    sums[METRIC_COMMENT_LINES] = facts->file.lines.comment;
    sums[METRIC_BLANK_LINES] = facts->file.lines.blank;
    sums[METRIC_FILES_WITH_PARSE_ERRORS] = facts->file.parse_errors > 0;
    sums[METRIC_DUPLICATED_LINES] = only_change ? file->change.duplicated_lines : file_duplicated_lines(file);
    if (rule_covers(file, &rule_duplicate_code))
        tally->clone_rule_lines =
            only_change ? file->change.added_lines : rule_code_lines(file, &rule_duplicate_code);
    for (size_t i = 0; i < facts->functions.count; i++)
        if (!only_change || is_edited(file, &facts->functions.items[i]))
            count_function(tally, &facts->functions.items[i]);
}

static void count_measures(Tally *tally, const Facts *found, const Settings *settings) {
    for (size_t i = 0; found && i < found->measures.count; i++)
        tally->sums[settings_find_metric(settings, facts_text(found, found->measures.items[i].metric))] =
            found->measures.items[i].value;
}

void tally_count_finding(Tally *tally, const Finding *finding, double minutes) {
    if (finding->state == STATE_SUPPRESSED) {
        tally->sums[METRIC_SUPPRESSED]++;
        return;
    }
    tally->sums[METRIC_DEBT_MINUTES] += minutes;
    tally->sums[METRIC_NOTES + finding->severity] += finding_counts(finding);
    tally->sums[METRIC_TOTAL_NOTES + finding->severity]++;
    tally->sums[METRIC_BUGS] += finding_counts(finding) && finding->rule->category == CATEGORY_BUG;
    tally->sums[METRIC_NEW_SUPPRESSIONS] += finding->rule == &rule_new_suppression;
}

Tally *tally_files(const Review *review, bool only_change, Arena *arena) {
    Tally *tallies = arena_new(arena, Tally, review->files.count);
    const Burden *burdens = burden_files(review, only_change, arena);
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        tallies[i].burden = burdens[i];
        tallies[i].has_coverage = review->has_coverage;
        tallies[i].added = review->settings->metrics;
        if (!file->is_reported || (only_change && !file->change.is_touched))
            continue;
        count_file(&tallies[i], file, only_change);
        count_measures(&tallies[i], file->found, review->settings);
    }
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        if (!only_change || finding_counts(finding))
            tally_count_finding(&tallies[finding->file], finding,
                                (only_change ? finding_added_minutes : finding_minutes)(review, finding));
    }
    return tallies;
}

static void add_measures(Tally *total, const Tally *part) {
    total->added = part->added;
    for (size_t i = 0; i < part->added.count; i++) {
        double *sum = &total->sums[METRIC_FIRST_ADDED + i], value = part->sums[METRIC_FIRST_ADDED + i];
        *sum = part->added.items[i].is_maximum ? fmax(*sum, value) : *sum + value;
    }
}

void tally_add(Tally *total, const Tally *part) {
    add_measures(total, part);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        bool is_maximum = metric == METRIC_MAX_CYCLOMATIC || metric == METRIC_MAX_COGNITIVE ||
                          metric == METRIC_MAX_FAN_OUT || metric == METRIC_MAX_CRAP;
        total->sums[metric] = is_maximum ? fmax(total->sums[metric], part->sums[metric])
                                         : total->sums[metric] + part->sums[metric];
    }
    total->clone_rule_lines += part->clone_rule_lines;
    total->function_lines += part->function_lines;
    total->has_coverage |= part->has_coverage;
    burden_add(&total->burden, &part->burden);
}

static double ratio(double part, double whole, double if_empty) {
    return whole > 0 ? part / whole : if_empty;
}

static void summarize_coverage(double *values, bool has_coverage) {
    double measured = values[METRIC_COVERED_LINES] + values[METRIC_UNCOVERED_LINES];
    values[METRIC_COVERAGE_PERCENT] = ratio(100 * values[METRIC_COVERED_LINES], measured, NAN);
    values[METRIC_BRANCH_COVERAGE_PERCENT] =
        ratio(100 * values[METRIC_COVERED_BRANCHES],
              values[METRIC_COVERED_BRANCHES] + values[METRIC_UNCOVERED_BRANCHES], NAN);
    values[METRIC_MAX_CRAP] = values[METRIC_MAX_CRAP] > 0 || measured > 0 ? values[METRIC_MAX_CRAP] : NAN;
    for (Metric metric = METRIC_COVERAGE_PERCENT; !has_coverage && metric_needs_coverage(metric); metric++)
        values[metric] = NAN;
}

Summary tally_summarize(const Tally *tally) {
    Summary summary = {.added = tally->added};
    double *values = memcpy(summary.values, tally->sums, sizeof summary.values);
    values[METRIC_DUPLICATION_PERCENT] =
        ratio(100 * values[METRIC_DUPLICATED_LINES], tally->clone_rule_lines, 0);
    values[METRIC_AVERAGE_CYCLOMATIC] = ratio(values[METRIC_AVERAGE_CYCLOMATIC], values[METRIC_FUNCTIONS], 0);
    values[METRIC_AVERAGE_COGNITIVE] = ratio(values[METRIC_AVERAGE_COGNITIVE], values[METRIC_FUNCTIONS], 0);
    values[METRIC_MAINTAINABILITY_INDEX] =
        ratio(values[METRIC_MAINTAINABILITY_INDEX], tally->function_lines, 100);
    summarize_coverage(values, tally->has_coverage);
    burden_score(&summary, &tally->burden);
    return summary;
}

Summary tally_summary(const Review *review, const Tally *files, const Selector *selector) {
    Tally total = {.added = review->settings->metrics};
    for (size_t i = 0; i < review->files.count; i++)
        if (selector_matches(selector, review->files.items[i].project_path, review->files.items[i].language))
            tally_add(&total, &files[i]);
    return tally_summarize(&total);
}
