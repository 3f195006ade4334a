#include "gates/suppress.h"

#include "base/hash.h"
#include "base/suggest.h"
#include "gates/findings.h"
#include "model/secrets.h"

/* Takes "<=31" off `*word`. INFINITY if it has no ceiling, and NAN if that is no number. */
static double take_ceiling(Str *word) {
    size_t at = str_find(*word, "<=");
    Str digits = str_from(*word, min_size(at + strlen("<="), word->size));
    double ceiling = at == word->size ? INFINITY : digits.size ? 0 : NAN;
    for (size_t i = 0; i < digits.size; i++)
        ceiling = is_digit(digits.data[i]) ? ceiling * 10 + (digits.data[i] - '0') : NAN;
    word->size = at;
    return ceiling;
}

/* The highest value that the comment accepts of the rule; NAN if it does not name it. */
static double ceiling_for(const SuppressionUse *use, const Rule *rule) {
    Str rest = str_of(facts_text(use->facts, use->suppression->rules)), word;
    if (rule->is_unsuppressible || use->suppression->is_unclosed)
        return NAN;
    if (rest.size == 0)
        return INFINITY;
    while (str_split(&rest, ' ', &word)) {
        double ceiling = take_ceiling(&word);
        if (str_is(word, rule->id))
            return ceiling;
    }
    return NAN;
}

static const char *reason_of(const ReviewFile *file, const Suppression *comment) {
    const char *reason = facts_text(file->facts, comment->reason);
    return *reason && secrets_touch(file->found, (Span){comment->line, comment->line}) ? WITHHELD_TEXT
                                                                                       : reason;
}

/* Where each file's suppressions start in `review->suppressions`, and one more for the end. */
static size_t *list_suppressions(Review *review, Arena *arena) {
    size_t *starts = arena_new(arena, size_t, review->files.count + 1);
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        for (size_t j = 0; j < file->facts->suppressions.count; j++)
            array_push(arena, review->suppressions,
                       (SuppressionUse){file->is_reported ? file->path : NULL,
                                        &file->facts->suppressions.items[j], file->facts, 0,
                                        reason_of(file, &file->facts->suppressions.items[j])});
        starts[i + 1] = review->suppressions.count;
    }
    return starts;
}

/* Whether a suppression that accepts the finding touches those lines of `file`. Counts a use for each that is
 * about it, and notes a ceiling that it has passed. */
static bool is_covered(Review *review, const size_t *starts, uint32_t file, Finding *finding, Span lines) {
    bool covered = false;
    for (size_t i = starts[file]; i < starts[file + 1]; i++) {
        SuppressionUse *use = &review->suppressions.items[i];
        const Suppression *comment = use->suppression;
        bool touches = comment->last_line == 0 || (comment->line - comment->reaches_back <= lines.end &&
                                                   comment->last_line >= lines.start);
        double ceiling = touches ? ceiling_for(use, finding->rule) : NAN;
        if (isnan(ceiling))
            continue;
        use->findings++;
        covered |= !(finding->value > ceiling);
        finding->ceiling = finding->value > ceiling ? fmax(ceiling, finding->ceiling) : finding->ceiling;
    }
    return covered;
}

/* A copy that is marked as meant is fine, and so is the group once a single unmarked place is left. */
static bool is_clone_covered(Review *review, const size_t *starts, Finding *finding, Clone *clone) {
    size_t open = 0;
    for (size_t i = 0; i < clone->places.count; i++) {
        ClonePlace *place = &clone->places.items[i];
        place->is_suppressed =
            is_covered(review, starts, place->file, finding, (Span){place->line, place->end_line});
        open += !place->is_suppressed;
    }
    return open < 2;
}

static bool is_cycle_covered(Review *review, const size_t *starts, Finding *finding) {
    IndexList cycle = finding->cycle;
    bool covered = false;
    for (size_t i = 0; i < cycle.count; i++) {
        const ImportEdge *edge = &review->graph.edges.items[cycle.items[i]];
        const ImportFacts *import = &review->files.items[edge->from].facts->imports.items[edge->import];
        covered |=
            is_covered(review, starts, edge->from, finding, (Span){import->statement_line, import->line});
    }
    return covered;
}

static bool is_finding_covered(Review *review, const size_t *starts, Finding *finding) {
    if (finding->clone != NO_INDEX)
        return is_clone_covered(review, starts, finding, &review->clones.items[finding->clone]);
    if (finding->cycle_group)
        return is_cycle_covered(review, starts, finding);
    Span lines = {finding->start_line ? finding->start_line : finding->line, finding->line};
    return is_covered(review, starts, finding->file, finding, lines);
}

static void unmark_suppressed_clones(Review *review, Arena *arena) {
    uint8_t **marks = arena_new(arena, uint8_t *, review->files.count);
    for (size_t i = 0; i < review->files.count; i++) {
        marks[i] = review->files.items[i].duplicated;
        review->files.items[i].accepted_copies = file_duplicated_lines(&review->files.items[i]);
    }
    /* The lines that another group shares are marked again in the second round. */
    for (uint8_t mark = 0; mark <= 1; mark++) {
        for (size_t i = 0; i < review->findings.count; i++) {
            const Finding *finding = &review->findings.items[i];
            if (finding->rule == &rule_duplicate_code && mark == (finding->state != STATE_SUPPRESSED))
                clone_mark(review, &review->clones.items[finding->clone], marks, mark);
        }
    }
    for (size_t i = 0; i < review->files.count; i++)
        review->files.items[i].accepted_copies -= file_duplicated_lines(&review->files.items[i]);
}

/* The function that the comment stands above or in. */
static uint32_t function_covered(const Facts *facts, const Suppression *comment) {
    uint32_t below = comment->last_line ? facts_function_at(facts, comment->last_line) : NO_INDEX;
    bool is_above = below != NO_INDEX && facts->functions.items[below].start_line > comment->line;
    return is_above ? below : facts_function_at(facts, comment->line);
}

static void add_finding(Review *review, uint32_t file, const SuppressionUse *use, const Rule *rule,
                        const char *message, Arena *arena) {
    const Suppression *comment = use->suppression;
    if (!rule_covers(&review->files.items[file], rule))
        return;
    Finding finding = finding_start(review, rule, file, function_covered(use->facts, comment));
    finding.line = finding.end_line = comment->line;
    finding.column = comment->column;
    finding.message = message;
    /* Another tool's comment is no news while it hides nothing here, but the base must still know it. */
    finding.state = comment->is_foreign && use->findings == 0 ? STATE_SUPPRESSED : STATE_NEW;
    uint64_t kind =
        hash_mix(hash_str(str_of(facts_text(use->facts, comment->rules))), comment->last_line == 0);
    finding.identity.signature = (uint32_t)kind;
    finding.identity.body = hash_mix(kind, hash_str(str_of(facts_text(use->facts, comment->reason))));
    array_push(arena, review->findings, finding);
}

/* Whether this run would have found what the rule finds in the file. */
static bool was_applied(const ReviewFile *file, const Rule *rule, SuppressOptions options) {
    return file_option(file, rule, &option_enabled) != 0 && !rule->is_outside && !rule->check_change &&
           (options.sees_all_files || !rule->needs_all_files);
}

static bool hides_nothing(const SuppressionUse *use) {
    return use->findings == 0 && !use->facts->file.parse_errors;
}

/* What is wrong with the suppression, or NULL. */
static const char *complaint(const Settings *settings, const ReviewFile *file, const SuppressionUse *use,
                             SuppressOptions options, Arena *arena) {
    bool could_tell = true;
    for (Str rest = str_of(facts_text(use->facts, use->suppression->rules)), word;
         str_split(&rest, ' ', &word);) {
        if (isnan(take_ceiling(&word)))
            return "a ceiling is a whole number, as in `assay-ignore cognitive-complexity<=31: reason`.";
        const char *name = str_copy(arena, word);
        const Rule *rule = registry_find(settings->registry, name);
        if (!rule && !is_tool_rule(name))
            return arena_printf(
                arena,
                "assay-ignore names the unknown rule \"%s\". Did you mean \"%s\"? Write `assay-ignore RULE: reason`.",
                name,
                suggest_nearest(name, registry_ids(settings->registry, arena).items,
                                settings->registry->rules.count));
        if (rule && rule->is_unsuppressible)
            return arena_printf(arena, "%s cannot be suppressed by a comment. Change it in the rule file.",
                                name);
        could_tell &= rule && was_applied(file, rule, options);
    }
    return could_tell && hides_nothing(use) ? "this assay-ignore hides nothing. Remove it." : NULL;
}

static void judge_suppression(Review *review, uint32_t file, const SuppressionUse *use,
                              SuppressOptions options, Arena *arena) {
    const char *rules = facts_text(use->facts, use->suppression->rules), *reason = use->reason;
    const char *problem = use->suppression->is_unclosed
                              ? "this assay-ignore-start has no assay-ignore-end, so it hides nothing."
                          : use->suppression->is_foreign
                              ? NULL
                              : complaint(review->settings, &review->files.items[file], use, options, arena);
    if (problem)
        add_finding(review, file, use, &rule_unused_suppression, problem, arena);
    if (options.lists_as_new)
        add_finding(review, file, use, &rule_new_suppression,
                    arena_printf(arena, "the change suppresses %s%s: %s", *rules ? rules : "every rule",
                                 use->suppression->last_line ? "" : " in the whole file",
                                 *reason ? reason : "no reason is given"),
                    arena);
}

void suppress_findings(Review *review, SuppressOptions options, Arena *arena) {
    const size_t *starts = list_suppressions(review, arena);
    if (review->suppressions.count == 0)
        return;
    for (size_t i = 0; i < review->findings.count; i++)
        if (is_finding_covered(review, starts, &review->findings.items[i]))
            review->findings.items[i].state = STATE_SUPPRESSED;
    unmark_suppressed_clones(review, arena);
    for (uint32_t file = 0; file < review->files.count; file++)
        for (size_t i = starts[file]; i < starts[file + 1]; i++)
            judge_suppression(review, file, &review->suppressions.items[i], options, arena);
}

void suppress_later_findings(Review *review, size_t first, Arena *arena) {
    if (review->suppressions.count == 0 || first == review->findings.count)
        return;
    /* A replay shares the list between two comparisons. */
    review->suppressions.items =
        arena_copy(arena, review->suppressions.items, review->suppressions.count * sizeof(SuppressionUse));
    size_t *starts = arena_new(arena, size_t, review->files.count + 1);
    for (size_t i = 0; i < review->files.count; i++)
        starts[i + 1] = starts[i] + review->files.items[i].facts->suppressions.count;
    for (size_t i = first; i < review->findings.count; i++)
        if (is_finding_covered(review, starts, &review->findings.items[i]))
            review->findings.items[i].state = STATE_SUPPRESSED;
}
