// Places a model's unit ball in the world. systems/impostors/model/fit-quads.ts fills the extras.

varying vec4 modelTurn; // a quaternion
varying vec3 squash; // what the scale does to normals
varying float meshShare; // of the pixels

struct Model {
  mat3 worldFromModel;
  vec3 look; // toward the eye, in model space
  float closeness; // one over the eye's distance, in model space
  float pixel; // a pixel's size, in model space
};

bool looksParallel() {
  return projection[2].w == 0.0;
}

vec3 toEyeFrom(vec3 eyeRelative) {
  return looksParallel() ? eyeBack : -eyeRelative;
}

Model readModel(Quad quad) {
  vec3 axis = quad.extra0.xyz;
  vec3 twist = axis * quad.extra0.w;
  mat3 turn = mat3(1.0 - 2.0 * dot(axis, axis)) + 2.0 * mat3(
    axis * axis.x + vec3(0.0, twist.z, -twist.y),
    axis * axis.y + vec3(-twist.z, 0.0, twist.x),
    axis * axis.z + vec3(twist.y, -twist.x, 0.0));
  vec3 scale = quad.extra1.xyz;
  float reach = max(abs(scale.x), max(abs(scale.y), abs(scale.z)));
  vec3 eye = toEyeFrom(quad.centre) * turn / scale + vec3(0.0, 0.0, 1e-12);
  float pixel = 2.0 * max((clipFromEye * vec4(quad.centre, 1.0)).w, 0.0) / abs(projection[1].y * viewportHeight * reach);

  modelTurn = quad.extra0;
  meshShare = quad.extra1.w * min(quad.color.a, 1.0);
  squash = reach / scale;
  mat3 worldFromModel = mat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z);
  return Model(worldFromModel, normalize(eye), looksParallel() ? 0.0 : min(1.0 / length(eye), MAX_CLOSENESS), pixel);
}

// An impostor's corner, on the plane through the centre that faces the eye.
// That plane would cut a wide foot off in the ground, so it slides toward the eye, which leaves the picture as it is.
Corner modelCorner(Quad quad, Model model, vec3 point, float foot, float halfHeight) {
  float slide = max(foot * length(model.look.xz) - halfHeight * max(model.look.y, 0.0), 0.0);
  point += (model.look - point * model.closeness) * slide;
  return Corner(quad.centre + model.worldFromModel * point, quad.extra1.w < 1.0);
}
