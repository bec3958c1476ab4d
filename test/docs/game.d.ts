// What the manual's short samples take for granted.

declare const world: import('bitecs').World;
declare const Transform: import('bitecs-billboards').TransformStore;
declare const BillboardSystem: import('bitecs-billboards').System;
declare const FadeSystem: import('bitecs-billboards').System;
declare const RenderSystem: import('bitecs-billboards').RenderSystem;
declare const sheet: import('bitecs-billboards').Sheet;
declare const hit: import('bitecs-billboards').Hit;
declare const regl: import('regl').Regl;
declare const quat: typeof import('gl-matrix').quat;
declare const canvas: HTMLCanvasElement;
declare const image: HTMLImageElement, image2: HTMLImageElement, normalMap: HTMLImageElement;
declare const description: string, description2: string, heroJsonUrl: string, heroPngUrl: string;
declare const positions: Float32Array;

declare const eid: number, camera: number, hero: number, unit: number, tree: number, ground: number;
declare const laser: number, smoke: number, spark: number, flame: number, puff: number, explosion: number;
declare const knight: number, newcomer: number, corpse: number, pin: number, capital: number;
declare const tag: number, track: number, fill: number, torch: number, coin: number;
declare const grass: number[], villages: number[];

declare const frame: number, frame1: number, frame2: number, frame3: number;
declare const x: number, y: number, width: number, height: number, secondsSinceLastFrame: number;
declare let yaw: number, pitch: number;

declare const ShadowSystem: import('bitecs-billboards').ShadowSystem;
declare const SharedRenderSystem: import('bitecs-billboards').SharedRenderSystem;
declare const groundCommand: { uniforms: object };
declare const gl: WebGL2RenderingContext, groundProgram: WebGLProgram;

declare const model: import('bitecs-billboards/impostors').Model, changedModel: typeof model;
declare const species: number, indices: Uint16Array;
declare const billboards: import('bitecs-billboards/three').ThreeBillboards;
declare const renderer: import('three').WebGLRenderer, scene: import('three').Scene;
declare const threeCamera: import('three').Camera, sun: import('three').DirectionalLight;
declare const gltfFile: File, files: File[];
declare const gltfLoader: import('three/addons/loaders/GLTFLoader.js').GLTFLoader;
declare function drawRobot(options: object): void;
declare function drawTree(eid: number, species: number, share: number): void;
