/* What is believed on each of the paths that reach a place. A list of paths is NULL where none does. A
 * function that returns a list takes over those that it is given. */
#pragma once

#include "analyzers/semantic/term.h"

enum { MOST_BELIEFS = 32, MOST_PATHS = 8 };

typedef enum {
    IS_TRUE,
    IS_FALSE,
    IS_NULL,
    IS_NOT_NULL,
    WAS_USED,
    IS_UNSET,
    IS_OWNED,
    IS_RELEASED,
    IS_LOCKED
} BeliefKind;

/* A set of local variables, by their numbers modulo 63, and of all other storage. */
typedef uint64_t Storage;

#define IN_MEMORY ((Storage)1 << 63)
#define ALL_STORAGE (~(Storage)0)
#define ALL_KINDS (~0U)
#define KINDS_OF_VALUE (1U << IS_TRUE | 1U << IS_FALSE | 1U << IS_NULL | 1U << IS_NOT_NULL)

/* An expression that a belief is about. */
typedef struct {
    Storage reads;
    uint32_t key;
} Topic;

typedef struct {
    Storage reads;
    const Term *origin;
    uint32_t key;
    uint32_t doubt; /* 0, or a test that it passed while others lacked it: twice its number, plus the side */
    uint32_t partial_at; /* the latest test before which only some paths had it */
    uint8_t kind;
    bool divides;   /* paths that differ in it are kept apart */
    bool is_tested; /* and not assigned */
    bool is_lent;   /* what is owned was passed to a function */
} Belief;

typedef struct Path {
    struct Path *next;
    uint32_t count;
    bool is_unlikely; /* it may well be impossible, so it is no ground for a finding */
    Belief beliefs[MOST_BELIEFS];
} Path;

typedef struct {
    Path *spare;
    Arena *arena;
} PathPool;

/* One path that knows nothing. */
Path *path_new(PathPool *pool);
Path *paths_copy(PathPool *pool, const Path *paths);
/* Returns NULL. */
Path *paths_drop(PathPool *pool, Path *paths);
Path *paths_join(PathPool *pool, Path *a, Path *b);

/* NULL if the path does not have it. */
Belief *path_belief(Path *path, uint32_t key, BeliefKind kind);
/* A path that is full does not learn it. */
void path_learn(Path *path, Belief belief);
void paths_learn(Path *paths, Belief belief);
/* Forgets the beliefs of those kinds, which are bits, about anything that reads `storage`. */
void paths_forget(Path *paths, Storage storage, unsigned kinds);
void paths_forget_belief(Path *paths, uint32_t key, BeliefKind kind);
bool paths_own_any(const Path *paths);
void paths_mark_unlikely(Path *paths);
/* The belief if every path has it, else NULL. */
const Belief *paths_agree(Path *paths, uint32_t key, BeliefKind kind);
/* The belief if a likely path has it beyond doubt, else NULL. */
const Belief *paths_suspect(Path *paths, uint32_t key, BeliefKind kind);

/* Call it before a test with that number. */
void paths_note_partial(Path *paths, uint32_t test);
/* After the test: doubts what was partial and is on both sides. Joining the two sides lifts the doubt. */
void paths_doubt(Path *yes, Path *no, uint32_t test);
/* Doubts the nulls that a test inside the span showed. */
void paths_doubt_origin(Path *paths, Span span);
/* For a choice that is not followed. */
void paths_doubt_for_good(Path *paths);
