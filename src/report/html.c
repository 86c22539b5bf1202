/* The HTML page: the template's {{slots}} are filled, in the order in which they stand. */
#include "base/embedded.h"
#include "base/printable.h"
#include "report/report.h"
#include "view/page/page.h"

EMBEDDED_DECLARE(html_page_html);
EMBEDDED_DECLARE(html_page_css);
EMBEDDED_DECLARE(html_rows_css);
EMBEDDED_DECLARE(html_history_css);
EMBEDDED_DECLARE(html_matrix_css);
EMBEDDED_DECLARE(html_dom_js);
EMBEDDED_DECLARE(html_data_js);
EMBEDDED_DECLARE(html_address_js);
EMBEDDED_DECLARE(html_widgets_js);
EMBEDDED_DECLARE(html_theme_js);
EMBEDDED_DECLARE(html_keys_js);
EMBEDDED_DECLARE(html_search_js);
EMBEDDED_DECLARE(html_filters_js);
EMBEDDED_DECLARE(html_marking_js);
EMBEDDED_DECLARE(html_mismatches_js);
EMBEDDED_DECLARE(html_tests_js);
EMBEDDED_DECLARE(html_causes_js);
EMBEDDED_DECLARE(html_trend_js);
EMBEDDED_DECLARE(html_history_js);
EMBEDDED_DECLARE(html_matrix_js);
EMBEDDED_DECLARE(html_groups_js);
EMBEDDED_DECLARE(html_main_js);

enum {
    SHA256_BYTES = 32
};

struct page {
    GString *out;
    struct span unwritten; /* of the template */
};

static void fill(struct page *page, const char *slot, const char *markup)
{
    struct span before;
    if (!span_split(page->unwritten, slot, &before, &page->unwritten)) {
        g_error("data/html/page.html lacks %s", slot);
    }
    span_append(page->out, before);
    g_string_append(page->out, markup);
}

static void fill_text(struct page *page, const char *slot, const char *text)
{
    fill(page, slot, "");
    report_append_markup(page->out, text, UNLIMITED);
}

/* What bears on the verdict is written as markup, so that it shows where scripts are forbidden. */
static void fill_paragraphs(struct page *page, const char *slot, const char *const *texts,
                            size_t count)
{
    fill(page, slot, "");
    for (size_t index = 0; index < count; index++) {
        report_append_markup(g_string_append(page->out, "<p>"), texts[index], UNLIMITED);
        g_string_append(page->out, "</p>");
    }
}

/* The content security policy names the one style and the one script that may take effect. */
static void fill_hash(struct page *page, const char *slot, const char *content)
{
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guint8 hash[SHA256_BYTES];
    gsize length = sizeof hash;
    g_checksum_update(checksum, (const guchar *)content, -1);
    g_checksum_get_digest(checksum, hash, &length);
    g_autofree char *encoded = g_base64_encode(hash, length);
    fill(page, slot, encoded);
}

/* A `<` could end the script element. JSON has one only in a string, where it can be escaped. */
static void append_json(void *state, struct span json)
{
    struct output *output = state;
    struct span before;
    while (span_split(json, "<", &before, &json)) {
        span_append(output->text, before);
        g_string_append(output->text, "\\u003c");
    }
    span_append(output->text, before);
    output_spill(output);
}

static char *joined_styles(void)
{
    return g_strconcat(EMBEDDED(html_page_css), EMBEDDED(html_rows_css), EMBEDDED(html_history_css),
                       EMBEDDED(html_matrix_css), NULL);
}

/* A script's top-level code may use only the constants of those before it. */
static char *joined_scripts(void)
{
    return g_strconcat(EMBEDDED(html_dom_js), EMBEDDED(html_data_js), EMBEDDED(html_address_js),
                       EMBEDDED(html_widgets_js), EMBEDDED(html_theme_js), EMBEDDED(html_keys_js),
                       EMBEDDED(html_marking_js), EMBEDDED(html_mismatches_js),
                       EMBEDDED(html_tests_js), EMBEDDED(html_causes_js), EMBEDDED(html_trend_js),
                       EMBEDDED(html_history_js), EMBEDDED(html_matrix_js),
                       EMBEDDED(html_groups_js), EMBEDDED(html_search_js),
                       EMBEDDED(html_filters_js), EMBEDDED(html_main_js), NULL);
}

static bool write_page(const struct view *view, struct output *output, GError **error)
{
    (void)error;
    struct page page = {output->text, span_of(EMBEDDED(html_page_html))};
    g_autofree char *style = joined_styles();
    g_autofree char *script = joined_scripts();
    fill_hash(&page, "{{style-hash}}", style);
    fill_hash(&page, "{{script-hash}}", script);
    fill_text(&page, "{{headline}}", view->headline);
    fill_text(&page, "{{title}}", view->title);
    fill(&page, "{{style}}", style);
    fill_text(&page, "{{title}}", view->title);
    fill_text(&page, "{{tone}}", tone_name(view->tone));
    fill_text(&page, "{{headline}}", view->headline);
    fill_text(&page, "{{summary}}", view->summary);
    fill_paragraphs(&page, "{{gate}}", view->gate_remarks.items, view->gate_remarks.count);
    fill_paragraphs(&page, "{{slower}}", &view->slower_line, *view->slower_line ? 1 : 0);
    fill_paragraphs(&page, "{{notices}}", view->notices.items, view->notices.count);
    const char *narrowed = view_format(view, "Narrowed by %s", view->scope);
    fill_paragraphs(&page, "{{scope}}", &narrowed, *view->scope ? 1 : 0);
    fill(&page, "{{data}}", "");
    page_write_json(view, append_json, output);
    fill(&page, "{{script}}", script);
    span_append(page.out, page.unwritten);
    return true;
}

const struct format format_html = {"html", "html htm", ALL_VIEWS & ~SUBJECT_BIT(SUBJECT_LISTING),
                                   .write = write_page};
