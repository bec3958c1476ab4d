// Places a model's unit ball in the world. systems/impostors/fit-quads.ts fills the extras.

uniform mat4 projection;
uniform float viewportHeight;
uniform vec3 toSun;

varying vec4 sun; // toward it along the model's axes, and the share of pixels that the mesh draws
varying vec3 squash; // what the scale does to normals

struct Model {
  mat3 worldFromModel;
  vec3 look; // toward the eye, in model space
  float closeness; // one over the eye's distance, in model space
  float pixel; // a pixel's size, in model space
};

bool isOrthographic() {
  return projection[2].w == 0.0;
}

vec3 toEyeFrom(vec3 eyeRelativePoint) {
  return isOrthographic() ? eyeBack : -eyeRelativePoint;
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

  sun = vec4(toSun * turn, quad.extra1.w * min(quad.color.a, 1.0));
  squash = reach / scale;
  mat3 worldFromModel = mat3(turn[0] * scale.x, turn[1] * scale.y, turn[2] * scale.z);
  return Model(worldFromModel, normalize(eye), isOrthographic() ? 0.0 : min(1.0 / length(eye), 0.8), pixel);
}

// Ends an impostor's vertex shader, with a corner on the plane through the centre that faces the eye.
// That plane would cut a wide foot off in the ground, so it slides toward the eye, which leaves the picture as it is.
void emitModelCorner(Quad quad, Model model, vec3 point, float foot, float halfHeight) {
  float slide = max(foot * length(model.look.xz) - halfHeight * max(model.look.y, 0.0), 0.0);
  quad.shows = quad.shows && quad.extra1.w < 1.0;
  emitCorner(quad, quad.centre + model.worldFromModel * (point + (model.look - point * model.closeness) * slide));
}
