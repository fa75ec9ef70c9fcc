/* The iterative algorithm of Cooper, Harvey and Kennedy. */
#include "ir/passes/dominance.h"

#define UNKNOWN UINT32_MAX

typedef struct {
    ir_block *block;
    uint32_t remaining; /* Edges that are still to be followed. */
} search_step;

/* Follows the edge to the latest block first, so that the order stays close to the layout. */
static ir_block *next_edge(search_step *step)
{
    const ir_block *block = step->block;
    const uint32_t index = --step->remaining;

    if (block->successor_count == 2 && index < 2 &&
        block->successors[0]->index > block->successors[1]->index) {
        return block->successors[1 - index];
    }
    return ir_edge(block, index);
}

static void number_blocks(const ir_function *function, flow_graph *graph, search_step *stack)
{
    uint32_t depth = 1;
    uint32_t place = graph->count;

    stack[0] = (search_step){function->entry, ir_edge_count(function->entry)};
    graph->place_of[0] = UNKNOWN;
    while (depth != 0) {
        search_step *top = &stack[depth - 1];

        if (top->remaining == 0) {
            graph->place_of[top->block->index] = --place;
            graph->nodes[place].block = top->block;
            graph->nodes[place].dominator = UNKNOWN;
            depth--;
            continue;
        }

        ir_block *target = next_edge(top);
        if (graph->place_of[target->index] == 0) {
            graph->place_of[target->index] = UNKNOWN;
            stack[depth++] = (search_step){target, ir_edge_count(target)};
        }
    }
}

static bool list_predecessors(ir_function *function, flow_graph *graph)
{
    size_t total = 0;

    for (uint32_t i = 1; i < graph->count; i++) {
        total += graph->nodes[i].block->predecessor_count;
    }

    uint32_t *pool = IR_ARRAY(function, uint32_t, total);
    if (pool == NULL) {
        return false;
    }
    for (uint32_t i = 1; i < graph->count; i++) {
        graph->nodes[i].predecessors = pool;
        pool += graph->nodes[i].block->predecessor_count;
    }
    for (uint32_t i = 1; i < graph->count; i++) {
        const ir_block *block = graph->nodes[i].block;

        for (uint32_t j = 0; j < ir_edge_count(block); j++) {
            flow_node *target = &graph->nodes[graph->place_of[ir_edge(block, j)->index]];

            target->predecessors[target->predecessor_count++] = i;
        }
    }
    return true;
}

static uint32_t common_dominator(const flow_node *nodes, uint32_t a, uint32_t b)
{
    while (a != b) {
        if (a > b) {
            a = nodes[a].dominator;
        } else {
            b = nodes[b].dominator;
        }
    }
    return a;
}

static uint32_t dominator_from_predecessors(const flow_node *nodes, uint32_t place)
{
    const flow_node *node = &nodes[place];
    uint32_t found = UNKNOWN;

    for (uint32_t i = 0; i < node->predecessor_count; i++) {
        const flow_node *source = &nodes[node->predecessors[i]];

        if (source->dominator != UNKNOWN) {
            const uint32_t passed =
                source->block->handler == node->block ? source->dominator : node->predecessors[i];

            found = found == UNKNOWN ? passed : common_dominator(nodes, found, passed);
        }
    }
    return found;
}

static void number_tree(flow_graph *graph, uint32_t *next_child)
{
    flow_node *nodes = graph->nodes;

    for (uint32_t i = graph->count; i-- > 1;) {
        nodes[i].size++;
        nodes[nodes[i].dominator].size += nodes[i].size;
    }
    next_child[0] = 1;
    nodes[0].size++;
    for (uint32_t i = 1; i < graph->count; i++) {
        nodes[i].first = next_child[nodes[i].dominator];
        next_child[nodes[i].dominator] += nodes[i].size;
        next_child[i] = nodes[i].first + 1;
    }
}

bool flow_graph_build(ir_function *function, flow_graph *graph)
{
    const uint32_t count = (uint32_t)function->blocks.count + 1;
    search_step *stack = IR_ARRAY(function, search_step, count);

    *graph = (flow_graph){.nodes = IR_ARRAY(function, flow_node, count),
                          .place_of = IR_ARRAY(function, uint32_t, (size_t)count * 2),
                          .count = count};
    if (function->has_failed) {
        return false;
    }
    number_blocks(function, graph, stack);
    if (!list_predecessors(function, graph)) {
        return false;
    }
    graph->nodes[1].dominator = 0;
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 2; i < count; i++) {
            const uint32_t found = dominator_from_predecessors(graph->nodes, i);

            has_changed |= found != graph->nodes[i].dominator;
            graph->nodes[i].dominator = found;
        }
    }
    number_tree(graph, graph->place_of + count);
    return true;
}
