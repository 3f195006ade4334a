#include "gates/tool_findings.h"

#include "analyzers/change/changed_lines.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"
#include "gates/findings.h"
#include "model/review_index.h"
#include "model/secrets.h"

static uint64_t place_key(uint32_t file, uint32_t line) {
    return (uint64_t)file << 32 | line;
}

static Finding as_finding(const Review *review, const ToolFinding *source) {
    const ReviewFile *file = &review->files.items[source->file];
    uint32_t function =
        source->extent == EXTENT_LINES ? facts_function_at(file->facts, source->line) : NO_INDEX;
    Finding finding = finding_start(review, source->rule, source->file, function);
    if (!registry_assignment(file->rules->registry, finding.rule->id, &option_severity, file->project_path,
                             file->language))
        finding.severity = source->severity;
    finding.state = source->is_suppressed ? STATE_SUPPRESSED : STATE_NEW;
    finding.source = source;
    finding.line = source->line;
    finding.end_line = source->end_line;
    finding.column = source->column;
    bool may_quote_secret =
        source->extent == EXTENT_LINES && secrets_touch(file->found, (Span){source->line, source->end_line});
    finding.message = may_quote_secret ? WITHHELD_TEXT : source->message;
    finding.identity.body = source->text;
    finding.identity.signature = (uint32_t)source->text;
    return finding;
}

void tool_findings_judge(Review *review, Arena *arena) {
    Map known = {.arena = arena}, unused = {.arena = arena};
    for (size_t i = 0; review->tool_findings.count && i < review->findings.count; i++)
        if (review->findings.items[i].rule == &rule_unused_function)
            *map_at(&unused, place_key(review->findings.items[i].file, review->findings.items[i].line)) = 1;
    for (size_t i = 0; i < review->tool_findings.count; i++) {
        const ToolFinding *source = &review->tool_findings.items[i];
        uint64_t place = place_key(source->file, source->line);
        uint64_t key = hash_mix(hash_mix(hash_mix(hash_str(str_of(source->message)), place), source->column),
                                (uintptr_t)source->rule);
        bool is_said = strcmp(source->rule->id, "clang/unused-function") == 0 && map_get(&unused, place);
        if (!is_said && rule_covers(&review->files.items[source->file], source->rule) &&
            !(*map_at(&known, key))++)
            array_push(arena, review->findings, as_finding(review, source));
    }
}

/* The words of a message, in lower case and between spaces, without what it quotes of the code. */
static Str own_words(const char *message, Arena *arena) {
    Buffer words = {.arena = arena};
    buffer_printf(&words, " ");
    for (const char *at = message; *at; at++) {
        bool opens = strchr("'\"`", *at) && (at == message || !is_word_byte(at[-1]));
        const char *close = opens ? strchr(at + 1, *at) : NULL;
        at = close ? close : at;
        char letter = (char)(is_upper(*at) ? *at - 'A' + 'a' : is_word_byte(*at) ? *at : ' ');
        buffer_add(&words, (Str){&letter, 1});
    }
    buffer_printf(&words, " ");
    return buffer_str(&words);
}

/* Reformatting can cause such a finding. No tool marks them, so the message has to tell. */
static bool is_about_layout(const char *message) {
    static const char *const phrases[] = {
        " whitespace",   " space ",          " spaces ",        " spacing ",           " tab ",
        " tabs ",        " indent",          " line break",     " linebreak",          " line too long ",
        " line length ", " line is longer ", " line exceeds ",  " line has a length ", " characters long ",
        " quotes ",      " semicolon ",      " trailing comma "};
    Arena scratch = {0};
    Str words = own_words(message, &scratch);
    bool is_found = false;
    for (size_t i = 0; i < COUNT(phrases); i++)
        is_found |= str_contains(words, phrases[i]);
    arena_free(&scratch);
    return is_found;
}

static bool is_on_changed_lines(const ReviewFile *file, const ToolFinding *source) {
    size_t count = file->change.new_text.count;
    if (source->extent == EXTENT_PROJECT || source->is_regression)
        return true;
    size_t first = source->extent == EXTENT_FILE ? 1 : min_size(source->line, count);
    size_t last = source->extent == EXTENT_FILE ? count : min_size(source->end_line, count);
    if (!count || !memchr(file->change.new_text.items + first - 1, true, last - first + 1))
        return false;
    return memchr(file->change.new_words + first - 1, true, last - first + 1) ||
           is_about_layout(source->message);
}

static bool uses_lost_name(const ReviewFile *file, const Finding *finding) {
    return finding->severity == SEVERITY_ERROR && finding->source->extent == EXTENT_LINES &&
           file->change.lost_name && finding->line <= file->change.new_text.count &&
           file->change.lost_name[finding->line - 1];
}

void tool_findings_settle(Review *review) {
    for (size_t i = 0; i < review->findings.count; i++) {
        Finding *finding = &review->findings.items[i];
        if (!finding->source || finding->state == STATE_SUPPRESSED)
            continue;
        const ReviewFile *file = &review->files.items[finding->file];
        bool is_new = isnan(finding->accepted) &&
                      (is_on_changed_lines(file, finding->source) || uses_lost_name(file, finding));
        finding->state = is_new ? STATE_NEW : STATE_OLD;
    }
}

void tool_findings_backdate(Review *base, const Review *head, Arena *arena) {
    FindingList all = {0};
    Map files = review_index(base, arena);
    for (size_t i = 0; i < base->findings.count; i++)
        array_push(arena, all, base->findings.items[i]);
    for (size_t i = 0; i < head->findings.count; i++) {
        Finding finding = head->findings.items[i];
        const ReviewFile *file = &head->files.items[finding.file];
        if (!finding.source || finding_counts(&finding) || !file->is_reported)
            continue;
        if (review_index_find(&files, file->project_path) == NO_INDEX) {
            array_push(arena, base->files,
                       (ReviewFile){file->path, file->project_path, file->language, .facts = &no_facts,
                                    .rules = file->rules, .is_reported = true});
            review_index_add(&files, base, base->files.count - 1);
        }
        finding.file = review_index_find(&files, file->project_path);
        finding.function = NO_INDEX;
        array_push(arena, all, finding);
    }
    base->findings = all;
}
