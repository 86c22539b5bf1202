#include "report/xlsx/package.h"

#include "base/error.h"
#include "base/span.h"

#include <archive.h>
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum {
    BLOCK_SIZE = 16 << 10,
    LONGEST_END_TAG = 64,
    CREATED = 946684800, /* 2000-01-01: any fixed time makes the file reproducible */
};

static bool fail_temporary(GError **error, const struct output *output, const char *cause)
{
    return FAIL(error, ERROR_SYSTEM, "%s: cannot build the workbook in %s (TMPDIR): %s",
                output->name, g_get_tmp_dir(), cause);
}

bool package_open(struct package *package, const struct output *output, GError **error)
{
    *package = (struct package){0};
    g_autofree char *folder = g_strdup(g_get_tmp_dir());
    g_autofree char *temporary = g_build_filename(folder, "ctsdiff-XXXXXX", NULL);
    package->descriptor = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (package->descriptor >= 0 && unlink(temporary) == 0) {
        g_autofree char *path = g_strdup_printf("/dev/fd/%d", package->descriptor);
        lxw_workbook_options options = {.constant_memory = LXW_TRUE, .tmpdir = folder};
        package->workbook = workbook_new_opt(path, &options);
    }
    if (!package->workbook) {
        (void)fail_temporary(error, output, g_strerror(errno));
        if (package->descriptor >= 0) {
            (void)close(package->descriptor);
        }
        return false;
    }
    lxw_doc_properties properties = {.author = (char[]){"ctsdiff"}, .created = CREATED};
    package_check(package, workbook_set_properties(package->workbook, &properties));
    return true;
}

void package_check(struct package *package, lxw_error result)
{
    package->problem = package->problem ? package->problem : result;
}

static bool rows_were_kept(const lxw_workbook *workbook)
{
    const lxw_worksheet *sheet = NULL;
    LXW_FOREACH_WORKSHEET(sheet, workbook)
    {
        if (fflush(sheet->optimize_tmpfile) != 0 || ferror(sheet->optimize_tmpfile)) {
            return false;
        }
    }
    return true;
}

/* Every part is XML, so a whole one ends with the end tag of its first element. */
static bool part_is_whole(struct archive *zip)
{
    char block[BLOCK_SIZE];
    g_autofree char *end_tag = NULL;
    g_autoptr(GString) tail = g_string_new(NULL);
    la_ssize_t length = 0;
    while ((length = archive_read_data(zip, block, BLOCK_SIZE)) > 0) {
        struct span text = {block, (size_t)length};
        struct span declaration;
        struct span root;
        if (!end_tag && span_split(text, "?>\n<", &declaration, &root)) {
            end_tag = g_strdup_printf("</%.*s>", SPAN_ARGS(span_take(root, span_find(root, " "))));
        }
        span_append(tail, span_drop(text, text.length - MIN(text.length, LONGEST_END_TAG)));
        g_string_erase(tail, 0, (gssize)(tail->len - MIN(tail->len, LONGEST_END_TAG)));
    }
    return length == 0 && end_tag && g_str_has_suffix(g_strchomp(tail->str), end_tag);
}

static bool parts_are_whole(int descriptor)
{
    struct archive *zip = archive_read_new();
    struct archive_entry *part = NULL;
    bool whole = archive_read_support_format_zip_seekable(zip) == ARCHIVE_OK &&
                 archive_read_open_fd(zip, descriptor, BLOCK_SIZE) == ARCHIVE_OK;
    int status = ARCHIVE_OK;
    while (whole && (status = archive_read_next_header(zip, &part)) == ARCHIVE_OK) {
        whole = part_is_whole(zip);
    }
    (void)archive_read_free(zip);
    return whole && status == ARCHIVE_EOF;
}

static bool copy_out(int descriptor, struct output *output)
{
    char block[BLOCK_SIZE];
    ssize_t length = 0;
    for (off_t offset = 0; (length = pread(descriptor, block, BLOCK_SIZE, offset)) > 0;
         offset += length) {
        g_string_append_len(output->text, block, length);
        output_spill(output);
    }
    return length == 0;
}

static bool finish_workbook(const struct package *package, const struct output *output,
                            GError **error)
{
    if (package->problem) { /* closing one that lacks a sheet would crash */
        lxw_workbook_free(package->workbook);
        return fail_temporary(error, output, lxw_strerror(package->problem));
    }
    bool whole = rows_were_kept(package->workbook);
    whole = workbook_close(package->workbook) == LXW_NO_ERROR && whole;
    return (whole && parts_are_whole(package->descriptor)) ||
           fail_temporary(error, output, "a temporary file could not be written whole");
}

bool package_close(struct package *package, struct output *output, GError **error)
{
    bool written =
        finish_workbook(package, output, error) &&
        (copy_out(package->descriptor, output) || fail_temporary(error, output, g_strerror(errno)));
    (void)close(package->descriptor);
    return written;
}
