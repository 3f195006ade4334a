/* Puts the runs and the text of the change in the form that the verdict is drawn from. */
#include "base/suggest.h"
#include "runner/verify/work.h"

const Observation *work_observe(const Work *work, const TestRun *run) {
    if (!work->is_miscounted)
        return observation_aliased(&run->seen, &work->runs[NEW_CODE_NEW_TESTS][0]->seen,
                                   &work->evidence.index, work->arena);
    Observation status = {.has_failed = run->seen.has_failed, .was_killed = run->seen.was_killed};
    return arena_copy(work->arena, &status, sizeof status);
}

static bool finds_no_test(const TestRun *run) {
    const TestResults *results = &run->seen.results;
    return run->start_failure || (results->format && !results->tests.count && !results->unnamed &&
                                  !run->seen.was_killed && !run->diagnoses.list.count);
}

/* Where the change brings the command or the first tests, the old ones are none, and so none failed. */
static const Observation *observe(const Work *work, Crossing crossing, size_t repeat) {
    bool has_old_tests = crossing == OLD_CODE_OLD_TESTS || crossing == NEW_CODE_OLD_TESTS;
    if (has_old_tests && finds_no_test(work->runs[OLD_CODE_OLD_TESTS][0]) &&
        finds_no_test(work->runs[NEW_CODE_OLD_TESTS][0]))
        return arena_new(work->arena, Observation, 1);
    return work_observe(work, work->runs[crossing][repeat]);
}

static TestFaultList unaccepted_weakenings(const Work *work) {
    TestFaultList list = {0}, faults = work->survey.diff.faults;
    for (const TestFault *fault = faults.items; fault < faults.items + faults.count; fault++)
        if (fault->weakens && !work->policy.allows_all &&
            !patterns_select(&work->policy.allowed, fault->path))
            array_push(work->arena, list, *fault);
    return list;
}

static bool is_missing_name(const Diagnosis *diagnosis) {
    static const char *const signs[] = {"AttributeError",      "ImportError",       "NameError",
                                        "ModuleNotFoundError", "is not a function", "is not defined",
                                        "NoMethodError",       "undefined method"};
    for (size_t i = 0; i < COUNT(signs); i++)
        if (strstr(diagnosis->message, signs[i]))
            return true;
    return false;
}

static StringList idle_tests(const Work *work) {
    StringList names = {0};
    const Diagnoses *diagnoses = &work->runs[OLD_CODE_NEW_TESTS][0]->diagnoses;
    for (const Diagnosis *own = diagnoses->list.items; own < diagnoses->list.items + diagnoses->list.count;
         own++) {
        const TestVersion *version = own->test ? test_index_find(&work->evidence.index, own->test) : NULL;
        bool is_in_source =
            own->place.path && name_index(own->place.path, work->survey.sources.items,
                                          work->survey.sources.count) < work->survey.sources.count;
        if (version && !version->has_checks && is_missing_name(own) && !is_in_source)
            array_push(work->arena, names, version->name);
    }
    return names;
}

void work_gather_evidence(Work *work) {
    const VerifyRequest *request = work->request;
    const ChangeSurvey *survey = &work->survey;
    Evidence *evidence = &work->evidence;
    *evidence = (Evidence){.repeats = request->repeats,
                           .expects_fix = request->expects_fix,
                           .has_allowed_files = work->crossings.has_allowed_files,
                           .allowed_names = work->policy.allowed,
                           .must_fix = request->must_fix,
                           .index = test_index_of(&survey->diff, work->arena),
                           .weakenings = unaccepted_weakenings(work),
                           .changes_only_tests = !survey->changes_code,
                           .keeps_test_data = !survey->changes_test_data &&
                                              !survey->diff.adds_shared_checks && !request->hidden.count};
    evidence->idle = idle_tests(work);
    for (size_t i = 0; i < work->out->runs.count; i++)
        work->is_miscounted |= work->out->runs.items[i].run->seen.results.is_miscounted;
    for (Crossing crossing = 0; crossing < CROSSING_COUNT; crossing++) {
        const Observation **seen = arena_new(work->arena, const Observation *, evidence->repeats);
        for (size_t i = 0; i < evidence->repeats; i++)
            seen[i] = observe(work, crossing, i);
        evidence->runs[crossing] = seen;
    }
}
