// Has three.js clip and light a surface, and then takes the last steps of its shader: only lit surfaces are tone mapped.

void finishLit() {
#if DETAIL
  gl_FragColor.rgb += toWorkingSpace(surface.emissive);
#endif
  if (surface.overlay.a > 0.0) {
    vec4 overlay = sRGBTransferOETF(vec4(toWorkingSpace(surface.overlay.rgb), 1.0));
    gl_FragColor.rgb = sRGBTransferEOTF(mix(sRGBTransferOETF(gl_FragColor), overlay, surface.overlay.a)).rgb;
  }
  #include <tonemapping_fragment>
  #include <colorspace_fragment>
}

void finishUnlit() {
  vec3 color = surface.color.rgb;
#if LIT && !SCENE_LIGHTS
  if (surface.lit) color *= lightGathered(surface.eyeRelative, surface.normal, surface.scatter, 1.0);
#endif
  gl_FragColor.rgb = finishColor(surface, color);
#if !SRGB_OUTPUT
  gl_FragColor.rgb = toWorkingSpace(gl_FragColor.rgb);
  #include <colorspace_fragment>
#endif
}

#if SOFT
// From −1 to 1, whichever way three.js stores depth.
float sceneZ() {
  float stored = storedDepth();
#if defined(USE_LOGARITHMIC_DEPTH_BUFFER)
  if (!isOrthographic) return stored < 1.0 ? projection[3].z / (exp2(stored * 2.0 / logDepthBufFC) - 1.0) - projection[2].z : 1.0;
#endif
#if defined(USE_REVERSED_DEPTH_BUFFER)
  stored = 1.0 - stored;
#endif
  return stored * 2.0 - 1.0;
}
#endif

void addFog() {
#ifdef USE_FOG
  vec3 clear = gl_FragColor.rgb;
  #include <fog_fragment>
  float takesColor = float(surface.fogged);
#if !SOLID
  surface.opacity *= 1.0 - fogFactor * takesColor * fogFades;
  takesColor *= 1.0 - fogFades;
#endif
  gl_FragColor.rgb = mix(clear, gl_FragColor.rgb, takesColor);
#endif
}

void main() {
  surface = makeSurface();
#if SOLID
  float coverage = coverageOf(surface);
  if (coverage == 0.0) discard;
#endif
  threeMain();
#if DEEP
  writeThreeDepth();
#endif
  if (takesSceneLights()) finishLit();
  else finishUnlit();
#if SOFT
  surface.opacity *= clearanceFade(-dot(surface.eyeRelative, eyeBack), sceneZ());
#endif
  addFog();
#if SOLID
  // Clipping planes smooth their edges by way of alpha.
  gl_FragColor.a *= coverage;
#else
  gl_FragColor = blendOutput(surface, gl_FragColor.rgb);
#endif
}
