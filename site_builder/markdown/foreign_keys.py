"""Front matter that is written for Jupyter, MyST or Quarto."""

from dataclasses import replace

from site_builder.markdown.book_settings import BookSettings
from site_builder.markdown.settings_tree import (
    Setting,
    cell_options_in,
    macros_in,
    removed_from_cells,
)

# These bear on how the page is read.
READ = (
    "execute",
    "format",
    "knitr",
    "code-fold",
    "math",
    "myst",
    "substitutions",
    "kernelspec",
    "label",
    "mystnb",
)
# These are for the other tool's kernel, look or other outputs. None of them hides anything.
WITHOUT_EFFECT = (
    *("jupytext", "jupyter", "language_info", "file_format", "execution", "engine"),
    *("celltoolbar", "widgets", "colab", "accelerator", "rise", "nbhosting", "thebe", "binder"),
    *(
        "editor",
        "editor_options",
        "cache",
        "freeze",
        "filters",
        "params",
        "output",
        "always_allow_html",
    ),
    *("toc", "toc-depth", "toc-title", "toc-location", "toc-expand", "tocdepth", "orphan"),
    *("number-sections", "number-depth", "number-offset", "numbering", "crossref", "page-layout"),
    *("title-block-banner", "title-block-style", "pagetitle", "short_title", "sidebar", "site"),
    *("code-tools", "code-link", "code-copy", "code-overflow", "code-line-numbers", "code-summary"),
    *("code-annotations", "highlight-style", "lightbox", "comments", "html-math-method", "css"),
    *(
        "fig-cap-location",
        "tbl-cap-location",
        "cap-location",
        "fig-align",
        "fig-width",
        "fig-height",
    ),
    *("reference-location", "citation-location", "link-citations", "csl", "biblio-style"),
    *(
        "aliases",
        "html_meta",
        "html_theme",
        "exports",
        "downloads",
        "github",
        "edit_url",
        "subject",
    ),
    *("date-modified", "date-format", "image-alt", "header-includes", "include-in-header"),
    *("description-meta", "author-meta", "title-meta", "date-meta", "abbreviations"),
    *("sd_hide_title", "translation", "repo-actions", "df-print", "theme", "venue", "open_access"),
    *("banner", "license", "copyright", "funding", "source_url", "enumerator"),
)


def with_front_matter(book: BookSettings, front: Setting) -> BookSettings:
    """The book's settings, with what one page's front matter adds for itself."""
    substitutions = front["substitutions"] or front["myst"]["substitutions"]
    language = front["kernelspec"]["language"].text
    return replace(
        book,
        macros=(*book.macros, *macros_in(front["math"])),
        variables=(*book.variables, *substitutions.texts()),
        cell_options=(
            *book.cell_options,
            *cell_options_in(front),
            *removed_from_cells(front["mystnb"]),
            *([("language", language)] if language else []),
        ),
    )
