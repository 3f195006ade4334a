/* A Lowering, with its names turned into a grammar's numbers. */
#pragma once

#include "analyzers/syntax/lowering.h"

enum { SLOT_UNSAID = UINT8_MAX, NUMBERED_CHILDREN = 3 };

typedef struct {
    uint8_t kind, op;
    uint16_t flags;
    uint8_t by_position[NUMBERED_CHILDREN], rest;
    const uint8_t *by_field; /* may be NULL */
} LoweringRow;

typedef struct {
    const LoweringRow *rows; /* one for each symbol, and an opaque one after them */
    size_t count;
} LoweringTable;

/* It is made on first use, and kept for the life of the process. Thread-safe. */
LoweringTable lowering_table(const Lowering *lowering, const TSLanguage *grammar);
