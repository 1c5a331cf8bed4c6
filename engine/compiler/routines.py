"""Operations that are easier to write in Python, and are compiled along with the author's code.

They are text, because the engine reaches the browser without its source. An error in one is
reported at the author's line that called it.
"""

import math

PATH = "<routines>"


def float_floor(x: float) -> float:
    """Round down, to a float. `library` gives this one instruction."""
    return x // 1


NAMES = {**vars(math), "float_floor": float_floor}

_ARITHMETIC = """
def power(base, exponent):
    if exponent < 0:
        raise ValueError("an integer to a negative power is a float; write float(a) ** b")
    result = 1
    while exponent:
        if exponent & 1:
            result *= base
        exponent >>= 1
        if exponent:
            base *= base
    return result

def modulo(x, y):
    rest = nan if isinf(x) else fmod(x, y)
    if rest == 0.0:
        return copysign(0.0, y)
    return rest + y if (rest < 0.0) != (y < 0.0) else rest

def floor_divide(x, y):
    near = x / y
    if float_floor(near) != near and abs(near) < 1e15:
        return float_floor(near)
    # The division may have rounded up to a whole number, so go by the exact remainder.
    rest = nan if isinf(x) else fmod(x, y)
    times = (x - rest) / y - (rest != 0.0 and (rest < 0.0) != (y < 0.0))
    if times == 0.0:
        return copysign(0.0, near)
    return float_floor(times) + (times - float_floor(times) > 0.5)

def excess(whole, x):
    # A float with the sign of whole - x.
    if float(whole) != x:
        return whole - x
    return -1.0 if x == 9223372036854775808.0 else float(whole - int(x))

def gcd(a, b):
    while b:
        a, b = b, a % b
    return abs(a)

def isqrt(n):
    root = int(sqrt(n))
    return root - (root * root > n)
"""

# These step the Mersenne Twister inside a `random.Random`, and use its words as Python does. So a
# seed gives the same numbers, compiled or not. `state` is a position and then 624 words.
_RANDOM = """
def twist(state):
    for i in range(624):
        mixed = state[1 + i] & 0x80000000 | state[1 + (i + 1) % 624] & 0x7FFFFFFF
        state[1 + i] = state[1 + (i + 397) % 624] ^ mixed >> 1 ^ (mixed & 1) * 0x9908B0DF
    state[0] = 0

def word(state):
    if state[0] >= 624:
        twist(state)
    at = state[0] + 1
    state[0] = at
    bits = state[at]
    bits ^= bits >> 11
    bits ^= bits << 7 & 0x9D2C5680
    bits ^= bits << 15 & 0xEFC60000
    return bits ^ bits >> 18

def random(state):
    return ((word(state) >> 5) * 67108864.0 + (word(state) >> 6)) / 9007199254740992.0

def uniform(state, a, b):
    return a + (b - a) * random(state)

def below(state, limit):
    if limit <= 0:
        raise ValueError("there is no integer in this range to choose")
    size = 1
    while limit >> size:
        size += 1
    while True:
        found = word(state) >> max(32 - size, 0)
        if size > 32:
            found |= word(state) >> 64 - size << 32
        if found < limit:
            return found

def randint(state, a, b):
    return a + below(state, b - a + 1)

def normalvariate(state, mu=0.0, sigma=1.0):
    # The ratio of two uniform numbers, by Kinderman and Monahan's method.
    while True:
        across, up = random(state) - 0.5, 1.0 - random(state)
        ratio = 1.7155277699214135 * across / up
        if ratio * ratio / 4.0 <= -log(up):
            return mu + ratio * sigma

def expovariate(state, lambd=1.0):
    return -log(1.0 - random(state)) / lambd
"""

TEXTS = {text.split()[1].partition("(")[0]: text for text in (_ARITHMETIC + _RANDOM).split("\n\n")}
