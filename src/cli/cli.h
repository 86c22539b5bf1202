/* The command line. This is the only code that prints errors or decides the exit status. */
#ifndef CTSDIFF_CLI_CLI_H
#define CTSDIFF_CLI_CLI_H

#include "cli/progress.h"
#include "load/load.h"
#include "report/report.h"

/* As in diff(1). */
enum exit_status {
    EXIT_CLEAN = 0,
    EXIT_REGRESSION = 1,
    EXIT_TROUBLE = 2,
};

/* The groups of options that a command may take. options.c has their rows. */
enum option_group {
    OPTIONS_STORE = 1 << 0, /* every command has it */
    OPTIONS_LIMITS = 1 << 1,
    OPTIONS_LOGS = 1 << 2,
    OPTIONS_REPORT = 1 << 3,
    OPTIONS_TABLE = 1 << 4,
    OPTIONS_GATE = 1 << 5,
    OPTIONS_ONLY = 1 << 6,
    OPTIONS_CAUSE = 1 << 7,
    OPTIONS_ISSUES = 1 << 8,
    OPTIONS_TRIES = 1 << 9,
    /* These are each for one command. */
    OPTIONS_PARSE = 1 << 10,
    OPTIONS_DIFF = 1 << 11,
    OPTIONS_SAVE = 1 << 12,
    OPTIONS_ACCEPT = 1 << 13,
    OPTIONS_RUN = 1 << 14,
    OPTIONS_REPRODUCE = 1 << 15,
    OPTIONS_BISECT = 1 << 16,

    OPTIONS_SOURCES = OPTIONS_LOGS | OPTIONS_LIMITS,
    OPTIONS_TRIAGE = OPTIONS_ONLY | OPTIONS_CAUSE | OPTIONS_ISSUES,
};

/* A parsed command line. */
struct invocation {
    const struct command *command;
    char **operands;
    size_t operand_count;

    /* The options, as they were typed. Those that were not given are NULL or false. */
    char *store, *suite, *driver, **rules;
    char *max_bytes, *max_line, *max_json, *max_nesting, *max_records;
    char *format, **outputs, *table;
    char *fail_on, **only, **causes, *expectations;
    char *date, *driver_version, *cts_version;
    char *cts, *launcher, **env, *kernel_log, *timeout;
    char *logs, *against, *timings, *retries, *jobs, *shard;
    char *times, *good, *bad, *build;
    gboolean all, unread, explain, force, improved;
    gboolean partial, allow_flakes, strict, any_device, fail_fast;

    /* What follows from them. */
    enum report_table report_table;
    uint32_t gating_changes;
    char *known_issues; /* the file of --expectations, else that of --driver; or NULL */
    struct load_options load;

    struct inputs inputs;
    struct progress progress;
};

struct command {
    const char *name;
    const char *operands;
    const char *summary;
    const char *examples;
    size_t least_operands;
    size_t most_operands;
    unsigned option_groups;
    enum report_subject subject; /* of its reports, whose formats its help lists */
    /* On EXIT_TROUBLE it sets the error, which main() prints. */
    enum exit_status (*run)(struct invocation *invocation, GError **error);
};

extern const struct command command_parse;
extern const struct command command_diff;
extern const struct command command_baseline_save;
extern const struct command command_baseline_accept;
extern const struct command command_baseline_list;
extern const struct command command_baseline_remove;
extern const struct command command_history;
extern const struct command command_matrix;
extern const struct command command_run;
extern const struct command command_check;
extern const struct command command_reproduce;
extern const struct command command_bisect;

/* Takes the arguments after the command's name. Sets `*help` instead if they ask for it. */
bool invocation_parse(struct invocation *invocation, const struct command *command,
                      char **arguments, char **help, GError **error);
void invocation_release(struct invocation *invocation);

/* The run that the operands from `first` on form. */
struct run *invocation_load(struct invocation *invocation, size_t first, size_t count,
                            GError **error);

/* The run of --against. It must have found a device. */
struct run *invocation_load_against(struct invocation *invocation, GError **error);

/* The known issues that go with the runs; see load_expectations(). Release them in any case. */
bool invocation_load_issues(struct invocation *invocation, const struct run *old_run,
                            const struct run *new_run, struct expectations *issues, GError **error);

/* Checks -o and --format, so that a mistake in them shows before the work is done. */
bool reports_check(const struct invocation *invocation, enum report_subject subject,
                   GError **error);

/* Hours of tests must not end in a report that has nowhere to go. --logs is yet to be made. */
bool reports_check_writable(const struct invocation *invocation, GError **error);

/* The path need not exist yet. */
bool path_is_within(const char *path, const char *folder);

/* Writes every requested report. Files are replaced only once all of them are complete. */
bool reports_write(struct invocation *invocation, struct report report, GError **error);

/* What `ctsdiff parse` does once it has the run. */
enum exit_status parse_and_report(struct invocation *invocation, const struct run *run,
                                  GError **error);

/* What `ctsdiff diff` does once it has both runs. */
enum exit_status diff_and_report(struct invocation *invocation, const struct run *old_run,
                                 const struct run *new_run, GError **error);

/* These write to the terminal: results to stdout, the rest to stderr. */
bool console_print(const char *text, GError **error);
void console_tell(const char *text); /* one line, without the program's name */
void console_note(const char *prefix, const char *text);
void console_warn(const GPtrArray *warnings, bool all);
void console_warn_of_run(const struct run *run, bool all);
bool console_has_colour(FILE *file);

/* $COLUMNS, or else the terminal's width; 0 if `file` is no terminal. */
size_t console_width(FILE *file);

/* Makes a write to a closed pipe fail instead of ending the program. */
void console_outlive_closed_pipes(void);

#endif
