/* The routes. openapi.json describes them, and a test holds the two together. */
#pragma once

#include "app/http/exchange.h"

enum {
    ROUTE_IS_PUBLIC = 1 << 0, /* it needs no token */
    ROUTE_IS_QUICK = 1 << 1,  /* it never waits, and so is answered even when the pool is full */
    ROUTE_TAKES_TURNS = 1 << 2,
};

struct Route {
    const char *method, *pattern;
    unsigned flags;
    const char *keys; /* of the JSON object that is its body, space-separated; NULL if it takes none */
    /* Sets the reply, or fails with what is wrong with the request. */
    bool (*answer)(Exchange *exchange, Error *err);
};

/* Sets the exchange's route, or else its reply. */
bool route_find(Exchange *exchange);
/* As in a Task. */
uint64_t route_lane(const Exchange *exchange);
/* Once the body is complete. Sets the reply. */
void route_answer(Exchange *exchange);

bool answer_execute(Exchange *exchange, Error *err);
bool answer_session_create(Exchange *exchange, Error *err);
bool answer_session_list(Exchange *exchange, Error *err);
bool answer_session_delete(Exchange *exchange, Error *err);
bool answer_session_interrupt(Exchange *exchange, Error *err);
bool answer_session_execute(Exchange *exchange, Error *err);
bool answer_analyze(Exchange *exchange, Error *err);
bool answer_dashboard(Exchange *exchange, Error *err);
bool answer_search(Exchange *exchange, Error *err);
bool answer_source(Exchange *exchange, Error *err);
bool answer_search_run(Exchange *exchange, Error *err);
bool answer_metrics(Exchange *exchange, Error *err);

/* Runs the job until it ends or is given up, and replies with its result. `input` is as in RunObserver. */
void reply_with_run(Exchange *exchange, const Job *job, int input);

#define HTML_TYPE "text/html; charset=utf-8"
