/* Matchers are what a run plugs in to look at each file: query rules and plugins. What one finds is a pure
 * function of a file's bytes, its language and the matcher's key. It goes into the `matches` and `measures`
 * of a Facts. Between matchers_open and matchers_close, all functions are thread-safe. */
#pragma once

#include "analyzers/languages/languages.h"
#include "analyzers/syntax/tree.h"
#include "model/facts.h"
#include "model/settings.h"
#include "rules/rules.h"

typedef struct Matchers Matchers;
typedef struct Matcher Matcher;

/* Loads the plugins at `plugin_paths` and adds their rules and metrics to `settings`. Checks the rule file's
 * queries, as far as that is cheap. All belongs to `arena`. Call matchers_close whether this succeeds or not.
 */
bool matchers_open(Matchers **out, Settings *settings, StringList plugin_paths, Arena *arena, Error *err);
/* Accepts NULL. */
void matchers_close(Matchers *matchers);
/* Compiles the rule file's queries now, instead of when a file calls for them. */
bool matchers_compile(Matchers *matchers, Error *err);
/* Fails if a query has turned out not to compile, or was stopped on several files. */
bool matchers_are_sound(const Matchers *matchers, Error *err);

typedef struct {
    Matcher **items;
    size_t count;
    uint64_t key; /* of them all; never 0 */
} MatcherSet;

/* Those that apply to the file, in `arena`. */
MatcherSet matchers_for(const Matchers *matchers, const char *path, const char *language, Arena *arena);
/* The one for an index into the settings' queries. */
Matcher *matchers_query(const Matchers *matchers, size_t index);
uint64_t matcher_key(const Matcher *matcher);

typedef struct {
    Tree *tree;
    const Facts *facts;
    Facts *found; /* grows in `arena`. A matcher that fails leaves a match of unreviewed-file in it. */
    Arena *arena;
    double *seconds_used; /* by all queries on this file; may be NULL where there is just one */
} MatchJob;

/* Does what needs no syntax tree. True if matcher_finish is still to be called. */
bool matcher_start(Matcher *matcher, const MatchJob *job);
void matcher_finish(Matcher *matcher, const MatchJob *job);
/* Adds the matches of the `secret` rule, which is built in and reads every file. */
void match_credentials(const MatchJob *job);

/* The first step for the rules for secrets. True, with their matches incomplete, if one needs the second. */
bool matchers_start_secrets(const Matchers *matchers, const MatchJob *job);
/* Both steps, for every rule for secrets in the file's language. */
void matchers_find_secrets(const Matchers *matchers, const MatchJob *job);
/* Changes whenever the rules for secrets do. */
uint64_t matchers_secrets_key(const Matchers *matchers);

/* Adds the matches in the file at `index` to the review's findings, in `arena`. */
void matches_report(Review *review, uint32_t index, Arena *arena);
