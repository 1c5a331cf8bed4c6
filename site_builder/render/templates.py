"""Jinja, with the author's templates ahead of the theme's."""

import traceback
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from markupsafe import Markup

from site_builder.errors import BuildError, Problem
from site_builder.locations import THEME


class Templates:
    def __init__(self, own: Path) -> None:
        self._own = own
        ours = jinja2.FileSystemLoader(THEME / "templates")
        self._environment = jinja2.Environment(
            loader=jinja2.ChoiceLoader(
                [
                    jinja2.FileSystemLoader(own, encoding="utf-8-sig"),
                    ours,
                    # So that a template can extend the one that it replaces.
                    jinja2.PrefixLoader({"orrery": ours}),
                ]
            ),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._environment.filters["url"] = quote

    def render(self, name: str, /, **context: Any) -> Markup:
        try:
            return Markup(self._environment.get_template(name).render(context))
        except Exception as error:
            # Jinja rewrites tracebacks to point into templates.
            frames = traceback.extract_tb(error.__traceback__)
            own = [each for each in frames if Path(each.filename).is_relative_to(self._own)]
            if own:
                problem = Problem(Path(own[-1].filename), own[-1].lineno or 0, str(error))
            elif isinstance(error, UnicodeDecodeError):
                problem = Problem(self._own, 0, "holds a template that is not UTF-8; save it so")
            else:
                raise
            raise BuildError([problem]) from None
