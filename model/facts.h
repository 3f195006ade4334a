/* What was measured in one file: a pure function of its bytes and its language. No limit from a
 * rule file is in here. The records hold no pointers, so that they can be stored as they are. */
#pragma once

#include "model/charge.h"
#include "model/outline.h"

/* An offset into Facts.strings. 0 is the empty string. */
typedef uint32_t TextId;

typedef struct {
    uint32_t total, code, comment, blank;
} LineCounts;

typedef struct {
    uint64_t body;     /* a hash of all tokens, so layout and comments do not change it */
    uint64_t matchers; /* the key of the set that `matches` and `measures` come from; 0 for none */
    LineCounts lines;
    uint32_t bulk;       /* as for a function */
    uint32_t test_lines; /* the code lines that the language itself marks as test code */
    uint32_t parse_errors, first_error_line;
    uint32_t lost_lines; /* of code that was not measured, as for a parse error */
    uint32_t first_lost_line;
    uint32_t has_effects;        /* loading it calls something, as a module that registers a handler does */
    uint32_t has_all_exports;    /* nothing that Facts.exports lacks can be imported from it */
    uint32_t uninspected;        /* functions that the rules for bugs passed over */
    uint32_t needs_fallback;     /* it parsed only in another dialect than its name and text suggest */
    uint32_t lost_body;          /* a hash of that code */
    uint32_t names_in_code;      /* how many of Facts.names come first, being more than words in strings */
    uint32_t has_failed_matcher; /* such facts are never stored */
    uint32_t is_embedded;        /* the code is a part of a component or a notebook */
    TextId language;
    TextId script_language;  /* one that assay cannot read, if the shebang names it */
    TextId package;          /* the first that it declares */
    TextId problem;          /* the limit that it passed; such facts are never stored */
    TextId left_out_because; /* what in the content marks it as not written by hand */
} FileFacts;

typedef struct FunctionFacts {
    uint64_t body; /* a hash of its own tokens from the parameter list on */
    double halstead_volume, maintainability_index;
    TextId name, qualified_name;
    uint32_t signature; /* a hash of the parameter list */
    uint32_t line, column, start_line, end_line;
    uint32_t parent;                 /* the function around it, or NO_INDEX */
    uint32_t first_token, end_token; /* in Facts.tokens */
    uint32_t cyclomatic, cognitive, nesting, parameters, code_lines;
    uint32_t bulk; /* its words and the characters of its strings, which no formatter or rename adds to */
    uint32_t charged[CHARGE_COUNT];
    uint32_t decorator_lines;     /* among its `code_lines` */
    uint32_t required_parameters; /* that every caller must pass; 0 if others dictate its signature */
    uint32_t signature_line;      /* on which its parameters end */
    TextId label;     /* for reports, where a function with no name is bound to one through a call */
    uint32_t is_test; /* by such a mark, whatever the file is */
    uint32_t is_method;
} FunctionFacts;

typedef struct {
    uint32_t line, column;
    TextId text;
} Todo;

/* An `assay-ignore` comment, or what exempts code from the same check of another tool. */
typedef struct {
    uint32_t line, column;
    uint32_t last_line; /* it covers from `line` to this one; 0 for the whole file */
    TextId rules;       /* space-separated, each perhaps with a ceiling as in "rule<=31"; empty for all */
    TextId reason;
    uint32_t reaches_back; /* the lines above `line` that it covers too */
    uint16_t is_foreign, is_unclosed;
} Suppression;

typedef struct {
    TextId target, name;
    uint32_t line, column; /* of the name, else of the statement */
    uint32_t statement_line;
    uint16_t scheme, flags;
} ImportFacts;

typedef struct {
    uint32_t line, column, end_line, cause_line;
    TextId cause;  /* the first word of the statement that always leaves */
    uint32_t body; /* a hash of its tokens */
} DeadFacts;

/* A private function that its own file does not name. */
typedef struct {
    uint32_t function;
    uint32_t name;   /* as in Facts.names */
    uint32_t prefix; /* likewise its first word, such as `_on_`, to which another file may join the rest */
    uint32_t reach;
} UnnamedFunction;

typedef struct {
    uint32_t name; /* a hash of its spelling */
    TextId text;
    uint32_t is_imported; /* and not from the language's own library */
} ClassReference;

typedef struct {
    uint32_t body; /* a hash of its tokens, without its name */
    TextId name, qualified_name;
    TextId package; /* only for a class at the top of one */
    uint32_t line, column, start_line, end_line;
    uint32_t methods;
    uint32_t groups; /* of methods that share nothing; 0 if that cannot be told */
    TextId group_names;
    uint32_t first_reference, end_reference; /* in Facts.class_references */
    uint16_t is_declared;                    /* else the file only adds methods to it */
    uint16_t is_part; /* it has members that are written elsewhere, as in a base class */
} ClassFacts;

/* A token as clone detection sees it; model/token_code.h has the layout. */
typedef uint32_t TokenCode;

/* A line on which at least one of Facts.tokens starts. */
typedef struct {
    uint32_t line, first_token;
} TokenLine;

/* Any other code line: one of an import, a declaration or a table. */
typedef struct {
    uint32_t line, hash;
} InertLine;

typedef struct {
    uint32_t hash, token;
} Fingerprint;

typedef Array(Fingerprint) FingerprintList;

enum { SKETCH_SIZE = 48 };

/* What similar functions are looked up by. It covers the functions inside this one too. */
typedef struct {
    uint32_t function;
    uint16_t tokens, lines;
    uint16_t header_tokens; /* up to the end of the parameter list */
    uint16_t is_nested;
    uint8_t minima[SKETCH_SIZE];
} Sketch;

/* What a query or a plugin found. */
typedef struct {
    uint64_t body;      /* a hash of its first line */
    uint32_t signature; /* a hash of its first word */
    TextId rule, message;
    uint32_t line, end_line, column;
    Span quoted_lines; /* that the message may show text from, both inclusive; 0 for none */
    uint32_t is_secret, may_quote_secret;
} MatchFacts;

/* What a rule's `inspect` found. */
typedef struct {
    uint64_t body; /* a hash of the terms, so layout does not change it */
    uint32_t signature;
    TextId rule, message;
    uint32_t line, column, end_line, end_column;
    uint32_t related_line; /* 0 if no other place explains it */
    TextId related_message;
    TextId insertion; /* that corrects it, where only one thing can; else 0 */
    uint32_t insertion_offset;
} BugFacts;

/* A call in C whose result may be the caller's to release. */
typedef struct {
    uint32_t callee; /* a hash of its name */
    uint32_t line, column, end_column;
    TextId variable; /* that holds the result and never gives it up; 0 if the function releases it */
} AcquisitionFacts;

/* A name that other files can import. */
typedef struct {
    uint32_t name; /* a hash */
    uint32_t line;
    TextId signature; /* as rules/bugs/signatures.h gives it; 0 unless it is a plain function */
    uint32_t is_async;
} ExportFacts;

typedef struct {
    TextId name;
    uint32_t key, member; /* hashes of the name and the member; 0 for none */
    uint32_t import;      /* or NO_INDEX */
    uint32_t line, column;
    uint16_t kind, flags;
} BindingFacts;

/* A use of what an import brings. Those that are alike are listed once. */
typedef struct {
    uint32_t import;
    TextId name;      /* in the module that it comes from */
    TextId arguments; /* of a call, as rules/bugs/signatures.h gives them; else 0 */
    uint32_t line, column, end_column;
    uint16_t is_member;   /* of a module that is imported whole */
    uint16_t needs_value; /* a promise would not do */
} UseFacts;

/* How much an assertion pins down. */
typedef enum { CHECKS_NOTHING, CHECKS_PRESENCE, CHECKS_PART, CHECKS_VALUE } Strength;

/* An assertion, or a row of a test's table. */
typedef struct {
    uint32_t hash, line; /* layout and the kind of quotes do not change the hash */
    uint16_t strength, is_row;
} CheckFacts;

/* A test. One with no name stands for the rest of its file. */
typedef struct {
    TextId name;
    uint32_t key;  /* a hash of its name and its class */
    uint32_t body; /* a hash of its tokens after the name */
    uint32_t line;
    uint32_t first_check, end_check; /* in Facts.checks */
    uint16_t skips;                  /* how many marks it has that skip it, or expect it to fail */
    uint8_t is_shadowing;            /* it replaces an earlier one of its name */
    uint8_t is_overlooked;           /* no runner looks for a test where it stands */
} TestFacts;

typedef struct {
    double value;
    TextId metric;
} MeasureFacts;

typedef struct {
    uint32_t line, column;
} Place;

typedef Array(Place) PlaceList;

typedef struct {
    FileFacts file;
    Array(FunctionFacts) functions;
    Array(Todo) todos;
    Array(Suppression) suppressions;
    Array(ImportFacts) imports;
    Array(DeadFacts) dead_code;
    Array(BugFacts) bugs;
    Array(AcquisitionFacts) acquisitions;
    Array(ExportFacts) exports;
    Array(UseFacts) uses;
    Array(BindingFacts) bindings;
    Array(TestFacts) tests;
    Array(CheckFacts) checks;
    IndexList probes; /* the lines that ask whether a test is running */
    Array(UnnamedFunction) unnamed;
    IndexList names; /* a hash of each word that its code and strings mention */
    Array(ClassFacts) classes;
    Array(ClassReference) class_references;
    Array(TokenCode) tokens;
    SpanList test_tokens; /* the stretches of `tokens` that are marked as test code */
    Array(TokenLine) token_lines;
    Array(InertLine) inert_lines;
    FingerprintList fingerprints;
    Array(Sketch) sketches;
    Array(MatchFacts) matches; /* read these three from ReviewFile.found */
    Array(MeasureFacts) measures;
    SpanList secret_lines;
    PlaceList cells; /* where each cell of a notebook starts */
    Array(char) strings;
} Facts;

static inline const char *facts_text(const Facts *facts, TextId text) {
    return text ? facts->strings.items + text : "";
}

/* The name that reports give the function. */
static inline const char *function_label(const Facts *facts, uint32_t function) {
    const FunctionFacts *own = &facts->functions.items[function];
    return facts_text(facts, own->label ? own->label : own->qualified_name);
}

TextId facts_add_text(Facts *facts, Str text, Arena *arena);
/* The index in `token_lines` of the line that holds `token`. */
size_t facts_token_line(const Facts *facts, uint32_t token);

static inline uint32_t facts_line_of_token(const Facts *facts, uint32_t token) {
    return facts->token_lines.items[facts_token_line(facts, token)].line;
}

/* Indexes into `token_lines`, both inclusive. */
typedef struct {
    size_t first, last;
} LineRange;

/* The lines that hold the `count` tokens from `token` on; `count` is at least 1. */
LineRange facts_token_lines(const Facts *facts, uint32_t token, uint32_t count);
/* One past the last token on that line. */
uint32_t facts_line_end(const Facts *facts, size_t token_line);
/* The innermost function that spans `line`, or NO_INDEX. */
uint32_t facts_function_at(const Facts *facts, uint32_t line);

/* The cell of a notebook that holds the place, from 1. 0 in any other file. */
uint32_t facts_cell_at(const Facts *facts, Place place);

/* The facts as one block of bytes in `arena`, readable only by this build of the program. */
Str facts_pack(const Facts *facts, Arena *arena);
/* Points `*out` into `packed`, which is aligned to 8 bytes. False if its size is wrong. */
bool facts_unpack(Facts *out, Str packed);

/* Those of a file with nothing in it. */
extern const Facts no_facts;
