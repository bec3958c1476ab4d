/** Draws sheets the way 2D engines do, with canvas transforms. It shares no code with the loaders. */

export interface Sprite {
  name: string;
  /** Untrimmed, in image pixels. */
  width: number;
  height: number;
  scale: number;
  /** Shares, from the top left. */
  anchor: { x: number; y: number };
  milliseconds?: number;
  /** Draws with the untrimmed top left at the origin. */
  paint(context: CanvasRenderingContext2D): void;
}

export interface Reference {
  sprites: Sprite[];
  /** Frame names, by animation. */
  animations: Record<string, string[]>;
}

const CENTRE = { x: 0.5, y: 0.5 };

async function decoded(url: URL) {
  const buffer = await (await fetch(`${url}?decoded`)).arrayBuffer();
  return createImageBitmap(new ImageData(new Uint8ClampedArray(buffer, 4), new Uint32Array(buffer, 0, 1)[0]));
}

/** `packed` is the rectangle as it lies in the image. */
function painter(image: ImageBitmap, packed: number[], rotated: boolean, left: number, top: number) {
  const [x, y, width, height] = packed;
  return (context: CanvasRenderingContext2D) => {
    context.translate(left, top);
    if (rotated) {
      context.translate(0, width);
      context.rotate(-Math.PI / 2);
    }
    context.drawImage(image, x, y, width, height, 0, 0, width, height);
  };
}

/** Moves a playhead through one cycle. */
function play({ from, to, direction }: { from: number; to: number; direction: string }) {
  const bounces = direction.includes('pingpong');
  let step = direction.includes('reverse') ? -1 : 1;
  const visited = [step > 0 ? from : to];
  for (;;) {
    const at = visited.at(-1)!;
    if (at + step < from || at + step > to) {
      if (!bounces || from === to) return visited;
      step = -step;
    }
    if (at + step === visited[0]) return visited;
    visited.push(at + step);
  }
}

async function fromJson(url: URL, follow = true): Promise<Reference> {
  const { frames, meta, animations = {} } = await (await fetch(url)).json();
  const image = await decoded(new URL(meta.image, url));
  const sprites = Object.keys(frames).map((key): Sprite => {
    const {
      filename = key,
      frame,
      rotated,
      spriteSourceSize,
      sourceSize,
      anchor,
      pivot,
      duration,
    } = frames[key];
    const packed = rotated ? [frame.x, frame.y, frame.h, frame.w] : [frame.x, frame.y, frame.w, frame.h];
    return {
      name: filename,
      width: sourceSize.w,
      height: sourceSize.h,
      scale: Number(meta.scale),
      anchor: anchor ?? pivot ?? CENTRE,
      milliseconds: duration,
      paint: painter(image, packed, rotated, spriteSourceSize.x, spriteSourceSize.y),
    };
  });
  for (const tag of meta.frameTags ?? [])
    animations[tag.name] = play(tag).map((index) => sprites[index].name);
  for (const name of (follow && meta.related_multi_packs) || []) {
    const other = await fromJson(new URL(name, url), false);
    sprites.push(...other.sprites);
    Object.assign(animations, other.animations);
  }
  return { sprites, animations };
}

async function fromXml(url: URL): Promise<Reference> {
  const attributes = (tag: string) =>
    Object.fromEntries(Array.from(tag.matchAll(/(\w+)="(.*?)"/g), (match) => match.slice(1)));
  const text = await (await fetch(url)).text();
  const image = await decoded(new URL(attributes(text).imagePath, url));
  const sprites = text.match(/<SubTexture.*?>/g)!.map((tag): Sprite => {
    const {
      name,
      x,
      y,
      width,
      height,
      rotated,
      frameX = 0,
      frameY = 0,
      frameWidth,
      frameHeight,
    } = attributes(tag);
    const turned = rotated === 'true';
    return {
      name,
      width: Number(frameWidth ?? (turned ? height : width)),
      height: Number(frameHeight ?? (turned ? width : height)),
      scale: 1,
      anchor: CENTRE,
      paint: painter(image, [x, y, width, height].map(Number), turned, -frameX, -frameY),
    };
  });
  const names = sprites.map(({ name }) => name).sort();
  const prefixes = names.filter((name) => /\d$/.test(name)).map((name) => name.replace(/\d+$/, ''));
  const animations = prefixes.map((prefix) => [prefix, names.filter((name) => name.startsWith(prefix))]);
  return { sprites, animations: Object.fromEntries(animations) };
}

async function fromImage(url: URL): Promise<Reference> {
  const image = await decoded(url);
  const { width, height } = image;
  const paint = painter(image, [0, 0, width, height], false, 0, 0);
  return { sprites: [{ name: '0', width, height, scale: 1, anchor: CENTRE, paint }], animations: {} };
}

/** Works with y up, as libGDX does. Knows quarter turns and straight alpha only. */
async function fromAtlas(url: URL): Promise<Reference> {
  const sprites: Sprite[] = [];
  for (const page of (await (await fetch(url)).text()).trim().split(/\n\s*\n/)) {
    const [about, ...blocks] = page.split(/\n(?=[^:\n]*\n)/).map((block) => {
      const [name, ...lines] = block.split('\n').map((line) => line.trim());
      const fields = lines.map((line) => line.replace('true', '90').split(/[:,]/));
      return { name, ...Object.fromEntries(fields.map(([key, ...values]) => [key, values.map(Number)])) };
    });
    const image = await decoded(new URL(about.name, url));
    for (const { name, index: [index] = [-1], rotate, ...block } of blocks) {
      const [x, y, w, h] = block.bounds ?? [...block.xy, ...block.size];
      const [left, bottom, width, height] = block.offsets ?? [
        ...(block.offset ?? [0, 0]),
        ...(block.orig ?? [w, h]),
      ];
      const [across, down] = rotate?.[0] ? [h, w] : [w, h];
      function paint(context: CanvasRenderingContext2D) {
        context.translate(left + w / 2, height - (bottom + h / 2));
        if (rotate?.[0]) context.rotate(Math.PI / 2);
        context.drawImage(image, x, y, across, down, -across / 2, -down / 2, across, down);
      }
      const scale = about.scale?.[0] ?? 1;
      sprites.push({
        name: index < 0 ? name : `${name}_${index}`,
        width,
        height,
        scale,
        anchor: CENTRE,
        paint,
      });
    }
  }
  return { sprites, animations: {} };
}

const READERS: Record<string, (url: URL) => Promise<Reference>> = {
  json: fromJson,
  xml: fromXml,
  atlas: fromAtlas,
  png: fromImage,
};

export const referenceFor = (url: URL) => READERS[url.href.replace(/.*\./, '')](url);
