"""The words that theorems, references and citations put before a reader."""

# What each numbered thing is called, as in "Theorem 3".
THEOREMS = {
    "theorem": "Theorem",
    "lemma": "Lemma",
    "corollary": "Corollary",
    "proposition": "Proposition",
    "conjecture": "Conjecture",
    "axiom": "Axiom",
    "criterion": "Criterion",
    "definition": "Definition",
    "assumption": "Assumption",
    "property": "Property",
    "notation": "Notation",
    "algorithm": "Algorithm",
    "example": "Example",
    "observation": "Observation",
    "remark": "Remark",
}
PROOF = "Proof"
CHAPTER = "Chapter {number}"
APPENDIX = "Appendix {number}"
APPENDICES = "Appendices"
QUOTED_TITLE = "“{title}”"

AND = "and"
ET_AL = "et al."
NO_DATE = "n.d."

# The heading row of {nb-exec-table}, and what it says of each setting of `cells`.
CELLS_TABLE = ("Chapter", "Cells", "Output")
CELLS_RUN = {
    "browser": "Run in the browser",
    "local": "Run during the build",
    "saved": "Saved in the notebook",
    "off": "Not run",
}
