/* Gives a match its place, and what it is known by from one version to the next. */
#include "analyzers/metrics/credentials.h"
#include "base/hash.h"
#include "rules/custom/matcher.h"
#include "rules/match_identity.h"

/* The bits of a secret's hash that are kept: enough to notice another one, too few to check a guess. */
enum { SECRET_MASK = 0xFFF };

void match_add(const MatchJob *job, Match match, ColumnCursor *cursor) {
    const Outline *outline = tree_lines(job->tree);
    Span span = match.span;
    MatchFacts facts = {.line = 1, .end_line = 1, .column = 1, .is_secret = match.is_secret};
    if (outline->text.size) {
        Str text = outline_text(outline, span);
        facts.line = outline_line(outline, span.start);
        facts.end_line = outline_line(outline, span.end - (span.end > span.start));
        facts.column = outline_column(outline, cursor, span.start);
        facts.body = match.is_secret ? hash_without_spaces(text) & SECRET_MASK : match_body(outline, span);
        facts.signature = match.is_secret ? (uint32_t)facts.body : match_signature(text);
    }
    facts.rule = facts_add_text(job->found, str_of(match.rule), job->arena);
    facts.message = facts_add_text(job->found, str_of(match.message), job->arena);
    array_push(job->arena, job->found->matches, facts);
}

void match_add_failure(const MatchJob *job, const char *subject, const char *cause) {
    const char *message = arena_printf(
        job->arena, "not reviewed by %s: %s. Fix that, or turn it off for this file in the rule file.",
        subject, cause);
    match_add(job, (Match){rule_unreviewed_file.id, message}, &(ColumnCursor){0});
    array_last(job->found->matches).body = hash_mix(job->facts->file.body, hash_str(str_of(subject)));
    job->found->file.has_failed_matcher = true;
}

void match_credentials(const MatchJob *job) {
    CredentialList found =
        credentials_find(tree_text(job->tree), tree_language(job->tree) == &language_text, job->arena);
    ColumnCursor cursor = {0};
    for (size_t i = 0; i < found.count; i++) {
        const char *message = arena_printf(
            job->arena, "%s is in the file: revoke it, and load a new one at run time", found.items[i].kind);
        match_add(job, (Match){rule_secret.id, message, found.items[i].span, true}, &cursor);
    }
}
