/* Gives out registers in the order in which intervals start. When none is free, the holders that
 * gain least from theirs lose it, and get a second chance at any register that is free throughout.
 */
#include "jit/intervals.h"

enum {
    SAVE_AND_RESTORE = 2,

    /* Evicting one long interval makes room for many local ones. */
    LOCAL_PRIORITY = 3,
};

typedef struct {
    allocation *plan;
    register_set available[2];         /* For integers, and for floats. */
    interval *holders[REGISTER_LIMIT]; /* Those that may not have ended. */
} scan;

typedef enum {
    BITS_TEST,
    BITS_FLIP,
} bits_action;

/* Says whether any of the interval's positions is set. */
static bool visit_bits(uint64_t *bits, const interval *life, bits_action action)
{
    for (const live_range *range = life->ranges; bits != NULL && range != NULL;
         range = range->next) {
        const uint32_t last = (range->to - 1) / 64;
        uint64_t mask = UINT64_MAX << range->from % 64;

        for (uint32_t word = range->from / 64; word <= last; word++, mask = UINT64_MAX) {
            mask &= word == last ? UINT64_MAX >> (63 - (range->to - 1) % 64) : UINT64_MAX;
            if (action == BITS_FLIP) {
                bits[word] ^= mask;
            } else if ((bits[word] & mask) != 0) {
                return true;
            }
        }
    }
    return false;
}

static bool overlap(const live_range *a, const live_range *b)
{
    while (a != NULL && b != NULL) {
        if (a->to <= b->from) {
            a = a->next;
        } else if (b->to <= a->from) {
            b = b->next;
        } else {
            return true;
        }
    }
    return false;
}

static bool suits(const scan *s, const interval *life, uint32_t number)
{
    return (s->available[ir_type_is_float(life->type)] >> number & 1) != 0 &&
           !visit_bits(s->plan->needed[number], life, BITS_TEST);
}

static bool is_free(const scan *s, const interval *life, uint32_t number)
{
    return suits(s, life, number) && !visit_bits(s->plan->taken[number], life, BITS_TEST);
}

static const register_order *order_for(bool is_float)
{
    return is_float ? &jit_host.float_order : &jit_host.integer_order;
}

/* Returns what saving the register costs, in weighted moves. */
static uint64_t cost_in(const allocation *plan, const interval *life, uint32_t number)
{
    if (!is_callee_saved(number)) {
        return life->call_weight * SAVE_AND_RESTORE;
    }
    return (plan->used >> number & 1) != 0 ? 0 : ENTRY_WEIGHT * SAVE_AND_RESTORE - 1;
}

static uint64_t priority(const interval *life)
{
    const bool arrives = life->ranges->from == 0;

    return (life->weight + (arrives ? ENTRY_WEIGHT : 0)) * (life->is_local ? LOCAL_PRIORITY : 1);
}

static uint32_t hint(const interval *life, uint32_t rank)
{
    const interval *partner = rank < COUNT_OF(life->partners) ? life->partners[1 - rank] : NULL;

    return partner != NULL ? partner->assigned : life->preferred;
}

static uint32_t cheapest_free(const scan *s, const interval *life)
{
    const allocation *plan = s->plan;
    const register_order *order = order_for(ir_type_is_float(life->type));
    const uint32_t hint_count = 3;
    const uint32_t count = hint_count + order->count;
    uint32_t best = NO_REGISTER;
    uint64_t best_cost = priority(life);

    for (uint32_t i = 0; i < count && best_cost != 0; i++) {
        const uint32_t number = i < hint_count ? hint(life, i) : order->numbers[i - hint_count];

        if (number != NO_REGISTER && cost_in(plan, life, number) < best_cost &&
            is_free(s, life, number)) {
            best = number;
            best_cost = cost_in(plan, life, number);
        }
    }
    return best;
}

static void assign(scan *s, interval *life, uint32_t number)
{
    life->assigned = (uint8_t)number;
    if (number != NO_REGISTER) {
        if (s->plan->taken[number] == NULL) {
            s->plan->taken[number] = IR_ARRAY(s->plan->function, uint64_t, s->plan->word_count);
        }
        visit_bits(s->plan->taken[number], life, BITS_FLIP);
        s->plan->used |= REGISTER_BIT(number);
        life->next = s->holders[number];
        s->holders[number] = life;
    }
}

static uint64_t cost_of_evicting(scan *s, const interval *life, uint32_t number)
{
    uint64_t cost = cost_in(s->plan, life, number);

    for (interval **link = &s->holders[number]; *link != NULL;) {
        interval *holder = *link;

        if (holder->end <= life->ranges->from) {
            *link = holder->next;
            continue;
        }
        if (overlap(holder->ranges, life->ranges)) {
            cost += priority(holder) - MIN_OF(priority(holder), cost_in(s->plan, holder, number));
        }
        link = &holder->next;
    }
    return cost;
}

static void evict_for(scan *s, interval *life, uint32_t number)
{
    interval *evicted = NULL;

    for (interval **link = &s->holders[number]; *link != NULL;) {
        interval *holder = *link;

        if (overlap(holder->ranges, life->ranges)) {
            visit_bits(s->plan->taken[number], holder, BITS_FLIP);
            *link = holder->next;
            holder->next = evicted;
            evicted = holder;
        } else {
            link = &holder->next;
        }
    }
    assign(s, life, number);
    while (evicted != NULL) {
        interval *holder = evicted;

        evicted = holder->next;
        assign(s, holder, cheapest_free(s, holder));
    }
}

static void place_interval(scan *s, interval *life)
{
    const uint32_t vacant = cheapest_free(s, life);
    uint64_t best_cost = vacant != NO_REGISTER ? cost_in(s->plan, life, vacant) : priority(life);
    uint32_t best = NO_REGISTER;

    for (register_set rest = s->available[ir_type_is_float(life->type)];
         best_cost != 0 && rest != 0; rest &= rest - 1) {
        const uint32_t number = (uint32_t)__builtin_ctzll(rest);

        if (cost_in(s->plan, life, number) < best_cost && suits(s, life, number)) {
            const uint64_t cost = cost_of_evicting(s, life, number);

            if (cost < best_cost) {
                best = number;
                best_cost = cost;
            }
        }
    }
    if (best != NO_REGISTER) {
        evict_for(s, life, best);
    } else {
        assign(s, life, vacant);
    }
}

static void list_saves(allocation *plan, const interval *life)
{
    for (const live_range *range = life->ranges; range != NULL; range = range->next) {
        for (uint32_t call = plan->next_call[instruction_from(range->from)];
             call < instruction_from(range->to); call = plan->next_call[call + 1]) {
            saved_interval *entry = IR_ARRAY(plan->function, saved_interval, 1);

            if (entry != NULL) {
                *entry = (saved_interval){life, plan->saves[call]};
                plan->saves[call] = entry;
            }
        }
    }
}

static register_set set_of(const register_order *order)
{
    register_set set = 0;

    for (uint32_t i = 0; i < order->count; i++) {
        set |= REGISTER_BIT(order->numbers[i]);
    }
    return set;
}

void allocate_registers(allocation *plan)
{
    const size_t value_count = plan->function->values.count;
    interval **starting = IR_ARRAY(plan->function, interval *, plan->instruction_count + 1);
    scan s = {.plan = plan,
              .available = {set_of(order_for(false)) & ~plan->reserved, set_of(order_for(true))}};

    for (size_t i = value_count; starting != NULL && i-- > 0;) {
        interval *life = &plan->intervals[i];

        if (life->ranges != NULL) {
            interval **list = &starting[instruction_from(life->ranges->from)];

            life->next = *list;
            *list = life;
        }
    }
    for (uint32_t i = 0; starting != NULL && i <= plan->instruction_count; i++) {
        while (starting[i] != NULL) {
            interval *life = starting[i];

            starting[i] = life->next;
            place_interval(&s, life);
        }
    }
    plan->used = 0;
    for (size_t i = 0; i < value_count; i++) {
        interval *life = &plan->intervals[i];

        if (life->assigned == NO_REGISTER) {
            life->needs_word = life->ranges != NULL || life->is_always_in_frame;
            continue;
        }
        plan->used |= REGISTER_BIT(life->assigned);
        if (life->call_weight != 0 && !is_callee_saved(life->assigned)) {
            life->needs_word = true;
            list_saves(plan, life);
        }
    }
}
