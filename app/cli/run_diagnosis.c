#include "app/cli/run_diagnosis.h"

#include <unistd.h>

#include "runner/suite/transcript.h"

static void take_output(void *context, StepKind step, int stream, Str bytes) {
    RunDiagnosis *diagnosis = context;
    lines_feed(&diagnosis->streams[stream == STDERR_FILENO], bytes);
    diagnosis->shown.output(diagnosis->shown.context, step, stream, bytes);
}

static void take_sample(void *context, StepKind step, Usage usage) {
    const RunDiagnosis *diagnosis = context;
    diagnosis->shown.sample(diagnosis->shown.context, step, usage);
}

RunObserver run_diagnosis_start(RunDiagnosis *diagnosis, RunObserver shown) {
    Diagnoser *diagnoser = diagnoser_start();
    *diagnosis = (RunDiagnosis){shown, diagnoser, {{diagnoser_take, diagnoser}, {diagnoser_take, diagnoser}}};
    shown.output = shown.output ? take_output : NULL;
    shown.sample = shown.sample ? take_sample : NULL;
    shown.context = diagnosis;
    return shown;
}

/* The sandbox has its own copy of the file that was named. */
static void rename_source(Frame *frame, const RunRequest *request) {
    if (request->source_path && frame->is_in_project)
        frame->path = request->source_path;
}

static Diagnoses locate_in_source(Diagnoser *diagnoser, const RunRequest *request, Arena *arena) {
    SourceTree tree = {.top = WORK_FOLDER, .here = ""};
    for (size_t i = 0; i < request->job.files.count; i++)
        array_push(arena, tree.edits,
                   (FileEdit){request->job.files.items[i].path,
                              .after = {MODE_PLAIN, request->job.files.items[i].content}});
    Diagnoses found = diagnoser_finish(diagnoser, &tree, arena);
    for (Diagnosis *diagnosis = found.list.items; diagnosis < found.list.items + found.list.count;
         diagnosis++) {
        rename_source(&diagnosis->place, request);
        for (size_t i = 0; i < diagnosis->frames.count; i++)
            rename_source(&diagnosis->frames.items[i], request);
    }
    return found;
}

/* A program that was not shown the current folder must not get its files quoted. */
static Diagnoses locate(Diagnoser *diagnoser, const RunRequest *request, Arena *arena) {
    Project project = {0};
    Error unplaced;
    if (request->job.files.count || !request->job.start_folder ||
        !project_locate(&project, (StringList){0}, arena, &unplaced))
        return locate_in_source(diagnoser, request, arena);
    SourceTree tree = source_tree_of(&project, arena);
    Diagnoses found = diagnoser_finish(diagnoser, &tree, arena);
    project_close(&project);
    return found;
}

Diagnoses run_diagnosis_finish(RunDiagnosis *diagnosis, const RunRequest *request, const RunResult *result,
                               Arena *arena) {
    if (result->status == STATUS_OK || result->status == STATUS_SANDBOX_ERROR)
        return diagnoser_finish(diagnosis->diagnoser, NULL, arena);
    Str kept[] = {result->compile_output, result->output, result->errors};
    for (size_t i = 0; i < COUNT(kept); i++) {
        lines_feed(&diagnosis->streams[i % 2], kept[i]);
        lines_finish(&diagnosis->streams[i % 2]);
    }
    Diagnoses found = locate(diagnosis->diagnoser, request, arena);
    diagnoses_add_ending(&found, result, arena);
    return found;
}
