/* Parses the skeleton of a body, and maps what it finds back to the file. A body is parsed once more
 * for each alternative branch that holds a decision. */
#include "analyzers/languages/c_family/body.h"

#include "analyzers/languages/c_family/dead_code.h"
#include "analyzers/syntax/decisions.h"

typedef struct {
    const CBodyReader *reader;
    const CStream *stream;
    const CBody *body;
    uint32_t home;       /* the reading that the function was found in */
    uint32_t begin, end; /* the body's tokens in the file, all branches included */
} Job;

static IndexList stream_part(const CStream *stream, uint32_t begin, uint32_t end) {
    return (IndexList){stream->indexes.items + begin, end - begin, end - begin};
}

static void take_decisions(const Job *job, const Skeleton *skeleton, const Syntax *syntax, uint32_t reading) {
    DecisionList found = {0};
    decisions_collect(&found, syntax, skeleton->arena);
    for (size_t i = 0; i < found.count; i++) {
        Decision decision = found.items[i];
        const CToken *first = skeleton_origin(skeleton, decision.span.start);
        if (skeleton->source->branches.items[first->branch].reading != reading)
            continue;
        decision.span = (Span){first->span.start, skeleton_origin(skeleton, decision.span.end - 1)->span.end};
        if (decision.in_switch != NO_INDEX)
            decision.in_switch = skeleton_origin(skeleton, decision.in_switch)->span.start;
        array_push(job->reader->arena, job->reader->outline->decisions, decision);
    }
}

static void take_errors(Outline *outline, const Skeleton *skeleton, const Syntax *syntax, Arena *arena) {
    outline_add_errors(outline, skeleton->errors, arena);
    for (size_t i = 0; i < syntax->errors.count; i++) {
        const CToken *token = skeleton_origin(skeleton, syntax->errors.items[i].start),
                     *last = skeleton_origin(skeleton, syntax->errors.items[i].end);
        if (!skeleton->source->branches.items[token->branch].is_disabled)
            outline_add_error(
                outline, (Span){token->span.start, (uint32_t)max_size(token->span.start, last->span.start)},
                arena);
    }
}

static void write_default_arguments(const Job *job, Skeleton *skeleton) {
    uint32_t close = job->body->parameters_end;
    for (uint32_t at = job->body->parameters + 1; at < close; at = c_skip(job->stream, at)) {
        if (c_kind(job->stream, at) != '=')
            continue;
        uint32_t end = c_argument_end(job->stream, at, close);
        skeleton_write(skeleton, stream_part(job->stream, at, end));
        at = end;
    }
}

/* Parses `tokens`, and keeps the decisions that lie in `reading`. */
static bool parse_reading(const Job *job, IndexList tokens, uint32_t reading) {
    Arena *scratch = job->reader->scratch;
    Skeleton skeleton = {.source = job->stream->source, .text = {.arena = scratch}, .arena = scratch};
    Syntax syntax;
    buffer_add_byte(&skeleton.text, '{');
    write_default_arguments(job, &skeleton);
    skeleton_write(&skeleton, stream_part(job->stream, job->body->initializers, job->body->initializers_end));
    buffer_add(&skeleton.text, str_of(job->body->has_try ? "try" : ""));
    skeleton_write(&skeleton, tokens);
    buffer_add_byte(&skeleton.text, '}');
    bool ok = parser_run(&syntax, job->reader->parser, buffer_str(&skeleton.text), scratch);
    if (ok && tokens.count) {
        take_decisions(job, &skeleton, &syntax, reading);
        /* An alternative may well not fit the branches chosen elsewhere; that is no error. */
        if (reading == job->home) {
            take_errors(job->reader->outline, &skeleton, &syntax, job->reader->arena);
            c_take_dead_code(job->reader->outline, &skeleton, &syntax, job->reader->arena);
        }
    }
    arena_reset(scratch);
    return ok;
}

/* Whether `token` is read when `alternative`, and each alternative around it, is chosen. */
static bool is_read_with(const Job *job, uint32_t token, uint32_t alternative) {
    const CBranch *branches = job->stream->source->branches.items;
    uint32_t own = branches[job->stream->source->tokens.items[token].branch].reading;
    for (uint32_t reading = alternative; reading != own;
         reading = branches[branches[reading].parent].reading) {
        const CBranch *replaced = &branches[branches[reading].primary];
        if (reading == 0 || (branches[reading].primary && token >= replaced->begin && token < replaced->end))
            return false;
    }
    return true;
}

static bool parse_alternative(const Job *job, uint32_t alternative) {
    const CToken *all = job->stream->source->tokens.items;
    IndexList tokens = {0};
    for (uint32_t token = job->begin; token < job->end; token++)
        if ((tokens.count || all[token].kind == '{') && is_read_with(job, token, alternative))
            array_push(job->reader->scratch, tokens, token);
    return parse_reading(job, tokens, alternative);
}

/* A body that ends inside an `#if` goes on in that `#if`'s other branches. */
static uint32_t end_with_alternatives(const CSource *source, uint32_t first, uint32_t last) {
    uint32_t end = last + 1;
    const CBranch *branches = source->branches.items;
    for (uint32_t i = source->tokens.items[last].branch; i && branches[i].begin > first;
         i = branches[i].parent)
        for (uint32_t sibling = branches[i].next; sibling; sibling = branches[sibling].next)
            end = branches[sibling].reading == sibling ? (uint32_t)max_size(end, branches[sibling].end) : end;
    return end;
}

bool c_read_body(const CBodyReader *reader, const CStream *stream, const CBody *body) {
    const CSource *source = stream->source;
    const uint32_t *indexes = stream->indexes.items;
    Job job = {reader,
               stream,
               body,
               source->branches.items[c_token(stream, body->begin)->branch].reading,
               indexes[body->begin],
               end_with_alternatives(source, indexes[body->start], indexes[body->end - 1])};
    reader->outline->functions.items[body->function].span.end = source->tokens.items[job.end - 1].span.end;
    if (!parse_reading(&job, stream_part(stream, body->begin, body->end), job.home))
        return false;
    bool has_alternatives = job.end - job.begin > body->end - body->begin;
    for (uint32_t token = job.begin, parsed = job.home; has_alternatives && token < job.end; token++) {
        uint32_t reading = source->branches.items[source->tokens.items[token].branch].reading;
        if (reading == job.home || reading == parsed || !c_is_decision(source->tokens.items[token].kind))
            continue;
        if (!parse_alternative(&job, reading))
            return false;
        parsed = reading;
    }
    return true;
}
