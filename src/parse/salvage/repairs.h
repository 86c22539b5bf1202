/* Gives parse/harness the lines that a damaged log should have had. */
#ifndef CTSDIFF_PARSE_SALVAGE_REPAIRS_H
#define CTSDIFF_PARSE_SALVAGE_REPAIRS_H

#include "parse/salvage/belief.h"
#include "parse/salvage/lost_verdicts.h"

struct repairs {
    struct process process;
    struct landmarks landmarks;
    struct lost_verdicts lost;
    const struct atom *stray; /* the name in a start line that was not believed; or NULL */
    uint64_t stray_line;
    bool in_metadata; /* of a dashboard page */
};

void repairs_init(struct repairs *repairs, struct parse_context *context);
void repairs_release(struct repairs *repairs);

/* Passes a line on as a start line or a verdict of the test `name`, which ends its PART_TEST. */
void repairs_accept(struct repairs *repairs, const struct line *line, const struct marker *marker,
                    struct span name);

/* Passes a line on that was doubtful and is not borne out. */
void repairs_reject(struct repairs *repairs, const struct line *line, const struct marker *marker);

/* Passes any other line on. */
void repairs_pass(struct repairs *repairs, const struct line *line, const struct marker *marker);

/* A rejected start line was a test's after all if messages of the CTS have followed it. */
void repairs_settle_stray(struct repairs *repairs);

#endif
