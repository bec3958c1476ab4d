/** What the user has done since the camera last took it. Drags and pinches are in CSS pixels. */
interface Input {
  dragX: number;
  dragY: number;
  /** With two fingers, or with another mouse button. */
  slideX: number;
  slideY: number;
  /** Above 0 is closer. */
  zoom: number;
  /** By `KeyboardEvent.code`, so that WASD lies in the same place on every layout. */
  keys: Set<string>;
}

/** A press that moves no farther than this is a click. */
const CLICK_PIXELS = 6;

export function watchInput(canvas: HTMLCanvasElement): Input {
  const input: Input = { dragX: 0, dragY: 0, slideX: 0, slideY: 0, zoom: 0, keys: new Set() };
  const pointers = new Map<number, PointerEvent>();
  const gap = (a: PointerEvent, b: PointerEvent): number => Math.hypot(a.x - b.x, a.y - b.y);

  canvas.addEventListener('pointerdown', (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
  });
  canvas.addEventListener('pointermove', (event) => {
    const before = pointers.get(event.pointerId);
    if (!before) return;
    pointers.set(event.pointerId, event);
    const other = [...pointers.values()].find((pointer) => pointer !== event);
    if (other) input.zoom += (gap(event, other) - gap(before, other)) * 3;
    const kind = other || event.buttons > 1 ? 'slide' : 'drag';
    input[`${kind}X`] += (event.x - before.x) / pointers.size;
    input[`${kind}Y`] += (event.y - before.y) / pointers.size;
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    canvas.addEventListener(type, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault();
      input.zoom -= event.deltaY;
    },
    { passive: false },
  );

  // In the capture phase, since the controls keep key events to themselves while one has the focus.
  addEventListener(
    'keydown',
    (event) => {
      if ((event.target as Element).matches('input:not([type=checkbox])') || event.ctrlKey || event.metaKey)
        return;
      if (event.target instanceof HTMLSelectElement) {
        if (!/^Key[WASD]$/.test(event.code)) return;
        event.preventDefault();
      }
      input.keys.add(event.code);
    },
    true,
  );
  addEventListener('keyup', (event) => input.keys.delete(event.code), true);
  addEventListener('blur', () => input.keys.clear());
  return input;
}

/** Calls back for a click or a tap that was no drag, in CSS pixels from the canvas's top left. */
export function onTap(canvas: HTMLCanvasElement, tap: (x: number, y: number) => void): void {
  let pressed: PointerEvent | undefined;
  canvas.addEventListener('pointerdown', (event) => {
    pressed = event.isPrimary && event.button === 0 ? event : undefined;
  });
  canvas.addEventListener('pointermove', (event) => {
    if (pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) > CLICK_PIXELS) pressed = undefined;
  });
  canvas.addEventListener('pointerup', (event) => {
    if (pressed) tap(event.offsetX, event.offsetY);
    pressed = undefined;
  });
}

/** Shows a hand wherever a click would do something. */
export function onHover(canvas: HTMLCanvasElement, isTarget: (x: number, y: number) => boolean): void {
  canvas.addEventListener('pointermove', (event) => {
    canvas.style.cursor = !event.buttons && isTarget(event.offsetX, event.offsetY) ? 'pointer' : '';
  });
}
