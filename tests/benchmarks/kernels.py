"""The loops that `functions.py` times. kernels.js has the same ones, by hand in JavaScript.

Each returns a number, by which the benchmark sees that all three versions did the same work.
"""

import math
from array import array

from engine import compiled

SIDES = ((1, 0), (0, 1), (-1, 0), (0, -1))


@compiled
def gravity(x, y, vx, vy, dt):
    for i in range(len(x)):
        ax = ay = 0
        for j in range(len(x)):
            dx, dy = x[j] - x[i], y[j] - y[i]
            squared = dx * dx + dy * dy + 0.01
            pull = 1 / (squared * math.sqrt(squared))
            ax += dx * pull
            ay += dy * pull
        vx[i] += ax * dt
        vy[i] += ay * dt
    return vx[0]


@compiled
def diffusion(heat, after, size):
    for y in range(1, size - 1):
        for x in range(1, size - 1):
            at = y * size + x
            around = heat[at - 1] + heat[at + 1] + heat[at - size] + heat[at + size]
            after[at] = heat[at] + 0.2 * (around - 4 * heat[at])
    return after[size + 1]


@compiled
def mandelbrot(counts, size, rounds):
    total = 0
    for row in range(size):
        for column in range(size):
            cx, cy = 3 * column / size - 2, 3 * row / size - 1.5
            x = y = 0.0
            count = 0
            while count < rounds and x * x + y * y < 4:
                x, y = x * x - y * y + cx, 2 * x * y + cy
                count += 1
            counts[row * size + column] = count
            total += count
    return total


@compiled
def life(cells, after, size):
    alive = 0
    for y in range(size):
        for x in range(size):
            near = 0
            for dy in range(-1, 2):
                for dx in range(-1, 2):
                    near += cells[(y + dy + size) % size * size + (x + dx + size) % size]
            here = cells[y * size + x]
            after[y * size + x] = near == 3 or (near == 4 and here == 1)
            alive += after[y * size + x]
    return alive


@compiled
def sieve(marks):
    found = 0
    for n in range(len(marks)):
        marks[n] = 1
    for n in range(2, len(marks)):
        if marks[n]:
            found += 1
            for multiple in range(2 * n, len(marks), n):
                marks[multiple] = 0
    return found


@compiled
def flock(x, y, vx, vy, reach):
    seen = 0
    for i in range(len(x)):
        count, cx, cy = 0, 0.0, 0.0
        for j in range(len(x)):
            dx, dy = x[j] - x[i], y[j] - y[i]
            if i != j and dx * dx + dy * dy < reach * reach:
                count, cx, cy = count + 1, cx + dx, cy + dy
        if count:
            vx[i], vy[i] = cx / count, cy / count
        seen += count
    return seen


@compiled
def waves(height, speed, size):
    for y in range(1, size - 1):
        for at in range(y * size + 1, y * size + size - 1):
            around = height[at - 1] + height[at + 1] + height[at - size] + height[at + size]
            speed[at] += around / 4 - height[at]
    for at in range(len(height)):
        height[at] += speed[at] * 0.5
    return height[size + 1]


@compiled
def edits(a, b, row):
    for j in range(len(row)):
        row[j] = j
    for i, letter in enumerate(a):
        corner, row[0] = row[0], i + 1
        for j in range(len(b)):
            cost = min(row[j] + 1, row[j + 1] + 1, corner + (letter != b[j]))
            corner, row[j + 1] = row[j + 1], cost
    return row[-1]


@compiled
def collatz(limit):
    longest = 0
    for n in range(1, limit):
        steps = 0
        while n != 1:
            n = 3 * n + 1 if n % 2 else n // 2
            steps += 1
        longest = max(longest, steps)
    return longest


@compiled
def torque(angle, speed):
    return -9.81 * math.sin(angle) - 0.001 * speed


@compiled
def pendulums(angles, steps, dt):
    total = 0.0
    for angle in angles:
        speed = 0.0
        for _ in range(steps):
            speed += torque(angle, speed) * dt
            angle += speed * dt
        total += angle
    return total


@compiled
def maze(walls, steps, queue, size):
    for at in range(len(steps)):
        steps[at] = -1
    steps[0] = queue[0] = 0
    head, tail = 0, 1
    while head < tail:
        y, x = divmod(queue[head], size)
        head += 1
        for dx, dy in SIDES:
            if 0 <= x + dx < size and 0 <= y + dy < size:
                beside = (y + dy) * size + x + dx
                if walls[beside] < 7 and steps[beside] < 0:
                    steps[beside] = steps[y * size + x] + 1
                    queue[tail] = beside
                    tail += 1
    return tail


@compiled
def sorting(given, items):
    moves = 0
    for i, item in enumerate(given):
        j = i
        while j > 0 and items[j - 1] > item:
            items[j] = items[j - 1]
            j -= 1
            moves += 1
        items[j] = item
    return moves


@compiled
def matrices(a, b, product, size):
    for i in range(size):
        for j in range(size):
            total = 0.0
            for k in range(size):
                total += a[i * size + k] * b[k * size + j]
            product[i * size + j] = total
    return product[-1]


@compiled
def cloth(x, y, ends, rest, rounds):
    for _ in range(rounds):
        for link in range(len(ends) // 2):
            a, b = ends[2 * link], ends[2 * link + 1]
            dx, dy = x[b] - x[a], y[b] - y[a]
            share = 0.5 - 0.5 * rest / (math.sqrt(dx * dx + dy * dy) + 0.001)
            x[a] += dx * share
            y[a] += dy * share
            x[b] -= dx * share
            y[b] -= dy * share
    return x[0]


@compiled
def sandpile(grains, size, added):
    for at in range(len(grains)):
        grains[at] = 0
    grains[size // 2 * size + size // 2] = added
    topples, before = 0, -1
    while topples != before:
        before = topples
        for y in range(1, size - 1):
            for x in range(1, size - 1):
                at = y * size + x
                if grains[at] >= 4:
                    share = grains[at] // 4
                    grains[at] %= 4
                    for step in (-1, 1, -size, size):
                        grains[at + step] += share
                    topples += 1
    return topples


@compiled
def magnet(spins, size, sweeps, warmth):
    for at in range(len(spins)):
        spins[at] = 1
    state, total = 1, 0
    for _ in range(sweeps):
        for y in range(size):
            for x in range(size):
                near = spins[y * size + (x + 1) % size] + spins[y * size + (x - 1) % size]
                near += spins[(y + 1) % size * size + x] + spins[(y - 1) % size * size + x]
                state = (state * 1664525 + 1013904223) % 2**32
                cost = 2 * spins[y * size + x] * near
                if cost <= 0 or state / 2**32 < math.exp(-cost / warmth):
                    spins[y * size + x] *= -1
                total += spins[y * size + x]
    return total


@compiled
def drift(xs, ys, counts, size):
    for at in range(len(counts)):
        counts[at] = 0
    for i in range(len(xs)):
        xs[i] = (xs[i] + 0.01 * (ys[i] - 0.5)) % 1
        counts[int(ys[i] * size) * size + int(xs[i] * size)] += 1
    return counts[0]


@compiled
def flow(x, y, z):
    return 10 * (y - x), x * (28 - z) - y, x * y - 8 / 3 * z


@compiled
def lorenz(trail, dt):
    x, y, z = 1.0, 1.0, 1.0
    for at in range(len(trail)):
        a, b, c = flow(x, y, z)
        a, b, c = flow(x + a * dt / 2, y + b * dt / 2, z + c * dt / 2)
        x, y, z = x + a * dt, y + b * dt, z + c * dt
        trail[at] = x
    return trail[1000]


@compiled
def clusters(xs, ys, centres, labels):
    spread = 0.0
    for i in range(len(xs)):
        least = math.inf
        for k in range(len(centres) // 2):
            gap = (xs[i] - centres[2 * k]) ** 2 + (ys[i] - centres[2 * k + 1]) ** 2
            if gap < least:
                least, labels[i] = gap, k
        spread += least
    return spread


@compiled
def blur(image, after, size, reach):
    for y in range(size):
        for x in range(size):
            total = count = 0
            for row in range(max(y - reach, 0), min(y + reach + 1, size)):
                for column in range(max(x - reach, 0), min(x + reach + 1, size)):
                    total += image[row * size + column]
                    count += 1
            after[y * size + x] = total // count
    return after[size + 1]


@compiled
def density(samples, heights, width):
    for at in range(len(heights)):
        x, total = at / len(heights), 0.0
        for i in range(len(samples)):
            total += math.exp(-0.5 * ((samples[i] - x) / width) ** 2)
        heights[at] = total / len(samples)
    return heights[1]


@compiled
def neurons(rates, steps, dt):
    for _ in range(steps):
        for i in range(len(rates)):
            drive = 1.5 * rates[i - 1] - rates[(i + 1) % len(rates)]
            rates[i] += dt * (math.tanh(drive) - rates[i]) + 0.01 * math.exp(-drive * drive)
    return rates[0]


@compiled
def touch(x, y, dt):
    return x[0] + y[0] * dt


def floats(count, seed):
    return array("d", [(at * 7919 + seed) % 1009 / 1009 for at in range(count)])


def small(count, seed, below):
    return bytearray(int(each * below) for each in floats(count, seed))


def integers(count):
    return array("i", [0] * count)


ARGUMENTS = {
    "gravity": lambda: (*(floats(300, seed * 331) for seed in range(4)), 0.001),
    "diffusion": lambda: (floats(200 * 200, 1), floats(200 * 200, 2), 200),
    "mandelbrot": lambda: (bytearray(100 * 100), 100, 50),
    "life": lambda: (small(100 * 100, 1, 2), bytearray(100 * 100), 100),
    "sieve": lambda: (bytearray(100_000),),
    "flock": lambda: (*(floats(500, seed * 331) for seed in range(4)), 0.1),
    "waves": lambda: (floats(256 * 256, 1), floats(256 * 256, 2), 256),
    "edits": lambda: (small(300, 1, 4), small(300, 500, 5), integers(301)),
    "collatz": lambda: (3000,),
    "pendulums": lambda: (floats(100, 1), 300, 0.01),
    "maze": lambda: (small(150 * 150, 1, 8), integers(150 * 150), integers(150 * 150), 150),
    "sorting": lambda: (floats(600, 1), floats(600, 2)),
    "matrices": lambda: (*(floats(50 * 50, seed) for seed in range(3)), 50),
    "cloth": lambda: (floats(250, 1), floats(250, 500), small(2000, 1, 250), 0.3, 20),
    "sandpile": lambda: (integers(31 * 31), 31, 1000),
    "magnet": lambda: (integers(50 * 50), 50, 8, 2.5),
    "drift": lambda: (floats(20_000, 1), floats(20_000, 500), integers(40 * 40), 40),
    "lorenz": lambda: (floats(10_000, 1), 0.002),
    "clusters": lambda: (floats(3000, 1), floats(3000, 500), floats(32, 7), bytearray(3000)),
    "blur": lambda: (small(70 * 70, 1, 256), bytearray(70 * 70), 70, 2),
    "density": lambda: (floats(300, 1), floats(100, 2), 0.1),
    "neurons": lambda: (floats(200, 1), 50, 0.1),
}
