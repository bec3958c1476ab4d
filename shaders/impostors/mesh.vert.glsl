// Per instance. systems/impostors/mesh/draw-meshes.ts fills them.
attribute vec4 centreAndSeed, tintAndOpacity, instanceTurn, scaleAndShare;

uniform float cutoff;
uniform vec4 modelInBounds; // a bake's bounds may differ from those of the mesh beside it

varying vec3 modelToEye;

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

  Model model = readModel(quad);
  Corner placed = cornerInModel(quad, model, modelInBounds.xyz + vertexPosition * modelInBounds.w);
  modelToEye = toEyeFrom(placed.eyeRelative) * model.worldFromModel * squash * squash;
  return placed;
}
