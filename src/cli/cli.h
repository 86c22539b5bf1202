/* The command line. This is the only code that prints errors or decides the exit status. */
#ifndef CTSDIFF_CLI_CLI_H
#define CTSDIFF_CLI_CLI_H

#include "load/load.h"
#include "report/report.h"

/* As in diff(1). */
enum exit_status {
    EXIT_CLEAN = 0,
    EXIT_REGRESSION = 1,
    EXIT_TROUBLE = 2,
};

/* The groups of options that a command takes. */
enum option_group {
    OPTIONS_REPORT = 1 << 0,
    OPTIONS_TABLE = 1 << 1,
    OPTIONS_SOURCES = 1 << 2,
    OPTIONS_GATE = 1 << 3,
    OPTIONS_SAVE = 1 << 4,
    OPTIONS_ONLY = 1 << 5,
    OPTIONS_TRIAGE = 1 << 6,
    OPTIONS_LIMITS = 1 << 7, /* OPTIONS_SOURCES has them too */
    OPTIONS_CAUSE = 1 << 8,  /* OPTIONS_TRIAGE has it too */
};

/* File-name options take any bytes; GOption's string options refuse what the locale cannot show. */
#define OPTION_TEXT(name, target, help, value)                                                     \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME, target, help, value                                     \
    }
#define OPTION_TEXTS(name, target, help, value)                                                    \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value                               \
    }
#define OPTION_FLAG(name, target, help)                                                            \
    {                                                                                              \
        name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL                                          \
    }
#define OPTION_END                                                                                 \
    {                                                                                              \
        NULL, 0, 0, G_OPTION_ARG_NONE, NULL, NULL, NULL                                            \
    }

struct limit_texts {
    char *bytes;
    char *line;
    char *json;
    char *nesting;
    char *records;
};

/* A parsed command line. Options that were not given are NULL. */
struct invocation {
    const struct command *command;
    char **operands;
    size_t operand_count;
    char *format;
    char **outputs;
    char *table;
    gboolean all;
    char *store;
    char *suite;
    gboolean partial;
    char *fail_on;
    gboolean allow_flakes;
    gboolean strict;
    gboolean any_device;
    char *expectations;
    char **only;
    char **causes;
    char *driver; /* whose known issues and rules apply */
    char **rules;
    gboolean force;
    char *date;
    char *driver_version;
    char *cts_version;
    struct limit_texts limit_texts;
    struct load_options load;
    struct inputs inputs;
    struct progress *progress;
    void *own; /* the values of the command's own options */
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
    /* For options that no other command has: adds them, and returns what becomes `own`. */
    void *(*add_own_options)(GOptionContext *context);
    GDestroyNotify free_own_options;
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

/* Checks -o, --format and --table, so that a mistake in them shows before the work is done. */
bool reports_check(const struct invocation *invocation, enum report_subject subject,
                   GError **error);

/* Writes every requested report. Files are replaced only once all of them are complete. */
bool reports_write(struct invocation *invocation, struct report report, GError **error);

/* What `ctsdiff parse` does once it has the run. */
enum exit_status parse_and_report(struct invocation *invocation, const struct run *run,
                                  GError **error);

/* Checks the gate's and the reports' options, before the work is done. */
bool diff_check(const struct invocation *invocation, GError **error);

bool diff_read_options(const struct invocation *invocation, struct diff_options *options,
                       GError **error);

/* For a command that is offered to the user: `option` and its quoted value, unless that is NULL. */
void command_append_option(GString *command, const char *option, const char *value);

/* Likewise the options that say which results are read, and how. */
void command_append_scope(GString *command, const struct invocation *invocation);

/* What `ctsdiff diff` does once it has both runs. */
enum exit_status diff_and_report(struct invocation *invocation, const struct run *old_run,
                                 const struct run *new_run, GError **error);

/* These write to the terminal: results to stdout, the rest to stderr. */
bool console_print(const char *text, GError **error);
void console_tell(const char *text); /* one line, without the program's name */
void console_note(const char *prefix, const char *text);
void console_warn(const char *const *warnings, size_t count, bool all);
void console_warn_of_run(const struct run *run, bool all);
bool console_has_colour(FILE *file);

/* $COLUMNS, or else the terminal's width; 0 if `file` is no terminal. */
size_t console_width(FILE *file);

/* Makes a write to a closed pipe fail instead of ending the program. */
void console_outlive_closed_pipes(void);

/* Shows on a terminal what is being done, once it has taken a second. NULL elsewhere. */
struct progress *progress_start(void);
atomic_uint_least64_t *progress_counter(struct progress *progress);
void progress_set_activity(struct progress *progress, const char *activity);

/* Erases it; call before printing anything else. */
void progress_stop(struct progress **owner);

#endif
