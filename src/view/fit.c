#include "view/fit.h"

#include "view/rerun.h"

enum {
    MOST_SCREEN_ITEMS = 80,
    MOST_SCREEN_CAUSES = 10,
    MOST_COMMENT_CAUSES = 20,
    PATTERNS_PER_TEST = 5,
    SHORTEST_ITEM = 16, /* bytes */
};

/* Room is handed out in rounds. In each, the blocks at least as urgent as `weight` take turns to
 * add an item. */
struct fit_round {
    enum weight weight;
    unsigned most_items; /* per block; 0 ends a list of rounds */
    bool with_details;
};

struct room_left {
    const struct budget *budget;
    size_t amount; /* in the budget's unit: lines or bytes */
};

/* Takes `cost` if there is room for it, and gives back the `refund` for what it replaces. */
static bool spend(struct room_left *left, size_t cost, size_t refund)
{
    bool fits = cost <= left->amount + refund;
    left->amount = fits ? left->amount + refund - cost : left->amount;
    return fits;
}

static size_t item_cost(const struct room_left *left, const struct block *block, size_t index,
                        bool with_details)
{
    return left->budget->item(left->budget->state, block, index, with_details);
}

/* A cause says little without its example, so the two go together. */
static bool show_next(struct room_left *left, struct block *block)
{
    bool with_details = block->kind == BLOCK_CAUSES || block->kind == BLOCK_UNEXPLAINED;
    size_t cost = item_cost(left, block, block->shown, with_details);
    size_t refund = block->shown > 0 ? left->budget->left_out : 0;
    block->shown++;
    bool whole = block->shown == block->items.count && block_left_out(block) == 0;
    if (!spend(left, cost + (whole ? 0 : left->budget->left_out), refund)) {
        block->shown--;
        return false;
    }
    block->detailed += with_details;
    return true;
}

/* Shows one item of a block, with its details if the round has them. False if it is not shown. */
static bool offer(struct room_left *left, const struct fit_round *round, struct block *block,
                  size_t index)
{
    if (block->weight > round->weight || index >= block->items.count || index > block->shown ||
        (index == block->shown && !show_next(left, block))) {
        return false;
    }
    if (round->with_details && index == block->detailed &&
        spend(left, item_cost(left, block, index, true), item_cost(left, block, index, false))) {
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

static struct outline fit(const struct view *view, const struct outline_options *options,
                          const struct fit_round *rounds, const struct budget *budget)
{
    struct outline outline = outline_make(view, options);
    size_t headings = outline.blocks.count * budget->heading;
    struct room_left left = {budget, budget->room - MIN(budget->room, headings)};
    ARRAY_EACH(struct block, block, outline.blocks) {
        block->shown = block->detailed =
            block->is_asked_for && options->for_screen ? block->items.count : 0;
    }
    for (const struct fit_round *round = rounds; round->most_items > 0; round++) {
        bool any = true;
        for (size_t index = 0; any && index < round->most_items; index++) {
            any = false;
            ARRAY_EACH(struct block, block, outline.blocks) {
                any = offer(&left, round, block, index) || any;
            }
        }
    }
    ARRAY_EACH(const struct block, block, outline.blocks) {
        outline.shortened = outline.shortened || !is_whole(block);
    }
    return outline;
}

static bool counts_all_that_is_urgent(const struct outline *outline)
{
    ARRAY_EACH(const struct block, block, outline->blocks) {
        if (block->weight == WEIGHT_URGENT && block_left_out(block) > 0) {
            return false;
        }
    }
    return true;
}

struct outline outline_for_screen(const struct view *view, size_t width,
                                  const struct budget *budget)
{
    static const struct fit_round rounds[] = {
        /* Only in a history, whose last revision matters most. */
        {WEIGHT_LEAD, UINT_MAX, false},
        /* A little of every block first, so that a long one cannot hide that the others exist. */
        {WEIGHT_LEAD, 3, false},
        {WEIGHT_URGENT, 2, false},
        {WEIGHT_CAVEAT, 1, false},
        {WEIGHT_ASIDE, 1, false},
        {WEIGHT_LEAD, 8, false},
        {WEIGHT_CAVEAT, 3, false},
        {WEIGHT_ASIDE, 2, false},
        /* Then every test that needs attention is named, before any gets its details. */
        {WEIGHT_URGENT, UINT_MAX, false},
        {WEIGHT_CAVEAT, UINT_MAX, false},
        {WEIGHT_LEAD, UINT_MAX, false},
        {WEIGHT_URGENT, UINT_MAX, true},
        /* Any room that is left goes to the rest. */
        {WEIGHT_ASIDE, UINT_MAX, false},
        {WEIGHT_ASIDE, UINT_MAX, true},
        {WEIGHT_REST, UINT_MAX, false},
        {WEIGHT_REST, UINT_MAX, true},
        {0},
    };
    static const struct fit_round matrix_rounds[] = {
        {WEIGHT_REST, 4, true}, {WEIGHT_REST, UINT_MAX, false}, {WEIGHT_REST, UINT_MAX, true}, {0}};
    /* Sections are folded ever tighter, until every urgent test is at least counted. */
    static const struct fold {
        size_t lines; /* for a section */
        size_t names; /* half lines, for the names of a suite's tests */
    } folds[] = {{30, 3}, {16, 3}, {16, 1}, {8, 1}, {4, 1}, {2, 1}};
    const struct fit_round *first = view->report.history ? rounds : rounds + 1;
    struct outline outline = {0};
    TABLE_EACH(const struct fold, fold, folds) {
        struct outline_options options = {.brevity = {PATTERNS_PER_TEST, fold->names * width / 2},
                                          .most_items = MOST_SCREEN_ITEMS,
                                          .most_causes = MOST_SCREEN_CAUSES,
                                          .most_lines = fold->lines,
                                          .longest_command = width,
                                          .for_screen = true};
        outline_release(&outline);
        outline = fit(view, &options, view->report.matrix ? matrix_rounds : first, budget);
        if (view->report.matrix || counts_all_that_is_urgent(&outline)) {
            break;
        }
    }
    return outline;
}

struct outline outline_for_comment(const struct view *view, const struct budget *budget)
{
    static const struct fit_round rounds[] = {
        {WEIGHT_ASIDE, 12, false},
        {WEIGHT_CAVEAT, 12, true},
        {WEIGHT_CAVEAT, UINT_MAX, false},
        {WEIGHT_CAVEAT, UINT_MAX, true},
        {WEIGHT_ASIDE, UINT_MAX, false},
        {WEIGHT_ASIDE, UINT_MAX, true},
        {0},
    };
    struct outline_options options = {.brevity = {PATTERNS_PER_TEST, 120},
                                      .most_items = budget->room / SHORTEST_ITEM + 1,
                                      .most_causes = MOST_COMMENT_CAUSES,
                                      .most_lines = SIZE_MAX,
                                      .longest_command = RERUN_LONGEST};
    return fit(view, &options, rounds, budget);
}

struct outline outline_whole(const struct view *view, bool for_screen)
{
    struct outline_options options = {.brevity = {SIZE_MAX, SIZE_MAX},
                                      .most_items = SIZE_MAX,
                                      .most_causes = SIZE_MAX,
                                      .most_lines = SIZE_MAX,
                                      .longest_command = RERUN_LONGEST,
                                      .whole = true,
                                      .for_screen = for_screen};
    return outline_make(view, &options);
}
