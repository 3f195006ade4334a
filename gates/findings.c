#include "gates/findings.h"

#include "base/hash.h"
#include "base/map.h"
#include "rules/bugs/inspection.h"
#include "rules/custom/matchers.h"

static void check_file(Review *review, uint32_t index, Arena *arena) {
    const ReviewFile *file = &review->files.items[index];
    for (size_t i = 0; i < builtin_rule_count; i++) {
        const Rule *rule = builtin_rules[i];
        if (rule->check && file->rules->values[i][SLOT_ENABLED] != 0 &&
            (!file->is_test || rule_covers_tests(file, rule)))
            rule->check(&(Check){review, rule, file, index, arena});
    }
    bugs_report(review, index, arena);
    matches_report(review, index, arena);
}

void findings_collect(Review *review, Arena *arena) {
    for (uint32_t i = 0; i < review->files.count; i++)
        check_file(review, i, arena);
    for (size_t i = 0; i < builtin_rule_count; i++)
        if (builtin_rules[i]->check_project)
            builtin_rules[i]->check_project(&(Check){review, builtin_rules[i], .arena = arena});
}

static int compare_findings(const void *left, const void *right) {
    const Finding *a = left, *b = right;
    const uint32_t keys[][2] = {{a->file, b->file},
                                {a->line, b->line},
                                {a->column, b->column},
                                {a->function, b->function},
                                {a->rule_index, b->rule_index},
                                {a->clone, b->clone}};
    for (size_t i = 0; i < COUNT(keys); i++)
        if (keys[i][0] != keys[i][1])
            return compare_sizes(keys[i][0], keys[i][1]);
    return strcmp(a->message, b->message);
}

void findings_finish(Review *review, Arena *arena) {
    Map repeats = {.arena = arena};
    array_sort(review->findings, compare_findings);
    for (size_t i = 0; i < review->findings.count; i++) {
        Finding *finding = &review->findings.items[i];
        uint64_t key =
            hash_mix(hash_str(str_of(finding->rule->id)), hash_str(str_of(finding->identity.path)));
        key = hash_mix(hash_mix(key, hash_str(str_of(finding->identity.function))),
                       finding->identity.signature);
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
