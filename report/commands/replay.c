#include "report/commands/replay.h"

#include "base/buffer.h"
#include "report/json_parts.h"
#include "report/terminal.h"
#include "report/wording.h"

enum { FINDINGS_IN_COMMIT = 5, WARNED_COMMITS = 10 };

/* As --set takes them. */
static StringList relief_texts(ReliefList reliefs, Arena *arena) {
    StringList texts = {0};
    for (const Relief *relief = reliefs.items; relief < reliefs.items + reliefs.count; relief++)
        array_push(arena, texts,
                   arena_printf(arena, "%s.%s=%s", relief->rule->id, relief->option->name,
                                option_value_text(arena, relief->option, relief->value)));
    return texts;
}

static const char *relief_options(ReliefList reliefs, Arena *arena) {
    Buffer line = {.arena = arena};
    StringList texts = relief_texts(reliefs, arena);
    for (size_t i = 0; i < texts.count; i++)
        buffer_printf(&line, "%s--set %s", i ? " " : "", texts.items[i]);
    return buffer_str(&line).data;
}

const char *replay_sentence(const Replay *replay, Arena *arena) {
    return arena_printf(arena, "Of the last %s, these rules would have blocked %zu and warned on %zu.",
                        count_text(arena, (double)replay->commits.count, "commit"), replay->blocked,
                        replay->warned);
}

static void print_commit_findings(Terminal *terminal, const ReplayedCommit *commit, size_t limit) {
    size_t shown = 0;
    for (int severity = SEVERITY_ERROR; severity > SEVERITY_NOTE; severity--) {
        for (size_t i = 0; i < commit->findings.count && shown < limit; i++) {
            const Finding *finding = &commit->findings.items[i];
            if ((int)finding->severity != severity)
                continue;
            terminal_print(terminal, STYLE_PLAIN, "  %s:%u: %s: %s ", finding->path, finding->line,
                           severity_names[severity], finding_sentence(&terminal->arena, finding));
            terminal_line(terminal, STYLE_DIM, "[%s]", finding->rule->id);
            shown++;
        }
    }
    if (shown < commit->findings.count)
        terminal_line(terminal, STYLE_DIM, "  and %zu more; --all lists them",
                      commit->findings.count - shown);
}

static void print_blocked(Terminal *terminal, const ReplayedCommit *commit, size_t limit) {
    terminal_print(terminal, STYLE_RED, "Blocked");
    terminal_line(terminal, STYLE_BOLD, " %.10s %s", commit->commit.id, commit->commit.subject);
    print_commit_findings(terminal, commit, limit);
    for (size_t i = 0; i < commit->failed_gates.count; i++)
        if (!gate_counts_findings(commit->failed_gates.items[i].gate))
            terminal_line(terminal, STYLE_PLAIN, "  Failed gate: %s. Move its limit in \"gates\" to pass it.",
                          gate_sentence(&terminal->arena, &commit->failed_gates.items[i]));
    if (commit->reliefs.count)
        terminal_line(terminal, STYLE_PLAIN, "  To pass it: %s",
                      relief_options(commit->reliefs, &terminal->arena));
    terminal_end_line(terminal);
}

static void print_warned(Terminal *terminal, const Replay *replay, bool in_full) {
    size_t shown = 0;
    for (const ReplayedCommit *commit = replay->commits.items;
         commit < replay->commits.items + replay->commits.count; commit++) {
        if (!commit->passed || !commit->findings.count || (!in_full && shown == WARNED_COMMITS))
            continue;
        terminal_print(terminal, STYLE_YELLOW, "Warned");
        terminal_print(terminal, STYLE_PLAIN, " %.10s %s ", commit->commit.id, commit->commit.subject);
        terminal_line(terminal, STYLE_DIM, "[%s%s]", commit->findings.items[0].rule->id,
                      commit->findings.count > 1
                          ? arena_printf(&terminal->arena, " and %zu more", commit->findings.count - 1)
                          : "");
        if (in_full)
            print_commit_findings(terminal, commit, SIZE_MAX);
        shown++;
    }
    if (shown < replay->warned)
        terminal_line(terminal, STYLE_DIM, "and %zu more; --all lists them, with their findings",
                      replay->warned - shown);
    if (shown)
        terminal_end_line(terminal);
}

static void print_rules(Terminal *terminal, const Replay *replay) {
    if (replay->rules.count == 0)
        return;
    terminal_line(terminal, STYLE_BOLD, "%-24s %7s %7s  %s", "Rule", "Blocked", "Warned", "To pass them");
    for (const ReplayedRule *row = replay->rules.items; row < replay->rules.items + replay->rules.count;
         row++)
        terminal_line(terminal, STYLE_PLAIN, "%-24s %7zu %7zu%s%s", row->rule->id, row->blocked, row->warned,
                      row->reliefs.count ? "  " : "", relief_options(row->reliefs, &terminal->arena));
    terminal_end_line(terminal);
}

void report_replay_text(FILE *stream, const Replay *replay, const ReportOptions *options) {
    Terminal terminal = {.stream = stream, .colour = options->colour};
    for (size_t i = 0; i < replay->commits.count; i++)
        if (!replay->commits.items[i].passed)
            print_blocked(&terminal, &replay->commits.items[i],
                          options->all_findings ? SIZE_MAX : FINDINGS_IN_COMMIT);
    print_warned(&terminal, replay, options->all_findings);
    print_rules(&terminal, replay);
    if (replay->note)
        terminal_line(&terminal, STYLE_PLAIN, "%s", replay->note);
    if (replay->commits.count)
        terminal_line(&terminal, STYLE_BOLD, "%s", replay_sentence(replay, &terminal.arena));
    arena_free(&terminal.arena);
}

static void write_commit(JsonWriter *json, const ReplayedCommit *commit, Arena *scratch) {
    json_open_object(json, NULL);
    json_write_string(json, "commit", commit->commit.id);
    json_write_string(json, "date", commit->commit.date);
    json_write_string(json, "subject", commit->commit.subject);
    json_write_bool(json, "passed", commit->passed);
    json_write_findings(json, "findings", &commit->findings, scratch);
    json_open_list(json, "failed_gates");
    for (size_t i = 0; i < commit->failed_gates.count; i++) {
        json_open_row(json, NULL);
        json_write_gate(json, commit->failed_gates.items[i].gate);
        json_write_number(json, "value", metric_rounded(commit->failed_gates.items[i].value));
        json_close_object(json);
    }
    json_close_list(json);
    json_write_strings(json, "settings", relief_texts(commit->reliefs, scratch));
    json_close_object(json);
}

void report_replay_json(FILE *stream, const Replay *replay) {
    JsonWriter json = {.stream = stream};
    Arena scratch = {0};
    json_open_document(&json);
    json_write_number(&json, "blocked", (double)replay->blocked);
    json_write_number(&json, "warned", (double)replay->warned);
    json_write_string(&json, "note", replay->note);
    json_open_list(&json, "rules");
    for (const ReplayedRule *row = replay->rules.items; row < replay->rules.items + replay->rules.count;
         row++) {
        json_open_row(&json, NULL);
        json_write_string(&json, "rule", row->rule->id);
        json_write_number(&json, "blocked", (double)row->blocked);
        json_write_number(&json, "warned", (double)row->warned);
        json_write_strings(&json, "settings", relief_texts(row->reliefs, &scratch));
        json_close_object(&json);
    }
    json_close_list(&json);
    json_open_list(&json, "commits");
    for (size_t i = 0; i < replay->commits.count; i++)
        write_commit(&json, &replay->commits.items[i], &scratch);
    json_close_list(&json);
    json_close_object(&json);
    arena_free(&scratch);
}
