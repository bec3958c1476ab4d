import { useThree } from '@react-three/fiber';
import type { World } from 'bitecs';
import { joinThree } from 'bitecs-billboards/three';
import { useLayoutEffect } from 'react';

/** Shows a world's billboards in the Canvas that it is in. */
export function Billboards({ world }: { world: World }): null {
  const renderer = useThree((state) => state.gl);
  const scene = useThree((state) => state.scene);
  useLayoutEffect(() => {
    const billboards = joinThree(world, { renderer, scene });
    return () => billboards.destroy();
  }, [world, renderer, scene]);
  return null;
}
