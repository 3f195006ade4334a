#include "analyzers/languages/c_family/skeleton.h"

#include "analyzers/languages/c_family/idioms.h"
#include "analyzers/languages/c_family/references.h"

/* A bracketed group that is being written. */
typedef struct {
    uint32_t end; /* the position of its closing bracket */
    const char *closer;
    uint32_t open_questions; /* each `?` that awaits its `:` */
    bool is_block;           /* it holds statements, not one expression */
    bool in_expression;
    bool has_operand;   /* one has been written since the last operator */
    uint32_t statement; /* where the current one starts */
    uint32_t lambda;    /* the body of the lambda whose head is being written, or 0 */
} Frame;

typedef struct {
    Skeleton *skeleton;
    const CStream *stream;
    uint32_t *decisions_before; /* a running count, to tell at once whether a range holds any */
    Array(Frame) frames;
    uint32_t at;
} Writer;

static bool has_decision(const Writer *writer, uint32_t begin, uint32_t end) {
    return writer->decisions_before[min_size(end, writer->stream->count)] > writer->decisions_before[begin];
}

static void put_for(const Writer *writer, uint32_t at, Str text) {
    Skeleton *skeleton = writer->skeleton;
    array_push(skeleton->arena, skeleton->offsets, (uint32_t)skeleton->text.size);
    array_push(skeleton->arena, skeleton->origins,
               writer->stream->indexes.items[min_size(at, writer->stream->count - 1)]);
    buffer_add(&skeleton->text, text);
}

static void put(const Writer *writer, const char *text) {
    put_for(writer, writer->at, str_of(text));
}

static void need_operand(const Writer *writer, Frame *frame) {
    if (!frame->has_operand)
        put_for(writer, writer->at - (writer->at > frame->statement), str_of("_"));
    frame->has_operand = true;
}

static void end_expression(const Writer *writer, Frame *frame) {
    need_operand(writer, frame);
    for (; frame->open_questions > 0; frame->open_questions--)
        put(writer, ":_");
    frame->in_expression = frame->has_operand = false;
}

/* Goes into the group that opens at the current position. This moves the frames. */
static void enter(Writer *writer, const char *opener, const char *closer, bool is_block) {
    Frame frame = {.end = writer->stream->ends[writer->at],
                   .closer = closer,
                   .is_block = is_block,
                   .in_expression = !is_block};
    put(writer, opener);
    frame.statement = ++writer->at;
    array_push(writer->skeleton->arena, writer->frames, frame);
}

static void end_unterminated(Writer *writer, Frame *frame) {
    if (c_lacks_semicolon(writer->stream, frame->statement, writer->at))
        array_push(writer->skeleton->arena, writer->skeleton->errors,
                   c_token(writer->stream, writer->at - 1)->span.start);
    end_expression(writer, frame);
    put_for(writer, writer->at - 1, str_of(";"));
}

static void leave(Writer *writer) {
    Frame *frame = &array_last(writer->frames);
    bool is_macro_argument = c_kind(writer->stream, frame->end) != '}';
    if (frame->in_expression && frame->is_block && !is_macro_argument)
        end_unterminated(writer, frame);
    else if (frame->in_expression)
        end_expression(writer, frame);
    /* An empty statement completes a label or an `if` that the block ends in. */
    Str written = buffer_str(&writer->skeleton->text);
    if (frame->is_block && !str_ends(written, ";") && !str_ends(written, "}"))
        put_for(writer, frame->end, str_of(";"));
    put_for(writer, frame->end, str_of(frame->closer));
    writer->at = (uint32_t)max_size(writer->at, frame->end + 1);
    writer->frames.count--;
}

static void write_header(Writer *writer) {
    const CStream *stream = writer->stream;
    for (int words = 0;
         words < 2 && c_is_word(c_kind(stream, writer->at)) && c_kind(stream, writer->at) < C_IF; words++)
        writer->at++; /* `if constexpr`, `for co_await`, or a macro that brings its own parentheses */
    bool has_group = c_kind(stream, writer->at) == '(';
    if (has_group && has_decision(writer, writer->at, c_skip(stream, writer->at))) {
        enter(writer, "(", ")", false);
        return;
    }
    put(writer, "(_)");
    writer->at = has_group ? c_skip(stream, writer->at) : writer->at;
}

static void skip_past(Writer *writer, uint32_t limit, int kind) {
    while (writer->at < limit && c_kind(writer->stream, writer->at) != kind)
        writer->at = c_skip(writer->stream, writer->at);
    writer->at += writer->at < limit;
}

static void write_jump(Writer *writer, Frame *frame) {
    Str word = c_text(writer->stream, writer->at, writer->at);
    bool is_goto = c_kind(writer->stream, writer->at) == C_GOTO;
    if (is_goto || str_in(word, "break continue")) {
        put(writer, is_goto ? "goto _;" : "break;");
        skip_past(writer, frame->end, ';');
        return;
    }
    put(writer, "return ");
    writer->at++;
    frame->in_expression = true;
}

static void write_catch(Writer *writer) {
    if (str_is(c_text(writer->stream, writer->at, writer->at), "catch")) {
        put(writer, "catch(...)");
        writer->at = c_skip_call(writer->stream, writer->at);
        return;
    }
    put(writer, "__try{}__except"); /* the real `__try` passed for a macro */
    writer->at++;
    write_header(writer);
}

static void write_do(Writer *writer) {
    put(writer, "do ");
    writer->at++;
    if (c_kind(writer->stream, writer->at) == '{' &&
        c_kind(writer->stream, c_skip(writer->stream, writer->at)) != C_LOOP)
        enter(writer, "{", "}while(_);", true); /* a macro supplies the `while` */
}

static const char *spelling_of(int keyword) {
    switch (keyword) {
    case C_IF:
        return "if";
    case C_ELSE:
        return "else ";
    case C_LOOP:
        return "while";
    case C_SWITCH:
        return "switch";
    case C_CASE:
        return "case _:";
    case C_DEFAULT:
        return "default:";
    default:
        return "try";
    }
}

static void write_keyword(Writer *writer, Frame *frame) {
    int kind = c_kind(writer->stream, writer->at);
    if (kind == C_GOTO || kind == C_LEAVE) {
        write_jump(writer, frame);
    } else if (kind == C_CATCH) {
        write_catch(writer);
    } else if (kind == C_DO) {
        write_do(writer);
    } else {
        put(writer, spelling_of(kind));
        writer->at++;
        if (kind == C_CASE || kind == C_DEFAULT)
            skip_past(writer, frame->end, ':');
        else if (kind != C_ELSE && kind != C_TRY)
            write_header(writer);
    }
}

/* A macro is either a statement that needs no semicolon, or it governs the next one as a loop
 * would, and then it is simply left out. */
static void write_macro(Writer *writer, CMacroUse use) {
    uint32_t next = c_skip_call(writer->stream, writer->at);
    array_push(writer->skeleton->arena, writer->skeleton->macros, (uint32_t)writer->skeleton->text.size);
    if (has_decision(writer, writer->at, next)) {
        writer->at++;
        bool is_block = c_holds_statements(writer->stream, writer->at);
        enter(writer, is_block ? "{" : "_(", is_block ? "}" : ");", is_block);
        return;
    }
    put(writer, use == MACRO_STATEMENT ? "_;" : "");
    writer->at = next;
}

static void start_statement(Writer *writer, Frame *frame) {
    const CStream *stream = writer->stream;
    int kind = c_kind(stream, writer->at);
    CMacroUse macro = c_macro_use(stream, writer->at);
    frame->statement = writer->at;
    if (kind == ';') {
        put(writer, ";");
        writer->at++;
    } else if (kind == '{') {
        enter(writer, "{", "}", true);
    } else if (kind >= C_IF) {
        write_keyword(writer, frame);
    } else if (kind == C_NAME && c_kind(stream, writer->at + 1) == ':') {
        put(writer, "_:");
        writer->at += 2;
    } else if (kind == '[' && c_kind(stream, writer->at + 1) == '[') {
        writer->at = c_skip(stream, writer->at);
    } else if (macro != MACRO_NONE) {
        write_macro(writer, macro);
    } else {
        frame->in_expression = true;
    }
}

/* How the token is written if it stands between two operands, else NULL. */
static const char *operator_at(const Writer *writer, const Frame *frame, uint32_t at) {
    switch (c_kind(writer->stream, at)) {
    case C_AND:
        return c_is_logical_and(writer->stream, at) ? "&&" : NULL;
    case C_OR:
        return "||";
    case '?':
        return "?";
    case ':':
        return frame->open_questions ? ":" : ",";
    case '=':
    case C_ASSIGN:
        return "=";
    default:
        return c_is_one_of(c_kind(writer->stream, at), ",;") ? "," : NULL;
    }
}

static void write_operator(Writer *writer, Frame *frame, const char *spelling) {
    bool lacks_middle = spelling[0] == ':' && c_kind(writer->stream, writer->at - 1) == '?';
    bool is_needed = strchr(",=", spelling[0]) == NULL || frame->has_operand || !frame->is_block;
    /* Before a statement's first decision, `a = b, c` is all one operand. */
    if (is_needed || has_decision(writer, frame->statement, writer->at)) {
        if (!lacks_middle)
            need_operand(writer, frame);
        put(writer, spelling);
        frame->has_operand = false;
    }
    frame->open_questions += (spelling[0] == '?') - (spelling[0] == ':');
    writer->at++;
}

/* Parentheses around a whole operand stay as they are, since they do not end a run of `&&`. Any
 * other group becomes the arguments of a call, which does. */
static void write_group(Writer *writer, Frame *frame) {
    const CStream *stream = writer->stream;
    uint32_t at = writer->at, after = c_skip(stream, at);
    bool is_first =
        at == frame->statement || c_kind(stream, at - 1) == C_LEAVE || operator_at(writer, frame, at - 1);
    bool is_whole =
        c_kind(stream, at) == '(' && is_first && (after == frame->end || operator_at(writer, frame, after));
    bool is_block = c_holds_statements(stream, at);
    if (!is_whole || is_block)
        need_operand(writer, frame);
    frame->has_operand = true;
    enter(writer, is_block ? "({" : "(", is_block ? "})" : ")", is_block);
}

static void write_operand_part(Writer *writer, Frame *frame) {
    const CStream *stream = writer->stream;
    uint32_t lambda = c_lambda_body(stream, writer->at), definition = c_inner_definition(stream, writer->at);
    if (lambda && has_decision(writer, writer->at, lambda)) { /* in a capture or a default argument */
        frame->lambda = lambda;
        lambda = 0;
    } else if (frame->lambda && frame->lambda == writer->at) {
        lambda = writer->at;
    }
    uint32_t after = c_skip(stream, (uint32_t)max_size(writer->at, max_size(lambda, definition)));
    if (definition || after == writer->at + 1 || !has_decision(writer, writer->at, after)) {
        writer->at = after;
    } else if (lambda) {
        need_operand(writer, frame);
        writer->at = lambda;
        enter(writer, "([]{", "})", true);
    } else {
        write_group(writer, frame);
    }
}

static void continue_expression(Writer *writer, Frame *frame) {
    int kind = c_kind(writer->stream, writer->at);
    const char *spelling = operator_at(writer, frame, writer->at);
    if (frame->is_block && kind == ';') {
        end_expression(writer, frame);
        put(writer, ";");
        writer->at++;
    } else if (frame->is_block && c_starts_statement(writer->stream, writer->at)) {
        end_unterminated(writer, frame);
    } else if (spelling) {
        write_operator(writer, frame, spelling);
    } else {
        write_operand_part(writer, frame);
    }
}

void skeleton_write(Skeleton *skeleton, IndexList tokens) {
    CStream stream = c_stream(skeleton->source, tokens, false, skeleton->arena);
    c_mark_references(&stream);
    Writer writer = {.skeleton = skeleton,
                     .stream = &stream,
                     .decisions_before = arena_new(skeleton->arena, uint32_t, stream.count + 1)};
    for (uint32_t at = 0; at < stream.count; at++)
        writer.decisions_before[at + 1] = writer.decisions_before[at] + c_is_decision(stream.kinds[at]);
    if (stream.count)
        array_push(skeleton->arena, writer.frames,
                   (Frame){.end = stream.count, .closer = "", .is_block = true});
    while (writer.frames.count) {
        Frame *frame = &array_last(writer.frames);
        if (writer.at >= frame->end)
            leave(&writer);
        else if (frame->in_expression)
            continue_expression(&writer, frame);
        else
            start_statement(&writer, frame);
    }
}

const CToken *skeleton_origin(const Skeleton *skeleton, uint32_t offset) {
    size_t piece = max_size(count_at_most(skeleton->offsets.items, skeleton->offsets.count, offset), 1) - 1;
    return &skeleton->source->tokens.items[skeleton->origins.items[piece]];
}
