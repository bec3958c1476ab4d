/** What draws a new WebGL context, or nothing if there is none. Self-contained, so that Playwright can run it in a page. */
export function readRendererName() {
  const gl = document.createElement('canvas').getContext('webgl');
  const info = gl?.getExtension('WEBGL_debug_renderer_info');
  const name: string = info ? gl?.getParameter(info.UNMASKED_RENDERER_WEBGL) : '';
  gl?.getExtension('WEBGL_lose_context')?.loseContext();
  return name;
}

const SOFTWARE = /swiftshader|llvmpipe|softpipe|lavapipe|software|basic render/i;

/** Chromium falls back to another driver without a word. */
export const isDriver = (driver: string, rendererName: string) =>
  driver === 'gpu'
    ? rendererName !== '' && !SOFTWARE.test(rendererName)
    : rendererName.toLowerCase().includes(driver);
