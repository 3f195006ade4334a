#include "analyzers/clones/search.h"
#include "base/hash.h"
#include "base/map.h"

/* Places that also match further left belong to an earlier seed, and serve here only as partners.
 * A few are enough, and keeping all would be quadratic among many slightly different copies. */
enum { PARTNER_LIMIT = 64 };

#define END_OF_FILE UINT64_MAX

/* A member with what it has at the position where its group splits. */
typedef struct {
    uint64_t next;
    Member member;
} Branch;

typedef struct {
    const Search *search;
    GroupList pending, found;
    Map restarted;
    Arena scratch; /* lasts one step */
} Extender;

static uint32_t tokens_left(const Search *search, Member member) {
    return (uint32_t)search->files[member.file].facts->tokens.count - member.token;
}

static bool overlaps(Member a, Member b, uint32_t length) {
    return a.file == b.file && a.token + length > b.token;
}

/* Of places that run into each other, as in a repeated line, only the first is kept. */
static void drop_overlapping(Group *group, uint32_t length) {
    uint32_t kept = 1;
    Member previous = group->members[0];
    for (uint32_t i = 1; i < group->count; i++) {
        Member member = group->members[i];
        if (!overlaps(previous, member, length))
            group->members[kept++] = member;
        previous = member;
    }
    group->count = kept;
}

static void drop_spare_partners(Extender *extender, Group *group) {
    Map seen = {.arena = &extender->scratch};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < group->count; i++)
        if (group->count <= PARTNER_LIMIT || ++*map_at(&seen, group->members[i].left) <= PARTNER_LIMIT)
            group->members[kept++] = group->members[i];
    group->count = kept;
}

/* How far the places could grow before one reaches the next. */
static uint32_t room_between(Group group) {
    uint32_t room = UINT32_MAX;
    for (uint32_t i = 1; i < group.count; i++)
        if (group.members[i - 1].file == group.members[i].file)
            room = (uint32_t)min_size(room, group.members[i].token - group.members[i - 1].token);
    return room;
}

static uint32_t common_length(const Search *search, Group group, uint32_t limit) {
    const TokenCode *first = member_tokens(search, group.members[0]);
    limit = (uint32_t)min_size(limit, tokens_left(search, group.members[0]));
    for (uint32_t i = 1; i < group.count; i++) {
        const TokenCode *other = member_tokens(search, group.members[i]);
        uint32_t length = group.length;
        limit = (uint32_t)min_size(limit, tokens_left(search, group.members[i]));
        while (length < limit && (first[length] == other[length] ||
                                  code_within(first[length], length) == code_within(other[length], length)))
            length++;
        limit = length;
    }
    return limit;
}

static int compare_branches(const void *left, const void *right) {
    const Branch *a = left, *b = right;
    if (a->next != b->next)
        return compare_sizes(a->next, b->next);
    return a->member.file != b->member.file ? compare_sizes(a->member.file, b->member.file)
                                            : compare_sizes(a->member.token, b->member.token);
}

static void keep(Extender *extender, Group group) {
    Arena *arena = extender->search->arena;
    if (group.length < extender->search->window)
        return;
    group.members = arena_copy(arena, group.members, group.count * sizeof(Member));
    array_push(arena, extender->found, group);
}

/* A renaming can break down over a name last used further back than a window, which no seed shows.
 * The match that starts just after that use is then a clone of its own. */
static void restart_after_conflict(Extender *extender, Group group) {
    const Search *search = extender->search;
    uint32_t nearest = UINT32_MAX;
    for (uint32_t i = 0; i < group.count; i++) {
        bool has_more = tokens_left(search, group.members[i]) > group.length;
        TokenCode code = has_more ? member_tokens(search, group.members[i])[group.length] : 0;
        if (code_class(code) != CODE_VARIABLE)
            return;
        nearest = code_distance(code) ? (uint32_t)min_size(nearest, code_distance(code)) : nearest;
    }
    if (nearest < search->window || nearest > group.length)
        return;
    Member *members = arena_copy(search->arena, group.members, group.count * sizeof(Member));
    uint64_t key = 0;
    for (uint32_t i = 0; i < group.count; i++) {
        members[i].token += group.length - nearest + 1;
        key = members[i].left = hash_mix(key, (uint64_t)members[i].file << 32 | members[i].token);
    }
    if ((*map_at(&extender->restarted, key))++ == 0)
        array_push(search->arena, extender->pending, (Group){members, group.count, 0});
}

static Branch *sorted_branches(Extender *extender, Group group) {
    Branch *branches = arena_take(&extender->scratch, group.count * sizeof(Branch));
    for (uint32_t i = 0; i < group.count; i++) {
        Member member = group.members[i];
        branches[i] = (Branch){END_OF_FILE, member};
        if (tokens_left(extender->search, member) > group.length)
            branches[i].next =
                code_within(member_tokens(extender->search, member)[group.length], group.length);
    }
    sort_items(branches, group.count, sizeof(Branch), compare_branches);
    return branches;
}

/* Whether some place can go on with no other, neither to the left nor to the right. */
static bool has_witness(Extender *extender, const Branch *branches, uint32_t count) {
    Map lefts = {.arena = &extender->scratch};
    for (uint32_t i = 0; i < count; i++)
        ++*map_at(&lefts, branches[i].member.left);
    for (uint32_t i = 0; i < count; i++) {
        uint64_t next = branches[i].next;
        bool has_company =
            (i > 0 && branches[i - 1].next == next) || (i + 1 < count && branches[i + 1].next == next);
        if ((next == END_OF_FILE || !has_company) && map_get(&lefts, branches[i].member.left) == 1)
            return true;
    }
    return false;
}

static void split(Extender *extender, Group group) {
    const Branch *branches = sorted_branches(extender, group);
    if (has_witness(extender, branches, group.count))
        keep(extender, group);
    restart_after_conflict(extender, group);
    for (uint32_t begin = 0, end = 0; begin < group.count && branches[begin].next != END_OF_FILE;
         begin = end) {
        for (end = begin; end < group.count && branches[end].next == branches[begin].next; end++)
            group.members[end] = branches[end].member;
        array_push(extender->search->arena, extender->pending,
                   (Group){group.members + begin, end - begin, group.length + 1});
    }
}

static bool starts_here(Group group) {
    for (uint32_t i = 1; i < group.count; i++)
        if (group.members[i].left != group.members[0].left)
            return true;
    return false;
}

static void step(Extender *extender, Group group) {
    drop_overlapping(&group, (uint32_t)max_size(group.length, extender->search->window));
    if (!starts_here(group))
        return;
    if (group.length == 0)
        drop_spare_partners(extender, &group);
    uint32_t room = room_between(group);
    group.length = common_length(extender->search, group, room);
    if (group.length < room) {
        split(extender, group);
        return;
    }
    /* Copies that stand end to end are a group as they are. */
    keep(extender, group);
    drop_overlapping(&group, room + 1);
    array_push(extender->search->arena, extender->pending, group);
}

GroupList extend_seeds(const Search *search, GroupList seeds) {
    Extender extender = {.search = search, .pending = seeds, .restarted = {.arena = search->arena}};
    while (extender.pending.count) {
        step(&extender, extender.pending.items[--extender.pending.count]);
        arena_reset(&extender.scratch);
    }
    arena_free(&extender.scratch);
    return extender.found;
}
