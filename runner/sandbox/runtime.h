/* The languages that can be run, as runtimes.json describes them. */
#pragma once

#include "runner/job/job.h"

typedef struct {
    const char *id, *package, *image;
    StringList extensions, tools, environment, compile, run;
} Runtime;

typedef Array(Runtime) RuntimeList;

typedef struct {
    const char *language; /* NULL to tell it from the name */
    const char *name;     /* of the file; NULL for a snippet */
    Str text;
    StringList arguments;
} Source;

RuntimeList runtimes_load(Arena *arena);
/* Has the job compile and run `source`. Call it after the limits and the kept folder are set. The source
 * is the job's last file. Fails if the language is unknown. */
bool job_set_source(Job *job, const Source *source, Arena *arena, Error *err);
