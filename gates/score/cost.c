/* Every finding adds a burden that is never negative, and a score falls with the burden's share of the
 * code. So size does not matter, and removing a finding cannot lower it. Tests are kept apart, or adding
 * some would raise the score of code that has not changed. */
#include "gates/score/cost.h"

#include "rules/rules.h"

/* One outlier must not decide the score. */
static const double most_excess = 3;

static const Cost costs_by_severity[SEVERITY_COUNT] = {
    [SEVERITY_NOTE] = {5, 0, PART_ARCHITECTURE, 1, 5},
    [SEVERITY_WARNING] = {10, 0, PART_ARCHITECTURE, 1, 25},
    [SEVERITY_ERROR] = {20, 0, PART_ARCHITECTURE, 1, 100},
};

/* The share of burdened code that halves each part. */
static const double halving_shares[SCORE_PART_COUNT] = {0.5, 0.2, 0.03, 0.3, 0.8, 0.8};

static Cost cost_of(const Finding *finding) {
    const Rule *rule = finding->rule;
    /* A new suppression exists only in a change, and is a matter for its reviewer. */
    if (rule->cost.minutes > 0 || rule == &rule_new_suppression)
        return rule->cost;
    Cost cost = costs_by_severity[finding->severity];
    if (rule->category != CATEGORY_MAINTAINABILITY)
        cost.part = PART_BUGS;
    return cost;
}

static double minutes_at(const Review *review, const Finding *finding, double value) {
    Cost cost = cost_of(finding);
    /* fmax passes over a value or a limit that the rule does not have. */
    double excess = fmax(value - fmax(finding->limit, 0), 0);
    size_t copies = finding->clone == NO_INDEX ? 1 : review->clones.items[finding->clone].places.count - 1;
    return round(cost.minutes + cost.minutes_per_excess * excess) * (double)copies;
}

const ScorePart *finding_part(const Finding *finding) {
    Cost cost = cost_of(finding);
    return cost.weight > 0 ? &score_parts[cost.part] : NULL;
}

double finding_minutes(const Review *review, const Finding *finding) {
    return minutes_at(review, finding, finding->value);
}

double finding_added_minutes(const Review *review, const Finding *finding) {
    bool has_grown = finding->state == STATE_WORSE && finding->previous < finding->value;
    return finding_minutes(review, finding) -
           (has_grown ? minutes_at(review, finding, finding->previous) : 0);
}

typedef struct {
    const Review *review;
    bool only_change;
    Burden *files;
} Weighing;

static size_t token_lines_before(const Facts *facts, uint32_t line) {
    size_t low = 0, high = facts->token_lines.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (facts->token_lines.items[middle].line < line)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_test_code(const ReviewFile *file, uint32_t line) {
    const Facts *facts = file->facts;
    size_t index = token_lines_before(facts, line);
    for (size_t i = 0; index < facts->token_lines.count && i < facts->test_tokens.count; i++)
        if (span_holds(facts->test_tokens.items[i], facts->token_lines.items[index].first_token))
            return true;
    return file->is_test;
}

static uint32_t lines_outside_tests(const ReviewFile *file) {
    return file->is_test ? 0 : file->facts->file.lines.code - file->facts->file.test_lines;
}

/* `line` says whether they are lines of tests; 0 stands for the file as a whole. */
static void weigh(const Weighing *weighing, uint32_t index, uint32_t line, Cost cost, double lines) {
    const ReviewFile *file = &weighing->review->files.items[index];
    Burden *burden = &weighing->files[index];
    bool is_test = cost.part != PART_DUPLICATION && (line ? is_test_code(file, line) : file->is_test);
    if (weighing->only_change)
        lines = fmin(lines, file->change.added_lines);
    if (file->is_reported)
        (is_test ? burden->lines_of_tests : burden->lines)[cost.part] += cost.weight * lines;
}

static double lines_concerned(const Review *review, const Finding *finding) {
    const Facts *facts = review->files.items[finding->file].facts;
    if (cost_of(finding).fixed_lines > 0)
        return cost_of(finding).fixed_lines;
    if (finding->rule->counts_lines && !finding->rule->measure)
        return finding->value;
    if (finding->rule->measure && finding->function != NO_INDEX)
        return facts->functions.items[finding->function].code_lines;
    size_t first = token_lines_before(facts, finding->line);
    return fmax((double)token_lines_before(facts, finding->end_line + 1) - (double)first, 1);
}

/* With the weight raised by how far the finding is past its limit. */
static Cost scaled_cost(const Finding *finding) {
    Cost cost = cost_of(finding);
    if (cost.minutes_per_excess > 0 && !finding->cycle_group && finding->clone == NO_INDEX)
        cost.weight *= fmin(finding->value / fmax(finding->limit, 1), most_excess);
    return cost;
}

double finding_gravity(const Review *review, const Finding *finding) {
    Cost cost = scaled_cost(finding);
    double lines = finding->cycle_group ? 0 : lines_concerned(review, finding);
    for (size_t i = 0; finding->cycle_group && i < finding->cycle_group->files.count; i++)
        lines += review->files.items[finding->cycle_group->files.items[i]].facts->file.lines.code;
    if (finding->clone != NO_INDEX)
        lines *= (double)review->clones.items[finding->clone].places.count;
    return lines * cost.weight * score_parts[cost.part].weight / halving_shares[cost.part];
}

static void weigh_similar(const Weighing *weighing, const Clone *group) {
    for (size_t i = 0; group->is_similar && i < group->places.count; i++) {
        const ClonePlace *place = &group->places.items[i];
        const Facts *facts = weighing->review->files.items[place->file].facts;
        if (!weighing->only_change || (place->is_added && !place->is_suppressed))
            weigh(weighing, place->file, place->line, rule_similar_code.cost,
                  facts->functions.items[place->function].code_lines);
    }
}

/* A cycle weighs on all its files, also where its finding lies outside the folder under review. */
static void weigh_cycles(const Weighing *weighing, Arena *arena) {
    const Review *review = weighing->review;
    bool *is_left_out = arena_new(arena, bool, review->cycle_groups.count);
    memset(is_left_out, weighing->only_change, review->cycle_groups.count);
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        if (finding->cycle_group)
            is_left_out[finding->cycle_group - review->cycle_groups.items] =
                weighing->only_change && !finding_counts(finding);
    }
    for (size_t i = 0; i < review->cycle_groups.count; i++) {
        IndexList files = review->cycle_groups.items[i].files;
        for (size_t j = 0; !is_left_out[i] && j < files.count; j++) {
            const ReviewFile *file = &review->files.items[files.items[j]];
            weigh(weighing, files.items[j], 0, rule_import_cycle.cost,
                  file->is_test ? file->facts->file.lines.code : lines_outside_tests(file));
        }
    }
}

/* Whether the clone rules are on does not count, or turning one off could lower the score. */
static void count_lines(Burden *burden, const ReviewFile *file, bool only_change) {
    double all = only_change ? file->change.added_lines : file->facts->file.lines.code;
    double outside_tests = fmin(lines_outside_tests(file), all);
    bool may_copy_tests =
        !rule_covers_tests(file, &rule_duplicate_code) && !rule_covers_tests(file, &rule_similar_code);
    burden->lines[PART_DUPLICATION] += only_change ? 0 : file->accepted_copies;
    burden->test_code_lines = all - outside_tests;
    burden->lost_lines =
        file->language && (!only_change || file->change.is_touched) ? file->facts->file.lost_lines : 0;
    burden->copyable_lines = may_copy_tests ? outside_tests : all;
}

Burden *burden_files(const Review *review, bool only_change, Arena *arena) {
    Weighing weighing = {review, only_change, arena_new(arena, Burden, review->files.count)};
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        /* A suppression accepts a finding, and does not make the code better. Another tool's own is its
         * verdict. */
        if ((finding->source && finding->source->is_suppressed) || finding->cycle_group ||
            (only_change && !finding_counts(finding)))
            continue;
        if (finding->clone != NO_INDEX)
            weigh_similar(&weighing, &review->clones.items[finding->clone]);
        else
            weigh(&weighing, finding->file, finding->line, scaled_cost(finding),
                  lines_concerned(review, finding));
    }
    weigh_cycles(&weighing, arena);
    for (size_t i = 0; i < review->files.count; i++)
        if (review->files.items[i].is_reported)
            count_lines(&weighing.files[i], &review->files.items[i], only_change);
    return weighing.files;
}

void burden_add(Burden *total, const Burden *part) {
    total->test_code_lines += part->test_code_lines;
    total->lost_lines += part->lost_lines;
    total->copyable_lines += part->copyable_lines;
    for (size_t i = 0; i < SCORE_PART_COUNT; i++) {
        total->lines[i] += part->lines[i];
        total->lines_of_tests[i] += part->lines_of_tests[i];
    }
}

static double share_of(Part part, const Burden *burden, const double *values) {
    double other_lines = values[METRIC_CODE_LINES] - burden->test_code_lines;
    if (part == PART_DUPLICATION)
        return (burden->lines[part] + values[METRIC_DUPLICATED_LINES]) / fmax(burden->copyable_lines, 1);
    if (other_lines < 1 && burden->test_code_lines > 0)
        return (burden->lines[part] + burden->lines_of_tests[part]) / burden->test_code_lines;
    return burden->lines[part] / fmax(other_lines, 1);
}

/* Rounded down, so that the grade and the gates agree with the number that is shown. */
static double score_after(double halvings) {
    return floor(1000 * exp2(-halvings) + 1e-6) / 10;
}

void burden_score(Summary *summary, const Burden *burden) {
    double *values = summary->values, total = 0;
    for (size_t part = 0; part < SCORE_PART_COUNT; part++) {
        double share = share_of((Part)part, burden, values);
        values[score_parts[part].metric] = score_after(share / halving_shares[part]);
        total += score_parts[part].weight * share / halving_shares[part];
    }
    values[METRIC_SCORE] = score_after(total);
    bool is_all_lost = values[METRIC_FUNCTIONS] == 0 && burden->lost_lines > 0;
    for (Metric metric = METRIC_SCORE; metric <= METRIC_BUG_SCORE; metric++)
        values[metric] = values[METRIC_FILES] == 0 || is_all_lost ? NAN : values[metric];
}
