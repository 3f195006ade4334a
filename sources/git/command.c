/* Reads a repository through the `git` command. */
#include <stdlib.h>

#include "base/buffer.h"
#include "base/process.h"
#include "sources/git/reader.h"

enum { GIT_SAYS_NO = 1, REPLY_SIZE = 256 };

static Command git_command(const GitPaths *paths, const char *const *arguments, Arena *arena) {
    const char *start[] = {"git", "-C", paths->top, "-c", "core.fsmonitor=false"};
    Command command = {0};
    for (size_t i = 0; i < COUNT(start); i++)
        array_push(arena, command.arguments, start[i]);
    for (; *arguments; arguments++)
        array_push(arena, command.arguments, *arguments);
    /* Naming the repository outright also lets Git read one that belongs to another user. */
    array_push(arena, command.environment, arena_printf(arena, "GIT_DIR=%s", paths->git_dir));
    array_push(arena, command.environment, arena_printf(arena, "GIT_WORK_TREE=%s", paths->top));
    array_push(arena, command.environment, arena_printf(arena, "GIT_INDEX_FILE=%s", paths->index_file));
    array_push(arena, command.environment, "GIT_COMMON_DIR");
    array_push(arena, command.environment, "GIT_NO_REPLACE_OBJECTS=1"); /* as libgit2 reads them */
    array_push(arena, command.environment, "GIT_OPTIONAL_LOCKS=0");
    array_push(arena, command.environment, "GIT_TERMINAL_PROMPT=0");
    /* A partial clone fetches what it lacks, by means that its owner configured. */
    if (!repository_is_ours(paths))
        array_push(arena, command.environment, "GIT_ALLOW_PROTOCOL=none");
    return command;
}

static bool start(Process *out, const GitPaths *paths, const char *const *arguments, Arena *arena,
                  Error *err) {
    Command command = git_command(paths, arguments, arena);
    return process_start(out, &command, arena, err) ||
           fail(err, "%s. Install Git: reading this repository needs it.", err->message);
}

static Str first_line(Str text) {
    return str_trim(str_slice(text, 0, str_find(text, "\n")));
}

/* `*out` is empty if `may_say_no` is set and Git's answer is no. */
static bool run(Str *out, const GitSession *session, const char *const *arguments, bool may_say_no,
                Error *err) {
    Process process;
    if (!start(&process, session->paths, arguments, session->arena, err))
        return false;
    ProcessResult result = process_finish(&process, session->arena);
    *out = result.status == 0 ? result.output : str_of("");
    return result.status == 0 || (may_say_no && result.status == GIT_SAYS_NO) ||
           fail(err, "git %s failed in %s: %.*s", arguments[0], session->paths->top,
                STR_ARG(first_line(result.errors)));
}

static bool ask(const char **out, const GitSession *session, const char *const *arguments, Error *err) {
    Str output;
    if (!run(&output, session, arguments, true, err))
        return false;
    *out = output.size ? str_copy(session->arena, first_line(output)) : NULL;
    return true;
}

/* Splits "a b c d<TAB>path" into its fields, and returns the path. */
static const char *split_record(Str record, Str fields[4], Arena *arena) {
    Str head = {"", 0};
    str_split(&record, '\t', &head);
    for (int i = 0; i < 4; i++)
        if (!str_split(&head, ' ', &fields[i]))
            fields[i] = str_of("");
    return str_copy(arena, record);
}

static uint32_t mode_of(Str field) {
    return (uint32_t)strtoul(field.data, NULL, 8);
}

/* Takes the indented lines that --debug adds after an entry. */
static uint64_t take_stamp(Str *output) {
    unsigned long values[9] = {0};
    size_t count = 0;
    for (Str line; str_starts(*output, "  ") && str_split(output, '\n', &line);)
        for (size_t at = 0; at < line.size && count < COUNT(values); at++)
            if (line.data[at] == ':')
                values[count++] = strtoul(line.data + at + 1, NULL, 10);
    /* They are ctime and mtime with their nanoseconds, device, inode, user, group and size. */
    return count < COUNT(values) ? 0 : git_stamp(values[8], values[2], values[3], values[0], values[1]);
}

static bool list_index(GitEntryList *out, GitSession *session, Error *err) {
    Str output, record, fields[4];
    if (!run(&output, session,
             (const char *[]){"ls-files", "-z", "-t", "--stage", session->needs_no_stamps ? NULL : "--debug",
                              NULL},
             false, err))
        return false;
    *out = (GitEntryList){0};
    while (str_split(&output, '\0', &record)) {
        GitEntry entry = {.path = split_record(record, fields, session->arena), .stamp = take_stamp(&output)};
        entry.is_sparse = str_is(fields[0], "S");
        entry.mode = mode_of(fields[1]);
        entry.id = str_copy(session->arena, fields[2]);
        entry.is_unmerged = !str_is(fields[3], "0");
        array_push(session->arena, *out, entry);
    }
    return true;
}

static bool list_commit(GitEntryList *out, GitSession *session, const char *commit, Error *err) {
    Str output, record, fields[4];
    if (!run(&output, session, (const char *[]){"ls-tree", "-r", "-z", "--full-tree", commit, NULL}, false,
             err))
        return false;
    *out = (GitEntryList){0};
    while (str_split(&output, '\0', &record)) {
        GitEntry entry = {.path = split_record(record, fields, session->arena)};
        entry.mode = mode_of(fields[0]);
        entry.id = str_copy(session->arena, fields[2]);
        array_push(session->arena, *out, entry);
    }
    return true;
}

/* Each stream is one process that answers many questions, and is started by the first. */
typedef enum { STREAM_OBJECTS, STREAM_DIFFERENCES, STREAM_RENAMES, STREAM_COUNT } Stream;

static Process *stream_of(GitSession *session, Stream stream) {
    if (!session->state)
        session->state = arena_new(session->arena, Process, STREAM_COUNT);
    return (Process *)session->state + stream;
}

static bool open_stream(GitSession *session, Stream stream, Error *err) {
    const char *objects[] = {"cat-file", "--batch", NULL};
    const char *differences[] = {"diff-tree",
                                 "--stdin",
                                 "--no-commit-id",
                                 "-r",
                                 "-z",
                                 "--ignore-submodules=none",
                                 stream == STREAM_RENAMES ? "-M" : "--no-renames",
                                 NULL};
    Process started, *process = stream_of(session, stream);
    if (process->output)
        return true;
    if (!start(&started, session->paths, stream == STREAM_OBJECTS ? objects : differences, session->arena,
               err))
        return false;
    *process = started;
    return true;
}

static void close_session(GitSession *session) {
    Arena scratch = {0};
    for (Stream stream = 0; session->state && stream < STREAM_COUNT; stream++)
        if (stream_of(session, stream)->output)
            process_finish(stream_of(session, stream), &scratch);
    session->state = NULL;
    arena_free(&scratch);
}

bool git_command_open(GitSession *session, Error *err) {
    return open_stream(session, STREAM_OBJECTS, err);
}

typedef struct {
    const char *id;
    Str bytes;
} Object;

static bool read_reply(Object *out, const Process *process, Arena *arena) {
    char reply[REPLY_SIZE];
    const char *last_word = fgets(reply, sizeof reply, process->output) ? strrchr(reply, ' ') : NULL;
    if (!last_word || !is_digit(last_word[1]))
        return false;
    size_t size = strtoull(last_word, NULL, 10);
    char *bytes = arena_take(arena, size + 1);
    *out = (Object){str_copy(arena, (Str){reply, strcspn(reply, " ")}), {bytes, size}};
    return fread(bytes, 1, size + 1, process->output) == size + 1;
}

/* Needs an open session, and closes it on failure. `name` must be one line. */
static bool read_object(Object *out, GitSession *session, const char *name, Arena *arena) {
    const Process *process = stream_of(session, STREAM_OBJECTS);
    if (process_send(process, str_of(arena_printf(arena, "%s\n", name))) && read_reply(out, process, arena))
        return true;
    close_session(session);
    return false;
}

static bool read_blob(Str *out, GitSession *session, const char *id, Arena *arena, Error *err) {
    Object blob;
    if (!git_command_open(session, err))
        return false;
    if (!read_object(&blob, session, id, arena))
        return fail(err,
                    "the Git object %s is missing and could not be fetched. In a partial clone, run "
                    "`git fetch --refetch --no-filter`, or check out without a filter or sparse-checkout",
                    id);
    *out = blob.bytes;
    return true;
}

static bool resolve(const char **out, GitSession *session, const char *revision, Error *err) {
    const char *commit = arena_printf(session->arena, "%s^{commit}", revision);
    Object head;
    /* This spares a process. A name that the user gave need not be one line, and so takes the long way. */
    if (session->state && stream_of(session, STREAM_OBJECTS)->output && strcmp(revision, "HEAD") == 0 &&
        read_object(&head, session, commit, session->arena)) {
        *out = head.id;
        return true;
    }
    return ask(out, session,
               (const char *[]){"rev-parse", "--quiet", "--verify", "--end-of-options", commit, NULL}, err);
}

static bool merge_base(const char **out, GitSession *session, const char *a, const char *b, Error *err) {
    return ask(out, session, (const char *[]){"merge-base", a, b, NULL}, err);
}

static bool config(const char **out, GitSession *session, const char *key, Error *err) {
    return ask(out, session, (const char *[]){"config", "--path", "--get", key, NULL}, err);
}

/* Before it packs objects, Git fetches all that it lacks of them. The pack is thrown away. */
void git_command_prefetch(const GitSession *session, StringList ids) {
    const char *arguments[] = {"pack-objects", "--stdout", "--quiet", "--window=0", "--compression=1", NULL};
    Arena scratch = {0};
    Process process;
    Error unstarted;
    if (start(&process, session->paths, arguments, &scratch, &unstarted)) {
        for (size_t i = 0; i < ids.count; i++)
            process_send(&process, str_of(arena_printf(&scratch, "%s\n", ids.items[i])));
        process_finish(&process, &scratch);
    }
    arena_free(&scratch);
}

static bool visit_record(Str record, CommitVisitor *visit, void *context) {
    Arena scratch = {0};
    Str fields[4], parent = {0}, merged = {0};
    for (size_t i = 0; i < COUNT(fields); i++)
        if (!str_split(&record, '\0', &fields[i]))
            fields[i] = str_of("");
    str_split(&fields[1], ' ', &parent);
    str_split(&fields[1], ' ', &merged);
    bool goes_on = visit(context, &(GitCommit){str_copy(&scratch, fields[0]),
                                               parent.size ? str_copy(&scratch, parent) : NULL,
                                               merged.size ? str_copy(&scratch, merged) : NULL, fields[2],
                                               record, strtoll(fields[3].data, NULL, 10)});
    arena_free(&scratch);
    return goes_on;
}

static bool walk(GitSession *session, const char *start, size_t most, CommitVisitor *visit, void *context,
                 Error *err) {
    Arena scratch = {0};
    const char *arguments[] = {"rev-list",
                               "--first-parent",
                               "--no-commit-header",
                               "--format=%H%x00%P%x00%an%x00%ct%x00%s",
                               arena_printf(&scratch, "--max-count=%zu", min_size(most, INT32_MAX)),
                               start,
                               "--",
                               NULL};
    Str output, record;
    bool ok = run(&output, &(GitSession){session->paths, &scratch}, arguments, false, err);
    for (bool goes_on = ok; goes_on && str_split(&output, '\n', &record);)
        goes_on = visit_record(record, visit, context);
    arena_free(&scratch);
    return ok;
}

static GitEntry side_of(Str mode, Str id, Str path, Arena *arena) {
    return (GitEntry){str_copy(arena, path), mode_of(mode) ? str_copy(arena, id) : NULL, mode_of(mode)};
}

static Str read_field(FILE *output, Arena *arena) {
    Buffer field = {.arena = arena};
    for (int byte = 0; (byte = getc_unlocked(output)) > 0;)
        buffer_add_byte(&field, (char)byte);
    return buffer_str(&field);
}

/* A record is ":MODE MODE ID ID STATUS", and is followed by a path, or for a rename by two. */
static bool compare(DifferenceList *out, GitSession *session, CommitPair pair, Arena *arena, Error *err) {
    Stream stream = pair.finds_renames ? STREAM_RENAMES : STREAM_DIFFERENCES;
    if (!open_stream(session, stream, err))
        return false;
    const Process *process = stream_of(session, stream);
    int mark = 0;
    /* Git echoes the empty line, which so ends the answer. */
    process_send(process, str_of(arena_printf(arena, "%s %s\n\n", pair.after, pair.before)));
    while ((mark = getc_unlocked(process->output)) == ':') {
        Str record = read_field(process->output, arena), old_path = read_field(process->output, arena),
            fields[4];
        Str new_path = str_contains(record, " R") ? read_field(process->output, arena) : old_path;
        split_record(record, fields, arena);
        array_push(arena, *out,
                   (Difference){side_of(fields[0], fields[2], old_path, arena),
                                side_of(fields[1], fields[3], new_path, arena)});
    }
    return mark == '\n' ||
           fail(err, "a Git object of the commit %s is missing or damaged. Run `git fsck`.", pair.after);
}

const GitReader git_command_reader = {list_index, list_commit, resolve, merge_base,   config,
                                      read_blob,  walk,        compare, close_session};
