/* Measures one step, and tells which limit it has passed. Where a cgroup does not hold a limit, this is
 * the watchdog. */
#pragma once

#include <time.h>

#include "runner/warden/census.h"
#include "runner/warden/counters.h"

typedef struct {
    const Plan *plan;
    const Limits *limits; /* the plan's, or `renewed` */
    Limits renewed;
    bool is_resting;      /* a session, between its calls */
    bool has_less_memory; /* than a cgroup would hold it to */
    const Counters *counters;
    Usage now, peak;
    double started, next_sample;

    /* As they were at the start. */
    struct timespec start_date;
    Counts counts;
    double volatile_bytes, disk_allowance;

    double reaped_seconds, census_seconds, largest_process;
    double lasting_bytes, next_walk;
    double id_before_sample, id_after_sample, id_at_refusal;
    unsigned samples_over_memory;
    Arena scratch;
} Meter;

void meter_start(Meter *meter, const Plan *plan, StepKind step, const Counters *counters);
/* Of the run step. CPU time counts from here; the time limit and those on files stay as planned. */
void meter_renew(Meter *meter, const Limits *limits);
void meter_add_reaped(Meter *meter, const struct rusage *usage);
/* Takes a sample if one is due. */
Limit meter_check(Meter *meter);
/* The seconds until meter_check should next be called. */
double meter_pause(const Meter *meter);
/* Once all processes are reaped: completes `ending`, whose wall time is set, and frees the meter. */
void meter_finish(Meter *meter, Ending *ending);
