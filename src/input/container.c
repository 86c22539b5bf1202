/*
 * Each level takes two libarchive readers: one that only decompresses and one that only unpacks.
 * Between them the bytes are counted, and the ways in which libarchive stays silent are closed.
 */
#include "input/container.h"

#include "input/gzip.h"
#include "input/links.h"
#include "input/zip_tail.h"
#include "input/zstd.h"

#include <archive.h>
#include <archive_entry.h>

enum {
    TAR_BLOCK = 512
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
    bool started;
    bool members_ended; /* what follows in a zip file is its directory */
    uint64_t leading_nuls;
    GString *zip_tail; /* the last bytes, if the first ones were those of a zip file */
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
    struct reader reader = {.archive = archive_read_new(), .source = source, .name = source->name};
    /* Named one by one: the catch-all takes some plain text for an mtree archive. */
    archive_read_support_format_empty(reader.archive);
    archive_read_support_format_raw(reader.archive);
    return reader;
}

static bool reader_open(struct reader *reader, GError **error)
{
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
static bool read_past_nuls(struct plain *plain, struct span *block, GError **error)
{
    while (read_entry(&plain->reader, block, error)) {
        size_t nuls = 0;
        while (nuls < block->length && block->data[nuls] == '\0') {
            nuls++;
        }
        if (nuls == 0 || nuls < block->length) {
            *block = span_drop(*block, nuls);
            return true;
        }
        plain->leading_nuls += nuls;
        if (plain->leading_nuls > plain->visitor->limits->line) {
            return fail_line_limit(error, plain->reader.name, plain->visitor->limits);
        }
    }
    return false;
}

static bool read_plain(void *state, struct span *block, GError **error)
{
    struct plain *plain = state;
    if (plain->started ? !read_entry(&plain->reader, block, error)
                       : !read_past_nuls(plain, block, error)) {
        return false;
    }
    if (!plain->started && span_starts(*block, "PK")) {
        plain->zip_tail = g_string_new(NULL);
    }
    plain->started = true;
    if (plain->zip_tail) {
        if (!plain->members_ended) {
            zip_tail_trim(plain->zip_tail);
        } else if (plain->zip_tail->len >> 20 >= ZIP_DIRECTORY_MOST_MIB) {
            return FAIL(error, ERROR_BAD_INPUT, "%s: more than %d MiB follow its last member",
                        plain->reader.name, ZIP_DIRECTORY_MOST_MIB);
        }
        span_append(plain->zip_tail, *block);
    }
    return count_bytes(plain, block->length, error);
}

/* libarchive takes a tar or zip file that stops between two members for a whole one. */
static bool check_archive_end(struct reader *members, struct plain *plain, GError **error)
{
    la_int64_t marker =
        archive_filter_bytes(members->archive, 0) - archive_read_header_position(members->archive);
    plain->members_ended = true;
    struct span block;
    do {
        if (!read_plain(plain, &block, error)) {
            return false;
        }
    } while (block.length > 0);
    int format = archive_format(members->archive) & ARCHIVE_FORMAT_BASE_MASK;
    bool cut = format == ARCHIVE_FORMAT_ZIP
                   ? !plain->zip_tail || !zip_tail_is_whole(plain->zip_tail)
                   : marker < TAR_BLOCK;
    return !cut || FAIL(error, ERROR_BAD_INPUT, "%s: cut or damaged archive (its end is missing)",
                        plain->reader.name);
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
    bool is_tar =
        (archive_format(members->archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR;
    if (is_tar && first && archive_entry_filetype(first) == AE_IFDIR) {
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

static void visit_links(const struct plain *plain, const struct links *links)
{
    const struct container_visitor *visitor = plain->visitor;
    ARRAY_EACH(const struct link, link, links->found) {
        if (link_leads_out(links, link)) {
            g_autofree char *name = g_strdup_printf("%s/%s", plain->reader.name, link->path);
            visitor->visit_link(visitor->state, name, link->target);
        }
    }
    struct span rest = plain->zip_tail ? span_of_string(plain->zip_tail) : span_of("");
    for (struct span path; zip_tail_next_link(&rest, &path);) {
        (void)span_strip_prefix(&path, "./");
        g_autofree char *name = g_strdup_printf("%s/%.*s", plain->reader.name, SPAN_ARGS(path));
        visitor->visit_link(visitor->state, name, NULL);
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

static bool visit_members(struct reader *members, struct plain *plain, uint64_t depth,
                          GError **error)
{
    const struct container_visitor *visitor = plain->visitor;
    struct archive_entry *entry = NULL;
    if (!reader_open(members, error) || !reader_next(members, &entry, error)) {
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
                 check_archive_end(members, plain, error);
    visit_links(plain, &links);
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
    archive_read_support_format_tar(members.archive);
    archive_read_support_format_zip_streamable(members.archive);

    struct archive_entry *entry = NULL;
    bool done = reader_open(&plain.reader, error) && reader_next(&plain.reader, &entry, error) &&
                visit_members(&members, &plain, depth, error);
    reader_release(&members);
    reader_release(&plain.reader);
    zstd_close(&unpacked);
    gzip_close(&inflated);
    if (plain.zip_tail) {
        g_string_free(plain.zip_tail, TRUE);
    }
    return done;
}
/* NOLINTEND(misc-no-recursion) */

bool container_visit(const struct stream *stream, const struct container_visitor *visitor,
                     GError **error)
{
    return visit_level(stream, visitor, 0, error);
}
