/* Pairs findings with those of the base by their path, function and content. */
#include "analyzers/change/changed_lines.h"
#include "base/hash.h"
#include "base/map.h"
#include "rules/comparison.h"

/* The finding's identity under the path and the name that the base would have given it. */
static Identity as_in_base(const Comparison *comparison, const Finding *finding) {
    const Lineage *lineage = &comparison->lineage;
    const FunctionHistory *history = &comparison->functions;
    Identity identity = finding->identity;
    uint32_t source = lineage_source(lineage, finding->file);
    if (source != NO_INDEX)
        identity.path = lineage->base->files.items[source].project_path;
    if (finding->function == NO_INDEX || !lineage->files[finding->file].origins)
        return identity;
    uint32_t partner =
        history->head.subjects.items[history->head.first[finding->file] + finding->function].partner;
    if (partner == NO_INDEX)
        return identity;
    Identity before = history->base.subjects.items[partner].identity;
    return finding->rule->known_by == KNOWN_BY_FUNCTION
               ? before
               : (Identity){before.path, before.function, identity.signature, identity.body};
}

static SubjectList list_subjects(const Comparison *comparison, const Review *review) {
    SubjectList subjects = {0};
    for (size_t i = 0; i < review->findings.count; i++) {
        const Finding *finding = &review->findings.items[i];
        if (finding->rule->compare)
            continue;
        Subject subject = finding_subject(finding, i);
        subject.identity =
            review == comparison->lineage.head ? as_in_base(comparison, finding) : subject.identity;
        /* A comment that slips onto another function hides something new. */
        subject.needs_place = finding->rule == &rule_new_suppression && finding->function != NO_INDEX;
        array_push(comparison->arena, subjects, subject);
    }
    return subjects;
}

/* A small file that is renamed and edited at once leaves too little to be followed by. So the findings
 * of the files that went and of those that came are paired as if all were in one. */
static void pool_lost_files(const Comparison *comparison, SubjectList *earlier, SubjectList *later) {
    const Lineage *lineage = &comparison->lineage;
    bool *lives_on = arena_new(comparison->arena, bool, lineage->base->files.count);
    for (uint32_t i = 0; i < lineage->head->files.count; i++)
        if (lineage_source(lineage, i) != NO_INDEX)
            lives_on[lineage_source(lineage, i)] = true;
    for (size_t i = 0; i < earlier->count; i++)
        if (!lives_on[lineage->base->findings.items[earlier->items[i].index].file])
            earlier->items[i].identity.path = "";
    for (size_t i = 0; i < later->count; i++)
        if (lineage_source(lineage, lineage->head->findings.items[later->items[i].index].file) == NO_INDEX)
            later->items[i].identity.path = "";
}

static uint64_t line_key(const Subject *subject, uint32_t file, uint32_t line) {
    return hash_mix(hash_mix(subject->identity.body, subject->kind), (uint64_t)file << 32 | line);
}

/* Where the first token on the finding's line was in the base. */
static Origin origin_of(const Lineage *lineage, const Finding *finding) {
    const Facts *facts = lineage->head->files.items[finding->file].facts;
    size_t line = token_line_index(facts, finding->line);
    return lineage->files[finding->file].origins && line < facts->token_lines.count
               ? lineage->files[finding->file].origins[facts->token_lines.items[line].first_token]
               : (Origin){NO_INDEX};
}

/* Of findings that look alike, the old one is that whose line can be traced to the base. */
static void match_by_lineage(const Comparison *comparison, SubjectList *earlier, SubjectList *later) {
    const Lineage *lineage = &comparison->lineage;
    Map places = {.arena = comparison->arena};
    for (uint32_t i = 0; i < earlier->count; i++) {
        const Finding *finding = &lineage->base->findings.items[earlier->items[i].index];
        if (lineage->claimed[finding->file] && !earlier->items[i].needs_place)
            *map_at(&places, line_key(&earlier->items[i], finding->file, finding->line)) = i + 1;
    }
    for (uint32_t i = 0; earlier->items && i < later->count; i++) {
        Origin origin = origin_of(lineage, &lineage->head->findings.items[later->items[i].index]);
        if (origin.file == NO_INDEX || later->items[i].needs_place)
            continue;
        const Facts *facts = lineage->base->files.items[origin.file].facts;
        uint32_t line = facts_line_of_token(facts, origin.token);
        uint32_t found = map_get(&places, line_key(&later->items[i], origin.file, line));
        if (found && earlier->items[found - 1].partner == NO_INDEX) {
            later->items[i].partner = found - 1;
            earlier->items[found - 1].partner = i;
        }
    }
}

static uint64_t whole_key(const Subject *subject) {
    return hash_mix(hash_mix(hash_str(str_of(subject->identity.path)), subject->kind),
                    subject->identity.body);
}

StateChange state_after(const Finding *finding, double previous) {
    if (!(finding->value > previous))
        return (StateChange){STATE_OLD, isnan(finding->value) ? NAN : previous};
    return (StateChange){previous > finding->limit ? STATE_WORSE : STATE_NEW, previous};
}

static unsigned faults_of(const ReviewFile *file) {
    return (file->problem ? HIDDEN_BY_UNREAD_FILE : 0) |
           (file->facts->file.parse_errors ? HIDDEN_BY_PARSE_ERROR : 0) |
           (file_loses_code(file) ? HIDDEN_BY_LOST_CODE : 0) |
           (file->found && file->found->file.has_failed_matcher ? HIDDEN_BY_FAILED_MATCHER : 0);
}

/* Each part of a file that is split needs the same imports, and what was broken showed no dead code. */
static bool was_there_unseen(const Comparison *comparison, const Subject *subject, const Map *earlier) {
    const Lineage *lineage = &comparison->lineage;
    const Finding *finding = &lineage->head->findings.items[subject->index];
    uint32_t source = lineage_source(lineage, finding->file);
    if (source == NO_INDEX)
        return false;
    return (faults_of(&lineage->base->files.items[source]) & finding->rule->hidden_by) ||
           (finding->rule->is_about_imports && lineage->files[finding->file].before == NO_INDEX &&
            map_get(earlier, whole_key(subject)));
}

void compare_by_identity(const Comparison *comparison) {
    const Review *base = comparison->lineage.base, *head = comparison->lineage.head;
    SubjectList earlier = list_subjects(comparison, base), later = list_subjects(comparison, head);
    Map known = {.arena = comparison->arena};
    match_by_lineage(comparison, &earlier, &later);
    match_surely(&earlier, &later, comparison->arena);
    pool_lost_files(comparison, &earlier, &later);
    match_subjects(&earlier, &later, BY_PLACE | BY_SIGNATURE, comparison->arena);
    for (size_t i = 0; i < earlier.count; i++)
        *map_at(&known, whole_key(&earlier.items[i])) = 1;
    for (size_t i = 0; i < later.count; i++) {
        uint32_t index = later.items[i].index, partner = later.items[i].partner;
        if (partner != NO_INDEX && earlier.items) {
            comparison->outcomes[index] = state_after(
                &head->findings.items[index], base->findings.items[earlier.items[partner].index].value);
            comparison->survives[earlier.items[partner].index] = true;
        } else if (was_there_unseen(comparison, &later.items[i], &known)) {
            comparison->outcomes[index].state = STATE_OLD;
        }
    }
}
