#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"
#include "rules/duplication/groups.h"

const Option option_min_similarity = {"min_similarity", "How alike two functions must be, from 0.5 to 1.",
                                      OPTION_SHARE, 0.5};

static void name_place(Buffer *text, const Review *review, const ClonePlace *place) {
    const ReviewFile *file = &review->files.items[place->file];
    buffer_printf(text, "%s at %s:%u-%u", function_identity(file, place->function).function, file->path,
                  place->line, place->end_line);
}

/* The first function that the change did not write, or NULL. */
static const ClonePlace *original_of(const Clone *group) {
    for (size_t i = 0; i < group->places.count; i++)
        if (!group->places.items[i].is_added)
            return &group->places.items[i];
    return NULL;
}

static const char *describe(const Review *review, const Clone *group, const ClonePlace *place, double limit,
                            Arena *arena) {
    Buffer text = {.arena = arena};
    const ClonePlace *partner = &group->places.items[place->partner];
    const ClonePlace *original = partner->is_added ? original_of(group) : NULL;
    buffer_printf(&text, "%s %.0f%% similar (limit %.10g%%) to ", place->is_added ? "is a copy," : "is",
                  place->similarity * 100, limit * 100);
    name_place(&text, review, partner);
    if (group->places.count > 2)
        buffer_printf(&text, ", in a group of %zu functions", group->places.count);
    if (original && original != place) {
        buffer_add(&text, str_of(" that began with "));
        name_place(&text, review, original);
    }
    return buffer_str(&text).data;
}

static Finding similar_finding(const Review *review, uint32_t clone, size_t own, Arena *arena) {
    const Clone *group = &review->clones.items[clone];
    const ClonePlace *place = &group->places.items[own], *first = &group->places.items[0];
    const ReviewFile *file = &review->files.items[place->file];
    Finding finding = finding_start(review, &rule_similar_code, place->file, place->function);
    finding.clone = clone;
    finding.line = place->line;
    finding.end_line = place->end_line;
    finding.column = file->facts->functions.items[place->function].column;
    finding.value = group->similarity;
    finding.limit = file_option(file, &rule_similar_code, &option_min_similarity);
    finding.message = describe(review, group, place, finding.limit, arena);
    /* A group is known by its first function, wherever it is reported. */
    finding.identity = function_identity(&review->files.items[first->file], first->function);
    return finding;
}

static void check_project(const Check *check) {
    groups_report(check, true, similar_finding);
}

static void blame(Finding *finding, const Comparison *comparisons, size_t count, Arena *arena) {
    groups_blame(finding, comparisons, count, similar_finding, arena);
}

/* A group of similar functions is new if the change wrote one of them. Moving, renaming or editing a
 * function, or splitting it off another, copies nothing. */
typedef struct {
    const Comparison *comparison;
    const FunctionSide *base, *head;
    Map was_similar; /* has the key of each of the base's functions that is in a group */
    Map groups;      /* from such a key to the head's clone that the function is in now, plus one */
} SimilarComparison;

static uint64_t function_key(uint32_t file, uint32_t function) {
    return (uint64_t)file << 32 | function;
}

static uint32_t token_count(const FunctionFacts *function) {
    return function->end_token - function->first_token;
}

/* The key of the base's function that the one at `place` is, or else UINT64_MAX. */
static uint64_t key_before(const SimilarComparison *matching, const ClonePlace *place) {
    const FileLineage *file = &matching->comparison->lineage.files[place->file];
    if (!file->origins)
        return function_key(file->before, place->function);
    uint32_t partner =
        matching->head->subjects.items[matching->head->first[place->file] + place->function].partner;
    if (partner == NO_INDEX)
        return UINT64_MAX;
    uint32_t base_file = matching->base->subjects.items[partner].index;
    return function_key(base_file, partner - matching->base->first[base_file]);
}

static bool is_mostly_added(const Origin *origins, const FunctionFacts *function) {
    uint32_t added = 0;
    for (uint32_t at = function->first_token; at < function->end_token; at++)
        added += origins[at].file == NO_INDEX;
    return added * 2 > token_count(function);
}

/* A copy in the original's own file can claim the original's tokens. Then its ancestor lost nothing. */
static bool left_ancestor_whole(const SimilarComparison *matching, uint32_t position) {
    uint32_t ancestor = matching->comparison->functions.descents[position].ancestor;
    uint32_t successor = ancestor == NO_INDEX ? NO_INDEX : matching->base->subjects.items[ancestor].partner;
    return successor != NO_INDEX && token_count(side_function(matching->head, successor)) +
                                            token_count(side_function(matching->head, position)) / 2 >
                                        token_count(side_function(matching->base, ancestor));
}

static bool is_written(const SimilarComparison *matching, const ClonePlace *place) {
    const Origin *origins = matching->comparison->lineage.files[place->file].origins;
    uint32_t position = matching->head->first[place->file] + place->function;
    if (!origins || matching->comparison->functions.descents[position].was_unmeasured)
        return false;
    const FunctionFacts *function = side_function(matching->head, position);
    uint32_t partner = matching->head->subjects.items[position].partner;
    if (partner == NO_INDEX)
        return is_mostly_added(origins, function) || left_ancestor_whole(matching, position);
    /* A copy can be pasted over an old body. */
    return side_function(matching->base, partner)->body != function->body &&
           !map_get(&matching->was_similar, key_before(matching, place)) &&
           is_mostly_added(origins, function);
}

static uint64_t name_key(const Subject *subject) {
    return hash_mix(hash_str(str_of(subject->identity.path)), hash_str(str_of(subject->identity.function)));
}

/* NULL in an untouched file. */
static const Subject *subject_at(const SimilarComparison *matching, const ClonePlace *place) {
    if (!matching->comparison->lineage.files[place->file].origins)
        return NULL;
    return &matching->head->subjects.items[matching->head->first[place->file] + place->function];
}

/* If the original was edited too, its copy can be more like the old text than it is, and pass for it.
 * Of two similar functions, the original is the one that has kept the name. */
static void trust_names(const SimilarComparison *matching, const Clone *clone, bool *added) {
    Map renamed = {.arena = matching->comparison->arena}; /* from a name in the base to a place, plus one */
    for (uint32_t i = 0; i < clone->places.count; i++) {
        const Subject *now = subject_at(matching, &clone->places.items[i]);
        const Subject *before =
            now && now->partner != NO_INDEX ? &matching->base->subjects.items[now->partner] : NULL;
        if (before && name_key(before) != name_key(now))
            *map_at(&renamed, name_key(before)) = i + 1;
    }
    for (size_t i = 0; i < clone->places.count; i++) {
        uint32_t copy =
            added[i] ? map_get(&renamed, name_key(subject_at(matching, &clone->places.items[i]))) : 0;
        if (copy) {
            added[i] = false;
            added[copy - 1] = !clone->places.items[copy - 1].is_suppressed;
        }
    }
}

static void judge(SimilarComparison *matching, size_t index) {
    const Comparison *comparison = matching->comparison;
    const Review *head = comparison->lineage.head;
    uint32_t number = head->findings.items[index].clone;
    const Clone *clone = &head->clones.items[number];
    bool *added = comparison->added_places[number] = arena_new(comparison->arena, bool, clone->places.count);
    for (size_t i = 0; i < clone->places.count; i++) {
        const ClonePlace *place = &clone->places.items[i];
        added[i] = !place->is_suppressed && is_written(matching, place);
        *map_at(&matching->groups, key_before(matching, place)) = number + 1;
    }
    trust_names(matching, clone, added);
    /* A new twin of an old function is for duplicate-code to report. */
    for (size_t i = 0; i < clone->twins.count; i++) {
        const ClonePlace *twin = &clone->twins.items[i];
        added[twin->partner] &= is_written(matching, twin);
        *map_at(&matching->groups, key_before(matching, twin)) = number + 1;
    }
    comparison->outcomes[index].state = STATE_OLD;
    for (size_t i = 0; i < clone->places.count; i++)
        if (added[i] && head->files.items[clone->places.items[i].file].is_reported)
            comparison->outcomes[index].state = STATE_NEW;
}

/* Whether two of its functions are still in one group, or the change touched none. */
static bool survives(const SimilarComparison *matching, const Clone *clone, Map *met) {
    bool is_touched = false;
    uint32_t own = (uint32_t)(clone - matching->base->review->clones.items);
    for (size_t i = 0; i < clone->places.count; i++) {
        const ClonePlace *place = &clone->places.items[i];
        uint32_t group = map_get(&matching->groups, function_key(place->file, place->function));
        if (group && (*map_at(met, (uint64_t)own << 32 | group))++)
            return true;
        is_touched |= matching->comparison->lineage.claimed[place->file] != NULL;
    }
    return !is_touched;
}

static void note_base_group(SimilarComparison *matching, const Clone *clone) {
    for (size_t i = 0; i < clone->places.count + clone->twins.count; i++) {
        const ClonePlace *place = clone_place_or_twin(clone, i);
        *map_at(&matching->was_similar, function_key(place->file, place->function)) = true;
    }
}

static void compare(const Comparison *comparison, const Rule *rule) {
    const Review *base = comparison->lineage.base, *head = comparison->lineage.head;
    Map empty = {.arena = comparison->arena}, met = empty;
    SimilarComparison matching = {comparison, &comparison->functions.base, &comparison->functions.head, empty,
                                  empty};
    for (size_t i = 0; i < base->clones.count; i++)
        if (base->clones.items[i].is_similar)
            note_base_group(&matching, &base->clones.items[i]);
    for (size_t i = 0; i < head->findings.count; i++)
        if (head->findings.items[i].rule == rule)
            judge(&matching, i);
    for (size_t i = 0; i < base->findings.count; i++)
        if (base->findings.items[i].rule == rule)
            comparison->survives[i] =
                survives(&matching, &base->clones.items[base->findings.items[i].clone], &met);
}

const Rule rule_similar_code = {
    .id = "similar-code",
    .severity = SEVERITY_NOTE,
    .options = {{&option_min_tokens, 50},
                {&option_min_lines, 8},
                {&option_min_similarity, 0.8},
                {&option_include_tests, false}},
    .cost = {15, 0, PART_DUPLICATION, 0.25},
    .what = "A function was copied and then edited.",
    .why = "The two will drift further apart, and a fix made in one is missed in the other.",
    .notes = "[Similar functions](similar-code.md) has the method and its blind spots.",
    .bad = "--- export.py\n"
           "def export_users(db, out):\n"
           "    rows = db.query(User).order_by(db.id).all()\n"
           "    for row in rows:\n"
           "        out.write(row.id, row.name, row.created.isoformat())\n"
           "    out.flush()\n"
           "def export_orders(db, out):\n"
           "    rows = db.query(Order).order_by(db.id).all()\n"
           "    out.header()\n"
           "    for row in rows:\n"
           "        out.write(row.id, row.name, row.created.isoformat())\n"
           "    out.flush()\n",
    .good = "--- export.py\n"
            "def export(db, table, out): ...\n",
    .example_options = "min_lines=4",
    .action = "Merge the functions like",
    .advice = "Keep one of them, and pass in what differs.",
    .check_project = check_project,
    .compare = compare,
    .blame = blame,
    .needs_all_files = true,
    .known_by = KNOWN_BY_FUNCTION,
    .is_off = true,
};
