/* Did a change fix something, break nothing, and leave the code no worse? */
#pragma once

#include "runner/results/tester.h"
#include "runner/verify/crossing.h"
#include "runner/verify/gate.h"

typedef struct {
    Tester tester;
    size_t repeats;
    bool expects_fix;
    StringList allowed;        /* patterns for the tests that may change; "" for all */
    const char *consent_label; /* that a maintainer can set, where this CI system shows labels; else NULL */
    StringList must_fix;       /* patterns for tests that must go from failing to passing */
    EditList hidden;           /* further tests, as edits of the working tree */
    size_t mutants;            /* how many to try at most */
    const TestRun *baseline;   /* a run of the old snapshot that is at hand, or NULL */
    /* Told before and after each run. May be NULL. */
    void (*announce)(Crossing crossing, const TestRun *finished);
} VerifyRequest;

/* The result belongs to `workspace`, which gives the rules, and to `arena`, which must not be the
 * workspace's. Fails if the tests cannot be started or the review cannot be made. */
bool verify(Verification *out, const Delta *delta, const VerifyRequest *request, Workspace *workspace,
            Arena *arena, Error *err);
