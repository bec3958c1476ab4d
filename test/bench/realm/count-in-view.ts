import { FOV_Y, NEAR, type Scene } from '../scenes/scene.ts';

/**
 * Bounds on the quads that a frame should draw, worked out by no contender: those whose centre is
 * in view, and those that come within their own size of it. The scenes' cameras are all level.
 */
export function countInView({ count, positions, sizes, blends, shots, far }: Scene) {
  let [least, most] = [0, 0];
  for (const { position, target, viewport } of shots) {
    const yaw = Math.atan2(target[0] - position[0], target[2] - position[2]);
    const [sine, cosine] = [Math.sin(yaw), Math.cos(yaw)];
    const slopeY = Math.tan(FOV_Y / 2);
    const slopeX = (slopeY * viewport.width) / viewport.height;
    const [secantX, secantY] = [Math.hypot(1, slopeX), Math.hypot(1, slopeY)];
    for (let slot = 0; slot < count; slot++) {
      const x = positions[slot * 3] - position[0];
      const y = positions[slot * 3 + 1] - position[1];
      const z = positions[slot * 3 + 2] - position[2];
      const depth = x * sine + z * cosine;
      const beside = (Math.abs(x * cosine - z * sine) - depth * slopeX) / secantX;
      const outside = Math.max(NEAR - depth, depth - far, beside, (Math.abs(y) - depth * slopeY) / secantY);
      if (outside < 0 && blends.kinds[blends.of[slot]] !== 'Background') least++;
      if (outside < sizes[slot]) most++;
    }
  }
  return { least, most, all: count * shots.length };
}
