/* What the readers of the kinds of failure share. A reader starts a draft at the line that announces a
 * failure, and is given the lines that follow until it declines one. */
#pragma once

#include "model/diagnosis.h"
#include "runner/log/lines.h"
#include "runner/log/match.h"

/* A line that may turn out to matter. */
typedef struct {
    size_t size, number;
    char text[LOG_LINE_LIMIT];
} Memo;

typedef struct Draft Draft;

/* False ends the draft, and offers the line to all readers. */
typedef bool Continuation(Draft *draft, Str line);

struct Draft {
    Diagnosis found; /* dropped if it has no message */
    Continuation *next;
    Arena arena;
    size_t first_line, line_number;
    size_t insertion; /* where the next frame goes */
    size_t indent;
    unsigned stage;       /* the reader's own */
    const char *held;     /* likewise */
    Memo previous;        /* the last line that was not blank */
    Memo headline, place; /* for stacks, which follow their message */
    Memo instantiation;   /* where a template was used, which GCC says before its error */
    Memo test;            /* the one whose failure the log has just announced */
    Memo remark;          /* what a test said before it was reported to fail */
};

/* Each is true if it started a draft. */
bool start_python(Draft *draft, Str line);
bool start_pytest(Draft *draft, Str line);
bool start_stack(Draft *draft, Str line);
bool start_tap_failure(Draft *draft, Str line);
bool start_jest(Draft *draft, Str line);
bool start_vitest(Draft *draft, Str line);
bool start_rspec(Draft *draft, Str line);
bool start_phpunit(Draft *draft, Str line);
bool start_dotnet(Draft *draft, Str line);
bool start_gradle(Draft *draft, Str line);
bool start_go(Draft *draft, Str line);
bool start_rust(Draft *draft, Str line);
bool start_sanitizer(Draft *draft, Str line);
bool start_native(Draft *draft, Str line);
bool start_compiler(Draft *draft, Str line);

/* The test that the line announces a failure of. Empty if it does not. */
Str test_announced(Str line);
/* Sets the message, and the kind by the type that it starts with. */
void draft_set_exception(Draft *draft, Str text);
/* Adds what follows "at" in a stack of Node or Java. False if it is no place. */
bool draft_read_frame(Draft *draft, Str text);

/* An empty message is none yet. With a NULL `next`, the draft is complete. Is true. */
bool draft_start(Draft *draft, const char *kind, Str message, Continuation *next);
void draft_set_message(Draft *draft, Str message);
/* Does nothing without a message, or to one that is as long as it may be. */
void draft_extend_message(Draft *draft, const char *separator, Str more);
/* Adds a frame at `draft->insertion`. Of a very deep stack, the outermost frames are dropped. */
void draft_add_frame(Draft *draft, Str path, uint32_t line, uint32_t column, Str function);
/* The same for "path:line" or "path:line:column". False if `place` is neither. */
bool draft_add_place(Draft *draft, Str place, Str function);
void draft_add_fix_it(Draft *draft, FixIt fix_it);

void memo_keep(Memo *memo, const Draft *draft, Str line);
/* Empty if it was kept more than `lines` ago. */
Str memo_recall(const Memo *memo, const Draft *draft, size_t lines);

#define NO_TEXT ((Str){"", 0})
