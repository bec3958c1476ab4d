#include <instanced_pars_vertex>

varying vec2 atlasUv;

// The matrix holds size and roll. Its spare bottom row holds the image and the facing.
void main() {
  mat4 instance = getInstancedMatrix();
  vec3 centre = instance[3].xyz;
  int facing = FACING;

  vec3 back = vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z);
  vec3 look = facing == None ? vec3(0, 0, 1) : facing == View || facing == ViewAxis ? back : cameraPosition - centre;
  vec3 up = facing == Point || facing == View
    ? vec3(viewMatrix[0].y, viewMatrix[1].y, viewMatrix[2].y)
    : facing == AxisX ? vec3(1, 0, 0) : facing == AxisZ ? vec3(0, 0, 1) : vec3(0, 1, 0);
  vec3 right = normalize(cross(up, look));
  if (facing < AxisX) up = cross(normalize(look), right);

  vec2 corner = mat2(instance) * position.xy;
  gl_Position = projectionMatrix * (viewMatrix * vec4(centre + right * corner.x + up * corner.y, 1));
  float row = floor((instance[0].w + 0.5) / CELLS);
  atlasUv = (vec2(instance[0].w - row * CELLS, CELLS - 1.0 - row) + uv) / CELLS;
}
