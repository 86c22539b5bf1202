/* The view's document is JSON already. */
#include "report/report.h"
#include "report/writeup.h"
#include "view/document.h"

static bool write_json(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    document_write(view, output);
    return true;
}

const struct format format_json = {"json", "json", ALL_VIEWS, .write = write_json,
                                   .write_writeup = writeup_as_json};
