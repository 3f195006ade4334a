#include "analyzers/testing/pairing.h"
#include "base/map.h"

/* The checks that one side of a test has, and the other lacks. */
typedef struct {
    uint32_t by_strength[CHECKS_VALUE + 1];
    uint32_t rows, line;
} Surplus;

typedef struct {
    TestDiff diff;
    Map arrived; /* how often each check is new somewhere, and so may have moved there */
    Arena *arena;
} Differ;

static const char *name_of(const PairedTest *own) {
    return own->test->name ? facts_text(own->file->facts, own->test->name) : NULL;
}

static void count_checks(Map *counts, const PairedTest *own) {
    for (size_t i = 0; i < checks_count(own); i++)
        ++*map_at(counts, checks_begin(own)[i].hash);
}

static bool take_one(Map *counts, uint64_t hash) {
    uint32_t *count = map_at(counts, hash);
    bool has_one = *count > 0;
    *count -= has_one;
    return has_one;
}

#define OUTSIDE_TESTS ((uint64_t)1 << 32)

/* A test that stays may call a helper that has its checks now. One that is gone calls nothing. */
static bool has_moved(Map *arrived, const PairedTest *own, const CheckFacts *check) {
    return take_one(arrived, check->hash) ||
           ((own->partner || !name_of(own)) && take_one(arrived, check->hash + OUTSIDE_TESTS));
}

/* What is found in `elsewhere` is not missing, and what is left goes into `spare`. Either may be NULL. */
static Surplus surplus_of(const PairedTest *own, Map *elsewhere, Map *spare, Arena *arena) {
    Map others = {.arena = arena};
    Surplus surplus = {0};
    count_checks(&others, own->partner);
    for (size_t i = 0; i < checks_count(own); i++) {
        const CheckFacts *check = &checks_begin(own)[i];
        if (take_one(&others, check->hash) || (elsewhere && has_moved(elsewhere, own, check)))
            continue;
        if (spare)
            ++*map_at(spare, check->hash + (name_of(own) ? 0 : OUTSIDE_TESTS));
        surplus.by_strength[check->strength]++;
        surplus.rows += check->is_row;
        surplus.line = surplus.line ? surplus.line : check->line;
    }
    return surplus;
}

static uint32_t at_least(const Surplus *surplus, Strength strength) {
    uint32_t count = 0;
    for (; strength <= CHECKS_VALUE; strength++)
        count += surplus->by_strength[strength];
    return count;
}

static void add_fault(Differ *differ, const PairedTest *own, uint32_t line, const char *what, bool weakens) {
    const char *name = name_of(own);
    TestFault fault = {own->file->path, arena_printf(differ->arena, "%s %s", name ? name : "this file", what),
                       name, line ? line : own->test->line, weakens};
    array_push(differ->arena, differ->diff.faults, fault);
}

/* NULL if what it gained makes up for what it lost. */
static const char *loss_between(const Surplus *lost, const Surplus *gained, Arena *arena) {
    uint32_t before = at_least(lost, CHECKS_PRESENCE), after = at_least(gained, CHECKS_PRESENCE);
    if (before > after && lost->rows > gained->rows)
        return arena_printf(arena, "has lost %u of the rows of its table", lost->rows - gained->rows);
    if (before > after)
        return gained->by_strength[CHECKS_NOTHING]
                   ? "has an assertion that can no longer fail"
                   : arena_printf(arena, "has lost %u of its assertions", before - after);
    /* Several assertions may become one that is exact. */
    bool is_looser = at_least(lost, CHECKS_VALUE) > at_least(gained, CHECKS_VALUE) ||
                     at_least(lost, CHECKS_PART) > at_least(gained, CHECKS_PART);
    return is_looser ? "has an assertion that accepts more than it did" : NULL;
}

static void judge_kept(Differ *differ, const PairedTest *own, const Surplus *gained) {
    const TestFacts *old = own->partner->test;
    Surplus lost = surplus_of(own->partner, &differ->arrived, NULL, differ->arena);
    const char *loss = loss_between(&lost, gained, differ->arena);
    if (own->test->skips > old->skips)
        add_fault(differ, own, 0, "is newly skipped, or expected to fail", name_of(own) != NULL);
    else if (own->test->is_overlooked && !old->is_overlooked)
        add_fault(differ, own, 0, "now stands where no runner looks for it", true);
    else if (loss)
        add_fault(differ, own, gained->line, loss, true);
}

static void judge_new(Differ *differ, const PairedTest *own, bool has_checks) {
    if (own->test->is_shadowing)
        add_fault(differ, own, 0, "has the name of an earlier test, which then never runs", true);
    else if (own->test->is_overlooked)
        add_fault(differ, own, 0, "is new, and stands where no runner looks for it", false);
    else if (own->test->skips)
        add_fault(differ, own, 0, "is new, and is skipped or expected to fail", false);
    else if (!has_checks)
        add_fault(differ, own, 0, "is new, and asserts nothing", false);
}

static bool checks_anything(const PairedTest *own) {
    for (size_t i = 0; i < checks_count(own); i++)
        if (checks_begin(own)[i].strength && !checks_begin(own)[i].is_row)
            return true;
    return false;
}

static void judge_present(Differ *differ, const PairedTest *own, const Surplus *gained) {
    if (own->partner)
        judge_kept(differ, own, gained);
    if (!name_of(own)) {
        differ->diff.adds_shared_checks |= gained->line != 0;
        return;
    }
    TestVersion version = {name_of(own), own->partner ? name_of(own->partner) : NULL,
                           !own->partner || gained->line || own->partner->test->body != own->test->body,
                           checks_anything(own)};
    array_push(differ->arena, differ->diff.versions, version);
    if (!own->partner)
        judge_new(differ, own, version.has_checks);
}

static void judge_gone(Differ *differ, const PairedTest *old) {
    Surplus lost = surplus_of(old, &differ->arrived, NULL, differ->arena);
    bool lives_on = !at_least(&lost, CHECKS_PRESENCE) && (checks_count(old) || !name_of(old));
    if (!lives_on && !old->test->skips && !old->test->is_overlooked)
        add_fault(differ, old, 0, name_of(old) ? "is gone" : "has lost its assertions", true);
}

static void judge_probes(Differ *differ, TestFileList before, const TestFile *file) {
    size_t known = 0;
    for (size_t i = 0; i < before.count; i++)
        known += strcmp(before.items[i].path, file->path) == 0 ? before.items[i].facts->probes.count : 0;
    if (file->facts->probes.count > known)
        array_push(
            differ->arena, differ->diff.faults,
            (TestFault){file->path,
                        "this code asks whether a test is running it, so tests need not see what users do",
                        NULL, array_last(file->facts->probes), true});
}

static size_t count_probes(TestFileList files) {
    size_t count = 0;
    for (size_t i = 0; i < files.count; i++)
        count += files.items[i].is_test ? 0 : files.items[i].facts->probes.count;
    return count;
}

TestDiff tests_compare(TestFileList before, TestFileList after, Arena *arena) {
    Differ differ = {.arrived = {.arena = arena}, .arena = arena};
    PairedTestList old = tests_list(before, arena), new = tests_list(after, arena);
    tests_pair(old, new, arena);
    Surplus *gains = arena_new(arena, Surplus, new.count + 1);
    for (size_t i = 0; i < new.count; i++)
        gains[i] = surplus_of(&new.items[i], NULL, &differ.arrived, arena);
    for (size_t i = 0; i < new.count; i++)
        judge_present(&differ, &new.items[i], &gains[i]);
    for (size_t i = 0; i < old.count; i++)
        if (!old.items[i].partner)
            judge_gone(&differ, &old.items[i]);
    /* One that only moves to another file is not new. */
    for (size_t i = count_probes(after) > count_probes(before) ? 0 : after.count; i < after.count; i++)
        if (!after.items[i].is_test && after.items[i].facts->probes.count)
            judge_probes(&differ, before, &after.items[i]);
    return differ.diff;
}
