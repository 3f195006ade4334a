#pragma once

#include "search/index.h"
#include "search/query.h"
#include "search/search.h"

/* The innermost function or class at the request's place. Fails if there is none. The hit has no source yet,
 * and belongs to `arena`. */
bool hit_at(Hit *out, Index *index, const SearchRequest *request, Arena *arena, Error *err);
/* The others that pass the query's filters and have something in common with `model`, in no order. A
 * score of 1 is the same shape and the same words. */
HitList hits_like(Index *index, const Hit *model, const Query *query, Arena *arena);
