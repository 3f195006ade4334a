#include <stdlib.h>

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "app/cli/request.h"
#include "app/cli/run_job.h"
#include "app/http/server.h"
#include "base/json_writer.h"
#include "base/parallel.h"
#include "base/system.h"

enum { FLAG_HOST = FLAG_OWN, FLAG_PORT, FLAG_ALLOW_HOST, FLAG_WORKERS, FLAG_SESSIONS, FLAG_SESSION_IDLE };

enum {
    USUAL_PORT = 8000,
    LAST_PORT = 65535,
    FEWEST_USUAL_WORKERS = 4,
    MOST_WORKERS = 256,
    USUAL_SESSIONS = 16,
    MOST_SESSIONS = 1000,
    USUAL_IDLE_SECONDS = 600,
    MOST_IDLE_SECONDS = 24 * 3600,
};

typedef struct {
    const Arguments *arguments;
    const char *made_token; /* NULL if the token was given, which is then never printed */
} Announcement;

static bool announce(const void *context, const char *url, Error *err) {
    const Announcement *announcement = context;
    const char *token = announcement->made_token;
    if (wants_json(announcement->arguments)) {
        JsonWriter json = {.stream = stdout};
        json_open_row(&json, NULL);
        json_write_number(&json, "schema", 1);
        json_write_string(&json, "url", url);
        json_write_string(&json, "token", token);
        json_close_object(&json);
    } else {
        printf("listening on %s\n", url);
        if (token)
            printf("token: %s\nopen %s/#token=%s\n", token, url, token);
    }
    return destination_close(&(Destination){.stream = stdout}, err);
}

static bool read_token(ServerOptions *options, Announcement *announcement, Error *err) {
    Arena *arena = announcement->arguments->arena;
    const char *given = getenv("ASSAY_TOKEN");
    Str token = str_trim(str_of(given ? given : ""));
    for (size_t i = 0; i < token.size; i++)
        if (token.data[i] <= ' ' || token.data[i] > '~')
            return fail(err,
                        "ASSAY_TOKEN must be printable ASCII without spaces, so that it fits in a header.");
    announcement->made_token = token.size ? NULL : random_name(arena);
    options->token = token.size ? str_copy(arena, token) : announcement->made_token;
    unsetenv("ASSAY_TOKEN"); /* Git and a container engine have no use for it */
    return true;
}

static bool read_numbers(ServerOptions *options, const Arguments *arguments, Error *err) {
    const char *port_text = argument_value(arguments, FLAG_PORT);
    bool is_any_port = port_text && strcmp(port_text, "0") == 0;
    size_t port = is_any_port ? 0 : USUAL_PORT, idle = USUAL_IDLE_SECONDS;
    options->workers = min_size(max_size(system_cores(), FEWEST_USUAL_WORKERS), MOST_WORKERS);
    options->most_sessions = USUAL_SESSIONS;
    bool ok = (is_any_port || argument_number(&port, arguments, FLAG_PORT, LAST_PORT, err)) &&
              argument_number(&options->workers, arguments, FLAG_WORKERS, MOST_WORKERS, err) &&
              argument_number(&options->most_sessions, arguments, FLAG_SESSIONS, MOST_SESSIONS, err) &&
              argument_number(&idle, arguments, FLAG_SESSION_IDLE, MOST_IDLE_SECONDS, err);
    options->port = (unsigned)port;
    options->idle_seconds = (double)idle;
    return ok;
}

/* Each request opens the project afresh. This only shows a broken rule file at once. */
static bool read_project(ServerOptions *options, const Arguments *arguments, Error *err) {
    CliWorkspace cli;
    bool ok = cli_workspace_open(&cli, arguments, (StringList){0}, err);
    options->top = ok ? str_copy(arguments->arena, str_of(cli.workspace.project.top)) : NULL;
    workspace_close(&cli.workspace);
    options->review = cli.request;
    options->review.observer = (Observer){0};
    return ok;
}

static ExitCode run(const Arguments *arguments, Error *err) {
    const char *host = argument_value(arguments, FLAG_HOST);
    Announcement announcement = {arguments};
    ServerOptions options = {host ? host : "127.0.0.1", .allowed_hosts = arguments->values[FLAG_ALLOW_HOST],
                             .announce = announce, .context = &announcement};
    bool ok = (!arguments->operands.count ||
               fail(err, "serve takes no path. It serves the project of the current folder.")) &&
              read_numbers(&options, arguments, err) && read_token(&options, &announcement, err) &&
              read_sandbox_flags(&options.job, arguments, err) &&
              embedder_configure(&options.embedder, argument_value(arguments, FLAG_EMBEDDINGS),
                                 argument_value(arguments, FLAG_EMBEDDINGS_MODEL), arguments->arena, err) &&
              read_project(&options, arguments, err);
    options.job.is_served = true;
    return ok && server_run(&options, err) ? EXIT_PASSED : EXIT_TROUBLE;
}

const CliCommand command_serve = {
    .name = "serve",
    .operands = "",
    .summary = "Serve search, review and the sandbox over HTTP, with a web page",
    .examples = "  assay serve                                   prints the address and a token\n"
                "  export ASSAY_TOKEN=$(openssl rand -hex 16)    or choose the token yourself\n"
                "  assay serve --time-limit 5 --memory-limit 128M &\n"
                "  curl -H \"Authorization: Bearer $ASSAY_TOKEN\" http://127.0.0.1:8000/v1/execute \\\n"
                "       -d '{\"language\": \"python\", \"code\": \"print(6 * 7)\"}'\n"
                "\nThe limits are the highest that a request may ask for.\n",
    .flags = COMMON_FLAGS | SANDBOX_FLAGS | FLAG(EMBEDDINGS) | FLAG(EMBEDDINGS_MODEL) | FLAG(CONFIG) |
             FLAG(NO_EXCLUDE) | FLAG(CACHE_DIR),
    .own_help = {[FLAG_BACKEND] = "native or container"},
    .options = {{"--host", 0, "ADDRESS", "listen there (default: 127.0.0.1)"},
                {"--port", 0, "N", "on that port; 0 picks a free one (default: 8000)"},
                {"--allow-host", 0, "NAME", "also answer to this name, as behind a proxy; may repeat"},
                {"--workers", 0, "N", "requests at a time (default: the cores, at least 4)"},
                {"--sessions", 0, "N", "sessions at a time (default: 16)"},
                {"--session-idle", 0, "SECONDS", "end a session that is idle so long (default: 600)"}},
    .run = run,
};
