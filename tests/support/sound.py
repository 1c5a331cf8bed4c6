"""A sound file of any size, which every browser plays with no codec, and an ear for a page."""

import io
import wave

BYTES_A_SECOND = 16_000


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as sound:
        sound.setparams((1, 2, BYTES_A_SECOND // 2, 0, "NONE", ""))
        sound.writeframes(bytes(seconds * BYTES_A_SECOND))
    return file.getvalue()


# Run in a page before it plays. `hear()` then gives the peak and pitch that reach the left speaker.
LISTEN = """(() => {
    const {connect} = AudioNode.prototype, {start} = AudioBufferSourceNode.prototype;
    let ear;
    window.starts = [];
    AudioBufferSourceNode.prototype.start = function (when, offset) {
        starts.push({when, offset});
        start.call(this, when, offset);
    };
    AudioNode.prototype.connect = function (next) {
        if (next == this.context.destination) {
            ear ??= new ChannelSplitterNode(this.context);
            ear.analyser ??= connect.call(ear, new AnalyserNode(this.context, {fftSize: 4096}), 0);
            connect.call(this, ear);
            window.hear = () => {
                const levels = new Float32Array(4096);
                ear.analyser.getFloatTimeDomainData(levels);
                const rises = levels.filter((level, k) => level > 0 && levels[k - 1] <= 0).length;
                return {peak: Math.max(...levels), pitch: rises / 4096 * this.context.sampleRate};
            };
        }
        return connect.call(this, next);
    };
})()"""
