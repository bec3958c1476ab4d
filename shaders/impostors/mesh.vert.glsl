// Per instance. systems/impostors/mesh/mesh-instances.ts fills them.
attribute vec4 centreAndSeed, tintAndOpacity, instanceTurn, scaleAndShare;
#if MATERIAL
attribute vec4 instanceMaterial, instanceGlow, instanceParams;
attribute vec4 instanceNudge; // a direction in the world, times device pixels
#endif

uniform float cutoff;
uniform vec4 modelInBounds; // a bake's bounds may differ from those of the mesh beside it

varying vec3 modelToEye;
varying float handedness; // −1 where the scale or the camera mirrors the mesh

Corner placeCorner(out Quad quad) {
  readVertex();
  quad.centre = centreAndSeed.xyz;
  quad.seed = centreAndSeed.w + vertexUv.z;
  quad.color = vec4(tintAndOpacity.rgb, min(tintAndOpacity.a, 1.0) * scaleAndShare.w);
  quad.turn = instanceTurn;
  quad.scaleAndShare = scaleAndShare;
  quad.mode = cutoff > 0.0 ? BLEND_CUTOUT : BLEND_OPAQUE;
  quad.cutoff = cutoff;
  quad.softness = 0.0;
  quad.shows = true;
#if MATERIAL
  quad.material = instanceMaterial;
  quad.glow = instanceGlow;
  quad.params = instanceParams;
#endif

  Model model = readModel(quad);
  Corner placed = cornerInModel(quad, model, modelInBounds.xyz + vertexPosition * modelInBounds.w);
#if RELIEF
  towardEye = vec4(0.0);
#endif
  modelToEye = toEyeFrom(placed.eyeRelative) * model.worldFromModel * squash * squash;
#if MATERIAL
  placed.eyeRelative += instanceNudge.xyz * pixelSizeAt(placed.eyeRelative);
#endif
  vec3 screenRight = (vec4(1.0, 0.0, 0.0, 0.0) * clipFromEye).xyz;
  vec3 screenUp = (vec4(0.0, 1.0, 0.0, 0.0) * clipFromEye).xyz;
  handedness = sign(squash.x * squash.y * squash.z) * sign(dot(cross(screenRight, screenUp), eyeBack));
  return placed;
}
