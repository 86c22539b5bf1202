/* run_conformance.py, in its log file and on its console. */
#ifndef CTSDIFF_PARSE_WRAPPERS_SCRIPT_H
#define CTSDIFF_PARSE_WRAPPERS_SCRIPT_H

#include "parse/harness/markers.h"
#include "parse/salvage/salvage.h"

/* What the script said it would run: every row of its list, on each device type in turn. */
struct script_plan {
    GPtrArray *types;
    GPtrArray *rows; /* each as "title (command)" */
    size_t announced_rows;
    bool is_listing;
    size_t begun;
};

struct script {
    const struct markers *markers;
    struct script_plan plan;
    struct salvage *reader; /* that got its latest line; NULL before the first */
    uint64_t line;
    bool is_console;
    bool running;
    bool exited_cleanly;
    bool interrupted;
    GString *command;
    GString *device_type;
    GString *launch_error;
};

void script_init(struct script *script, const struct markers *markers);
void script_release(struct script *script);

/* Whether the next line is the script's, whatever its marker. */
static inline bool script_awaits_row(const struct script *script)
{
    return script->plan.is_listing;
}

void script_read(struct script *script, struct salvage *reader, const struct line *line,
                 const struct marker *marker);

/* The log has ended. If that was before the plan did, each suite that is left counts as a crash. */
void script_finish(struct script *script);

#endif
