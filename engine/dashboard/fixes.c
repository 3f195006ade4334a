/* A fix matters by what its findings cost the score, times how often its files are edited. */
#include "engine/dashboard/fixes.h"

#include "base/map.h"
#include "engine/dashboard/fix_wording.h"
#include "gates/findings.h"
#include "gates/score/cost.h"

/* So that the list shows more than its worst file. */
enum { MOST_IN_FILE = 3 };

static const double test_share = 0.25;

typedef struct {
    const Review *review;
    const Churn *churn;
    size_t most;
    FixList all;
    double highest; /* of their priorities */
    Arena *arena;
} Ranking;

static const Finding *lead_of(const Ranking *ranking, const Fix *fix) {
    return &ranking->review->findings.items[fix->findings.items[0]];
}

/* Findings with the same key are fixed in one go. */
static uint64_t fix_key(const Finding *finding, size_t index) {
    if (finding->rule->measure)
        return (uint64_t)(finding->file + 1) << 32 | finding->function;
    return finding->rule == &rule_unused_import ? (uint64_t)(finding->file + 1) << 32 | NO_INDEX : index;
}

static bool is_graver(const Finding *a, const Finding *b) {
    return a->severity != b->severity ? a->severity > b->severity
                                      : a->value / fmax(a->limit, 1) > b->value / fmax(b->limit, 1);
}

/* A copy hurts as soon as any of its places is edited. */
static uint32_t busiest_file(const Ranking *ranking, const Finding *finding) {
    const Clone *clone = finding->clone == NO_INDEX ? NULL : &ranking->review->clones.items[finding->clone];
    uint32_t file = finding->file;
    for (size_t i = 0; clone && i < clone->places.count; i++)
        if (ranking->churn[clone->places.items[i].file].weight > ranking->churn[file].weight)
            file = clone->places.items[i].file;
    return file;
}

enum { URGENCY_OF_BUGS = SEVERITY_COUNT };

/* A warning on security is a doubt, such as a key in a manual, and so goes with the other warnings. */
static int urgency_of(const Review *review, const Finding *finding) {
    if (finding->rule->category == CATEGORY_SECURITY)
        return finding->severity == SEVERITY_ERROR ? URGENCY_OF_BUGS : (int)finding->severity;
    if (review->files.items[finding->file].is_test)
        return (int)min_size(finding->severity, SEVERITY_WARNING);
    return finding->rule->category == CATEGORY_BUG && finding->severity > SEVERITY_NOTE
               ? URGENCY_OF_BUGS
               : (int)finding->severity;
}

static void add_finding(Ranking *ranking, Fix *fix, uint32_t index) {
    const Review *review = ranking->review;
    const Finding *finding = &review->findings.items[index];
    double share = review->files.items[finding->file].is_test ? test_share : 1;
    fix->urgency = (int)max_size((size_t)fix->urgency, (size_t)urgency_of(review, finding));
    fix->minutes += finding_minutes(review, finding);
    fix->priority += share * finding_gravity(review, finding) *
                     (1 + ranking->churn[busiest_file(ranking, finding)].weight);
    array_push(ranking->arena, fix->findings, index);
    if (is_graver(finding, lead_of(ranking, fix))) {
        array_last(fix->findings) = fix->findings.items[0];
        fix->findings.items[0] = index;
    }
}

static void group_findings(Ranking *ranking) {
    Map positions = {.arena = ranking->arena};
    for (uint32_t i = 0; i < ranking->review->findings.count; i++) {
        const Finding *finding = &ranking->review->findings.items[i];
        if (finding->state == STATE_SUPPRESSED || finding_gravity(ranking->review, finding) == 0)
            continue;
        size_t position = map_index(&positions, fix_key(finding, i), ranking->all.count);
        if (position >= ranking->all.count)
            array_push(ranking->arena, ranking->all, (Fix){0});
        add_finding(ranking, &ranking->all.items[position], i);
    }
}

static int by_worth(const Fix *a, double worth_of_a, const Fix *b, double worth_of_b) {
    if (worth_of_a != worth_of_b)
        return worth_of_a < worth_of_b ? 1 : -1;
    return compare_sizes(a->findings.items[0], b->findings.items[0]);
}

static int compare_priorities(const void *left, const void *right) {
    const Fix *a = left, *b = right;
    return a->urgency != b->urgency ? b->urgency - a->urgency : by_worth(a, a->priority, b, b->priority);
}

static int compare_yields(const void *left, const void *right) {
    const Fix *a = left, *b = right;
    return by_worth(a, a->priority / a->minutes, b, b->priority / b->minutes);
}

/* Takes the fix if the list has room for it. `counts` has the list's fixes by file. */
static bool offer(FixList *list, Map *counts, const Ranking *ranking, Fix fix) {
    const Finding *lead = lead_of(ranking, &fix);
    if (list->count == ranking->most || (*map_at(counts, lead->file))++ >= MOST_IN_FILE)
        return false;
    uint32_t busiest = busiest_file(ranking, lead);
    fix.priority = fix.priority / ranking->highest * 100;
    fix.action = fix_action(ranking->review, &fix, ranking->arena);
    fix.reason = fix_reason(ranking->review, &fix, busiest, &ranking->churn[busiest], ranking->arena);
    array_push(ranking->arena, *list, fix);
    return true;
}

/* In a tidy project the small things would fill the first list, and leave the second empty. */
static bool is_minor(const Fix *fix, size_t taken) {
    return taken > 0 && fix->urgency < URGENCY_OF_BUGS &&
           (taken >= USUAL_FIXES || fix->urgency < SEVERITY_ERROR);
}

void fixes_rank(Advice *advice, const Review *review, size_t most, Arena *arena) {
    Ranking ranking = {review, advice->churn, most, .arena = arena};
    Map first_counts = {.arena = arena}, quick_counts = {.arena = arena};
    FixList quick = {0};
    group_findings(&ranking);
    array_sort(ranking.all, compare_priorities);
    for (size_t i = 0; i < ranking.all.count; i++)
        ranking.highest = fmax(ranking.highest, ranking.all.items[i].priority);
    for (size_t i = 0; i < ranking.all.count; i++) {
        Fix fix = ranking.all.items[i];
        bool is_quick = fix.minutes <= QUICK_MINUTES;
        if (((is_quick && is_minor(&fix, advice->fix_first.count)) ||
             !offer(&advice->fix_first, &first_counts, &ranking, fix)) &&
            is_quick)
            array_push(arena, quick, fix);
    }
    array_sort(quick, compare_yields);
    for (size_t i = 0; i < quick.count; i++)
        offer(&advice->quick_wins, &quick_counts, &ranking, quick.items[i]);
}
