#version 300 es
#define varying in
#define texture2D texture
precision highp float;
out vec4 fragColor;
