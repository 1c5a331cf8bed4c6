"""What an author's settings say about language."""

from dataclasses import dataclass

# One text, or one for each of CLDR's kinds of count, such as "one" and "other".
Translation = str | tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class Wording:
    language: str = "en"
    decimal_point: bool = False
    # The author's own words, each with its language and English message. A later one wins.
    words: tuple[tuple[str, str, Translation], ...] = ()

    def own_words(self) -> dict[str, Translation]:
        """Those for pt serve pt-BR too."""
        own = f"{self.language.lower()}-"
        fitting = [each for each in self.words if own.startswith(f"{each[0].lower()}-")]
        return {message: text for _, message, text in sorted(fitting, key=lambda e: len(e[0]))}
