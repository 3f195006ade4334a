/* From one file's bytes to its facts. */
#pragma once

#include "base/file.h"
#include "engine/fetch_matches.h"

enum { SOURCE_SIZE_LIMIT_MB = 32, DATA_SIZE_LIMIT_MB = 256 };

/* In bytes. A notebook may be larger than other source, since most of it is output. */
size_t source_size_limit(LanguageHint hint);

/* The memory that one thread measures in. `scratch` is the caller's to reset after each file. */
typedef struct {
    Arena scratch, parser_heap;
} WorkerMemory;

/* All that a file's facts depend on besides its bytes. */
typedef struct {
    LanguageHint hint;
    bool takes_generated; /* measure it even if its content says that it is generated or minified */
    bool is_only_text;    /* whatever it is, only search it as text: for secrets and conflict markers */
} ReadOptions;

/* The facts belong to `memory->scratch`. Those of a file that is not source code have no language, and
 * with a request it is searched as text.
 * `contents` may be cut short only above the size limit. Fails past a limit; the error is the cause. */
bool measure_bytes(Facts *out, FileContents contents, ReadOptions read_options, WorkerMemory *memory,
                   Error *err);
/* That, and fetch_matches while the file is open. `request` may be NULL. */
bool measure_and_match(Facts *out, FileContents contents, ReadOptions read_options,
                       const MatchRequest *request, WorkerMemory *memory, Error *err);
/* measure_bytes, with the outline that was measured. That is left alone if the file is not parsed. */
bool measure_outlined(Facts *out, const Outline **outline, FileContents contents, ReadOptions read_options,
                      WorkerMemory *memory, Error *err);
