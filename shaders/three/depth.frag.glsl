// Writes the depth of an impostor's surface, in whichever way three.js stores depth.

#if DEEP
void writeThreeDepth() {
  vec4 clip = surfaceInClipSpace();
#ifdef USE_REVERSED_DEPTH_BUFFER
  gl_FragDepth = clip.z / clip.w;
#else
  gl_FragDepth = 0.5 + 0.5 * clip.z / clip.w;
#endif
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER) && TAKES_LOG_DEPTH
  if (vIsPerspective != 0.0) gl_FragDepth = log2(1.0 + clip.w) * logDepthBufFC * 0.5;
#endif
}
#endif
