// Places a model's unit ball in the world. systems/impostors/model/fit-quads.ts fills its pose.

varying vec4 modelTurn; // a quaternion
varying vec3 squash; // what the scale does to normals
varying float meshShare; // of the pixels
varying float seeThrough; // 1 for an impostor of a model with panes
#if RELIEF
varying vec4 towardEye;
#endif
#if DEEP
varying float depthShare;
#endif
#if SHADOWS
varying float modelRadius;
#if __VERSION__ < 300
varying vec3 modelCentre;
#endif
#endif

struct Model {
  mat3 worldFromModel;
  vec3 look; // toward the eye, in model space
  float closeness; // one over the eye's distance, in model space
  float pixel; // a pixel's size, in model space
};

// The wind shears the model about its foot, which moves the quad's centre too.
Model readModel(inout Quad quad) {
  vec3 axis = quad.turn.xyz;
  vec3 twist = axis * quad.turn.w;
  mat3 turn = mat3(1.0 - 2.0 * dot(axis, axis)) + 2.0 * mat3(
    axis * axis.x + vec3(0.0, twist.z, -twist.y),
    axis * axis.y + vec3(-twist.z, 0.0, twist.x),
    axis * axis.z + vec3(twist.y, -twist.x, 0.0));
  vec3 scale = quad.scaleAndShare.xyz;
  float reach = max(abs(scale.x), max(abs(scale.y), abs(scale.z)));
  mat3 worldFromModel = mat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z);
#if MATERIAL
  vec3 lean = leanAt(quad, quad.centre + worldFromModel[1] * quad.material.w) * abs(scale.y);
  lean -= turn[1] * dot(lean, turn[1]);
  quad.centre -= lean * quad.material.w;
  worldFromModel[1] += lean;
#endif
  vec3 eye = toEyeFrom(quad.centre) * turn / scale + vec3(0.0, 0.0, 1e-12);
#if MATERIAL
  eye -= lean * turn / scale * eye.y;
#endif
  float pixel = pixelSizeAt(quad.centre) / reach;

#if SHADOWS
  modelRadius = reach;
#if __VERSION__ < 300
  modelCentre = quad.centre;
#endif
#endif
  modelTurn = quad.turn;
  meshShare = quad.scaleAndShare.w * min(quad.color.a, 1.0);
  squash = reach / scale;
  seeThrough = 0.0;
  return Model(worldFromModel, normalize(eye), looksParallel() ? 0.0 : min(1.0 / length(eye), MAX_CLOSENESS), pixel);
}

// How much farther out an impostor's corners must lie to hold its outline, in model space.
float outlineMargin(Quad quad, Model model) {
#if OUTLINE
  return outlinePixelsOf(quad) * model.pixel * max(abs(squash.x), max(abs(squash.y), abs(squash.z)));
#else
  return 0.0;
#endif
}

// A model's frame is the square round its ball, as the eye sees it, so its mesh and its impostor have the same `uv`.
Corner cornerInModel(Quad quad, Model model, vec3 point) {
  vec3 right = normalize(vec3(model.look.z, 0.0, -model.look.x) + vec3(1e-9, 0.0, 0.0));
  vec2 onPlane = vec2(dot(point, right), dot(point, cross(model.look, right)));
  onPlane /= max(1.0 - model.closeness * dot(point, model.look), 0.1);
  return cornerAt(quad.centre + model.worldFromModel * point, onPlane * 0.5 + 0.5);
}

// An impostor's corner, on the plane through the centre that faces the eye.
// That plane would cut a wide foot off in the ground, so it slides toward the eye, which leaves the picture as it is.
Corner modelCorner(Quad quad, Model model, vec3 point, float foot, float halfHeight) {
  float slide = max(foot * length(model.look.xz) - halfHeight * max(model.look.y, 0.0), 0.0);
  vec3 toEye = model.look - point * model.closeness;
  Corner placed = cornerInModel(quad, model, point + toEye * slide);
#if RELIEF
  towardEye = vec4(model.worldFromModel * toEye, slide);
#endif
#if DEEP
  float pixels = 2.0 / max(model.pixel, 1e-6);
  depthShare = CASTING == 1 ? 1.0 : clamp((pixels - FLAT_PIXELS) / (DEEP_PIXELS - FLAT_PIXELS), 0.0, 1.0);
#endif
  placed.shows = quad.scaleAndShare.w < 1.0;
  return placed;
}
