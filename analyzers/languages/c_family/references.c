#include "analyzers/languages/c_family/references.h"

#include "analyzers/languages/c_family/idioms.h"

/* The position where each construct that the walk is in ends. */
typedef struct {
    uint32_t angles, signature, unevaluated;
    bool in_typedef;
} Context;

/* From the end of a lambda's captures to its body, only default arguments are expressions. */
static void mark_lambda_head(CStream *stream, uint32_t at, uint32_t body) {
    while (at < body) {
        uint32_t inner = c_lambda_body(stream, at); /* has its own turn */
        at = inner ? stream->ends[inner] : at;
        if (stream->kinds[at] == C_AND)
            stream->kinds[at] = '&';
        at = stream->kinds[at] == '=' ? c_argument_end(stream, at, body) : at + 1;
    }
}

/* `function<int(T)>` and `void f(T);`. With another type, `int n(a && b)` sets a variable. */
static bool opens_signature(const CStream *stream, const Context *context, uint32_t open) {
    if (c_kind(stream, open - 1) == C_TYPE)
        return open < context->angles;
    return c_kind(stream, open - 1) == C_NAME && c_kind(stream, open - 2) == C_TYPE &&
           str_is(c_text(stream, open - 2, open - 2), "void");
}

static bool is_reference(const CStream *stream, const Context *context, uint32_t at) {
    bool names_parameter = c_kind(stream, at + 1) == C_NAME && c_is_one_of(c_kind(stream, at + 2), ",)");
    if (at < context->unevaluated)
        return false;
    if (at < context->signature)
        return names_parameter;
    return at < context->angles ? names_parameter && c_leans(stream, at) : context->in_typedef;
}

static void follow(Context *context, const CStream *stream, uint32_t at) {
    int kind = stream->kinds[at];
    if (kind == '<' && at >= context->angles && c_may_open_arguments(stream, at))
        context->angles = c_skip_angles(stream, at);
    else if (kind == '(' && opens_signature(stream, context, at))
        context->signature = (uint32_t)max_size(context->signature, stream->ends[at]);
    else if (kind == C_TYPEOF)
        context->unevaluated = (uint32_t)max_size(context->unevaluated, c_skip_call(stream, at));
    else if (kind == C_TYPEDEF || kind == ';')
        context->in_typedef = kind == C_TYPEDEF;
}

void c_mark_references(CStream *stream) {
    Context context = {0};
    if (!stream->source->is_cpp || stream->count == 0 || !memchr(stream->kinds, C_AND, stream->count))
        return;
    for (uint32_t at = 0; at < stream->count; at++) {
        uint32_t body = c_lambda_body(stream, at);
        if (body)
            mark_lambda_head(stream, c_skip(stream, at), body);
        if (stream->kinds[at] == C_AND && is_reference(stream, &context, at))
            stream->kinds[at] = '&';
        follow(&context, stream, at);
    }
}
