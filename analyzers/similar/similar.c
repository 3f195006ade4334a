#include <math.h>

#include "analyzers/similar/search.h"

static bool takes_part(const SimilarInput *input, const Sketch *sketch) {
    const Facts *facts = input->facts;
    /* A long parameter list over a few assignments is alike in functions that nobody copied. */
    bool has_body = sketch->tokens >= sketch->header_tokens + input->min_tokens * 0.8;
    return has_body && sketch->tokens >= input->min_tokens && sketch->lines >= input->min_lines &&
           !(input->skips_tests && facts->test_tokens.count &&
             facts->functions.items[sketch->function].is_test);
}

/* The innermost member around the function that comes next in the file, or NO_INDEX. */
static uint32_t parent_of_next(const SimilarSearch *search, uint32_t file, const Sketch *sketch) {
    if (!sketch->is_nested || search->members.count == search->first[file])
        return NO_INDEX;
    uint32_t parent = (uint32_t)search->members.count - 1;
    uint32_t start = search->files[file].facts->functions.items[sketch->function].first_token;
    while (parent != NO_INDEX && member_function(search, parent)->end_token <= start)
        parent = search->members.items[parent].parent;
    return parent;
}

static void list_members(SimilarSearch *search, size_t count) {
    size_t most = 0;
    for (size_t file = 0; file < count; file++)
        most += search->files[file].facts ? search->files[file].facts->sketches.count : 0;
    search->members.items = arena_take(search->scratch, most * sizeof(Member));
    for (uint32_t file = 0; file < count; file++) {
        const SimilarInput *input = &search->files[file];
        for (size_t i = 0; input->facts && i < input->facts->sketches.count; i++) {
            const Sketch *sketch = &input->facts->sketches.items[i];
            if (!takes_part(input, sketch))
                continue;
            uint32_t next = (uint32_t)search->members.count;
            search->members.items[next] = (Member){.sketch = sketch,
                                                   .file = file,
                                                   .leader = next,
                                                   .partner = NO_INDEX,
                                                   .parent = parent_of_next(search, file, sketch),
                                                   .weakest = 100};
            search->members.count++;
        }
        search->first[file + 1] = (uint32_t)search->members.count;
    }
}

static ClonePlace place_of(const SimilarSearch *search, uint32_t index, uint32_t partner) {
    const Member *member = &search->members.items[index];
    const FunctionFacts *function = member_function(search, index);
    return (ClonePlace){.file = member->file,
                        .token = function->first_token,
                        .line = function->line,
                        .end_line = function->end_line,
                        .function = member->sketch->function,
                        .partner = partner,
                        .similarity = member->strongest / 100.0};
}

/* `numbers` gets each linked member's place in its clone, and `owners` each group's clone, plus one. */
static void open_groups(CloneList *clones, const SimilarSearch *search, uint32_t *numbers, uint32_t *owners,
                        Arena *arena) {
    for (uint32_t i = 0; i < search->members.count; i++) {
        const Member *member = &search->members.items[i];
        if (member->partner == NO_INDEX)
            continue;
        uint32_t *owner = &owners[member_group(search, i)];
        if (!*owner) {
            array_push(arena, *clones, (Clone){.tokens = UINT32_MAX, .is_similar = true, .similarity = 1});
            *owner = (uint32_t)clones->count;
        }
        Clone *clone = &clones->items[*owner - 1];
        clone->tokens = (uint32_t)min_size(clone->tokens, member->sketch->tokens);
        clone->similarity = fmin(clone->similarity, member->weakest / 100.0);
        numbers[i] = (uint32_t)clone->places.count;
        array_push(arena, clone->places, place_of(search, i, NO_INDEX));
    }
}

static void add_groups(CloneList *clones, const SimilarSearch *search, Arena *arena) {
    uint32_t *numbers = arena_new(search->scratch, uint32_t, search->members.count),
             *owners = arena_new(search->scratch, uint32_t, search->members.count);
    open_groups(clones, search, numbers, owners, arena);
    for (uint32_t i = 0; i < search->members.count; i++) {
        const Member *member = &search->members.items[i];
        uint32_t owner = owners[member_group(search, i)];
        if (owner && member->twin == i)
            clones->items[owner - 1].places.items[numbers[i]].partner = numbers[member->partner];
        else if (owner)
            array_push(arena, clones->items[owner - 1].twins, place_of(search, i, numbers[member->twin]));
    }
}

void similar_find(CloneList *clones, const SimilarInput *files, size_t count, SimilarHints *hints,
                  Arena *arena) {
    Arena scratch = {0};
    SimilarSearch search = {.files = files,
                            .first = arena_new(&scratch, uint32_t, count + 1),
                            .hints = hints,
                            .scratch = &scratch};
    list_members(&search, count);
    if (search.members.count > 1) {
        similar_join_twins(&search, clones);
        similar_link(&search, similar_candidates(&search));
        add_groups(clones, &search, arena);
    }
    arena_free(&scratch);
}
