export { joinThree, type ThreeBillboards, type ThreeOptions } from './join-three.ts';
