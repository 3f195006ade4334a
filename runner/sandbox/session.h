/* A Python or Node.js interpreter that stays alive in a sandbox. One thread uses a session at a time. */
#pragma once

#include "runner/job/result.h"

typedef struct Session Session;

/* Asked several times a second during a call. */
typedef struct {
    bool (*is_given_up)(void *context); /* may be NULL */
    void *context;
} CancelCheck;

typedef struct {
    RunResult run;  /* its `reply` is the value of the last expression */
    bool restarted; /* the state is gone: the interpreter was replaced during the call, or before it */
} SessionResult;

bool session_has_language(const char *language);
/* `base` gives the back end and the limits; those on time and output are for each call. What it points to
 * must outlive the session. The code can read and import the folder `project`, unless that is NULL. NULL if
 * the interpreter does not start. End with session_close. */
Session *session_open(const Job *base, const char *language, const char *project, Error *err);
/* None of `limits` may be above the session's. At the time limit, or when the caller gives up, the code
 * is interrupted; if that does not stop it, the interpreter is replaced. The result belongs to `arena`. */
SessionResult session_call(Session *session, Str code, const Limits *limits, CancelCheck cancel,
                           Arena *arena);
/* Has the interpreter killed, without waiting. Only session_close may follow. */
void session_stop(Session *session);
/* Accepts NULL. */
void session_close(Session *session);
