"""The same network, taught with one room and then with many."""

import operator
from functools import cache

from rooms import EVENING, room_map, untrained, varied_rooms

from engine import Frame, choice, figure, slider
from engine.draw import Network, Panels, Plot, Responsive, Stack
from engine.nn import MLP, SGD, Trainer, accuracy, train_step

RULES = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}
TRIALS = {
    "light\nstill": [0.1, 0.1],
    "light\nmoving": [0.1, 0.9],
    "dark\nstill": [0.9, 0.1],
    "dark\nmoving": [0.9, 0.9],
}


def trial_outputs(net: MLP) -> list[float]:
    return [output for [output] in net.predict_many(list(TRIALS.values()))]


@cache
def taught_one_room(epochs: int) -> MLP:
    if epochs == 0:
        return untrained()
    net = taught_one_room(epochs - 1).copy()
    train_step(net, [EVENING], [[1]], optimizer=SGD(0.1))
    return net


@figure
def one_room(epochs: int = slider(0, 100, value=100, step=2, label="Epochs")) -> Frame:
    """A map of all rooms after training on just one, and the outputs in four very different rooms.
    The lamp ends up on in every one of them."""
    net = taught_one_room(epochs)
    rooms = room_map(net).points([EVENING], tone="ink", shape="triangle", label="the example")
    outputs = trial_outputs(net)
    tones = ["gold" if output >= 0.5 else "violet" for output in outputs]

    def bars(height: int) -> Plot:
        plot = Plot(y=(0, 1), y_label="lamp ŷ", width=328, height=height)
        return plot.bars(outputs, names=list(TRIALS), tones=tones, digits=2, width=0.45)

    return Frame(Responsive(Panels(rooms, bars(330)), Stack(rooms, bars(180))), trials=outputs)


@figure(rate=30, readouts={"Epoch": "epoch", "Loss": "loss:.4f", "Right": "right:.0%"})
class many_rooms:
    """Forty example rooms on a map of the lamp's output. As the network trains, the lit region
    settles over the rooms where the lamp should be on, and a plot shows the loss falling."""

    rule: str = choice(
        {"dark and moving": "and", "dark or moving": "or", "just one": "xor"},
        label="On when",
        resets=True,
    )
    learning_rate: float = slider(0.1, 3, value=1, step=0.1, label=r"Rate $\eta$")
    batch: int = choice({"1": 1, "4": 4, "40": 40}, value=4, label="Batch size", resets=True)

    def reset(self) -> None:
        self.rooms = varied_rooms()
        self.targets = [[int(RULES[self.rule](x > 0.5, y > 0.5))] for x, y in self.rooms]
        self.net = untrained()
        self.trainer = Trainer(
            self.net, self.rooms, self.targets, optimizer=SGD(1), batch_size=self.batch
        )
        self.losses = [self.trainer.loss()]

    def step(self) -> bool:
        self.trainer.optimizer.learning_rate = self.learning_rate
        self.trainer.run()
        self.losses.append(self.trainer.loss())
        return self.trainer.epoch % 300 != 0

    def loss_plot(self, height: int) -> Plot:
        epoch = self.trainer.epoch
        plot = Plot(
            (0, max(50, epoch)),
            (0, None),
            x_label="epochs done",
            y_label="loss",
            width=328,
            height=height,
        )
        return plot.curve(self.losses, tone="gold").dot((epoch, self.losses[-1]), tone="gold")

    def view(self) -> Frame:
        rooms = room_map(self.net)
        for wanted, label, shape in [(1, "on", "triangle"), (0, "off", "circle")]:
            chosen = [
                room for room, [t] in zip(self.rooms, self.targets, strict=True) if t == wanted
            ]
            rooms.points(chosen, tone="ink", shape=shape, hollow=not wanted, label=label)
        names = [["darkness", "motion"], None, ["ŷ"]]
        wires = Network(self.net, names=names, reach=8, tips=True, height=170, radius=14)
        wide = Panels(rooms, Stack(wires, self.loss_plot(160)))
        return Frame(
            # A phone leaves out the wires, so that the map and Play fit on one screen.
            Responsive(wide, Stack(rooms, self.loss_plot(110))),
            epoch=self.trainer.epoch,
            loss=self.losses[-1],
            right=accuracy(self.net, self.rooms, self.targets),
            trials=trial_outputs(self.net),
        )
