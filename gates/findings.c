#include "gates/findings.h"

#include "base/hash.h"
#include "base/map.h"
#include "rules/bugs/inspection.h"
#include "rules/custom/matchers.h"

/* Such a rule reads nothing but the file's own facts. */
static bool limits_functions(const Rule *rule) {
    return rule->check == check_each_function;
}

static void check_file(Review *review, uint32_t index, bool checks_limits, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    for (size_t i = 0; i < builtin_rule_count; i++) {
        const Rule *rule = builtin_rules[i];
        if (rule->check && limits_functions(rule) == checks_limits &&
            file->rules->values[i][SLOT_ENABLED] != 0 && (!file->is_test || rule_covers_tests(file, rule)))
            rule->check(&(Check){review, rule, file, index, arena});
    }
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    if (a->file != b->file || a->line != b->line)
        return compare_sizes((size_t)a->file << 32 | a->line, (size_t)b->file << 32 | b->line);
    const uint32_t keys[][2] = {{a->column, b->column},
                                {a->function, b->function},
                                {a->rule_index, b->rule_index},
                                {a->clone, b->clone}};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return compare_sizes(keys[i][0], keys[i][1]);
    return strcmp(a->message, b->message);
}

static uint64_t key_of(const Finding *finding) {
    uint64_t key = hash_mix(hash_str(str_of(finding->rule->id)), hash_str(str_of(finding->identity.path)));
    return hash_mix(hash_mix(key, hash_str(str_of(finding->identity.function))), finding->identity.signature);
}

const FindingList *findings_over_limits(const Review *review, const Earlier *earlier,
                                        const FindingList *before, Arena *arena) {
    FindingList *lists = arena_new(arena, FindingList, review->files.count);
    Review own = {.settings = review->settings, .files = review->files};
    for (uint32_t i = 0; i < review->files.count; i++) {
        if (earlier->review && earlier->sources[i] != NO_INDEX) {
            lists[i] = before[earlier->sources[i]];
            continue;
        }
        own.findings.count = 0;
        check_file(&own, i, true, arena);
        array_sort(own.findings, compare_findings);
        for (size_t j = 0; j < own.findings.count; j++)
            own.findings.items[j].key = key_of(&own.findings.items[j]);
        lists[i] = (FindingList){arena_copy(arena, own.findings.items, own.findings.count * sizeof(Finding)),
                                 own.findings.count};
    }
    return lists;
}

static void add_over_limits(Review *review, const FindingList *lists, Arena *arena) {
    size_t count = 0;
    for (uint32_t i = 0; i < review->files.count; i++)
        count += lists[i].count;
    review->findings = (FindingList){.capacity = count + count / 2};
    review->findings.items = arena_take(arena, review->findings.capacity * sizeof(Finding));
    for (uint32_t i = 0; i < review->files.count; i++)
        for (size_t j = 0; j < lists[i].count; j++) {
            array_push(arena, review->findings, lists[i].items[j]);
            array_last(review->findings).file = i;
        }
}

void findings_collect(Review *review, const FindingList *over_limits, Arena *arena) {
    add_over_limits(review, over_limits, arena);
    for (uint32_t i = 0; i < review->files.count; i++) {
        check_file(review, i, false, arena);
        bugs_report(review, i, arena);
        matches_report(review, i, arena);
    }
    for (size_t i = 0; i < builtin_rule_count; i++)
        if (builtin_rules[i]->check_project)
            builtin_rules[i]->check_project(&(Check){review, builtin_rules[i], .arena = arena});
}

/* Nearly all are in order already, and the rest are merged into them from the end. */
static void sort_findings(FindingList list, Arena *scratch) {
    size_t sorted = list.count > 0;
    while (sorted < list.count && compare_findings(&list.items[sorted - 1], &list.items[sorted]) <= 0)
        sorted++;
    if (sorted == list.count)
        return;
    size_t late = list.count - sorted;
    Finding *rest = arena_copy(scratch, list.items + sorted, late * sizeof(Finding));
    sort_items(rest, late, sizeof(Finding), compare_findings);
    for (size_t end = list.count; late > 0;) {
        bool is_first_later = sorted > 0 && compare_findings(&list.items[sorted - 1], &rest[late - 1]) > 0;
        list.items[--end] = is_first_later ? list.items[--sorted] : rest[--late];
    }
}

void findings_finish(Review *review, Arena *arena) {
    Map repeats = {.arena = arena};
    sort_findings(review->findings, arena);
    for (Finding *finding = review->findings.items; finding != array_end(review->findings); finding++) {
        uint64_t key = finding->key ? finding->key : key_of(finding);
        finding->fingerprint = hash_mix(key, (*map_at(&repeats, key))++);
    }
}

void findings_narrow(Review *review, Arena *arena) {
    uint32_t *new_index = arena_new(arena, uint32_t, review->clones.count);
    size_t kept = 0;
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        bool is_known_suppression = finding->rule == &rule_new_suppression && !finding_counts(finding);
        if (!review->files.items[finding->file].is_reported || is_known_suppression)
            continue;
        if (finding->clone != NO_INDEX)
            new_index[finding->clone] = 1;
        review->findings.items[kept++] = *finding;
    }
    review->findings.count = kept;
    kept = 0;
    for (size_t i = 0; i < review->clones.count; i++) {
        if (new_index[i]) {
            new_index[i] = (uint32_t)kept;
            review->clones.items[kept++] = review->clones.items[i];
        }
    }
    review->clones.count = kept;
    for (size_t i = 0; i < review->findings.count; i++)
        if (review->findings.items[i].clone != NO_INDEX)
            review->findings.items[i].clone = new_index[review->findings.items[i].clone];
}

void findings_name_cells(Review *review, Arena *arena) {
    for (Finding *finding = review->findings.items; finding != array_end(review->findings); finding++) {
        finding->cell =
            facts_cell_at(review->files.items[finding->file].facts, (Place){finding->line, finding->column});
        if (finding->cell)
            finding->message = arena_printf(arena, "cell %u: %s", finding->cell, finding->message);
    }
}
