import type { EntityId } from 'bitecs';
import { setCamera } from 'bitecs-billboards';
import { mat4, vec3 } from 'gl-matrix';
import { clamp, mix, smoothstep } from '../art/numbers.ts';
import { watchInput } from './input.ts';
import type { Hint } from './page.ts';
import type { Stage } from './stage.ts';

interface RigOptions {
  mode: 'orbit' | 'walk';
  /** What an orbit circles, or where a walker stands. */
  x: number;
  z: number;
  /** Of an orbit's centre, above the ground. */
  lift: number;
  /** Radians. At a yaw of 0 the camera looks along −z, and a pitch above 0 looks down. */
  yaw: number;
  pitch: number;
  distance: number;
  maxDistance: number;
  /** The far plane, where the fog hides everything. */
  sight: number;
  groundAt: (x: number, z: number) => number;
  /** Radians, across the shorter side of the view. */
  fov: number;
  /** They share the canvas's width equally, and all stand in one spot. */
  cameras: EntityId[];
}

type Pose = Partial<Pick<RigOptions, 'x' | 'z' | 'lift' | 'pitch' | 'distance'>>;

/** A camera that orbits or walks, by mouse, touch and keys. */
export interface Rig extends RigOptions {
  eye: vec3;
  /** For the scenery. Like the billboards, it is drawn relative to the eye. */
  clipFromEye: mat4;
  update: () => void;
  /** Moves there smoothly, unless the visitor takes over. */
  glideTo: (pose: Pose) => void;
}

const HINTS: Record<RigOptions['mode'], Hint> = {
  orbit: {
    mouse: 'Drag to orbit, and scroll to zoom. WASD moves, and Shift hurries.',
    touch: 'Drag to orbit, pinch to zoom, and slide two fingers to move.',
  },
  walk: {
    mouse: 'Drag to look around. WASD walks, and Shift runs.',
    touch: 'Drag to look around, and slide two fingers down to walk.',
  },
};
const GLIDE_MS = 900;
const EYE_HEIGHT = 1.7;
const WALKING_SPEED = 7;
const RADIANS_PER_PIXEL = 0.004;

export function createRig(
  { canvas, clock, world, camera, showHint }: Stage,
  options: Partial<RigOptions>,
): Rig {
  const input = watchInput(canvas);
  const rig: Rig = {
    mode: 'orbit',
    x: 0,
    z: 0,
    lift: 1,
    yaw: 0,
    pitch: 0,
    distance: 10,
    maxDistance: 40,
    sight: 300,
    groundAt: () => 0,
    fov: 0.8,
    cameras: [camera],
    ...options,
    eye: [0, 0, 0],
    clipFromEye: mat4.create(),
    update() {
      if (hinted !== rig.mode) showHint(HINTS[(hinted = rig.mode)]);
      steer();
      followGlide();
      place();
    },
    glideTo(pose) {
      glide = { from: { ...rig }, to: pose, startedAt: performance.now() };
    },
  };
  let hinted = rig.mode;
  let glide: { from: RigOptions; to: Pose; startedAt: number } | undefined;
  const held = (...codes: string[]): number => +codes.some((code) => input.keys.has(code));

  function steer(): void {
    const { dragX, dragY, slideX, slideY, zoom } = input;
    input.dragX = input.dragY = input.slideX = input.slideY = input.zoom = 0;
    const walks = rig.mode === 'walk';
    const pace = walks ? WALKING_SPEED : rig.distance * 0.6;
    const stride = pace * clock.realDelta * (1 + 3 * held('ShiftLeft', 'ShiftRight'));
    const perPixel = walks ? 0.05 : rig.distance / canvas.clientHeight;
    const forward =
      (held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown')) * stride +
      (slideY + (walks ? zoom / 2 : 0)) * perPixel;
    const right = (held('KeyD') - held('KeyA')) * stride - slideX * perPixel;
    const turn = (held('ArrowLeft') - held('ArrowRight')) * clock.realDelta * 1.6 - dragX * RADIANS_PER_PIXEL;
    if (forward || right || turn || dragY || zoom) {
      clock.movedAt = performance.now();
      glide = undefined;
    }

    rig.yaw += turn;
    rig.pitch = clamp(rig.pitch + dragY * RADIANS_PER_PIXEL, walks ? -1.4 : -0.1, 1.5);
    if (!walks) rig.distance = clamp(rig.distance * Math.exp(-zoom / 700), 2.5, rig.maxDistance);
    rig.x += Math.cos(rig.yaw) * right - Math.sin(rig.yaw) * forward;
    rig.z -= Math.sin(rig.yaw) * right + Math.cos(rig.yaw) * forward;
  }

  function followGlide(): void {
    if (glide?.from.mode !== rig.mode) glide = undefined;
    if (!glide) return;
    clock.movedAt = performance.now();
    const share = smoothstep(0, GLIDE_MS, clock.movedAt - glide.startedAt);
    for (const [name, to] of Object.entries(glide.to) as [keyof Pose, number][])
      rig[name] = mix(glide.from[name], to, share);
    if (share === 1) glide = undefined;
  }

  function place(): void {
    const { x, z, yaw, pitch, eye, groundAt } = rig;
    const walks = rig.mode === 'walk';
    const target: vec3 = [x, groundAt(x, z) + (walks ? EYE_HEIGHT : rig.lift), z];
    const back: vec3 = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
    vec3.scaleAndAdd(eye, target, back, walks ? 0 : rig.distance);
    eye[1] = Math.max(eye[1], groundAt(eye[0], eye[2]) + 0.6);
    if (walks) vec3.subtract(target, eye, back);

    const aspect = canvas.width / rig.cameras.length / canvas.height;
    // A tall window gets a wider lens, so that it shows as much from side to side as a square one.
    const fovY = Math.min(2 * Math.atan(Math.tan(rig.fov / 2) / Math.min(aspect, 1)), 2);
    const near = walks ? 0.2 : Math.max(0.2, rig.distance / 200);
    for (const eid of rig.cameras)
      setCamera(world, eid, { position: eye, target, fovY, near, far: rig.sight });
    const view = mat4.lookAt([], [0, 0, 0], vec3.subtract([], target, eye), [0, 1, 0]);
    mat4.multiply(rig.clipFromEye, mat4.perspective([], fovY, aspect, near, rig.sight), view);
  }

  showHint(HINTS[rig.mode]);
  place();
  return rig;
}
