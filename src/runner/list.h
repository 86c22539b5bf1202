/* The CTS's test lists, such as opencl_conformance_tests_quick.csv. */
#ifndef CTSDIFF_RUNNER_LIST_H
#define CTSDIFF_RUNNER_LIST_H

#include "base/array.h"
#include "base/error.h"
#include "rules/catalogue.h"

struct list_row {
    char *device_type; /* CPU, GPU... if the row is for that type alone; else NULL */
    char *title;
    char *command;
    char **words; /* of the command: the executable, then its arguments */
};

struct list {
    const char *name; /* its path, which it borrows */
    ARRAY(struct list_row) rows;
};

/* A list with no rows is an error. Release it in any case. */
bool list_read(struct list *list, const char *path, GError **error);
void list_release(struct list *list);

/* A list with one row, for every device type. It copies the title and the words. */
struct list list_of_command(const char *name, const char *title, char **words);

/* For each row, the name under which the results of its executable are kept. */
GPtrArray *list_suites(const struct list *list, const struct catalogue *catalogue);

/* What a value of CL_DEVICE_TYPE asks for, as CPU, GPU...; "" for NULL; NULL if the CTS refuses. */
const char *list_device_type(const char *value, GError **error);

bool list_row_is_for(const struct list_row *row, const char *device_type);

/* Sets the error for a list that has no row for the device type, and returns false. */
bool list_fail_other_types(const struct list *list, GError **error);

#endif
