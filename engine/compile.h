/* --compile-commands: shows each unit to libclang, unless the cache has what it would say. */
#pragma once

#include "engine/pipeline.h"

/* Adds libclang's findings and its include graph to the review of the head, which is followed by that of
 * each base. Fails if a database cannot be
 * read or is about other files, or if libclang is not installed. */
bool compile_units(Review *head, Pipeline *pipeline, Error *err);
