// Finds this vertex's quad. systems/billboard/quads.ts lays the records out.

// One instance is a run of 64 quads: software drivers pay dearly for every instance.
attribute vec3 corner; // x and y from 0 to 1, and the quad's place in the run
attribute float run;

uniform mat4 clipFromEye;
uniform vec4 batch; // first place in the order, step (1 or -1), count, and whether it lists whole clusters
uniform sampler2D order, records, extras, clusters, restRecords, restExtras;
uniform float orderRows, recordsRows, extrasRows, clustersRows, restRecordsRows, restExtrasRows;
uniform float firstShared, firstRotation;

struct Quad {
  vec3 right, up, centre; // relative to the eye
  vec4 color;
  float frame, mode, cutoff, seed, softness;
  vec4 extra0, extra1;
  bool shows;
};

// Tables are 4096 texels wide.
vec2 placeIn(float rows, float index, float texelsEach) {
  float place = index * (texelsEach / 4096.0);
  return vec2(fract(place) + 0.5 / 4096.0, (floor(place) + 0.5) / rows);
}

vec4 texelAt(sampler2D table, vec2 place, float part) {
  return texture2D(table, place + vec2(part / 4096.0, 0.0));
}

mat4 readRecord(sampler2D table, float rows, float index) {
  vec2 place = placeIn(rows, index, 4.0);
  return mat4(texture2D(table, place), texelAt(table, place, 1.0), texelAt(table, place, 2.0), texelAt(table, place, 3.0));
}

void readExtras(inout Quad quad, sampler2D table, float rows, float index) {
#if EXTRAS
  vec2 place = placeIn(rows, index, 2.0);
  quad.extra0 = texture2D(table, place);
  quad.extra1 = texelAt(table, place, 1.0);
#endif
}

// A Static billboard: its record lies at rest on the GPU, and its cluster brings this tick's rotation.
mat4 readShared(inout Quad quad, float entry) {
  float member = mod(entry, 64.0);
  mat4 cluster = readRecord(clusters, clustersRows, floor(entry / 64.0));
  float filled = dot(cluster[3], vec4(equal(vec4(floor(member / 16.0)), vec4(0.0, 1.0, 2.0, 3.0))));
  quad.shows = quad.shows && mod(floor((filled + 0.5) / exp2(mod(member, 16.0))), 2.0) > 0.5;

  float slot = cluster[0].w * 64.0 + member;
  mat4 record = readRecord(restRecords, restRecordsRows, slot);
  readExtras(quad, restExtras, restExtrasRows, slot);
  vec3 right = cluster[0].xyz;
  vec3 up = cluster[1].xyz;
  if (cluster[2].w >= 0.0) {
    vec2 place = placeIn(clustersRows, firstRotation + cluster[2].w + member, 4.0);
    right = texture2D(clusters, place).xyz;
    up = texelAt(clusters, place, 1.0).xyz;
  }
  record[2].xyz += cluster[2].xyz;
  if (cluster[1].w > 0.5) {
    record[2].xyz += right * record[0].z + up * record[1].z;
    record[0].xyz = right * record[0].x + up * record[0].y;
    record[1].xyz = right * record[1].x + up * record[1].y;
  }
  return record;
}

Quad readQuad() {
  Quad quad;
  bool wholeClusters = batch.w > 0.5;
  float nth = wholeClusters ? run : run * 64.0 + corner.z;
  vec3 bytes = texture2D(order, placeIn(orderRows, batch.x + batch.y * nth, 1.0)).xyz;
  float entry = dot(floor(bytes * 255.0 + 0.5), vec3(1.0, 256.0, 65536.0)) + (wholeClusters ? corner.z : 0.0);
  quad.shows = nth < batch.z;

  mat4 record;
#if SHARED
  if (entry >= firstShared) record = readShared(quad, entry - firstShared);
  else
#endif
  {
    record = readRecord(records, recordsRows, entry);
    readExtras(quad, extras, extrasRows, entry);
  }
  quad.right = record[0].xyz;
  quad.up = record[1].xyz;
  quad.centre = record[2].xyz;
  quad.color = record[3];
  quad.frame = record[0].w;
  float style = floor(record[1].w);
  quad.seed = floor(style / 16.0);
  quad.mode = style - quad.seed * 16.0;
  quad.cutoff = (record[1].w - style) * 2.0;
  quad.softness = record[2].w;
  return quad;
}
