"""The messages between the build, the page and Python. All but buffers travel as JSON.

theme/js/shared/protocol.js is written from these types, and a test keeps it so. The browser's
Python never imports this module: there it serves the type checker alone.
"""

from typing import Literal, NotRequired, TypedDict

# ── Controls. A value travels as text, the same in an input, the address and a request. ──

Texts = dict[str, str]


class StopsSpec(TypedDict):
    """The values that one handle of a slider can take."""

    min: str
    max: str
    last: int  # the position of `max`, counted from 0
    origin: NotRequired[str]  # with `step`, an even grid; in seconds for a time
    step: NotRequired[str]
    places: NotRequired[int]
    rounded: NotRequired[bool]  # texts are rounded, as for steps of π/4
    listed: NotRequired[list[str]]  # the values, if unevenly spaced
    log: NotRequired[bool]
    time: NotRequired[Literal["year", "month", "date", "datetime", "clock"]]


class ControlSpec(TypedDict):
    """A control.

    `grips` or `options` gives its possible values; with neither, it takes any text.
    """

    name: str
    kind: Literal["slider", "range", "point", "choice", "toggle", "custom"]
    default: str
    label: NotRequired[str]
    unit: NotRequired[str]
    group: NotRequired[str]
    widget: NotRequired[bool]
    resets: NotRequired[bool]
    shared: NotRequired[bool]
    link: NotRequired[str]
    play: NotRequired[float]
    # Its handles: one for a slider, two for a range or a point. Authors' templates use this name.
    grips: NotRequired[list[StopsSpec]]
    options: NotRequired[list[str]]
    labels: NotRequired[list[str]]
    # set if the page can read the value from the text
    holds: NotRequired[Literal["text", "numbers"]]


# ── An essay's language, from the build to Python and to the page. ──

DateForm = Literal["year", "month", "date", "shortMonth", "shortDay", "shortDate", "tableDate"]


class NumberSymbols(TypedDict):
    decimal: str
    group: str
    groups: tuple[int, int]  # the digits in the last group, and in each other
    zero: str  # the digit zero; the others follow it in Unicode
    percent: str  # with # for the number


class LanguageSpec(TypedDict, total=False):
    """How a language differs from English. Anything that is the same is left out."""

    words: dict[str, list[str]]  # by English message: one text, or one for each plural form
    plurals: str  # the plural form's index for each count below 200; larger counts repeat from 100
    numbers: NumberSymbols
    typedDecimal: str  # the decimal mark that readers type, even if the author chose a point
    dates: dict[DateForm, list[str]]  # for each month, with {day}, {dd} and {year} to fill
    dateAndClock: str
    dateNames: dict[str, list[str]]  # by their codes in strftime


# ── Drawing a frame: from the page or the build, to Python, and back. ──


class PointerReport(TypedDict):
    kind: Literal["down", "drag", "up", "move", "leave"]
    x: float | None
    y: float | None
    area: str | None
    mark: str | None


class StepAction(TypedDict):
    kind: Literal["step"]
    count: int
    playing: NotRequired[bool]
    events: NotRequired[list[PointerReport]]  # handled before the steps


class ButtonAction(TypedDict):
    kind: Literal["button"]
    name: str


class UploadAction(TypedDict):
    kind: Literal["upload"]
    name: str
    file: str
    data: str  # base64


class PointerAction(TypedDict):
    kind: Literal["pointer"]
    events: list[PointerReport]


class PlainAction(TypedDict):
    kind: Literal["reset", "resume", "view"]


FigureAction = StepAction | ButtonAction | UploadAction | PointerAction | PlainAction


class DrawRequest(TypedDict):
    op: Literal["draw"]
    figure: str  # the definition's name
    instance: str  # each instance of a definition has a state of its own
    controls: Texts
    values: list[str]  # each as `path:spec`
    action: NotRequired[FigureAction | None]
    # the page has this frame already, so start the simulation without drawing
    shown: NotRequired[bool]
    mayRepeat: NotRequired[bool]  # it changes nothing, so the worker may practise on it
    canPaint: NotRequired[bool]  # the page has the script that paints large marks from buffers
    chartWidths: NotRequired[list[int]]  # of the Matplotlib charts that it now shows, in pixels


class FileToSave(TypedDict):
    name: str
    data: str  # base64


class ErrorReport(TypedDict):
    """An exception that Python raised."""

    kind: str
    message: str
    places: list[tuple[str, int]]  # the author's files and lines, outermost first
    english: NotRequired[bool]  # the engine raised it, with an untranslated message


class DrawReply(TypedDict, total=False):
    html: str
    hasLargeMarks: bool  # so the page should load the script that paints them
    values: Texts
    missing: Texts  # for each wanted value that is missing, the reason
    controls: Texts  # the controls that Python changed
    refused: Texts  # for each invalid control text, the reason; nothing was drawn
    notice: str  # why some of the reader's input was refused; the rest was taken
    rate: float | None  # steps a second; None for as many as possible
    unused: list[str]  # a simulation's controls that do not apply just now
    paused: bool
    hold: float  # seconds until the next frame of a sequence
    download: FileToSave
    error: ErrorReport


# ── Large marks, in a picture's `data-painted`. Buffers are named here, and sent as bytes. ──

Buffers = dict[str, bytes]


class Levels(TypedDict):
    """A byte for each point or cell, which picks its look or its colour."""

    buffer: str
    # With this it holds floats, and the stretch from a start to an end is cut into so many levels.
    scale: NotRequired[tuple[float, float, int]]


class PaintedAxis(TypedDict):
    buffer: str  # floats
    domain: tuple[float, float]
    pixels: tuple[float, float]
    log: bool


class PaintedPoints(TypedDict):
    x: PaintedAxis
    y: PaintedAxis
    looks: Levels


class PaintedLayer(TypedDict):
    palette: str  # a buffer with three bytes for each level, after three for a gap
    tones: int  # how many of those three are strengths of tones; with 0 they are a colour
    filter: str  # which gives an <image> those tones


class PaintedGrid(TypedDict):
    columns: int
    rows: int
    layers: list[PaintedLayer]


class PaintedSymbols(TypedDict):
    kind: Literal["symbols"]
    points: PaintedPoints
    shapes: list[str]  # one for each look
    corners: dict[str, list[tuple[float, float]]]  # of each shape but the circle, at radius 1
    radius: float
    radii: NotRequired[str]  # a buffer of floats, as `angles` is
    angles: NotRequired[str]
    clockwise: int
    isLargestFirst: bool
    behaviours: NotRequired[str]  # a buffer of text: each point's attributes, with NUL between


class PaintedCells(TypedDict):
    kind: Literal["cells"]
    grid: PaintedGrid
    cells: Levels
    isUpwards: bool  # the first row is the bottom one


class PaintedDensity(TypedDict):
    """Points counted into the cells of a grid, as engine/draw/plots/crowds.py does."""

    kind: Literal["density"]
    grid: PaintedGrid
    points: PaintedPoints
    classes: int  # 0 if a cell shows the mean look of its points
    classLevels: int
    faintest: float


Painted = PaintedSymbols | PaintedCells | PaintedDensity

# ── Starting. ──


class MountRequest(TypedDict):
    op: Literal["mount"]
    archives: NotRequired[Texts]  # during the build, the path of each


class LoadRequest(TypedDict):
    op: Literal["load"]
    path: str


class Done(TypedDict, total=False):
    error: ErrorReport


# ── What only the build asks. ──


class ScanRequest(TypedDict):
    op: Literal["scan"]
    path: str
    source: str  # in hexadecimal


class FoundImport(TypedDict):
    module: str
    level: int
    names: list[str]
    line: int
    optional: bool


class FoundStatement(TypedDict):
    """A statement at the top level of a file."""

    first_line: int
    last_line: int
    figure: str | None  # the name of the figure that it defines
    only_as_program: bool  # the part that runs under `if __name__ == "__main__"`
    has_else: bool
    mentions: list[str]
    imports: list[FoundImport]


class ScanReply(TypedDict):
    statements: list[FoundStatement]


class CompileRequest(TypedDict):
    op: Literal["compile"]
    path: str
    source: str  # in hexadecimal


class CompileReply(TypedDict):
    files: Texts  # its source and bytecode in hexadecimal, by path in the essay's archive


class ScanCellsRequest(TypedDict):
    op: Literal["scan-cells"]
    codes: list[str]


class CellStatement(TypedDict):
    mentions: list[str]
    changes: list[str]
    defers: bool  # it makes a function, whose names are looked up later
    imports: list[FoundImport]


class ScanCellsReply(TypedDict):
    cells: list[list[CellStatement]]


class ImportRequest(TypedDict):
    op: Literal["import"]
    name: str


class DescribeRequest(TypedDict):
    op: Literal["describe"]
    path: str


class ActionSpec(TypedDict):
    name: str
    kind: Literal["button", "upload", "pointer"]
    label: str
    group: str
    accept: str
    hover: bool


class FigureInterface(TypedDict):
    keeps_state: bool
    has_step: bool
    autoplay: bool
    tiles: dict[str, list[str]]
    readouts: Texts
    actions: list[ActionSpec]
    controls: list[ControlSpec]


class FigureSpec(FigureInterface):
    name: str
    path: str
    line: int
    description: str
    source: str
    record: bool
    workbench: bool


class DescribeReply(TypedDict):
    figures: list[FigureSpec]


class ModulesRequest(TypedDict):
    op: Literal["modules"]


class ModulesReply(TypedDict):
    """What the essay's code has used so far."""

    modules: list[str]
    atStart: list[str]  # the modules that Python had before any of that code ran
    packageFiles: list[str]
    # For each of the essay's files that was opened, the functions and classes that were running,
    # and the paths of the modules and cells whose top level was.
    openers: dict[str, list[str]]


class FontListRequest(TypedDict):
    """Its reply is a `CompileReply`, with the files that Matplotlib wrote."""

    op: Literal["font-list"]


class Outcome(TypedDict):
    """How a request went, as the process around the build's Python saw it."""

    printed: list[str]
    seconds: float  # of Python's own time
    stopped: bool


# ── Running cells, and a reader's edit of a figure. ──


class CellCode(TypedDict):
    number: int  # among the page's cells
    code: str  # for an exercise, its solution
    mayRaise: NotRequired[bool]
    isInline: NotRequired[bool]  # an expression whose value stands in a sentence
    hides: NotRequired[list[str]]  # kinds of output
    check: NotRequired[str]


class CellsFile(TypedDict):
    """A `.cells` file among an essay's code: a page's cells, or those that some figures need."""

    page: str  # the path of the file that has all of the page's cells
    cells: list[CellCode]
    figures: dict[str, int]  # for each figure, the number of the cell that defines it


class CellOutput(TypedDict):
    kind: Literal["stdout", "stderr", "value", "picture", "cut"]
    text: str  # HTML for a picture, and otherwise plain
    isMarkdown: NotRequired[bool]
    figure: NotRequired[str]  # a picture is the first frame of this figure, which `interact` made
    unshown: NotRequired[list[str]]  # the media types that a value offers besides its text


class GluedValue(TypedDict):
    name: str
    text: str  # its repr
    outputs: list[CellOutput]


class CellResult(TypedDict):
    glued: NotRequired[list[GluedValue]]
    number: int
    outputs: list[CellOutput]
    figures: list[str]  # the figures that it defined
    error: NotRequired[ErrorReport]


class RunRequest(TypedDict):
    op: Literal["run"]
    page: str  # the path of its cells
    edits: Texts  # code to run in place of a cell's, by its number
    first: int  # earlier cells run only if their current code has not been run yet
    last: int
    ids: str  # what the ids in its pictures start with
    echo: NotRequired[bool]  # text also goes to the page as it is printed, as `WorkerNews.output`
    check: NotRequired[bool]  # then run the last cell's check
    draw: NotRequired[list[str]]  # then draw these figures
    chartWidths: NotRequired[list[int]]  # as in `DrawRequest`


class RunReply(TypedDict):
    results: list[CellResult]  # of the cells that ran, up to the first unexpected error
    failed: NotRequired[bool]
    check: NotRequired[CellResult]
    frames: NotRequired[list[str]]


class EditRequest(TypedDict):
    """Gives an instance of a figure new code."""

    op: Literal["edit"]
    figure: str
    instance: str
    path: str  # of the file that defines it, or of its cells
    source: str | None  # in place of what "Show the Python" has
    edits: Texts  # for a figure from cells: as in `RunRequest`


class EditReply(TypedDict):
    outputs: list[CellOutput]
    interface: NotRequired[FigureInterface]
    labels: NotRequired[Texts]  # the HTML of each label in the interface that holds maths
    error: NotRequired[ErrorReport]


SourceRequest = ScanRequest | CompileRequest | ScanCellsRequest
BuildRequest = SourceRequest | ImportRequest | DescribeRequest | ModulesRequest | FontListRequest
HostRequest = DrawRequest | MountRequest | LoadRequest | RunRequest | EditRequest | BuildRequest
BuildReply = ScanReply | CompileReply | ScanCellsReply | DescribeReply | ModulesReply
HostReply = DrawReply | Done | RunReply | EditReply | BuildReply

# ── Between the page and its worker, which also passes on each request and reply as JSON text. ──


class WorkerNews(TypedDict, total=False):
    reply: str
    buffers: Buffers  # of that reply
    ready: bool
    crash: str
    output: CellOutput  # what a reader's code has just printed
    places: list[tuple[str, int]]  # where a reader's slow code is now, outermost first
    clock: Literal["stop", "import"]  # pause the timeout, or restart it for an import
    progress: float  # the fraction of a large data file, or of the packages, downloaded so far
    packages: bool  # packages are loading, until the next `ready`, `output` or `reply`
    lacksFile: bool  # from disk, Python has opened a file that the worker was not given


# ── To the script that makes a picture stand alone, in the page or under Deno, and back. ──


class PictureRequest(TypedDict):
    html: str
    width: str  # as CSS writes it
    dark: bool
    margin: NotRequired[float]
    title: NotRequired[str]
    classes: NotRequired[str]  # the figure's CSS classes
    direction: NotRequired[str]  # the text direction of the essay's language
    time: NotRequired[float]  # seconds into its loops; with none, it is still
    ranges: NotRequired[dict[str, list[float]]]  # the ends of each range control, for its band


class StandaloneSetup(TypedDict):
    css: str
    # Each character's width in ems at weights 400 and 700, by font family.
    advances: dict[str, dict[str, tuple[float, float]]]


class StandalonePicture(TypedDict):
    svg: str
    width: int
    height: int
    periods: list[float]  # of its loops, in seconds
    leftOut: list[str]  # the kinds of content that SVG cannot hold


# ── From the build to the page. ──


class FigureSettings(TypedDict):
    """One figure's place on a page, in its element's `data-settings`."""

    definition: str
    controls: list[ControlSpec]
    opening: Texts
    keepsState: bool
    autoplay: bool
    hasPointer: bool
    hasHover: NotRequired[bool]
    frameFile: str | None
    isLocal: NotRequired[bool]
    path: str  # as in `EditRequest`


class FrameIndex(TypedDict):
    """A local figure's `frameFile`. In the order of its frames, the last control varies fastest."""

    controls: list[tuple[str, list[str]]]  # each with all its values
    perFile: int
    files: list[str]
    isDrawn: bool  # false in preview, where a file is drawn when it is requested
    values: dict[str, list[str | None]]  # each live value's text in each frame, if not in the files


class DataBundle(TypedDict):
    """Data files, or files of a package, that are fetched together."""

    parts: list[str]  # names in `PythonSettings.files`, or addresses; joined, one zlib stream
    size: int  # once inflated
    files: list[tuple[str, int, int]]  # each one's path, and where its bytes start and end
    isSpare: NotRequired[bool]  # another archive has these files too, so never fetch it on demand


class SharingSettings(TypedDict):
    script: str  # the address of the script that saves a picture
    styles: str
    embeds: Texts  # each figure's embed page, as a URL from the top of the site


class PythonSettings(TypedDict):
    files: Texts  # addresses, by the names that the worker asks for
    archives: list[str]  # names or addresses to fetch at once; any other waits for its first use
    data: NotRequired[list[str]]  # the names of the data that a page from disk reads at once
    modules: list[str]
    preload: NotRequired[list[str]]  # what the page's code imports from the engine and packages
    onDemand: NotRequired[bool]  # every frame is recorded, so the page starts without Python
    seconds: int  # for one call
    importSeconds: int


class BlankForms(TypedDict):
    """What a page needs to make an edited figure's form. See `blank_form.py` in the builder."""

    forms: Texts  # HTML with blanks, for the layouts "plain" and "workbench" that the page has
    labels: Texts  # the HTML of each of the author's labels that holds maths
    rowLimits: dict[str, int]  # when a choice is a row of buttons, and not a menu


class PageSettings(TypedDict, total=False):
    """All that a page's script is told, in the element `#o-settings`."""

    root: str  # the relative path from this page to the site's root
    python: PythonSettings  # if the page has figures that run in the browser
    cells: PythonSettings  # if the page has cells that readers can run
    blankForms: BlankForms  # if it has figures that readers can edit
    pictureScripts: Texts  # the address of each script that a picture may ask for
    search: list[str]  # the addresses of the search engine and its index
    keep: str  # the address of the list of files to keep offline
    packed: bool
    sharing: SharingSettings
    language: LanguageSpec
