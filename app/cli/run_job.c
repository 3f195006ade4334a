#include "app/cli/run_job.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "app/cli/output.h"
#include "app/cli/run_limits.h"
#include "base/file.h"
#include "base/suggest.h"
#include "runner/sandbox/runtime.h"

enum { SOURCE_LIMIT_MB = 32 };

static bool read_backend(Backend *out, const Arguments *arguments, Error *err) {
    const char *name = argument_value(arguments, FLAG_BACKEND);
    bool has_image = argument_given(arguments, FLAG_IMAGE);
    StringList names = {(const char **)backend_names, COUNT(backend_names)};
    *out = has_image ? BACKEND_CONTAINER : BACKEND_FIRST_THAT_WORKS;
    if (!name)
        return true;
    *out = (Backend)name_index(name, names.items, names.count);
    if (*out == BACKEND_NONE &&
        (argument_given(arguments, FLAG_USER) || argument_given(arguments, FLAG_STRICT)))
        return fail(err, "--backend none isolates nothing, so it takes neither --user nor --strict");
    return argument_choice(name, "back end", names, arguments->arena, err) &&
           (!has_image || *out == BACKEND_CONTAINER || fail(err, "--image is only for --backend container"));
}

static bool read_each(Job *job, StringList values, bool (*add)(Job *, const char *, Arena *, Error *),
                      Arena *arena, Error *err) {
    for (size_t i = 0; i < values.count; i++)
        if (!add(job, values.items[i], arena, err))
            return false;
    return true;
}

static bool read_surroundings(Job *job, const Arguments *arguments, Error *err) {
    const char *user = argument_value(arguments, FLAG_USER);
    job->has_network = argument_given(arguments, FLAG_NETWORK);
    job->is_strict = argument_given(arguments, FLAG_STRICT);
    job->image = argument_value(arguments, FLAG_IMAGE);
    job->collected = arguments->values[FLAG_COLLECT];
    if (!wants_json(arguments) && (job->collected.count || argument_given(arguments, FLAG_TIMELINE)))
        return fail(err, "--collect and --timeline add to the JSON result. Add --format json.");
    return read_each(job, arguments->values[FLAG_MOUNT], job_add_mount, arguments->arena, err) &&
           read_each(job, arguments->values[FLAG_ENV], job_add_variable, arguments->arena, err) &&
           (!user || job_set_identity(job, user, err));
}

bool run_job_read(Job *out, const Arguments *arguments, Error *err) {
    Backend backend;
    if (!read_backend(&backend, arguments, err))
        return false;
    *out = job_start(backend, arguments->arena);
    return read_surroundings(out, arguments, err);
}

static bool enter_box(RunRequest *request, const char *id, Arena *arena, Error *err) {
    Box *box = &request->box;
    if (!box_locate(box, id, arena, err) || !box_lock(box, announce_wait, err) || !box_read(box, arena, err))
        return false;
    request->job.steps[STEP_RUN].limits = box->limits;
    request->job.kept_folder = box->files;
    return box_hand_to(box, request->job.identity, err);
}

static bool read_source_file(Source *source, Arena *arena, Error *err) {
    FileContents file;
    int code = file_read(&file, source->name, SOURCE_LIMIT_MB << 20, arena);
    if (code)
        return fail(err, "cannot read %s: %s. To run a command, put -- before it.", source->name,
                    file_error_text(code));
    source->text = file.bytes;
    return file.size == file.bytes.size ||
           fail(err, "%s is larger than %d MB. Give data to a program with --mount or --stdin.", source->name,
                SOURCE_LIMIT_MB);
}

static bool read_command(Job *job, const Arguments *arguments, Error *err) {
    if (!arguments->operands.count || !arguments->operands.items[0][0])
        return fail(
            err, "say what to run: FILE, --language L --code TEXT, or -- COMMAND. See `assay run --help`.");
    if (argument_given(arguments, FLAG_REVIEW))
        return fail(err, "--review needs a FILE or --code. A command has no source to review.");
    job_set_command(job, arguments->operands, arguments->arena);
    return true;
}

static bool read_program(RunRequest *request, const Arguments *arguments, Error *err) {
    const char *code = argument_value(arguments, FLAG_CODE);
    StringList words = arguments->operands;
    Source source = {argument_value(arguments, FLAG_LANGUAGE), NULL, str_of(code ? code : ""), words};
    if (code && arguments->leading_operands)
        return fail(err, "give either a FILE or --code. Arguments for the code go after --.");
    if (code)
        return job_set_source(&request->job, &source, arguments->arena, err);
    if (!words.count || (!arguments->leading_operands && !source.language))
        return read_command(&request->job, arguments, err);
    source.name = request->source_path = words.items[0];
    source.arguments = (StringList){words.items + 1, words.count - 1};
    return read_source_file(&source, arguments->arena, err) &&
           job_set_source(&request->job, &source, arguments->arena, err);
}

static bool open_input(RunRequest *request, const char *path, Error *err) {
    if (!path || strcmp(path, "-") == 0)
        return true;
    if (file_is_folder(path))
        return fail(err, "--stdin takes a file, and %s is a folder", path);
    request->input = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    return request->input >= 0 || fail(err, "cannot read %s: %s", path, strerror(errno));
}

/* What is opened later must not take the number of a standard stream that the caller closed. */
static void fill_standard_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            open("/dev/null", O_RDWR);
}

bool run_request_open(RunRequest *out, const Arguments *arguments, Error *err) {
    *out = (RunRequest){.box.lock = -1, .input = STDIN_FILENO};
    fill_standard_streams();
    const char *box = argument_value(arguments, FLAG_BOX);
    return run_job_read(&out->job, arguments, err) && (!box || enter_box(out, box, arguments->arena, err)) &&
           read_limit_flags(&out->job.steps[STEP_RUN].limits, arguments, err) &&
           read_program(out, arguments, err) && open_input(out, argument_value(arguments, FLAG_STDIN), err);
}

void run_request_close(RunRequest *request) {
    box_unlock(&request->box);
    if (request->input > STDIN_FILENO)
        close(request->input);
}

bool read_sandbox_flags(Job *out, const Arguments *arguments, Error *err) {
    const char *name = argument_value(arguments, FLAG_BACKEND);
    Backend backend;
    if (name && strcmp(name, backend_names[BACKEND_NONE]) == 0)
        return fail(err, "this command runs code only in a sandbox. Choose --backend native or container.");
    if (!read_backend(&backend, arguments, err))
        return false;
    *out = job_start(backend, arguments->arena);
    return read_surroundings(out, arguments, err) &&
           read_limit_flags(&out->steps[STEP_RUN].limits, arguments, err);
}
