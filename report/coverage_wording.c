#include "report/coverage_wording.h"

#include "base/buffer.h"
#include "report/wording.h"

/* The usual threshold: no tests at a complexity of 6, or half covered at 12. */
enum { HIGH_CRAP = 30, MOST_RANGES = 12 };

typedef struct {
    double crap;
    const char *text;
} Risk;

const char *coverage_sentence(const Review *review, Arena *arena) {
    const double *values = review->change_name ? review->change_summary.values : review->summary.values;
    double measured = values[METRIC_COVERED_LINES] + values[METRIC_UNCOVERED_LINES];
    const char *noun = review->change_name ? "changed line" : "line";
    if (measured == 0)
        return arena_printf(arena, "The coverage measures no %s.", noun);
    double ways = values[METRIC_COVERED_BRANCHES] + values[METRIC_UNCOVERED_BRANCHES];
    const char *branches = review_has_branches(review) && ways > 0
                               ? arena_printf(arena, ", and %s%% of %s branch%s",
                                              number_text(arena, values[METRIC_BRANCH_COVERAGE_PERCENT]),
                                              number_text(arena, ways), ways == 1 ? "" : "es")
                               : "";
    return arena_printf(arena, "Covered: %s%% of %s%s.", number_text(arena, values[METRIC_COVERAGE_PERCENT]),
                        count_text(arena, measured, noun), branches);
}

static bool is_gap(const FileCoverage *coverage, size_t index) {
    return index < coverage->lines.count && coverage->lines.items[index].is_changed &&
           coverage->lines.items[index].hits == 0;
}

static void add_missed_lines(StringList *gaps, const ReviewFile *file, Arena *arena) {
    const FileCoverage *coverage = &file->coverage;
    Buffer text = {.arena = arena};
    size_t ranges = 0;
    for (size_t i = 0; i < coverage->lines.count; i++) {
        if (!is_gap(coverage, i))
            continue;
        size_t first = i;
        while (is_gap(coverage, i + 1))
            i++;
        if (++ranges > MOST_RANGES)
            break;
        buffer_printf(&text, "%s%u", text.size ? ", " : "", coverage->lines.items[first].line);
        if (i > first)
            buffer_printf(&text, "-%u", coverage->lines.items[i].line);
    }
    if (ranges)
        array_push(arena, *gaps,
                   arena_printf(arena, "%s:%s%s", file->path, buffer_str(&text).data,
                                ranges > MOST_RANGES ? ", …" : ""));
}

static int compare_risks(const void *left, const void *right) {
    const Risk *a = left, *b = right;
    return a->crap != b->crap ? (a->crap < b->crap) - (a->crap > b->crap) : strcmp(a->text, b->text);
}

static void add_risks(StringList *gaps, const Review *review, Arena *arena) {
    Array(Risk) risks = {0};
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        for (size_t j = 0; file->is_reported && j < file->facts->functions.count; j++) {
            const FunctionFacts *function = &file->facts->functions.items[j];
            StatementCounts statements = coverage_of_function(&file->coverage, j);
            double crap = coverage_crap(statements, function->cyclomatic);
            if (crap > HIGH_CRAP && statements.covered < statements.total)
                array_push(
                    arena, risks,
                    (Risk){crap, arena_printf(arena, "%s:%u: %s: CRAP %.0f (cyclomatic %u, %.0f%% covered)",
                                              file->path, function->line,
                                              facts_text(file->facts, function->qualified_name), crap,
                                              function->cyclomatic, floor(coverage_percent(statements)))});
        }
    }
    array_sort(risks, compare_risks);
    for (size_t i = 0; i < risks.count; i++)
        array_push(arena, *gaps, risks.items[i].text);
}

StringList coverage_gaps(const Review *review, Arena *arena) {
    StringList gaps = {0};
    if (!review->has_coverage)
        return gaps;
    if (!review->change_name)
        add_risks(&gaps, review, arena);
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        if (!review_lists_file(review, file))
            continue;
        add_missed_lines(&gaps, file, arena);
        if (file->coverage.unlisted_lines)
            array_push(arena, gaps,
                       arena_printf(arena, "%s: in no coverage report, so %s did not run", file->path,
                                    count_text(arena, file->coverage.unlisted_lines, "line")));
        else if (file->coverage.is_missing && (!review->change_name || file->change.added_lines))
            array_push(arena, gaps, arena_printf(arena, "%s: in no coverage report", file->path));
    }
    return gaps;
}

const char *coverage_gaps_title(const Review *review) {
    return review->change_name ? "Changed, and not run by the tests" : "Most in need of tests";
}
