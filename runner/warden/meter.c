#include "runner/warden/meter.h"

#include <math.h>
#include <signal.h>

#include "base/clock.h"
#include "runner/warden/disk.h"

#define SAMPLE_SECONDS 0.01
#define RESTING_SAMPLE_SECONDS 0.1
/* Measuring takes at most one part in this many of a processor. */
#define REST_FACTOR 5
/* With a lower limit, a run of short commands would too often look like a refusal. */
#define LEAST_TELLING_TASKS 8

void meter_start(Meter *meter, const Plan *plan, StepKind step, const Counters *counters) {
    *meter = (Meter){.plan = plan, .limits = &plan->settings.limits[step], .counters = counters};
    clock_gettime(CLOCK_REALTIME_COARSE, &meter->start_date);
    meter->counts = counters_read(counters);
    meter->volatile_bytes = disk_volatile_bytes(plan);
    meter->lasting_bytes = disk_lasting_bytes(plan, &(Census){0}, &meter->scratch);
    /* A folder that is already too full may still be used, and emptied. */
    meter->disk_allowance =
        fmax(meter->limits->of[LIMIT_DISK], isinf(meter->lasting_bytes) ? 0 : meter->lasting_bytes);
    meter->id_before_sample = meter->id_after_sample = census_last_id();
    meter->started = clock_seconds();
    meter->next_sample = meter->started + SAMPLE_SECONDS;
}

void meter_renew(Meter *meter, const Limits *limits) {
    static const Limit lowered[] = {LIMIT_MEMORY, LIMIT_PROCESSES, LIMIT_OUTPUT};
    double *own = meter->renewed.of;
    meter->renewed = meter->plan->settings.limits[STEP_RUN];
    meter->limits = &meter->renewed;
    meter->next_sample = fmin(meter->next_sample, clock_seconds() + SAMPLE_SECONDS);
    for (size_t i = 0; i < COUNT(lowered); i++)
        own[lowered[i]] = fmin(own[lowered[i]], limits->of[lowered[i]]);
    if (limits->of[LIMIT_CPU] > 0)
        own[LIMIT_CPU] = meter->now.cpu_seconds + limits->of[LIMIT_CPU];
    meter->has_less_memory = own[LIMIT_MEMORY] < meter->plan->settings.limits[STEP_RUN].of[LIMIT_MEMORY];
}

static double seconds_of(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

void meter_add_reaped(Meter *meter, const struct rusage *usage) {
    meter->reaped_seconds += seconds_of(usage->ru_utime) + seconds_of(usage->ru_stime);
    meter->largest_process = fmax(meter->largest_process, (double)usage->ru_maxrss * 1024);
}

/* A file in tmpfs that is mapped shows in both counts. */
static double memory_of(Footprint footprint, double file_bytes) {
    return footprint.private_bytes + fmax(footprint.shared_bytes, file_bytes);
}

static void measure_memory(Meter *meter, const Census *census, double file_bytes) {
    double bytes = memory_of(census->footprint, file_bytes), limit = meter->limits->of[LIMIT_MEMORY];
    if (census->members.count > 1)
        bytes = memory_of(census_exact_footprint(census, &meter->scratch), file_bytes);
    meter->now.memory_bytes = bytes;
    meter->peak.memory_bytes = fmax(meter->peak.memory_bytes, bytes);
    meter->samples_over_memory = bytes > limit && (!meter->counters->is_own || meter->has_less_memory)
                                     ? meter->samples_over_memory + 1
                                     : 0;
}

/* RLIMIT_NPROC keeps no count of refusals, so it lets one task too many start, for a sample to see. A
 * program that fails at the refusal can be gone before then. It leaves a sign: the tasks of the last
 * sample and the ids handed out since add up to just that many, and no id follows. A sample takes time,
 * so the ids since it are known only as a range. */
static void measure_tasks(Meter *meter, const Census *census, double id_now) {
    double too_many = meter->limits->of[LIMIT_PROCESSES] + 1, sum = meter->now.processes + id_now;
    if (sum - meter->id_after_sample <= too_many && too_many <= sum - meter->id_before_sample)
        meter->id_at_refusal = id_now;
    meter->id_after_sample = census_last_id();
    /* The newest task may have had its id and not yet been counted. */
    meter->id_before_sample = id_now - 1;
    meter->now.processes = census->tasks;
    meter->peak.processes = fmax(meter->peak.processes, census->tasks);
}

static void measure_lasting(Meter *meter, const Census *census) {
    double effort = clock_thread_seconds();
    if (clock_seconds() < meter->next_walk)
        return;
    meter->lasting_bytes = disk_lasting_bytes(meter->plan, census, &meter->scratch);
    meter->next_walk = clock_seconds() + (clock_thread_seconds() - effort) * REST_FACTOR;
}

static Limit judge(const Meter *meter, Counts counts, double file_bytes) {
    const double *limits = meter->limits->of;
    /* Two samples, since between vfork and exec two processes show the same memory. */
    if (counts.memory_kills > meter->counts.memory_kills || meter->samples_over_memory >= 2)
        return LIMIT_MEMORY;
    if (counts.refused_tasks > meter->counts.refused_tasks || meter->now.processes > limits[LIMIT_PROCESSES])
        return LIMIT_PROCESSES;
    if (meter->lasting_bytes + file_bytes > meter->disk_allowance)
        return LIMIT_DISK;
    return limits[LIMIT_CPU] > 0 && meter->now.cpu_seconds > limits[LIMIT_CPU] ? LIMIT_CPU : LIMIT_NONE;
}

static Limit sample(Meter *meter, bool has_processes) {
    arena_reset(&meter->scratch);
    double effort = clock_thread_seconds(), id_before = census_last_id();
    Census census = has_processes ? census_take(&meter->scratch) : (Census){0};
    Counts counts = counters_read(meter->counters);
    double file_bytes = disk_volatile_bytes(meter->plan) - meter->volatile_bytes;
    bool is_still = meter->is_resting && !meter->samples_over_memory &&
                    meter->reaped_seconds + census.cpu_seconds == meter->census_seconds;
    meter->census_seconds = meter->reaped_seconds + census.cpu_seconds;
    meter->now.cpu_seconds = fmax(meter->now.cpu_seconds, fmax(meter->census_seconds, counts.cpu_seconds));
    measure_tasks(meter, &census, id_before);
    measure_memory(meter, &census, file_bytes);
    effort = clock_thread_seconds() - effort;
    meter->next_sample =
        clock_seconds() + fmax(is_still ? RESTING_SAMPLE_SECONDS : SAMPLE_SECONDS, effort * REST_FACTOR);
    measure_lasting(meter, &census);
    return judge(meter, counts, file_bytes);
}

Limit meter_check(Meter *meter) {
    double now = clock_seconds();
    meter->now.wall_seconds = now - meter->started;
    if (meter->now.wall_seconds >= meter->limits->of[LIMIT_TIME])
        return LIMIT_TIME;
    return now >= meter->next_sample ? sample(meter, true) : LIMIT_NONE;
}

double meter_pause(const Meter *meter) {
    return fmax(0,
                fmin(meter->next_sample, meter->started + meter->limits->of[LIMIT_TIME]) - clock_seconds());
}

/* The limit behind a failure, where the kernel refused something and the program gave up by itself. */
static Limit explain_failure(const Meter *meter, const Ending *ending) {
    if (ending->signal == SIGXFSZ ||
        disk_has_file_of(meter->plan, meter->limits->of[LIMIT_FILE_SIZE], meter->start_date))
        return LIMIT_FILE_SIZE;
    bool needs_sign = meter->plan->settings.backend == BACKEND_NATIVE && !meter->counters->is_own &&
                      meter->limits->of[LIMIT_PROCESSES] >= LEAST_TELLING_TASKS;
    return needs_sign && meter->id_at_refusal == meter->id_after_sample ? LIMIT_PROCESSES : LIMIT_NONE;
}

void meter_finish(Meter *meter, Ending *ending) {
    meter->next_walk = 0;
    Limit last = sample(meter, false);
    if (ending->exceeded == LIMIT_NONE)
        ending->exceeded = last;
    if (ending->exceeded == LIMIT_NONE && (ending->signal || ending->exit_code))
        ending->exceeded = explain_failure(meter, ending);
    ending->usage.cpu_seconds = meter->now.cpu_seconds;
    ending->usage.memory_bytes = fmax(meter->peak.memory_bytes, meter->largest_process);
    ending->usage.processes = fmax(meter->peak.processes, 1);
    arena_free(&meter->scratch);
}
