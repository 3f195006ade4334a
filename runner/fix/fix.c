/* While tests fail, a patch must fix something: the built-in repairs are tried, then the generator.
 * Otherwise it must change nothing that the tests can see: the generator's if there is one, else a cleanup.
 */
#include "runner/fix/fix.h"

#include "rules/rules.h"
#include "runner/fix/draft_tree.h"
#include "runner/fix/fixers.h"
#include "runner/fix/generator_input.h"
#include "runner/fix/needed_imports.h"
#include "runner/patch/patch.h"
#include "sources/git/hunks.h"

/* Removing dead code can leave an import unused. */
enum { CLEANUP_PASSES = 2 };

typedef struct {
    FixRequest request;
    Delta delta;
    FixResult *out;
    Workspace *workspace;
    Arena *arena;
    Error *err;
} Search;

static Proposal fresh_proposal(const Search *search) {
    Proposal proposal = {source_tree_of(&search->workspace->project, search->arena), .arena = search->arena};
    proposal.tree.listing = &search->delta.disk;
    return proposal;
}

/* There is room for all, so none moves. */
static Attempt *add_attempt(Search *search, const char *source) {
    Attempt *attempt = &search->out->attempts.items[search->out->attempts.count++];
    *attempt = (Attempt){source, .diff = {"", 0}};
    return attempt;
}

/* SIZE_MAX for no attempt. */
static size_t failures_left(const Attempt *attempt) {
    return !attempt                ? SIZE_MAX
           : attempt->verification ? attempt->verification->judgement.tests[TESTS_STILL_FAILING].count
                                   : 0;
}

static bool judge(Search *search, Attempt *attempt) {
    if (!edits_as_diff(&attempt->diff, attempt->edits, search->arena, search->err))
        return false;
    if (search->out->baseline) {
        Verification *verification = arena_new(search->arena, Verification, 1);
        Delta delta = delta_with_patch(search->delta, attempt->edits, search->arena);
        if (!verify(verification, &delta, &search->request.verify, search->workspace, search->arena,
                    search->err))
            return false;
        attempt->verification = verification;
    }
    bool passes = !attempt->verification || verdict_passes(attempt->verification->judgement.verdict);
    if (passes && failures_left(attempt) <= failures_left(search->out->chosen))
        search->out->chosen = attempt;
    return true;
}

static bool try_proposal(Search *search, const Proposal *proposal) {
    Attempt *attempt = add_attempt(search, "built-in");
    attempt->edits = proposal->tree.edits;
    for (size_t i = 0; i < proposal->changes.count; i++)
        array_push(search->arena, attempt->changes, proposal->changes.items[i]);
    return judge(search, attempt);
}

static bool is_dead_code(const Review *review, const Finding *finding) {
    return finding->state != STATE_SUPPRESSED &&
           (finding->rule == &rule_unreachable_code ||
            (finding->rule == &rule_unused_import && !import_is_needed(review, finding)));
}

/* Which files a cleanup is for: those in `paths`, or all others. */
typedef struct {
    StringList paths;
    bool is_exclusion;
} FileChoice;

static bool is_chosen(FileChoice choice, const char *path) {
    for (size_t i = 0; i < choice.paths.count; i++)
        if (strcmp(choice.paths.items[i], path) == 0)
            return !choice.is_exclusion;
    return choice.is_exclusion;
}

static void clean_files(Proposal *proposal, const Review *review, FileChoice choice) {
    const Finding *findings = review->findings.items;
    for (size_t first = 0, end = 0; first < review->findings.count; first = end) {
        FindingList dead = {0};
        for (; end < review->findings.count && findings[end].file == findings[first].file; end++)
            if (is_dead_code(review, &findings[end]))
                array_push(proposal->arena, dead, findings[end]);
        const char *path = review->files.items[findings[first].file].project_path;
        /* A correction moves the code after it, so the rest waits for the next pass. */
        if (is_chosen(choice, path) && !correct_bugs(proposal, path, &findings[first], end - first) &&
            dead.count)
            remove_dead_code(proposal, path, dead.items, dead.count);
    }
}

static bool clean_up(Search *search, Proposal *proposal, FileChoice choice) {
    Review review = search->out->review;
    for (size_t pass = 0, before = SIZE_MAX; pass < CLEANUP_PASSES && proposal->changes.count != before;
         pass++) {
        Delta delta = delta_with_patch(search->delta, proposal->tree.edits, search->arena);
        if (delta.edits.count && !review_new_side(&review, search->workspace, &delta, search->err))
            return false;
        before = proposal->changes.count;
        clean_files(proposal, &review, choice);
    }
    return true;
}

/* An import can be needed for what loading it does, or by a file that imports it in turn. So the files that
 * the failure points to are left out; or, if it points to none, those in the latter half. */
static void exclude_suspects(FileChoice *choice, const Attempt *failed, Arena *arena) {
    const TestRun *run = failed->verification->telling.run;
    size_t before = choice->paths.count;
    for (size_t i = 0; run && i < run->diagnoses.list.count; i++) {
        const Diagnosis *diagnosis = &run->diagnoses.list.items[i];
        for (const FileEdit *edit = failed->edits.items; edit < failed->edits.items + failed->edits.count;
             edit++)
            if (strstr(diagnosis->message, edit->path) ||
                (diagnosis->place.path && !strcmp(diagnosis->place.path, edit->path)))
                array_push(arena, choice->paths, edit->path);
    }
    for (size_t i = choice->paths.count > before ? failed->edits.count : failed->edits.count / 2;
         i < failed->edits.count; i++)
        array_push(arena, choice->paths, failed->edits.items[i].path);
}

static bool try_cleanups(Search *search) {
    FileChoice choice = {.is_exclusion = true};
    for (size_t i = 0; i < search->request.attempts && !search->out->chosen; i++) {
        Proposal proposal = fresh_proposal(search);
        if (i)
            exclude_suspects(&choice, &array_last(search->out->attempts), search->arena);
        if (!clean_up(search, &proposal, choice))
            return false;
        if (!proposal.tree.edits.count)
            break;
        if (!try_proposal(search, &proposal))
            return false;
    }
    return true;
}

/* To some compilers, dead code is an error. */
static FileChoice files_that_do_not_compile(const Diagnoses *diagnoses, Arena *arena) {
    FileChoice choice = {0};
    for (size_t i = 0; i < diagnoses->list.count; i++) {
        const Diagnosis *diagnosis = &diagnoses->list.items[i];
        bool is_dead = strstr(diagnosis->message, "not used") || strstr(diagnosis->message, "unused") ||
                       strstr(diagnosis->message, "unreachable");
        if (is_dead && diagnosis->place.is_in_project)
            array_push(arena, choice.paths, diagnosis->place.path);
    }
    return choice;
}

static const TestRun *run_of_new_side(const Verification *verification) {
    for (size_t i = 0; i < verification->runs.count; i++)
        if (verification->runs.items[i].crossing == NEW_CODE_NEW_TESTS)
            return verification->runs.items[i].run;
    return verification->runs.items[0].run;
}

static void correct_all_bugs(Proposal *proposal, const Review *review) {
    const Finding *findings = review->findings.items;
    for (size_t first = 0, end = 0; first < review->findings.count; first = end) {
        while (end < review->findings.count && findings[end].file == findings[first].file)
            end++;
        correct_bugs(proposal, review->files.items[findings[first].file].project_path, &findings[first],
                     end - first);
    }
}

/* One error often hides the next, so each attempt builds on the last. */
static bool try_repairs(Search *search) {
    Proposal proposal = fresh_proposal(search);
    const TestRun *latest = search->out->baseline;
    for (size_t i = 0; i < search->request.attempts && test_run_failed(latest); i++) {
        size_t before = proposal.changes.count;
        repair_diagnosed(&proposal, &latest->diagnoses, &search->out->review);
        if (proposal.changes.count == 0)
            correct_all_bugs(&proposal, &search->out->review);
        FileChoice choice = files_that_do_not_compile(&latest->diagnoses, search->arena);
        if (choice.paths.count && !clean_up(search, &proposal, choice))
            return false;
        if (proposal.changes.count == before)
            break;
        if (!try_proposal(search, &proposal))
            return false;
        latest = run_of_new_side(array_last(search->out->attempts).verification);
    }
    return true;
}

/* A tool that edits the copy may print its edits too, or anything else. */
static bool take_patch(Search *search, Attempt *attempt, Error *err) {
    Patch patch;
    if (!str_trim(attempt->diff).size)
        return true;
    bool has_edited = attempt->edits.count > 0;
    EditList printed = {0};
    if (!patch_parse(&patch, attempt->diff, search->arena, err) ||
        !patch_apply(&printed, &patch, search->workspace->project.top, search->arena, err))
        return has_edited || fail(err, "the generator's patch cannot be applied: %s", err->message);
    for (size_t i = 0; i < printed.count; i++)
        if (!edits_find(attempt->edits, printed.items[i].path))
            array_push(search->arena, attempt->edits, printed.items[i]);
    return true;
}

static bool generate(Search *search, Attempt *attempt, Str input, Error *err) {
    const char *copy = NULL;
    bool ok = draft_tree_make(&copy, search->workspace->project.top, search->arena, err) &&
              generator_run(&attempt->diff, search->request.generator, copy, input, search->arena, err) &&
              draft_tree_edits(&attempt->edits, copy, &search->delta.disk, search->arena, err);
    if (copy)
        draft_tree_remove(copy, search->arena);
    return ok ? take_patch(search, attempt, err) : fail(err, "the generator failed: %s", err->message);
}

/* An empty answer means that it has nothing more to offer. */
static bool try_generator(Search *search) {
    SourceTree tree = fresh_proposal(search).tree;
    for (size_t number = 1; number <= search->request.attempts && failures_left(search->out->chosen);
         number++) {
        Str input = generator_input(search->out, number, &tree, search->arena);
        Attempt *attempt = add_attempt(search, "generator");
        Error problem;
        if (!generate(search, attempt, input, &problem)) {
            attempt->error = str_copy(search->arena, str_of(problem.message));
        } else if (!attempt->edits.count) {
            search->out->attempts.count--;
            break;
        } else if (!judge(search, attempt)) {
            return false;
        }
    }
    return true;
}

static bool run_baseline(Search *search) {
    VerifyRequest *request = &search->request.verify;
    TestRun *run = arena_new(search->arena, TestRun, 1);
    if (request->announce)
        request->announce(OLD_CODE_OLD_TESTS, NULL);
    bool ok = request->tester.run(request->tester.context, run, (TestJob){&search->delta.disk}, search->arena,
                                  search->err);
    if (request->announce)
        request->announce(OLD_CODE_OLD_TESTS, run);
    search->out->baseline = request->baseline = run;
    request->expects_fix = test_run_failed(run);
    return ok && (!run->start_failure ||
                  fail(search->err, "the test command cannot start: %s", run->start_failure));
}

bool fix_find(FixResult *out, const FixRequest *request, Workspace *workspace, Arena *arena, Error *err) {
    if (!hunks_can_write(err))
        return false;
    *out = (FixResult){request->verify.tester.command};
    out->attempts.items = arena_new(arena, Attempt, 2 * request->attempts);
    Search search = {*request, .out = out, .workspace = workspace, .arena = arena, .err = err};
    if (!delta_open(&search.delta, &workspace->project, workspace->settings.include.count, arena, err) ||
        !review_new_side(&out->review, workspace, &search.delta, err) ||
        (request->verify.tester.run && !run_baseline(&search)))
        return false;
    if (search.request.verify.expects_fix && !try_repairs(&search))
        return false;
    if (request->generator.command)
        return try_generator(&search);
    return search.request.verify.expects_fix || try_cleanups(&search);
}
