// Per instance. systems/impostors/draw-meshes.ts fills them.
attribute vec4 centreAndSeed, tintAndOpacity, rotation, scaleAndShare;

const float CUTOUT = 8.0;

uniform float cutoff;
uniform vec4 modelInBounds; // a bake's bounds may differ from those of the mesh beside it

varying vec3 modelToEye;

void main() {
  readVertex();
  Quad quad;
  quad.centre = centreAndSeed.xyz;
  quad.seed = centreAndSeed.w + uv.z;
  quad.color = vec4(tintAndOpacity.rgb, min(tintAndOpacity.a, 1.0) * scaleAndShare.w);
  quad.extra0 = rotation;
  quad.extra1 = scaleAndShare;
  quad.mode = cutoff > 0.0 ? CUTOUT : OPAQUE;
  quad.cutoff = cutoff;
  quad.softness = 0.0;
  quad.shows = true;

  Model model = readModel(quad);
  vec3 point = quad.centre + model.worldFromModel * (modelInBounds.xyz + position * modelInBounds.w);
  modelToEye = toEyeFrom(point) * model.worldFromModel * squash * squash;
  emitCorner(quad, point);
}
