export { joinThree, type ThreeBillboards, type ThreeOptions } from './join-three.ts';
export { modelFromThree } from './model-from-three.ts';
