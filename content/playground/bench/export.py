"""The trained network as files, with all that is needed to use it elsewhere."""

import json

from engine.nn import to_pytorch

from .features import FEATURES
from .run import Run

PROGRAM = '''\
"""A network from the playground, at epoch {epoch}. Call predict(x1, x2)."""

from math import sin

{network}
# The network itself works with (value - centre) / scale.
X1 = {across!r}
X2 = {up!r}
{meaning}


def outputs(x1, x2):
    """The last layer's numbers, for a point in your own units."""
    x1 = (x1 - X1["centre"]) / X1["scale"]
    x2 = (x2 - X2["centre"]) / X2["scale"]
    features = torch.tensor([[{features}]], dtype=torch.float64)
    return model(features).tolist()[0]


def predict(x1, x2):
    """The answer for a point, with both as your own table gives them."""
    return {answer}


if __name__ == "__main__":
    print(predict(X1["centre"], X2["centre"]))
'''


def as_json(run: Run) -> str:
    problem = run.problem
    answers = {"classes": problem.classes} if problem.classes else {"y": problem.answer._asdict()}
    model = json.loads(run.net.to_json()) | {
        "inputs": [FEATURES[name].formula for name in run.features],
        "x1": problem.axes[0]._asdict(),
        "x2": problem.axes[1]._asdict(),
        **answers,
        "epoch": run.epoch,
    }
    return json.dumps(model, indent=2, ensure_ascii=False) + "\n"


def as_pytorch(run: Run) -> str:
    problem = run.problem
    network, _, _example = to_pytorch(run.net).partition('\nif __name__ == "__main__":')
    if not problem.classes:
        meaning = f"Y = {problem.answer._asdict()!r}"
        answer = 'Y["centre"] + outputs(x1, x2)[0] * Y["scale"]'
    elif len(problem.classes) == 2:
        meaning = f"CLASSES = {problem.classes!r}  # The output is the chance of the second."
        answer = "CLASSES[outputs(x1, x2)[0] >= 0.5]"
    else:
        meaning = f"CLASSES = {problem.classes!r}  # Each has an output: its chance."
        answer = "max(zip(outputs(x1, x2), CLASSES))[1]"
    # The reader's names go in by `repr` alone, so they stay text.
    return PROGRAM.format(
        epoch=run.epoch,
        network=network,
        across=problem.axes[0]._asdict(),
        up=problem.axes[1]._asdict(),
        meaning=meaning,
        features=", ".join(FEATURES[name].formula for name in run.features),
        answer=answer,
    )
