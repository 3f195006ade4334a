#include "analyzers/semantic/flow/paths.h"

Path *path_new(PathPool *pool) {
    Path *path = pool->spare ? pool->spare : arena_take(pool->arena, sizeof(Path));
    pool->spare = pool->spare ? path->next : NULL;
    path->next = NULL;
    path->count = 0;
    path->is_unlikely = false;
    return path;
}

Path *paths_copy(PathPool *pool, const Path *paths) {
    Path *copies = NULL;
    for (; paths; paths = paths->next) {
        Path *copy = memcpy(path_new(pool), paths, offsetof(Path, beliefs) + paths->count * sizeof(Belief));
        copy->next = copies;
        copies = copy;
    }
    return copies;
}

Path *paths_drop(PathPool *pool, Path *paths) {
    for (Path *next = NULL; paths; paths = next) {
        next = paths->next;
        paths->next = pool->spare;
        pool->spare = paths;
    }
    return NULL;
}

Belief *path_belief(Path *path, uint32_t key, BeliefKind kind) {
    for (Belief *belief = path->beliefs; belief < path->beliefs + path->count; belief++)
        if (belief->key == key && belief->kind == kind)
            return belief;
    return NULL;
}

static uint64_t signature_of(const Path *path) {
    uint64_t sum = 0;
    for (const Belief *belief = path->beliefs; belief < path->beliefs + path->count; belief++)
        sum += belief->divides ? ((uint64_t)belief->key + 1) * (2 * belief->kind + 1) : 0;
    return sum;
}

static uint32_t joint_doubt(uint32_t a, uint32_t b) {
    return (a ^ b) == 1 ? 0 : (uint32_t)min_size(a, b);
}

static void merge(Path *into, Path *other) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < into->count; i++) {
        Belief belief = into->beliefs[i];
        const Belief *twin = path_belief(other, belief.key, belief.kind);
        if (!twin)
            continue;
        /* An unlikely path must not lift a doubt from a likely one. */
        if (into->is_unlikely == other->is_unlikely || (belief.doubt ^ twin->doubt) == 1)
            belief.doubt = joint_doubt(belief.doubt, twin->doubt);
        else if (into->is_unlikely)
            belief.doubt = twin->doubt;
        belief.is_tested &= twin->is_tested && twin->origin == belief.origin;
        belief.is_lent |= twin->is_lent;
        into->beliefs[kept++] = belief;
    }
    into->count = kept;
    into->is_unlikely &= other->is_unlikely;
}

static Path *add_path(PathPool *pool, Path *paths, Path *path) {
    uint64_t signature = paths ? signature_of(path) : 0;
    size_t count = 0;
    for (Path *known = paths; known; known = known->next) {
        if (signature_of(known) != signature && ++count < MOST_PATHS)
            continue;
        merge(known, path);
        path->next = NULL;
        paths_drop(pool, path);
        return paths;
    }
    path->next = paths;
    return path;
}

Path *paths_join(PathPool *pool, Path *a, Path *b) {
    Path *joined = NULL;
    for (Path *next = NULL; a || b; a = next) {
        if (!a) {
            a = b;
            b = NULL;
        }
        next = a->next;
        joined = add_path(pool, joined, a);
    }
    return joined;
}

void path_learn(Path *path, Belief belief) {
    if (path->count < MOST_BELIEFS && !path_belief(path, belief.key, belief.kind))
        path->beliefs[path->count++] = belief;
}

void paths_learn(Path *paths, Belief belief) {
    for (; paths; paths = paths->next)
        path_learn(paths, belief);
}

void paths_forget(Path *paths, Storage storage, unsigned kinds) {
    for (; paths; paths = paths->next)
        for (uint32_t i = paths->count; i-- > 0;)
            if ((paths->beliefs[i].reads & storage) && (kinds >> paths->beliefs[i].kind & 1))
                paths->beliefs[i] = paths->beliefs[--paths->count];
}

void paths_forget_belief(Path *paths, uint32_t key, BeliefKind kind) {
    for (; paths; paths = paths->next) {
        Belief *belief = path_belief(paths, key, kind);
        if (belief)
            *belief = paths->beliefs[--paths->count];
    }
}

void paths_mark_unlikely(Path *paths) {
    for (; paths; paths = paths->next)
        paths->is_unlikely = true;
}

const Belief *paths_agree(Path *paths, uint32_t key, BeliefKind kind) {
    const Belief *belief = NULL;
    while (paths && (belief = path_belief(paths, key, kind)))
        paths = paths->next;
    return belief;
}

const Belief *paths_suspect(Path *paths, uint32_t key, BeliefKind kind) {
    for (; paths; paths = paths->next) {
        const Belief *belief = paths->is_unlikely ? NULL : path_belief(paths, key, kind);
        if (belief && !belief->doubt)
            return belief;
    }
    return NULL;
}

void paths_note_partial(Path *paths, uint32_t test) {
    for (Path *path = paths && paths->next ? paths : NULL; path; path = path->next)
        for (Belief *belief = path->beliefs; belief < path->beliefs + path->count; belief++)
            if (belief->divides && !paths_agree(paths, belief->key, belief->kind))
                belief->partial_at = test;
}

static bool any_has(Path *paths, const Belief *belief) {
    while (paths && !path_belief(paths, belief->key, belief->kind))
        paths = paths->next;
    return paths != NULL;
}

static void doubt_side(Path *paths, Path *others, uint32_t test, uint32_t side) {
    for (; paths; paths = paths->next)
        for (Belief *belief = paths->beliefs; belief < paths->beliefs + paths->count; belief++)
            if (belief->partial_at >= test && !belief->doubt && any_has(others, belief))
                belief->doubt = 2 * test + side;
}

void paths_doubt(Path *yes, Path *no, uint32_t test) {
    doubt_side(yes, no, test, 0);
    doubt_side(no, yes, test, 1);
}

void paths_doubt_for_good(Path *paths) {
    paths_note_partial(paths, UINT32_MAX);
    for (Path *path = paths; path; path = path->next)
        for (Belief *belief = path->beliefs; belief < path->beliefs + path->count; belief++)
            belief->doubt = belief->partial_at == UINT32_MAX ? UINT32_MAX : belief->doubt;
}

void paths_doubt_origin(Path *paths, Span span) {
    for (; paths; paths = paths->next)
        for (Belief *belief = paths->beliefs; belief < paths->beliefs + paths->count; belief++)
            if (belief->kind == IS_NULL && span_holds(span, belief->origin->span.start))
                belief->doubt = UINT32_MAX;
}

bool paths_own_any(const Path *paths) {
    for (; paths; paths = paths->next)
        for (uint32_t i = 0; i < paths->count; i++)
            if (paths->beliefs[i].kind == IS_OWNED)
                return true;
    return false;
}
