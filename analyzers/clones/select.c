#include "analyzers/clones/search.h"
#include "base/hash.h"

/* A clone that reaches only this many lines into a neighbouring function is not about it. */
enum { STRAY_LINES = 3 };

enum { LINE_DUPLICATED = 1, LINE_REPORTED = 2 };

/* The part of a group that is kept, as offsets from its members' first tokens. */
typedef struct {
    uint32_t begin, end;
} Extent;

static const Facts *facts_of(const Search *search, Member member) {
    return search->files[member.file].facts;
}

static LineRange lines_of(const Search *search, Member member, uint32_t length) {
    return facts_token_lines(facts_of(search, member), member.token, length);
}

/* Whether a line starts `offset` tokens in. Copies can be laid out differently, so either of two will do. */
static bool is_line_break(const Search *search, Group group, uint32_t offset) {
    for (uint32_t i = 0; i < 2; i++) {
        const Facts *facts = facts_of(search, group.members[i]);
        uint32_t token = group.members[i].token + offset;
        if (token == facts->tokens.count ||
            facts->token_lines.items[facts_token_line(facts, token)].first_token == token)
            return true;
    }
    return false;
}

/* The outermost function that holds the token at `edge` but does not reach the one at `other`. */
static const FunctionFacts *edge_function(const Facts *facts, uint32_t edge, uint32_t other) {
    const FunctionFacts *found = NULL;
    uint32_t index = facts_function_at(facts, facts_line_of_token(facts, edge));
    for (; index != NO_INDEX; index = facts->functions.items[index].parent) {
        const FunctionFacts *function = &facts->functions.items[index];
        if (function->first_token <= other && other < function->end_token)
            break;
        if (function->first_token <= edge && edge < function->end_token)
            found = function;
    }
    return found;
}

static bool is_stray(const Facts *facts, uint32_t begin, uint32_t end) {
    return facts_token_line(facts, end - 1) - facts_token_line(facts, begin) < STRAY_LINES;
}

static bool is_in_header(const Facts *facts, uint32_t token) {
    uint32_t line = facts_line_of_token(facts, token);
    uint32_t function = facts_function_at(facts, line);
    return function != NO_INDEX && facts->functions.items[function].line == line;
}

static void trim_neighbours(Extent *extent, const Facts *facts, uint32_t start) {
    uint32_t first = start + extent->begin, last = start + extent->end - 1;
    const FunctionFacts *before = edge_function(facts, first, last),
                        *after = edge_function(facts, last, first);
    if (before && before->first_token < first && !is_in_header(facts, first) &&
        is_stray(facts, first, before->end_token))
        extent->begin = before->end_token - start;
    if (after && after->end_token > last + 1 && is_stray(facts, after->first_token, last + 1))
        extent->end = after->first_token - start;
}

/* A match spills over into whatever its neighbours happen to share: a closing brace, a return type. */
static void trim(const Search *search, Group *group) {
    Member first = group->members[0];
    const Facts *facts = facts_of(search, first);
    const TokenCode *tokens = member_tokens(search, first);
    Extent extent = {0, group->length};
    trim_neighbours(&extent, facts, first.token);
    while (extent.begin < extent.end && (code_class(tokens[extent.begin]) == CODE_CLOSER ||
                                         !(is_line_break(search, *group, extent.begin) ||
                                           is_in_header(facts, first.token + extent.begin))))
        extent.begin++;
    while (extent.end > extent.begin && !is_line_break(search, *group, extent.end))
        extent.end--;
    if (extent.end <= extent.begin) /* all on one line */
        return;
    for (uint32_t i = 0; i < group->count; i++)
        group->members[i].token += extent.begin;
    group->length = extent.end - extent.begin;
}

/* Keeps the places whose own file's limits the group meets. */
static void apply_limits(const Search *search, Group *group) {
    size_t most_lines = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        LineRange lines = lines_of(search, group->members[i], group->length);
        most_lines = max_size(most_lines, lines.last - lines.first + 1);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        const CloneInput *file = &search->files[group->members[i].file];
        if (group->length >= file->min_tokens && most_lines >= file->min_lines)
            group->members[kept++] = group->members[i];
    }
    group->count = kept;
}

/* An override or an overload has to repeat the parameters. That is no copy unless the body is one too. */
static bool is_only_signature(const Search *search, Group group) {
    const Facts *facts = facts_of(search, group.members[0]);
    LineRange range = lines_of(search, group.members[0], group.length);
    uint32_t first = facts->token_lines.items[range.first].line,
             last = facts->token_lines.items[range.last].line;
    uint32_t index = facts_function_at(facts, (first + last) / 2);
    if (index == NO_INDEX)
        return false;
    const FunctionFacts *function = &facts->functions.items[index];
    return first + STRAY_LINES >= function->start_line && (first + last) / 2 >= function->line &&
           last < function->signature_line + STRAY_LINES &&
           group.members[0].token + group.length < function->end_token;
}

static int compare_groups(const void *left, const void *right) {
    const Group *a = left, *b = right;
    if (a->length != b->length)
        return compare_sizes(b->length, a->length);
    if (a->count != b->count)
        return compare_sizes(b->count, a->count);
    int order = 0;
    for (uint32_t i = 0; order == 0 && i < a->count; i++)
        order = compare_sizes((size_t)a->members[i].file << 32 | a->members[i].token,
                              (size_t)b->members[i].file << 32 | b->members[i].token);
    return order;
}

/* Whether a place is mostly lines that no longer group has shown, or has a clone's worth of them. */
static bool adds_news(const Search *search, Group group) {
    for (uint32_t i = 0; i < group.count; i++) {
        Member member = group.members[i];
        const Facts *facts = facts_of(search, member);
        LineRange lines = lines_of(search, member, group.length);
        const uint8_t *marks = search->duplicated[member.file];
        size_t unseen = 0;
        for (size_t line = lines.first; line <= lines.last; line++)
            if (!marks || !(marks[line] & LINE_REPORTED))
                unseen += facts_line_end(facts, line) - facts->token_lines.items[line].first_token;
        if (unseen * 2 > group.length || unseen >= search->files[member.file].min_tokens)
            return true;
    }
    return false;
}

static void mark_lines(const Search *search, Group group, uint8_t mark, Arena *result) {
    for (uint32_t i = 0; i < group.count; i++) {
        uint8_t **marks = &search->duplicated[group.members[i].file];
        if (!*marks)
            *marks = arena_new(result, uint8_t, facts_of(search, group.members[i])->token_lines.count);
        LineRange lines = lines_of(search, group.members[i], group.length);
        for (size_t line = lines.first; line <= lines.last; line++)
            (*marks)[line] |= mark;
    }
}

static Clone make_clone(const Search *search, Group group, Arena *result) {
    Clone clone = {.tokens = group.length, .is_exact = true};
    const TokenCode *first = member_tokens(search, group.members[0]);
    for (uint32_t i = 0; i < group.length; i++)
        clone.shape = hash_mix(clone.shape, code_shape(first[i]));
    for (uint32_t i = 0; i < group.count; i++) {
        Member member = group.members[i];
        const TokenLine *lines = facts_of(search, member)->token_lines.items;
        const TokenCode *tokens = member_tokens(search, member);
        LineRange range = lines_of(search, member, group.length);
        array_push(result, clone.places,
                   (ClonePlace){member.file, member.token, lines[range.first].line, lines[range.last].line});
        for (uint32_t j = 0; clone.is_exact && j < group.length; j++)
            clone.is_exact = code_spelling(tokens[j]) == code_spelling(first[j]);
    }
    return clone;
}

CloneList select_clones(const Search *search, GroupList groups, Arena *result) {
    size_t kept = 0;
    for (size_t i = 0; i < groups.count; i++) {
        trim(search, &groups.items[i]);
        apply_limits(search, &groups.items[i]);
        if (groups.items[i].count > 1 && !is_only_signature(search, groups.items[i]))
            groups.items[kept++] = groups.items[i];
    }
    groups.count = kept;
    array_sort(groups, compare_groups);

    CloneList clones = {0};
    for (size_t i = 0; i < groups.count; i++) {
        bool is_news = adds_news(search, groups.items[i]);
        mark_lines(search, groups.items[i], is_news ? LINE_REPORTED : LINE_DUPLICATED, result);
        if (is_news)
            array_push(result, clones, make_clone(search, groups.items[i], result));
    }
    return clones;
}
