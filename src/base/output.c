#include "base/output.h"

#include "base/error.h"

#include <errno.h>

enum {
    SPILL_SIZE = 64 << 10
};

struct output output_make(FILE *file, const char *name)
{
    return (struct output){g_string_new(NULL), file, name, 0};
}

static void write_out(struct output *output)
{
    errno = 0;
    if (output->error == 0 &&
        (fwrite(output->text->str, 1, output->text->len, output->file) != output->text->len ||
         fflush(output->file) != 0)) {
        output->error = errno ? errno : EIO;
    }
    g_string_truncate(output->text, 0);
}

void output_spill(struct output *output)
{
    if (output->text->len >= SPILL_SIZE) {
        write_out(output);
    }
}

bool output_finish(struct output *output, GError **error)
{
    write_out(output);
    g_string_free(g_steal_pointer(&output->text), TRUE);
    return output->error == 0 || FAIL(error, output->error == EPIPE ? ERROR_CLOSED : ERROR_SYSTEM,
                                      "%s: %s", output->name, g_strerror(output->error));
}
