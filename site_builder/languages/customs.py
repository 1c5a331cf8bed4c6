"""What Babel does not know of a language: its quotation marks, and how fast it is read."""

# The outer pair, and then the inner one.
_QUOTES = {
    "„“‚‘": "de cs sk sl is lt hr bg et ka mk",
    "„”«»": "pl ro",
    "„”»«": "hu",
    "„”’’": "sr bs",
    "«»“”": "fr es it ca gl eu el ar fa pt-PT",
    "«»„“": "ru uk be",
    "«»‘’": "no nb nn",
    "«»‹›": "de-CH de-LI fr-CH it-CH",
    "””’’": "sv fi he",
    "»«›‹": "da",
    "「」『』": "ja zh-Hant",
}
# Longer words take longer. In Chinese and Japanese, two characters count as a word.
_WORDS_A_MINUTE = {
    140: "ar fi hu et",
    150: "zh ko tr pl cs sk",
    165: "de ru uk he pt it",
    180: "fr nl sv da no nb ja fa hi",
}


def quotes(tags: list[str]) -> str:
    """`tags` name one language, from the most exact on."""
    found = (marks for tag in tags for marks, users in _QUOTES.items() if tag in users.split())
    return next(found, "“”‘’")


def words_a_minute(language: str) -> int:
    return next((n for n, users in _WORDS_A_MINUTE.items() if language in users.split()), 200)
