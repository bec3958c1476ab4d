// Four filtered reads average a block of 2×2 or 4×4 samples.

// At the default precision, the sum may stop at 2.
uniform highp sampler2D samples;
uniform float quarter;

varying vec2 place;

void main() {
  fragColor = 0.25 * (texture2D(samples, place - quarter) + texture2D(samples, place + quarter)
    + texture2D(samples, place + vec2(quarter, -quarter)) + texture2D(samples, place - vec2(quarter, -quarter)));
}
