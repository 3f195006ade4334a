/* The search is compared with the definition, applied to every pair of windows. */
#include "support.h"

#include "analyzers/clones/clones.h"
#include "analyzers/clones/prune.h"
#include "analyzers/clones/winnow.h"
#include "base/hash.h"
#include "model/review.h"
#include "model/token_code.h"

enum { FILES = 5, TOKENS = 400, NAMES = 12, ROUNDS = 30 };

/* A token is a variable if it is below NAMES, and otherwise fixed. Each is on a line of its own. */
typedef struct {
    uint32_t tokens[FILES][TOKENS];
} Sample;

static Facts encode(const uint32_t *tokens) {
    Facts facts = {0};
    uint32_t last_use[NAMES] = {0};
    for (uint32_t i = 0; i < TOKENS; i++) {
        TokenCode code = tokens[i];
        if (code < NAMES) {
            code = (uint32_t)CODE_VARIABLE << CODE_CLASS_SHIFT | tokens[i] << 16 |
                   (last_use[tokens[i]] ? i + 1 - last_use[tokens[i]] : 0);
            last_use[tokens[i]] = i + 1;
        }
        array_push(&test_arena, facts.tokens, code);
        array_push(&test_arena, facts.token_lines, (TokenLine){i + 1, i});
    }
    facts.fingerprints = winnow(&facts, STORED_GUARANTEE, &test_arena);
    return facts;
}

static bool is_renaming(const uint32_t *a, const uint32_t *b, uint32_t length) {
    uint32_t forward[NAMES] = {0}, backward[NAMES] = {0};
    for (uint32_t i = 0; i < length; i++) {
        if (a[i] >= NAMES || b[i] >= NAMES) {
            if (a[i] != b[i])
                return false;
        } else if (forward[a[i]] != backward[b[i]]) {
            return false;
        } else {
            forward[a[i]] = backward[b[i]] = i + 1;
        }
    }
    return true;
}

/* Random files, with stretches of each copied from the one before, renamed, and slightly damaged. */
static void make_sample(Sample *sample, uint64_t *seed) {
    for (uint32_t file = 0; file < FILES; file++) {
        uint32_t *tokens = sample->tokens[file];
        for (uint32_t i = 0; i < TOKENS; i++)
            tokens[i] = next_random(seed, 4) ? NAMES + next_random(seed, 50) : next_random(seed, NAMES);
        if (file == 0)
            continue;
        uint32_t length = 10 + next_random(seed, 300), shift = next_random(seed, 3);
        const uint32_t *from = sample->tokens[next_random(seed, file)] + next_random(seed, TOKENS - length);
        uint32_t *to = tokens + next_random(seed, TOKENS - length);
        for (uint32_t i = 0; i < length; i++)
            to[i] = from[i] < NAMES ? (from[i] + shift) % NAMES : from[i];
        to[next_random(seed, length)] = next_random(seed, NAMES);
    }
}

static bool has_twin(const Sample *sample, uint32_t file, uint32_t start, uint32_t window) {
    for (uint32_t other = 0; other < FILES; other++)
        for (uint32_t at = 0; at + window <= TOKENS && other != file; at++)
            if (is_renaming(sample->tokens[file] + start, sample->tokens[other] + at, window))
                return true;
    return false;
}

static uint32_t duplicated_by_definition(const Sample *sample, uint32_t file, uint32_t window) {
    uint32_t count = 0, covered_until = 0;
    for (uint32_t at = 0; at < TOKENS; at++) {
        if (at + window <= TOKENS && has_twin(sample, file, at, window))
            covered_until = at + window;
        count += at < covered_until;
    }
    return count;
}

static void check_groups_are_real(const Sample *sample, CloneList clones) {
    for (size_t i = 0; i < clones.count; i++) {
        const ClonePlace *places = clones.items[i].places.items;
        for (size_t j = 1; j < clones.items[i].places.count; j++)
            assert_true(is_renaming(sample->tokens[places[0].file] + places[0].token,
                                    sample->tokens[places[j].file] + places[j].token,
                                    clones.items[i].tokens));
    }
}

static const struct Case {
    const char *name;
    uint32_t window;
} cases[] = {{"the floor", CLONE_TOKENS_FLOOR},
             {"its own fingerprints", 55},
             {"the stored ones", 100},
             {"longer", 130}};

static void test_against_definition(void **state) {
    const struct Case *row = *state;
    uint64_t seed = row->window;
    size_t groups = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Sample sample;
        Facts facts[FILES];
        CloneInput inputs[FILES];
        make_sample(&sample, &seed);
        for (uint32_t file = 0; file < FILES; file++) {
            facts[file] = encode(sample.tokens[file]);
            inputs[file] = (CloneInput){.facts = &facts[file], .min_tokens = row->window, .min_lines = 1};
        }
        CloneIndex index = clones_find(inputs, FILES, NULL, &test_arena);
        check_groups_are_real(&sample, index.groups);
        for (uint32_t file = 0; file < FILES; file++)
            assert_int_equal(file_duplicated_lines(
                                 &(ReviewFile){.facts = &facts[file], .duplicated = index.duplicated[file]}),
                             duplicated_by_definition(&sample, file, row->window));
        groups += index.groups.count;
    }
    assert_true(groups >= ROUNDS);
}

enum { VERSIONS = 2 * FILES };

static uint64_t digest_of(CloneList clones) {
    uint64_t digest = 0;
    for (size_t i = 0; i < clones.count; i++)
        for (size_t j = 0; j < clones.items[i].places.count; j++) {
            ClonePlace place = clones.items[i].places.items[j];
            digest = hash_mix(hash_mix(hash_mix(digest, clones.items[i].tokens), place.file), place.token);
        }
    return digest;
}

/* The groups of the snapshot in which that many files have been edited. */
static uint64_t digest_of_search(const Facts *versions, size_t edited, uint32_t window, CloneHints *hints) {
    CloneInput inputs[FILES];
    for (size_t file = 0; file < FILES; file++) {
        size_t version = file < edited ? FILES + file : file;
        inputs[file] = (CloneInput){&versions[version], window, 1, .content = version};
    }
    return digest_of(clones_find(inputs, FILES, hints, &test_arena).groups);
}

static void make_versions(Facts *facts, FileVersion *versions, uint64_t *seed) {
    Sample sample;
    make_sample(&sample, seed);
    for (uint32_t i = 0; i < VERSIONS; i++) {
        uint32_t *tokens = sample.tokens[i % FILES];
        if (i >= FILES && next_random(seed, 3) == 0)
            memcpy(tokens + TOKENS / 2, tokens, TOKENS / 3 * sizeof *tokens);
        tokens[next_random(seed, TOKENS)] = next_random(seed, NAMES);
        facts[i] = encode(tokens);
        versions[i] = i < FILES ? (FileVersion){&facts[i], 0, i + 1}
                                : (FileVersion){&facts[i], i - FILES + 1, FILES + 1};
    }
}

static void test_pruning_changes_no_result(void **state) {
    const struct Case *row = *state;
    uint64_t seed = row->window;
    size_t before = 0, after = 0, with_clones = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Facts whole[VERSIONS], pruned[VERSIONS];
        FileVersion versions[VERSIONS];
        make_versions(whole, versions, &seed);
        const FingerprintList *lists = clones_prune(versions, VERSIONS, &test_arena);
        for (size_t i = 0; i < VERSIONS; i++) {
            pruned[i] = whole[i];
            pruned[i].fingerprints = lists[i];
            before += whole[i].fingerprints.count;
            after += lists[i].count;
        }
        for (size_t edited = 0; edited <= FILES; edited++) {
            uint64_t expected = digest_of_search(whole, edited, row->window, NULL);
            assert_int_equal(digest_of_search(pruned, edited, row->window, NULL), expected);
            with_clones += expected != 0;
        }
    }
    assert_true(with_clones >= ROUNDS && after < before / 2);
}

/* Each search starts from the leads of the one before, which was of any other snapshot. */
static void test_leads_change_no_result(void **state) {
    const struct Case *row = *state;
    uint64_t seed = row->window;
    size_t with_clones = 0, mostly_known = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Facts facts[VERSIONS];
        FileVersion unused[VERSIONS];
        CloneLeads leads = {0};
        make_versions(facts, unused, &seed);
        for (int step = 0; step < 2 * FILES; step++) {
            size_t edited = next_random(&seed, FILES + 1);
            CloneHints hints = {&leads, &test_arena};
            uint64_t expected = digest_of_search(facts, edited, row->window, NULL);
            assert_int_equal(digest_of_search(facts, edited, row->window, &hints), expected);
            leads = hints.learnt;
            with_clones += expected != 0;
            mostly_known += hints.unknown_share < 0.5;
        }
    }
    assert_true(with_clones >= ROUNDS && mostly_known >= ROUNDS);
}

static void test_leads_notice_a_copied_file(void **state) {
    const struct Case *row = *state;
    uint64_t seed = row->window;
    Sample sample;
    make_sample(&sample, &seed);
    Facts facts = encode(sample.tokens[0]);
    CloneInput inputs[] = {{&facts, row->window, 1}, {&facts, row->window, 1}};
    CloneLeads none = {0};
    CloneHints first = {&none, &test_arena}, second = {&first.learnt};
    assert_int_equal(clones_find(inputs, 1, &first, &test_arena).groups.count, 0);
    assert_int_equal(first.learnt.hashes.count, 0);
    assert_int_equal(clones_find(inputs, 2, &second, &test_arena).groups.count, 1);
}

enum { FAMILIES = 3, POOL = FAMILIES * VERSIONS };

typedef struct {
    CloneInput inputs[POOL];
    uint32_t sources[POOL], positions[POOL];
    size_t count;
} Selection;

/* Adds or removes a few files of the pool. `positions` has each one's index plus one. */
static void select_again(Selection *selection, const Facts *pool, uint32_t window, uint64_t *seed) {
    selection->count = 0;
    for (size_t i = 0; i < POOL; i++) {
        uint32_t before = selection->positions[i];
        selection->positions[i] = 0;
        if ((before != 0) == (next_random(seed, POOL / 2) == 0))
            continue;
        selection->sources[selection->count] = before - 1;
        selection->inputs[selection->count++] = (CloneInput){&pool[i], window, 1, .content = i};
        selection->positions[i] = (uint32_t)selection->count;
    }
}

static void assert_same_index(const CloneIndex *found, const CloneIndex *expected, const CloneInput *inputs) {
    assert_int_equal(digest_of(found->groups), digest_of(expected->groups));
    for (size_t i = 0; i < expected->file_count; i++) {
        assert_int_equal(found->kin[i], expected->kin[i]);
        assert_int_equal(!found->duplicated[i], !expected->duplicated[i]);
        if (expected->duplicated[i])
            assert_memory_equal(found->duplicated[i], expected->duplicated[i],
                                inputs[i].facts->token_lines.count);
    }
}

/* Each update starts from the one before, so an error would last. */
static void test_an_update_equals_a_search(void **state) {
    const struct Case *row = *state;
    uint64_t seed = row->window;
    Facts pool[POOL];
    FileVersion unused[VERSIONS];
    for (size_t i = 0; i < FAMILIES; i++)
        make_versions(pool + i * VERSIONS, unused, &seed);
    Selection selection = {0};
    CloneIndex index = clones_find(selection.inputs, 0, NULL, &test_arena);
    size_t groups = 0;
    for (int round = 0; round < 4 * ROUNDS; round++) {
        select_again(&selection, pool, row->window, &seed);
        CloneIndex expected = clones_find(selection.inputs, selection.count, NULL, &test_arena);
        index = clones_update(selection.inputs, selection.count, (EarlierClones){&index, selection.sources},
                              NULL, &test_arena);
        assert_same_index(&index, &expected, selection.inputs);
        groups += index.groups.count;
    }
    assert_true(groups >= ROUNDS);
}

int main(void) {
    return RUN_ROWS(test_against_definition, cases) + RUN_ROWS(test_pruning_changes_no_result, cases) +
           RUN_ROWS(test_leads_change_no_result, cases) + RUN_ROWS(test_an_update_equals_a_search, cases) +
           RUN_ROWS(test_leads_notice_a_copied_file, cases);
}
