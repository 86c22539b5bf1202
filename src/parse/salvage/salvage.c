#include "parse/salvage/salvage.h"

#include "parse/harness/markers.h"
#include "parse/salvage/broken_verdict.h"
#include "parse/salvage/fragment.h"
#include "parse/salvage/lookahead.h"
#include "parse/salvage/repairs.h"
#include "parse/salvage/test_name.h"

struct salvage {
    struct repairs repairs;
    struct lookahead ahead;
};

struct salvage *salvage_new(struct parse_context *context)
{
    struct salvage *salvage = g_new(struct salvage, 1);
    repairs_init(&salvage->repairs, context);
    lookahead_init(&salvage->ahead);
    return salvage;
}

void salvage_free(struct salvage *salvage)
{
    repairs_release(&salvage->repairs);
    lookahead_release(&salvage->ahead);
    g_free(salvage);
}

static struct claim believe(const struct repairs *repairs, const struct line *line,
                            const struct marker *marker)
{
    if (marker->kind == MARKER_START) {
        return believe_start(&repairs->process, &repairs->landmarks, line,
                             marker->parts[PART_TEST]);
    }
    return marker->kind == MARKER_VERDICT
               ? believe_verdict(&repairs->process, &repairs->landmarks, line, marker)
               : (struct claim){0};
}

/*
 * Decides a doubtful line that no later line has borne out. `is_last` means that it is the last
 * start line of a process that ends with no summary, so its test may have crashed.
 */
static bool is_likely(const struct repairs *repairs, const struct marker *marker, struct span name,
                      bool is_last)
{
    const struct process *process = &repairs->process;
    if (test_name_is_sibling(process, name)) {
        return true;
    }
    if (marker->kind != MARKER_START) {
        return false;
    }
    if (open_tests_awaited(&process->tests)) {
        enum status status = STATUS_FAIL;
        return !test_name_is_like_progress(name) &&
               (awaited_is_elided(process, &repairs->landmarks) ||
                broken_verdict_find(process, &status));
    }
    bool tests_may_run =
        process->last_header == MARKER_DEVICE || process->execution.tests.count > 0;
    return is_last && process->tests.in_process && tests_may_run && !process->tests.workers;
}

static void read_kept_lines(struct salvage *salvage, enum lookahead_state state, bool process_ends)
{
    struct repairs *repairs = &salvage->repairs;
    const struct lookahead *ahead = &salvage->ahead;
    for (size_t index = 0; index < ahead->copies.lines.count; index++) {
        struct line line = transcript_line(&ahead->copies, index);
        struct marker marker;
        markers_find(repairs->process.context->markers, line.text, &marker);
        struct claim claim = {0};
        if (state != LOOKAHEAD_ALL_MESSAGES) {
            claim = believe(repairs, &line, &marker);
        }
        if (claim.belief == BELIEF_NO) {
            repairs_pass(repairs, &line, &marker);
        } else if (claim.belief == BELIEF_YES || ahead->borne_out.items[index] ||
                   is_likely(repairs, &marker, claim.name,
                             process_ends && index + 1 == ahead->last_start)) {
            repairs_accept(repairs, &line, &marker, claim.name);
        } else {
            repairs_reject(repairs, &line, &marker);
        }
    }
    lookahead_clear(&salvage->ahead);
}

static void judge_line(struct salvage *salvage, const struct line *line,
                       const struct marker *marker)
{
    struct repairs *repairs = &salvage->repairs;
    struct claim claim = {.belief = BELIEF_PERHAPS};
    if (lookahead_is_empty(&salvage->ahead)) {
        claim = believe(repairs, line, marker);
    }
    if (claim.belief == BELIEF_NO) {
        repairs_pass(repairs, line, marker);
    } else if (claim.belief == BELIEF_YES) {
        repairs_accept(repairs, line, marker, claim.name);
    } else {
        enum lookahead_state state =
            lookahead_add(&salvage->ahead, &repairs->process, line, marker);
        if (state != LOOKAHEAD_WAITS) {
            read_kept_lines(salvage, state, marker->kind == MARKER_SEED);
        }
    }
}

/* Nearly every line is a message, also a third that end as "Testing int4..." and "int4 passed" do.
 */
static bool is_plain_message(const struct repairs *repairs, const struct marker *marker)
{
    if (marker->kind != MARKER_START && marker->kind != MARKER_VERDICT) {
        return marker->kind == MARKER_NONE;
    }
    const struct open_tests *tests = &repairs->process.tests;
    const struct open_test *awaited = open_tests_awaited(tests);
    struct span words = marker->parts[PART_TEST];
    return awaited && !awaited_is_elided(&repairs->process, &repairs->landmarks) &&
           !span_ends_with(words, open_test_name(awaited)) && memchr(words.data, ' ', words.length);
}

void salvage_read(struct salvage *salvage, const struct line *line, const struct marker *marker)
{
    struct process *process = &salvage->repairs.process;
    if (lookahead_is_empty(&salvage->ahead) && process_is_past_header(process) &&
        is_plain_message(&salvage->repairs, marker)) {
        held_lines_add(&process->tests.held, line);
    } else {
        judge_line(salvage, line, marker);
    }
}

/* Passes on all that is kept, and gives the process, which is about to end. */
static struct process *flush(struct salvage *salvage)
{
    read_kept_lines(salvage, LOOKAHEAD_DECIDED, true);
    repairs_settle_stray(&salvage->repairs);
    return &salvage->repairs.process;
}

void salvage_start(struct salvage *salvage, const struct process_start *start, uint64_t line)
{
    process_start(flush(salvage), start, line);
}

bool salvage_end(struct salvage *salvage, const struct process_end *end)
{
    return process_end(flush(salvage), end);
}

void salvage_close(struct salvage *salvage)
{
    process_close(flush(salvage));
}

void salvage_finish(struct salvage *salvage)
{
    struct process *process = flush(salvage);
    fragment_submit(process);
    (void)process_end(process, NULL);
}
