/* Strongly connected components, by Tarjan's method with a stack of its own. */
#pragma once

#include "model/outline.h"

/* Nodes are numbered from 0, and the arcs of one node stand together. */
typedef struct {
    IndexList first;   /* for each node, and one more: where its arcs start */
    IndexList targets; /* for each arc */
} Digraph;

/* For each node, a number below the count of nodes that is equal within a component. The arc `without`
 * is left out; it may be NO_INDEX. The result belongs to `arena`. */
uint32_t *digraph_components(const Digraph *graph, uint32_t without, Arena *arena);
