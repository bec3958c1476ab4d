interface Entry {
  title: string;
  caption: string;
  /** Other files that belong to it. */
  also?: string[];
}

/** By the name of its file, which exports `start`. */
export const EXAMPLES: Record<string, Entry> = {
  'three-scene': {
    title: 'three.js',
    caption:
      'The carousel is ordinary three.js meshes. The trees and the balloons are billboards, which pass in front of it and behind it. A small system keeps each balloon on its Object3D.',
    also: ['carousel.ts'],
  },
  'own-regl': {
    title: 'Your regl',
    caption:
      "The billboards are drawn into the game's own framebuffer, in linear light. The game's shader then mirrors that picture in a lake.",
    also: ['lake.frag.glsl'],
  },
  'own-webgl2': {
    title: 'Your WebGL',
    caption:
      'The game draws the yellow fence with plain WebGL2 calls. The billboards share its context and its depth buffer, so they circle in front of the fence and behind it.',
  },
  'own-stores': {
    title: 'Your positions',
    caption:
      'The game already has a Position component, and its own system makes the wave. The billboards read those arrays in place, so nothing is copied.',
  },
  projections: {
    title: 'Your matrices',
    caption:
      'The camera takes the view and projection of the game. This lens slides sideways and has no far plane, so the moon shows from 1,000 km away.',
  },
  'split-screen': {
    title: 'Split screen',
    caption:
      'One world and three cameras: one behind each player, and a map. Layers keep the trees off the map, and its markers out of the world.',
  },
  stereo: {
    title: 'Stereo',
    caption:
      'A camera for each eye. Both turn the billboards toward the head between them, so the eyes agree. The nearer the green disc comes, the more its two pictures differ.',
  },
  'shadow-pass': {
    title: 'Shadows',
    caption:
      "The floor is the game's own shader, which asks the ShadowSystem for its light. The discs turn to the camera as it circles, but their shadows stay round and still.",
  },
  saving: {
    title: 'Saving',
    caption:
      "The world on the left is saved every two seconds with bitecs's own serializer. The world on the right is loaded from the last save, and finds its images by their keys.",
  },
  networking: {
    title: 'Networking',
    caption:
      'The server on the left moves the discs all the time, and sends what changed four times a second. The client on the right shows what it has been told.',
  },
  worker: {
    title: 'Worker',
    caption:
      'A worker draws this on an OffscreenCanvas. Click or tap the picture to block the page for two seconds: the wheel keeps turning.',
    also: ['worker-side.ts'],
  },
  'context-loss': {
    title: 'Lost context',
    caption:
      'Click or tap the picture to lose the WebGL context, as in a driver reset. Half a second later it is restored, and the billboards come back with no help from the game.',
  },
  'clean-up': {
    title: 'Levels',
    caption:
      'Two worlds draw with one regl. The counter lives in one that stays. The spiral is a level, which is destroyed and built anew every second without leaking memory.',
  },
};
