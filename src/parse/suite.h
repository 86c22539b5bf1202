/* Works out which suite ran, and with which arguments. The CTS prints neither. */
#ifndef CTSDIFF_PARSE_SUITE_H
#define CTSDIFF_PARSE_SUITE_H

#include "parse/context.h"

/* From an executable's path or a suite's name. */
void suite_from_executable(const struct parse_context *context, struct execution *execution,
                           struct span executable);

/* From a command line; false if no word of it looks like a CTS executable. */
bool suite_from_command(const struct parse_context *context, struct execution *execution,
                        struct span command);

/* From a runner's title such as "Images (Kernel pitch)"; false if the catalogue lacks it. */
bool suite_from_title(const struct parse_context *context, struct execution *execution,
                      struct span title);

void suite_set_args(const struct parse_context *context, struct execution *execution,
                    struct span args);

/* Takes "CL_DEVICE_TYPE_GPU" or "GPU". */
void suite_set_device_type(const struct parse_context *context, struct execution *execution,
                           struct span type);

/* Takes the test names out of the arguments; suite_submit() does it. */
void suite_settle_args(const struct parse_context *context, struct execution *execution);

/*
 * Decides the suite if it is still open, settles the arguments, and hands the tests to the run.
 * The first of these names it: its command or title, its tests' names, its file's name, `likely`
 * (what the kind of messages suggests; may be NULL) and --suite. A `likely` suite whose tests the
 * catalogue does not list, such as spir, is known by its layout and comes before the tests' names.
 */
void suite_submit(struct parse_context *context, struct execution *execution, const char *likely);

/* A file's name without folders and endings: "logs/api.log.gz" gives "api". */
struct span suite_file_stem(struct span path);

#endif
