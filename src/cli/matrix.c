#include "cli/cli.h"

static enum exit_status run_matrix(struct invocation *invocation, GError **error)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
    for (size_t index = 0; index < invocation->operand_count; index++) {
        struct run *run = invocation_load(invocation, index, 1, error);
        if (!run) {
            return EXIT_TROUBLE;
        }
        g_ptr_array_add(runs, run);
    }
    invocation->progress.activity = "comparing";
    struct matrix *matrix = matrix_new((const struct run *const *)runs->pdata, runs->len,
                                       (const char *const *)invocation->only, error);
    bool written = matrix && reports_write(invocation, (struct report){.matrix = matrix}, error);
    if (written) {
        console_warn(matrix->warnings, invocation->all);
    }
    matrix_free(matrix);
    return written ? EXIT_CLEAN : EXIT_TROUBLE;
}

const struct command command_matrix = {
    .name = "matrix",
    .operands = "SOURCE...",
    .summary = "show several drivers side by side",
    .examples = "Each SOURCE, or each device in it, is a column.\n\n"
                "Examples:\n"
                "  ctsdiff matrix logs/ pocl@latest clvk-results.json\n"
                "  ctsdiff matrix acme@latest pocl@latest --only 'bruteforce/*' -o matrix.xlsx",
    .least_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = OPTIONS_REPORT | OPTIONS_ONLY | OPTIONS_SOURCES,
    .subject = SUBJECT_MATRIX,
    .run = run_matrix,
};
