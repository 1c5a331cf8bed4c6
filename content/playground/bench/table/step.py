"""What the playground keeps of the reader's file, and the controls that its menus set."""

from engine import custom

from .reading import Reading


def pick() -> str:
    return custom("", parse=str, widget=False, shared=False)


class ImportStep:
    # Each holds a pick from a menu until `take_pick` has it. Later ones depend on earlier ones.
    csv_encoding: str = pick()
    csv_separator: str = pick()
    csv_header: str = pick()
    csv_across: str = pick()
    csv_up: str = pick()
    csv_answer: str = pick()
    csv_mark: str = pick()
    csv_totals: str = pick()
    csv_kind: str = pick()

    # Both outlast a reset.
    draft: Reading | None = None  # the file that the step is asking about
    table: Reading | None = None  # the one that the reader has accepted

    def take_pick(self, control: str) -> None:
        if self.draft:
            self.draft = self.draft.picking(control.removeprefix("csv_"), getattr(self, control))
        setattr(self, control, "")
