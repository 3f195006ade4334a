/* What the matchers find in one file, with the least work. An answer that took a syntax tree is cached
 * under that matcher alone, so an edit to one query leaves the others' answers standing. */
#pragma once

#include "engine/cache/cache.h"
#include "rules/custom/matchers.h"

typedef struct {
    const Matchers *matchers;
    const char *path;
    Hash128 content; /* the key of the file's facts */
    Cache *cache;
    Arena *lasting; /* for what is put in the cache */
} MatchRequest;

/* The key of what the matcher, or the set of them, with that key finds in the file. */
Hash128 match_request_key(const MatchRequest *request, uint64_t key);
/* Fills `job->found`, which may be `job->facts`. */
void fetch_matches(const MatchRequest *request, const MatchJob *job);
