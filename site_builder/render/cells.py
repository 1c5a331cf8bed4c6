"""The outputs of cells, whoever ran them. Only a picture's or an HTML output's text is markup."""

from markupsafe import Markup

from engine.draw.foreign import Foreign
from engine.host.pictures import id_prefix
from site_builder.figures.model import RunCells
from site_builder.languages.words import tr
from site_builder.model import Cell, Output
from site_builder.render.ansi import ansi_html
from site_builder.runtime.cache import digest


def inline_text(cell: Cell, run: RunCells) -> str:
    """Its value, or its code if it was not run."""
    outputs = run.outputs.get(cell.number)
    return cell.code.text if outputs is None else "".join(each.text for each in outputs)


def render_cell(cell: Cell, run: RunCells) -> Markup:
    """theme/js/cells/output.js makes the same markup when a reader runs the cell."""
    live = Markup("")
    if cell.number in run.live:
        live = Markup(' data-runs="{}"').format(run.path)
    if cell.is_inline:
        markup = (
            '<span data-eval="{0}"{1}>{2}</span>'
            if cell.number in run.outputs
            else "<code>{2}</code>"
        )
        return Markup(markup).format(cell.number, live, inline_text(cell, run))
    outputs = [each for each in run.outputs.get(cell.number, ()) if each.kind not in cell.hides]
    if not outputs and not live:
        return Markup("")
    if live and cell.name:
        live += Markup(' data-name="{}"').format(cell.name)
    if live and cell.check:  # A saved verdict holds only for the check that gave it.
        live += Markup(' data-check="{}"').format(digest(cell.check.text)[:8])
    parts = Markup("").join(_output(each, cell, at) for at, each in enumerate(outputs))
    block = Markup('<div class="cell-output" data-output="{}"{}>{}</div>')
    block = block.format(cell.number, live, parts)
    if cell.folds_output:
        folded = Markup('<details class="cell-folded"><summary>{}</summary>{}</details>')
        return folded.format(tr("Show the output"), block)
    return block


def _output(output: Output, cell: Cell, position: int) -> Markup:
    text = output.text
    match output.kind:
        case "stdout" | "stderr" | "value" | "error":
            return Markup('<pre class="output-{}" tabindex="0">\n{}</pre>').format(
                output.kind, ansi_html(text)
            )
        case "cut":
            return Markup('<p class="cell-note">{}</p>').format(
                tr("The rest of the output is cut off.")
            )
        case "image":
            size = Markup(' width="{}" height="{}"').format(*output.size) if output.size else ""
            image = Markup('<div class="picture"><img src="{}" alt="{}"{} loading="lazy"></div>')
            return image.format(text, cell.alt or tr("The output of the code"), size)
        case "html":
            text = Foreign(text).whole(id_prefix(f"cell-{cell.number}-{position}"))
    named = Markup(' role="group" aria-label="{}"').format(cell.alt) if cell.alt else ""
    return Markup('<div class="picture"{}>{}</div>').format(named, Markup(text))
