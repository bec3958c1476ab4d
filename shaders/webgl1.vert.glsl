precision highp float;
precision highp sampler2D;
