/* Fills the template's {{slots}}, in the order in which they stand. */
#include "report/html/page.h"

#include "base/embedded.h"
#include "base/printable.h"

EMBEDDED_DECLARE(html_page_html);
EMBEDDED_DECLARE(html_page_css);
EMBEDDED_DECLARE(html_dom_js);
EMBEDDED_DECLARE(html_search_js);
EMBEDDED_DECLARE(html_marking_js);
EMBEDDED_DECLARE(html_mismatches_js);
EMBEDDED_DECLARE(html_tests_js);
EMBEDDED_DECLARE(html_overview_js);
EMBEDDED_DECLARE(html_history_js);
EMBEDDED_DECLARE(html_main_js);

enum {
    SHA256_BYTES = 32
};

static void advance_to(struct html_page *page, const char *slot)
{
    struct span before;
    if (!span_split(page->unwritten, slot, &before, &page->unwritten)) {
        g_error("data/html/page.html lacks %s", slot);
    }
    span_append(page->output->text, before);
}

static void fill(struct html_page *page, const char *slot, const char *markup)
{
    advance_to(page, slot);
    g_string_append(page->output->text, markup);
}

static void fill_text(struct html_page *page, const char *slot, const char *text)
{
    g_autoptr(GString) printable = g_string_new(NULL);
    printable_append(printable, span_of(text), UNLIMITED);
    g_autofree char *markup = g_markup_escape_text(printable->str, -1);
    fill(page, slot, markup);
}

/* The content security policy names the one style and the one script that may take effect. */
static void fill_hash(struct html_page *page, const char *slot, const char *content)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 hash[SHA256_BYTES];
    gsize length = sizeof hash;
    g_checksum_update(checksum, (const guchar *)content, -1);
    g_checksum_get_digest(checksum, hash, &length);
    g_autofree char *encoded = g_base64_encode(hash, length);
    fill(page, slot, encoded);
}

static char *joined_scripts(void)
{
    return g_strconcat(EMBEDDED(html_dom_js), EMBEDDED(html_search_js), EMBEDDED(html_marking_js),
                       EMBEDDED(html_mismatches_js), EMBEDDED(html_tests_js),
                       EMBEDDED(html_overview_js), EMBEDDED(html_history_js),
                       EMBEDDED(html_main_js), NULL);
}

struct html_page html_begin(struct output *output, const char *kind, struct html_heading heading)
{
    struct html_page page = {.output = output,
                             .unwritten = span_of(EMBEDDED(html_page_html)),
                             .report = json_object(),
                             .positions = atom_table_new()};
    static const char *const lists[] = {"runs", "warnings", "rerun", "revisions", "sections"};
    codec_put(page.report, "kind", html_text(kind));
    TABLE_EACH(const char *const, list, lists) {
        codec_put(page.report, *list, json_array());
    }
    g_autofree char *script = joined_scripts();
    fill_hash(&page, "{{style-hash}}", EMBEDDED(html_page_css));
    fill_hash(&page, "{{script-hash}}", script);
    fill_text(&page, "{{verdict}}", heading.verdict);
    fill_text(&page, "{{title}}", heading.title);
    fill(&page, "{{style}}", EMBEDDED(html_page_css));
    fill_text(&page, "{{title}}", heading.title);
    fill_text(&page, "{{tone}}", heading.tone);
    fill_text(&page, "{{verdict}}", heading.verdict);
    fill_text(&page, "{{summary}}", heading.summary);
    advance_to(&page, "{{mismatches}}");
    return page;
}

void html_finish(struct html_page *page)
{
    advance_to(page, "{{strings}}");
    ARRAY_EACH(const struct atom *const, string, page->strings) {
        g_string_append(page->output->text, string == page->strings.items ? "" : ",");
        html_write_json(page->output, json_stringn_nocheck((*string)->text, (*string)->length));
    }
    advance_to(page, "{{report}}");
    html_write_json(page->output, page->report);
    g_autofree char *script = joined_scripts();
    fill(page, "{{script}}", script);
    span_append(page->output->text, page->unwritten);
    ARRAY_RELEASE(page->strings);
    g_hash_table_unref(page->positions);
}

const struct format format_html = {
    "html", "html htm", {html_write_run, html_write_diff, html_write_history}, false};
