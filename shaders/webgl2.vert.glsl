#version 300 es
// WebGL2 gives GLSL 100 no derivatives, so the same shaders are compiled as GLSL 300 there.
#define attribute in
#define varying out
#define texture2D texture
precision highp float;
precision highp sampler2D;
