/* What the files of this folder share. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "analyzers/syntax/query/query.h"
#include "rules/custom/matchers.h"

/* A query that is stopped on this many files is itself at fault. */
enum { STRIKE_LIMIT = 3 };

typedef struct {
    const Language *language;
    Query *query; /* NULL if only another dialect of the language has its nodes */
} Compiled;

/* A query rule's parts, each made when it is first needed, under `lock`. */
typedef struct {
    pthread_mutex_t lock;
    bool is_read;
    Regex *pattern;
    QueryText text;
    StringList quoted; /* the captures that the message names, in order */
    StringList pieces; /* the text before each, and after the last */
    Array(Compiled) compiled;
    const char *failure;
    atomic_uint strikes;
    Arena arena;
} QueryState;

typedef struct {
    void *library;
    const AssayPlugin *definition;
    StringList rules, metrics; /* their full names */
} Plugin;

struct Matcher {
    const QueryRule *rule; /* NULL for a plugin */
    const Rule *declared;  /* in the registry */
    QueryState state;
    Plugin plugin;
    uint64_t key;
    atomic_bool *is_run_lost; /* some rule is at fault, so no other need be tried */
    bool is_on;               /* where no override applies */
};

/* These fail only for a mistake in the rule, which they leave in `state.failure`. */
bool query_matcher_read(Matcher *matcher);
bool query_matcher_check(Matcher *matcher, bool compiles);
bool query_matcher_compile(const Query **out, Matcher *matcher, const Language *language);
/* Counts a file on which the rule was stopped. */
void query_matcher_strike(Matcher *matcher, const char *cause);
void query_matcher_free(Matcher *matcher);

bool query_matcher_start(Matcher *matcher, const MatchJob *job);
void query_matcher_finish(Matcher *matcher, const MatchJob *job);

/* Call plugin_close whether this succeeds or not. */
bool plugin_open(Matcher *matcher, const char *path, Settings *settings, Arena *arena, Error *err);
void plugin_close(Plugin *plugin);
/* Between these, a crash or an exit on this thread ends the program with exit code 2, and names the plugin.
 * They do not nest. `name` must last until the second. */
void plugin_guard_enter(const char *name);
void plugin_guard_leave(void);
void plugin_review(const Plugin *plugin, const MatchJob *job);

typedef struct {
    const char *rule, *message;
    Span span;
    bool is_secret;
} Match;

/* `cursor` starts zeroed. */
void match_add(const MatchJob *job, Match match, ColumnCursor *cursor);
/* Says that `subject` could not review the file. */
void match_add_failure(const MatchJob *job, const char *subject, const char *cause);
