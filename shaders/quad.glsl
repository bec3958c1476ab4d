// Finds this vertex's quad. systems/view/record.ts, slim-quads.ts and static-records.ts lay the records out.

// One instance is a run of CLUSTER_SIZE quads: software drivers pay dearly for every instance.
attribute vec3 corner; // x and y from 0 to 1, and the quad's place in the run
attribute float run;

uniform mat4 clipFromEye;
uniform vec4 batch; // first place in the order, step (1 or -1), count, and whether it lists whole clusters
uniform sampler2D order, viewTable, staticTable;
uniform float orderRows, viewTableRows, staticTableRows;
uniform float firstSlimEntry, firstStaticEntry;
// The rows on which sections start. A part has one in each table.
uniform float slimStart, slimMaterialStart, clustersStart, rotationsStart, framesStart;
uniform vec2 poseStarts, materialStarts, detailStarts;

struct Quad {
  vec3 right, up, centre; // relative to the eye
  vec4 color;
  float frame, mode, cutoff, seed, softness;
  vec4 turn, scaleAndShare; // an impostor's pose
  vec4 material, glow, params; // all 0 without a material
  float index; // of its record and its parts
  bool isStatic, shows;
};

vec2 placeFrom(float start, float rows, float index, float texelsEach) {
  float place = index * (texelsEach / TABLE_WIDTH);
  return vec2(fract(place) + 0.5 / TABLE_WIDTH, (floor(place) + start + 0.5) / rows);
}

vec2 placeIn(float rows, float index, float texelsEach) {
  return placeFrom(0.0, rows, index, texelsEach);
}

vec4 texelAt(sampler2D table, vec2 place, float nth) {
  return texture2D(table, place + vec2(nth / TABLE_WIDTH, 0.0));
}

mat4 readRecord(sampler2D table, float rows, float index) {
  vec2 place = placeIn(rows, index, 4.0);
  return mat4(texture2D(table, place), texelAt(table, place, 1.0), texelAt(table, place, 2.0), texelAt(table, place, 3.0));
}

// The nth texel of one of the quad's parts. `starts` is the part's uniform, such as `poseStarts`.
vec4 readPart(Quad quad, vec2 starts, float texelsEach, float nth) {
#if STATIC
  if (quad.isStatic) return texelAt(staticTable, placeFrom(starts.y, staticTableRows, quad.index, texelsEach), nth);
#endif
  return texelAt(viewTable, placeFrom(starts.x, viewTableRows, quad.index, texelsEach), nth);
}

// Three texels don't divide a row, so a slim record may go on in the next.
vec4 viewTexel(float start, float place, float nth) {
  return texture2D(viewTable, placeFrom(start + floor(place), viewTableRows, fract(place) * TABLE_WIDTH + nth, 1.0));
}

// A slim record has a size and the number of a rotation. A full one is its own rotation, at size 1.
mat4 readMovingRecord(float entry) {
  bool isSlim = entry >= firstSlimEntry;
  float start = isSlim ? slimStart : 0.0;
  float place = (isSlim ? (entry - firstSlimEntry) * 3.0 : entry * 4.0) / TABLE_WIDTH;
  vec4 first = viewTexel(start, place, 0.0);
  vec3 sizeAndRotation = isSlim ? first.xyz : vec3(1.0, 1.0, entry);
  vec2 rotation = placeFrom(isSlim ? rotationsStart : 0.0, viewTableRows, sizeAndRotation.z, 4.0);
  vec4 upAndSoftness = texelAt(viewTable, rotation, 3.0);
  return mat4(
    texture2D(viewTable, rotation).xyz * sizeAndRotation.x, first.w,
    viewTexel(start, place, 1.0),
    viewTexel(start, place, 2.0),
    upAndSoftness.xyz * sizeAndRotation.y, isSlim ? 0.0 : upAndSoftness.w);
}

// A Static billboard's record stays on the GPU, and the view brings a rotation for it: its cluster's, or its own.
mat4 readStaticRecord(inout Quad quad, float entry) {
  float member = mod(entry, CLUSTER_SIZE);
  vec2 place = placeFrom(clustersStart, viewTableRows, floor(entry / CLUSTER_SIZE), 4.0);
  vec4 rightAndNumber = texture2D(viewTable, place);
  vec4 upAndTraits = texelAt(viewTable, place, 3.0);
  vec4 centreAndFirstRotation = texelAt(viewTable, place, 2.0);
  vec3 right = rightAndNumber.xyz;
  vec3 up = upAndTraits.xyz;
  if (centreAndFirstRotation.w >= 0.0) {
    place = placeFrom(rotationsStart, viewTableRows, centreAndFirstRotation.w + member, 4.0);
    right = texture2D(viewTable, place).xyz;
    up = texelAt(viewTable, place, 3.0).xyz;
  }

  quad.index = rightAndNumber.w * CLUSTER_SIZE + member;
  mat4 record = readRecord(staticTable, staticTableRows, quad.index);
  record[2].xyz += centreAndFirstRotation.xyz;
  if (upAndTraits.w >= ANIMATED) {
    float frame = (floor(upAndTraits.w / ANIMATED) - 1.0) * CLUSTER_SIZE + member;
    vec4 four = texture2D(viewTable, placeFrom(framesStart, viewTableRows, floor(frame / 4.0), 1.0));
    record[0].w = dot(four, vec4(equal(vec4(mod(member, 4.0)), vec4(0.0, 1.0, 2.0, 3.0))));
  }
  if (mod(upAndTraits.w, ANIMATED) > 0.5) {
    record[2].xyz += right * record[0].z + up * record[3].z;
    record[0].xyz = right * record[0].x + up * record[0].y;
    record[3].xyz = right * record[3].x + up * record[3].y;
  }
  return record;
}

#if MATERIAL
void readMaterial(inout Quad quad) {
  quad.material = quad.glow = quad.params = vec4(0.0);
  if (quad.seed < HAS_MATERIAL / SEED_STEP) return;
  quad.seed -= HAS_MATERIAL / SEED_STEP;
  if (!quad.isStatic && quad.index >= firstSlimEntry) {
    quad.material = texture2D(viewTable, placeFrom(slimMaterialStart, viewTableRows, quad.index - firstSlimEntry, 1.0));
    return;
  }
  quad.material = readPart(quad, materialStarts, 1.0, 0.0);
#if DETAIL
  if (!hasFlag(mod(quad.material.x, 256.0), FLAG_DETAIL)) return;
  quad.glow = readPart(quad, detailStarts, 2.0, 0.0);
  quad.params = readPart(quad, detailStarts, 2.0, 1.0);
#endif
}
#endif

Quad readQuad() {
  Quad quad;
  bool wholeClusters = batch.w > 0.5;
  float nth = wholeClusters ? run : run * CLUSTER_SIZE + corner.z;
  vec3 bytes = texture2D(order, placeIn(orderRows, batch.x + batch.y * nth, 1.0)).xyz;
  float entry = dot(floor(bytes * 255.0 + 0.5), vec3(1.0, 256.0, 65536.0)) + (wholeClusters ? corner.z : 0.0);
  quad.shows = nth < batch.z;
  quad.index = entry;
  quad.isStatic = entry >= firstStaticEntry;

  mat4 record;
#if STATIC
  if (quad.isStatic) record = readStaticRecord(quad, entry - firstStaticEntry);
  else
#endif
  record = readMovingRecord(entry);

  quad.right = record[0].xyz;
  quad.up = record[3].xyz;
  quad.centre = record[2].xyz;
  quad.color = record[1];
  quad.frame = record[0].w;
  float style = floor(record[2].w);
  quad.seed = floor(style / SEED_STEP);
  quad.mode = style - quad.seed * SEED_STEP;
  quad.cutoff = (record[2].w - style) * 2.0;
  quad.softness = record[3].w;
#if POSED
  quad.turn = readPart(quad, poseStarts, 2.0, 0.0);
  quad.scaleAndShare = readPart(quad, poseStarts, 2.0, 1.0);
#endif
#if MATERIAL
  readMaterial(quad);
#endif
  return quad;
}
