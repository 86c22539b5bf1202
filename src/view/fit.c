#include "view/outline.h"

size_t block_left_out(const struct block *block)
{
    size_t left = block->count;
    for (size_t index = 0; index < block->shown; index++) {
        left -= block->items.items[index].count;
    }
    return left;
}

struct purse {
    const struct fit_costs *costs;
    size_t room;
};

static bool spend(struct purse *purse, size_t cost, size_t refund)
{
    bool fits = cost <= purse->room + refund;
    purse->room = fits ? purse->room + refund - cost : purse->room;
    return fits;
}

static size_t item_cost(const struct purse *purse, const struct block *block, size_t index,
                        bool with_details)
{
    return purse->costs->item(purse->costs->state, block, index, with_details);
}

/* A cause says little without its example, so the two go together. */
static bool show_next(struct purse *purse, struct block *block)
{
    bool with_details = block->kind == BLOCK_CAUSES;
    size_t cost = item_cost(purse, block, block->shown, with_details);
    size_t refund = block->shown > 0 ? purse->costs->left_out : 0;
    block->shown++;
    bool whole = block->shown == block->items.count && block_left_out(block) == 0;
    if (!spend(purse, cost + (whole ? 0 : purse->costs->left_out), refund)) {
        block->shown--;
        return false;
    }
    block->detailed += with_details;
    return true;
}

/* Whether the block got what the round offers for one of its items. */
static bool offer(struct purse *purse, const struct fit_round *round, struct block *block,
                  size_t index)
{
    if (block->weight > round->weight || index >= block->items.count || index > block->shown ||
        (index == block->shown && !show_next(purse, block))) {
        return false;
    }
    if (round->with_details && index == block->detailed &&
        spend(purse, item_cost(purse, block, index, true), item_cost(purse, block, index, false))) {
        block->detailed++;
    }
    return true;
}

static bool is_whole(const struct block *block)
{
    for (size_t index = block->detailed; index < block->shown; index++) {
        if (block->items.items[index].details.count > 0) {
            return false;
        }
    }
    return block_left_out(block) == 0;
}

bool outline_fit(struct outline *outline, const struct fit_round *rounds, size_t round_count,
                 const struct fit_costs *costs, size_t room)
{
    struct purse purse = {costs, room - MIN(room, outline->blocks.count * costs->heading)};
    ARRAY_EACH(struct block, block, outline->blocks) {
        block->shown = block->detailed = 0;
    }
    for (const struct fit_round *round = rounds; round < rounds + round_count; round++) {
        bool any = true;
        for (size_t index = 0; any && index < round->most_items; index++) {
            any = false;
            ARRAY_EACH(struct block, block, outline->blocks) {
                any = offer(&purse, round, block, index) || any;
            }
        }
    }
    bool whole = !outline->folded;
    ARRAY_EACH(const struct block, block, outline->blocks) {
        whole = whole && is_whole(block);
    }
    return whole;
}
