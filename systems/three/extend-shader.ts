import { ShaderChunk } from 'three';
import lights from '../../shaders/light/lights.frag.glsl?raw';
import soft from '../../shaders/soft.frag.glsl?raw';
import colorMain from '../../shaders/three/color.frag.glsl?raw';
import depth from '../../shaders/three/depth.frag.glsl?raw';
import vertexMain from '../../shaders/three/main.vert.glsl?raw';
import shadow from '../../shaders/three/shadow.frag.glsl?raw';
import shapeMain from '../../shaders/three/shape.frag.glsl?raw';
import surface from '../../shaders/three/surface.frag.glsl?raw';
import tint from '../../shaders/three/tint.frag.glsl?raw';
import type { Source } from '../render/surface-text.ts';

/** The one place that knows the text of three.js's shaders. */

/** Whatever precision the game chose for its own meshes, tables hold more than 16 bits. */
const PRECISION = 'precision highp float;\nprecision highp sampler2D;';

const include = (chunk: string): string => `#include <${chunk}>`;

function replaceEach(text: string, pieces: Record<string, string>): string {
  for (const [old, next] of Object.entries(pieces)) {
    if (!text.includes(old))
      throw new Error(
        `This three.js's shaders lack "${old}". Use a version that bitecs-billboards supports.`,
      );
    text = text.replaceAll(old, next);
  }
  return text;
}

function renaming(names: Record<string, string>, text: string): string {
  const entries = Object.entries(names);
  const defined = entries.map(([old, next]) => `#define ${old} ${next}`);
  return [...defined, text, ...entries.map(([old]) => `#undef ${old}`)].join('\n');
}

function extendVertex(theirs: string, ours: string): string {
  const inputs = { position: 'cornerPosition', normal: 'cornerNormal', uv: 'cornerUv' };
  return [
    PRECISION,
    renaming({ run: 'float(gl_InstanceID)' }, ours.replace('attribute float run;', '')),
    'vec3 cornerPosition, cornerNormal;\nvec2 cornerUv;',
    renaming({ ...inputs, main: 'threeMain' }, theirs),
    vertexMain,
  ].join('\n');
}

function extendFragment(theirs: string, ours: string[], main: string): string {
  const logDepth = `#define TAKES_LOG_DEPTH ${+theirs.includes(include('logdepthbuf_fragment'))}`;
  const renamed = renaming({ main: 'threeMain' }, theirs);
  return [PRECISION, logDepth, tint, ...ours, surface, renamed, depth, main].join('\n');
}

function placeIn(kind: string, matrix: string, toLight = 'directLight.direction'): string {
  const settings = ['MapSize.x', 'Radius', 'NormalBias'].map((name) => `${kind}LightShadow.shadow${name}`);
  return `placeInShadowMap( ${matrix}, ${kind === 'point'}, ${toLight}, vec3( ${settings.join()} ) )`;
}

function takeLights(lambert: string): string {
  return replaceEach(lambert, {
    // The mean of scattered normals is short, which is just what hemisphere lights need.
    [include('normal_fragment_maps')]:
      'normal = toViewSpace( surface.normal ) * sqrt( 1.001 - surface.scatter );',
    [include('lights_lambert_pars_fragment')]: replaceEach(ShaderChunk.lights_lambert_pars_fragment, {
      'saturate( dot( geometryNormal, directLight.direction ) )': 'directShare( directLight.direction )',
    }),
    [include('shadowmap_pars_fragment')]: `${shadow}\n${replaceEach(ShaderChunk.shadowmap_pars_fragment, {
      'sunShadowMatrix[ cascadeOffset + i ] * shadowWorldPosition': placeIn(
        'sun',
        'sunShadowMatrix[ cascadeOffset + i ]',
        'sunLights[ shadowIndex ].direction',
      ),
    })}`,
    [include('lights_fragment_begin')]: replaceEach(ShaderChunk.lights_fragment_begin, {
      '- vViewPosition': 'toViewSpace( surface.eyeRelative )',
      receiveShadow: 'surface.receivesShadow',
      'vDirectionalShadowCoord[ i ]': placeIn('directional', 'directionalShadowMatrix[ i ]'),
      'vPointShadowCoord[ i ]': placeIn('point', 'pointShadowMatrix[ i ]'),
      'vSpotLightCoord[ i ] )': `${placeIn('spot', 'spotLightMatrix[ i ]')} )`,
    }),
  });
}

/** For a MeshBasicMaterial, or with `isLambert` a MeshLambertMaterial. */
export function extendForColor(theirs: Source, ours: Source, isLambert: boolean): Source {
  const lit = replaceEach(isLambert ? takeLights(theirs.frag) : theirs.frag, {
    [include('map_fragment')]: `gl_FragColor = diffuseColor;
      if ( !takesSceneLights() ) return;
      diffuseColor.rgb = toWorkingSpace( surface.color.rgb );`,
    // color.frag.glsl takes these steps.
    [include('tonemapping_fragment')]: '',
    [include('colorspace_fragment')]: '',
    [include('fog_fragment')]: '',
  });
  return {
    vert: extendVertex(theirs.vert, ours.vert),
    frag: extendFragment(lit, [ours.frag, lights, soft], colorMain),
  };
}

/** For any other material, which draws the billboards' shapes in its own way. */
export function extendForShape(theirs: Source, ours: Source): Source {
  const turned = theirs.frag
    .replace(include('normal_fragment_maps'), 'normal = toViewSpace( surface.normal );')
    .replaceAll('vHighPrecisionZW[', 'PACKED_Z_AND_W[');
  return { vert: extendVertex(theirs.vert, ours.vert), frag: extendFragment(turned, [ours.frag], shapeMain) };
}

/** A point light's shadow map holds ordinary depth, also where all others hold its logarithm. */
export const withoutLogDepth = (frag: string): string => frag.replace(include('logdepthbuf_fragment'), '');
