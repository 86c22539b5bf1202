/*
 * Each level takes two libarchive readers: one that only decompresses and one that only unpacks.
 * Between them the bytes are counted, and the ways in which libarchive stays silent are closed.
 */
#include "input/container.h"

#include "input/gzip.h"
#include "input/links.h"
#include "input/spool.h"
#include "input/zstd.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    TAR_BLOCK = 512,
    ZIP_READ_SIZE = 64 << 10,
};

struct reader {
    struct archive *archive;
    const struct stream *source;
    const char *name;
    GError *source_error;
    bool ended;
};

/* The decompressed bytes of one level. */
struct plain {
    struct reader reader;
    const struct container_visitor *visitor;
    struct span first; /* the first block, until it is read */
};

static la_ssize_t pull(struct archive *archive, void *state, const void **data)
{
    (void)archive;
    struct reader *reader = state;
    struct span block = {"", 0};
    if (reader->source_error || !stream_read(reader->source, &block, &reader->source_error)) {
        return ARCHIVE_FATAL;
    }
    *data = block.data;
    return (la_ssize_t)block.length;
}

static bool fail_reader(const struct reader *reader, GError **error)
{
    if (reader->source_error) {
        return FAIL(error, (enum error_code)reader->source_error->code, "%s",
                    reader->source_error->message);
    }
    const char *cause = archive_error_string(reader->archive);
    g_autofree char *trimmed = g_strstrip(g_strdup(cause ? cause : "unexpected end"));
    return FAIL(error, ERROR_BAD_INPUT, "%s: cut or damaged archive (%s)", reader->name, trimmed);
}

static struct reader reader_make(const struct stream *source)
{
    return (struct reader){.archive = archive_read_new(), .source = source, .name = source->name};
}

static bool reader_open(struct reader *reader, GError **error)
{
    /* Named one by one: the catch-all takes some plain text for an mtree archive. */
    archive_read_support_format_empty(reader->archive);
    archive_read_support_format_raw(reader->archive);
    return archive_read_open(reader->archive, reader, NULL, pull, NULL) == ARCHIVE_OK ||
           fail_reader(reader, error);
}

static void reader_release(struct reader *reader)
{
    archive_read_free(reader->archive);
    g_clear_error(&reader->source_error);
}

/* `*entry` is NULL after the last one. */
static bool reader_next(struct reader *reader, struct archive_entry **entry, GError **error)
{
    int result = archive_read_next_header(reader->archive, entry);
    reader->ended = result == ARCHIVE_EOF;
    if (reader->ended) {
        *entry = NULL;
    }
    /* A warning here is about the encoding of a name, not about the data. */
    return ((result == ARCHIVE_OK || result == ARCHIVE_WARN || reader->ended) &&
            !reader->source_error) ||
           fail_reader(reader, error);
}

static bool read_entry(void *state, struct span *block, GError **error)
{
    struct reader *reader = state;
    *block = span_of("");
    while (!reader->ended && block->length == 0) {
        const void *data = NULL;
        size_t length = 0;
        la_int64_t offset = 0;
        int result = archive_read_data_block(reader->archive, &data, &length, &offset);
        if ((result != ARCHIVE_OK && result != ARCHIVE_EOF) || reader->source_error) {
            return fail_reader(reader, error);
        }
        reader->ended = result == ARCHIVE_EOF;
        if (!reader->ended && length > 0) {
            *block = (struct span){data, length};
        }
    }
    return true;
}

static bool count_bytes(const struct plain *plain, size_t length, GError **error)
{
    const struct container_visitor *visitor = plain->visitor;
    if (visitor->progress) {
        *visitor->progress += length;
    }
    return atomic_fetch_add(visitor->source_bytes, length) + length <= visitor->limits->bytes ||
           fail_bytes_limit(error, plain->reader.name, visitor->limits);
}

/* NULs in front of a log, as a killed machine leaves them, would pass for an empty tar file. */
static bool read_first_block(struct plain *plain, GError **error)
{
    for (uint64_t nuls = 0; nuls <= plain->visitor->limits->line;) {
        if (!read_entry(&plain->reader, &plain->first, error)) {
            return false;
        }
        for (; plain->first.length > 0 && *plain->first.data == '\0'; nuls++) {
            plain->first = span_drop(plain->first, 1);
        }
        if (plain->first.length > 0 || plain->reader.ended) {
            return true;
        }
    }
    return fail_line_limit(error, plain->reader.name, plain->visitor->limits);
}

static bool read_plain(void *state, struct span *block, GError **error)
{
    struct plain *plain = state;
    *block = plain->first;
    plain->first.length = 0;
    return (block->length > 0 || read_entry(&plain->reader, block, error)) &&
           count_bytes(plain, block->length, error);
}

/*
 * Only the directory at the end of a zip file tells a link from a file, and a whole archive from a
 * cut one. So the file is copied to where libarchive can seek in it.
 */
static bool open_members(struct reader *members, const struct plain *plain, struct spool *zip,
                         GError **error)
{
    if (!span_starts(plain->first, "PK\3\4") && !span_starts(plain->first, "PK\5\6")) {
        archive_read_support_format_tar(members->archive);
        return reader_open(members, error);
    }
    archive_read_support_format_zip_seekable(members->archive);
    int descriptor = -1;
    return spool_add(zip, members->source, error) && spool_rewind(zip, &descriptor, error) &&
           (archive_read_open_fd(members->archive, descriptor, ZIP_READ_SIZE) == ARCHIVE_OK ||
            fail_reader(members, error));
}

static bool is_tar(const struct reader *members)
{
    return (archive_format(members->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
}

/* libarchive takes a tar file that stops between two members for a whole one. */
static bool check_tar_end(struct reader *members, GError **error)
{
    la_int64_t marker =
        archive_filter_bytes(members->archive, 0) - archive_read_header_position(members->archive);
    struct span block;
    do {
        if (!stream_read(members->source, &block, error)) {
            return false;
        }
    } while (block.length > 0);
    return marker >= TAR_BLOCK ||
           FAIL(error, ERROR_BAD_INPUT, "%s: cut or damaged archive (its end is missing)",
                members->name);
}

static struct span member_path(struct archive_entry *entry)
{
    const char *path = archive_entry_pathname(entry);
    struct span member = span_of(path ? path : "(unnamed)");
    (void)span_strip_prefix(&member, "./");
    return member;
}

/* A tar file starts with the folder that it was made from, which may itself be hidden. */
static char *root_of(const struct reader *members, struct archive_entry *first)
{
    if (is_tar(members) && first && archive_entry_filetype(first) == AE_IFDIR) {
        return span_dup(member_path(first));
    }
    return g_strdup("");
}

static bool is_hidden(struct span path, const char *root)
{
    (void)span_strip_prefix(&path, root);
    while (path.length > 0) {
        struct span name;
        (void)span_split(path, "/", &name, &path);
        if (span_starts(name, ".") && !span_is_one_of(name, ". ..")) {
            return true;
        }
    }
    return false;
}

static void note_member(struct links *links, struct archive_entry *entry, const char *path)
{
    const char *hard = archive_entry_hardlink(entry);
    const char *target = hard ? hard : archive_entry_symlink(entry);
    if (target) {
        links_note_link(links, path, target, hard != NULL);
    } else {
        links_note_file(links, path);
    }
}

/* NOLINTBEGIN(misc-no-recursion): bounded by the nesting limit. */
static bool visit_level(const struct stream *stream, const struct container_visitor *visitor,
                        uint64_t depth, GError **error);

static bool visit_files(struct reader *members, struct archive_entry *entry, struct links *links,
                        const struct container_visitor *visitor, uint64_t depth, GError **error)
{
    g_autofree char *root = root_of(members, entry);
    size_t hidden = 0;
    size_t visited = 0;
    while (entry) {
        struct span path = member_path(entry);
        bool is_file = archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry);
        bool is_shown = !is_hidden(path, root);
        if (is_shown) {
            note_member(links, entry, path.data);
        }
        hidden += is_file && !is_shown;
        if (is_file && is_shown) {
            visited++;
            g_autofree char *name = g_strdup_printf("%s/%.*s", members->name, SPAN_ARGS(path));
            struct stream file = {read_entry, members, name};
            if (!visit_level(&file, visitor, depth + 1, error)) {
                return false;
            }
        }
        if (!reader_next(members, &entry, error)) {
            return false;
        }
    }
    return visited > 0 || hidden == 0 ||
           FAIL(error, ERROR_BAD_INPUT,
                "%s: all of its files are hidden or in hidden folders; unpack it and name them",
                members->name);
}

static bool visit_members(struct reader *members, const struct container_visitor *visitor,
                          uint64_t depth, GError **error)
{
    struct archive_entry *entry = NULL;
    if (!reader_next(members, &entry, error)) {
        return false;
    }
    int format = archive_format(members->archive);
    if (format == ARCHIVE_FORMAT_RAW || format == ARCHIVE_FORMAT_EMPTY) {
        struct stream file = {read_entry, members, members->name};
        return visitor->visit(visitor->state, &file, depth > 0, error);
    }
    if (depth >= visitor->limits->nesting) {
        return fail_limit(error, members->name, visitor->limits->nesting, "nested archives",
                          "--max-nesting");
    }
    struct links links;
    links_init(&links);
    bool whole = visit_files(members, entry, &links, visitor, depth, error) &&
                 (!is_tar(members) || check_tar_end(members, error));
    ARRAY_EACH(const struct link, link, links.found) {
        if (link_leads_out(&links, link)) {
            g_autofree char *name = g_strdup_printf("%s/%s", members->name, link->path);
            visitor->visit_link(visitor->state, name, link->target);
        }
    }
    links_release(&links);
    return whole;
}

static bool visit_level(const struct stream *stream, const struct container_visitor *visitor,
                        uint64_t depth, GError **error)
{
    struct stream inflated = gzip_open(stream);
    struct stream unpacked = zstd_open(&inflated);
    struct plain plain = {.reader = reader_make(&unpacked), .visitor = visitor};
    archive_read_support_filter_gzip(plain.reader.archive); /* for what was compressed twice */
    archive_read_support_filter_xz(plain.reader.archive);
    archive_read_support_filter_zstd(plain.reader.archive);
    archive_read_support_filter_bzip2(plain.reader.archive);

    struct stream decompressed = {read_plain, &plain, stream->name};
    struct reader members = reader_make(&decompressed);
    struct spool zip = {0};

    struct archive_entry *entry = NULL;
    bool done = reader_open(&plain.reader, error) && reader_next(&plain.reader, &entry, error) &&
                read_first_block(&plain, error) && open_members(&members, &plain, &zip, error) &&
                visit_members(&members, visitor, depth, error);
    reader_release(&members);
    reader_release(&plain.reader);
    spool_release(&zip);
    zstd_close(&unpacked);
    gzip_close(&inflated);
    return done;
}
/* NOLINTEND(misc-no-recursion) */

bool container_visit(const struct stream *stream, const struct container_visitor *visitor,
                     GError **error)
{
    return visit_level(stream, visitor, 0, error);
}
