/* Which blocks must have run to their end before another starts. An edge to a handler counts as an
 * edge, but does not make its source such a block, since that was left half way. */
#ifndef IR_PASSES_DOMINANCE_H
#define IR_PASSES_DOMINANCE_H

#include "ir/ir.h"

/* Blocks are known by their place in reverse postorder, from 1. Place 0 stands above them all. */
typedef struct {
    ir_block *block;
    uint32_t dominator;
    uint32_t first; /* The range of its subtree, in a walk of the dominator tree. */
    uint32_t size;
    uint32_t predecessor_count;
    uint32_t *predecessors;
} flow_node;

typedef struct {
    flow_node *nodes;
    uint32_t *place_of; /* By a block's index. */
    uint32_t count;     /* With place 0. */
} flow_graph;

bool flow_graph_build(ir_function *function, flow_graph *graph);

static inline bool flow_dominates(const flow_graph *graph, uint32_t above, uint32_t below)
{
    return graph->nodes[below].first - graph->nodes[above].first < graph->nodes[above].size;
}

/* A block's edges, with its handler as the last. */
static inline uint32_t ir_edge_count(const ir_block *block)
{
    return block->successor_count + (block->handler != NULL);
}

static inline ir_block *ir_edge(const ir_block *block, uint32_t index)
{
    return index < block->successor_count ? block->successors[index] : block->handler;
}

#endif
