#version 300 es
#define varying in
#define texture2D texture
#define fragDepth gl_FragDepth
precision highp float;
out vec4 fragColor;
