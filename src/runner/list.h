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
    ARRAY(struct list_row) rows;
};

/* A list with no rows is an error. Release it in any case. */
bool list_read(struct list *list, const char *path, GError **error);
void list_release(struct list *list);

/* Adds a row for every device type to a list that began as all zeros. It copies the strings. */
void list_add(struct list *list, const char *title, const char *const *words);

/* For each row, the name under which the results of its executable are kept. */
GPtrArray *list_suites(const struct list *list, const struct catalogue *catalogue);

/* What a value of CL_DEVICE_TYPE asks for, as CPU, GPU...; "" for NULL; NULL if the CTS refuses. */
const char *list_device_type(const char *value, GError **error);

bool list_row_is_for(const struct list_row *row, const char *device_type);

/* The error for a list of which that leaves no row. Returns false. */
bool list_fail_other_types(const char *path, GError **error);

#endif
