import base64
import io
import math
import re
import wave

import numpy as np
import pytest

from engine.draw import Sound
from engine.draw.sound import LEVEL, MOST_SAMPLES
from engine.host.pictures import to_html

WAVE = [0, 0.5, -1, 0.25]


def played(*arguments):
    """The rate, and a row for each channel, as shares of the level of a sample of 1."""
    data = base64.b64decode(re.search('base64,([^"]*)', Sound(*arguments)._repr_html_())[1])
    with wave.open(io.BytesIO(data)) as file:
        levels = np.frombuffer(file.readframes(10**6), "<i2").reshape(-1, file.getnchannels())
        return file.getframerate(), levels.T / 32767 / LEVEL


@pytest.mark.parametrize(
    ("samples", "expected"),
    [
        (WAVE, [WAVE]),
        (iter(WAVE), [WAVE]),
        (np.array(WAVE, "f")[:, None], [WAVE]),
        (np.multiply(WAVE, 0.1), [np.multiply(WAVE, 0.1)]),
        (np.multiply(WAVE, 32768).astype("i2"), [WAVE]),
        (np.multiply(WAVE, 1e300), [WAVE]),
        ([WAVE, np.multiply(WAVE, 2)], [np.divide(WAVE, 2), WAVE]),
        ([(value, 0) for value in WAVE], [WAVE, [0] * 4]),
    ],
)
def test_samples_keep_their_shape_and_are_never_too_loud(samples, expected):
    rate, channels = played(samples, 8000.0)
    assert rate == 8000
    np.testing.assert_allclose(channels, expected, atol=1e-4)


def test_the_longest_sound_fits_a_picture_and_shows_where_it_is_loud():
    half = MOST_SAMPLES // 2
    markup = to_html(Sound([0] * half + [1, -1] * (half // 2), 48_000, description="Buzz"), "f")
    heights = [round(float(each)) for each in re.findall(r"v([\d.]+)(?=[M\"])", markup[:4000])]
    assert heights == [0] * 36 + [36] * 36
    assert "12.5 s" in markup and 'aria-label="Buzz"' in markup and "autoplay" not in markup


@pytest.mark.parametrize(
    ("samples", "rate", "words"),
    [
        (WAVE, 0, "rate is from"),
        (WAVE, math.nan, "rate is from"),
        ([], 8000, "no samples"),
        ([0, math.nan], 8000, "Sample 1 of"),
        ([1j], 8000, "real numbers"),
        (["a", "b", "c"], 8000, "real numbers"),
        ([WAVE, WAVE[1:]], 8000, "Stereo"),
        ([WAVE] * 3, 8000, "Stereo"),
        (range(10**10), 8000, "at most 600,000"),
        (iter(int, 1), 8000, "at most 600,000"),
        (np.zeros((2, 300_001)), 8000, "at most 600,000"),
    ],
)
def test_wrong_data_fails_at_the_call(samples, rate, words):
    with pytest.raises(ValueError, match=words):
        Sound(samples, rate)
