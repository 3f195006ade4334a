/* What today's rules would have said about past commits. */
#pragma once

#include "model/history.h"

/* A change of the rules that lets something pass. */
typedef struct {
    const Rule *rule;
    const Option *option;
    double value;
} Relief;

typedef Array(Relief) ReliefList;

typedef struct {
    Commit commit;
    bool passed;
    FindingList findings; /* the new and worse errors and warnings; their indexes mean nothing here */
    Array(GateResult) failed_gates;
    ReliefList reliefs; /* together they pass its gates on the number of findings */
} ReplayedCommit;

typedef struct {
    const Rule *rule;
    size_t blocked, warned; /* commits */
    ReliefList reliefs;     /* for all that it blocked */
} ReplayedRule;

typedef struct {
    Array(ReplayedCommit) commits; /* the latest first */
    Array(ReplayedRule) rules;     /* those that blocked most first */
    size_t blocked, warned;
    const char *note; /* a sentence on why there are fewer commits than were asked for, or NULL */
} Replay;
