#include "model/token_code.h"
#include "rules/comparison.h"

/* A larger edit gives the copy another job. */
enum { MOST_EDITED_TOKENS = 24 };

/* What became of a place of one of the base's clones. */
typedef struct {
    uint32_t file;       /* in the head, or NO_INDEX */
    uint32_t first, end; /* the head's tokens, from the first that comes from it to past the last */
    uint32_t kept, edit; /* how many came from it; the first that is new, or NO_INDEX */
    bool tests_anew;     /* a new token is part of a condition */
} Fate;

static bool is_of_condition(TokenCode token) {
    static const char *const signs[] = {"if", "==", "!=", "===", "!==", "<",  "<=", ">",
                                        ">=", "&&", "||", "!",   "and", "or", "not"};
    for (size_t i = 0; i < COUNT(signs); i++)
        if (code_spelling(token) ==
            code_spelling(code_of(CODE_OPERATOR, (uint32_t)hash_str(str_of(signs[i])))))
            return true;
    return false;
}

static bool comes_from(Origin origin, const ClonePlace *place, uint32_t size) {
    return origin.file == place->file && origin.token >= place->token && origin.token - place->token < size;
}

static void find_edit(Fate *fate, const Lineage *lineage) {
    const Facts *facts = lineage->head->files.items[fate->file].facts;
    const Origin *origins = lineage->files[fate->file].origins;
    for (uint32_t at = fate->first; at < fate->end; at++) {
        if (origins[at].file != NO_INDEX)
            continue;
        fate->edit = (uint32_t)min_size(fate->edit, at);
        fate->tests_anew |= is_of_condition(facts->tokens.items[at]);
    }
}

static Fate trace(const Lineage *lineage, const uint32_t *successors, const ClonePlace *place,
                  uint32_t size) {
    uint32_t file = successors[place->file] - 1;
    if (file == NO_INDEX || !lineage->files[file].origins)
        return (Fate){file, place->token, place->token + size, size, NO_INDEX};
    Fate fate = {file, .edit = NO_INDEX};
    for (uint32_t at = 0; at < lineage->head->files.items[file].facts->tokens.count; at++) {
        if (!comes_from(lineage->files[file].origins[at], place, size))
            continue;
        fate.first = fate.kept++ ? fate.first : at;
        fate.end = at + 1;
    }
    find_edit(&fate, lineage);
    return fate;
}

static uint32_t line_of(const Review *head, uint32_t file, uint32_t token) {
    return facts_line_of_token(head->files.items[file].facts, token);
}

static void report_copy(const Check *check, Fate left, Fate fixed) {
    const ReviewFile *file = &check->review->files.items[left.file];
    if (!rule_covers(file, check->rule))
        return;
    uint32_t token = (uint32_t)min_size(left.first + (fixed.edit - fixed.first), left.end - 1);
    Finding *finding = report_at(&(Check){check->review, check->rule, file, left.file, check->arena},
                                 line_of(check->review, left.file, token), 1,
                                 "the change corrects a condition in a copy of this code, and not here");
    finding->related = (Related){check->review->files.items[fixed.file].path, "this is the correction",
                                 line_of(check->review, fixed.file, fixed.edit)};
}

static bool is_small_fix(Fate fate, uint32_t size) {
    return fate.tests_anew && size - fate.kept <= MOST_EDITED_TOKENS &&
           fate.end - fate.first - fate.kept <= MOST_EDITED_TOKENS;
}

static bool is_untouched(Fate fate, uint32_t size) {
    return fate.file != NO_INDEX && fate.kept == size && fate.edit == NO_INDEX;
}

static void check_clone(const Check *check, const Lineage *lineage, const uint32_t *successors,
                        const Clone *clone) {
    Fate fixed = {.file = NO_INDEX};
    for (size_t i = 0; i < clone->places.count && fixed.file == NO_INDEX; i++) {
        Fate fate = lineage->claimed[clone->places.items[i].file]
                        ? trace(lineage, successors, &clone->places.items[i], clone->tokens)
                        : fixed;
        fixed = is_small_fix(fate, clone->tokens) ? fate : fixed;
    }
    for (size_t i = 0; i < clone->places.count && fixed.file != NO_INDEX; i++) {
        Fate fate = trace(lineage, successors, &clone->places.items[i], clone->tokens);
        if (is_untouched(fate, clone->tokens) && !clone->places.items[i].is_suppressed)
            report_copy(check, fate, fixed);
    }
}

static void check_change(const Check *check, const Comparison *comparison) {
    const Lineage *lineage = &comparison->lineage;
    uint32_t *successors = arena_new(comparison->arena, uint32_t, lineage->base->files.count);
    for (uint32_t i = 0; i < lineage->head->files.count; i++)
        if (lineage->files[i].before != NO_INDEX)
            successors[lineage->files[i].before] = i + 1;
    for (size_t i = 0; i < lineage->base->clones.count; i++)
        if (!lineage->base->clones.items[i].is_similar)
            check_clone(check, lineage, successors, &lineage->base->clones.items[i]);
}

const Rule rule_unfixed_copy = {
    .id = "unfixed-copy",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "The change corrects a condition in one copy of duplicated code, and leaves another as it "
            "was.",
    .why = "If that was a fix, the other copy still has the bug. The rule needs `--staged` or `--since`.",
    .before = "--- a.py\n"
              "def price(order, total):\n"
              "    if order.size > order.limit: return total\n"
              "    total = total + order.part0 * order.rate0\n"
              "    total = total + order.part1 * order.rate1\n"
              "    total = total + order.part2 * order.rate2\n"
              "    total = total + order.part3 * order.rate3\n"
              "    total = total + order.part4 * order.rate4\n"
              "    total = total + order.part5 * order.rate5\n"
              "    total = total + order.part6 * order.rate6\n"
              "    total = total + order.part7 * order.rate7\n"
              "    total = total + order.part8 * order.rate8\n"
              "    return total\n"
              "--- b.py\n"
              "def quote(order, total):\n"
              "    if order.size > order.limit: return total\n"
              "    total = total + order.part0 * order.rate0\n"
              "    total = total + order.part1 * order.rate1\n"
              "    total = total + order.part2 * order.rate2\n"
              "    total = total + order.part3 * order.rate3\n"
              "    total = total + order.part4 * order.rate4\n"
              "    total = total + order.part5 * order.rate5\n"
              "    total = total + order.part6 * order.rate6\n"
              "    total = total + order.part7 * order.rate7\n"
              "    total = total + order.part8 * order.rate8\n"
              "    return total\n",
    .bad = "--- a.py\n"
           "def price(order, total):\n"
           "    if order.size >= order.limit: return total\n"
           "    total = total + order.part0 * order.rate0\n"
           "    total = total + order.part1 * order.rate1\n"
           "    total = total + order.part2 * order.rate2\n"
           "    total = total + order.part3 * order.rate3\n"
           "    total = total + order.part4 * order.rate4\n"
           "    total = total + order.part5 * order.rate5\n"
           "    total = total + order.part6 * order.rate6\n"
           "    total = total + order.part7 * order.rate7\n"
           "    total = total + order.part8 * order.rate8\n"
           "    return total\n",
    .good = "--- a.py\n"
            "def price(order, total):\n"
            "    if order.size >= order.limit: return total\n"
            "    total = total + order.part0 * order.rate0\n"
            "    total = total + order.part1 * order.rate1\n"
            "    total = total + order.part2 * order.rate2\n"
            "    total = total + order.part3 * order.rate3\n"
            "    total = total + order.part4 * order.rate4\n"
            "    total = total + order.part5 * order.rate5\n"
            "    total = total + order.part6 * order.rate6\n"
            "    total = total + order.part7 * order.rate7\n"
            "    total = total + order.part8 * order.rate8\n"
            "    return total\n"
            "--- b.py\n"
            "def quote(order, total):\n"
            "    if order.size >= order.limit: return total\n"
            "    total = total + order.part0 * order.rate0\n"
            "    total = total + order.part1 * order.rate1\n"
            "    total = total + order.part2 * order.rate2\n"
            "    total = total + order.part3 * order.rate3\n"
            "    total = total + order.part4 * order.rate4\n"
            "    total = total + order.part5 * order.rate5\n"
            "    total = total + order.part6 * order.rate6\n"
            "    total = total + order.part7 * order.rate7\n"
            "    total = total + order.part8 * order.rate8\n"
            "    return total\n",
    .check_change = check_change,
};
