"""A sound file of any size, which every browser plays with no codec."""

import io
import wave

BYTES_A_SECOND = 16_000


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, BYTES_A_SECOND // 2, 0, "NONE", ""))
        sound.writeframes(bytes(seconds * BYTES_A_SECOND))
    return file.getvalue()
