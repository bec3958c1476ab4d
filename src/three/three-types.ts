/** As much of three.js's classes as is used here, so that neither its code nor its types need be installed. */

interface Matrix {
  elements: ArrayLike<number>;
}

export interface ThreeObject {
  matrixWorld: Matrix;
}

export interface ThreeCamera extends ThreeObject {
  matrixWorldInverse: Matrix;
  projectionMatrix: Matrix;
  layers: { mask: number };
}

interface Rgb {
  r: number;
  g: number;
  b: number;
}

export interface ThreeFog {
  color: { getRGB(target: Rgb, colorSpace: string): Rgb };
  near?: number;
  far?: number;
  density?: number;
}

export interface ThreeScene {
  fog?: ThreeFog | null;
  add(...objects: object[]): unknown;
}

interface ThreeTarget {
  width: number;
  height: number;
  samples: number;
  texture: { colorSpace: string };
  depthTexture: object | null;
  isXRRenderTarget?: boolean;
}

export interface ThreeRenderer {
  domElement: { width: number; height: number; clientWidth?: number };
  outputColorSpace: string;
  capabilities: { logarithmicDepthBuffer: boolean; reversedDepthBuffer?: boolean };
  properties: { get(object: object): unknown };
  getContext(): WebGLRenderingContext | WebGL2RenderingContext;
  getPixelRatio(): number;
  getRenderTarget(): ThreeTarget | null;
}

export interface ThreeMesh {
  name: string;
  visible: boolean;
  frustumCulled: boolean;
  renderOrder: number;
  layers: { enableAll(): void };
  geometry: { dispose(): void };
  material: object;
  removeFromParent(): unknown;
}
