import { KHRTextureTransform } from '@gltf-transform/extensions';
import { loadGltf } from 'bitecs-billboards/gltf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createGrove } from '../../support/grove.ts';
import { createTriangle } from './gltf-document.ts';

/** A 2×2 PNG: red and green above blue and a clear white. A canvas could not have kept the last one's colour. */
const PNG =
  'iVBORw0KGgoAAAANSUhEUgAAAAIAAAACCAYAAABytg0kAAAAE0lEQVR4nGP4z8DwHwyBNAgwAABIyQj4ccUx4AAAAABJRU5ErkJggg==';

function createCard() {
  const card = createTriangle();
  const { document, accessor, material, primitive } = card;
  primitive.setMode(5).setAttribute('POSITION', accessor('VEC3', [-1, -1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0]));
  primitive.setAttribute('TEXCOORD_0', accessor('VEC2', [0, 1, 1, 1, 0, 0, 1, 0]));
  const texture = document.createTexture().setMimeType('image/png').setURI('bark.png');
  material.setBaseColorTexture(
    texture.setImage(Uint8Array.from(atob(PNG), (letter) => letter.charCodeAt(0))),
  );
  return { ...card, texture };
}

async function pictureOf({ separateFiles }: ReturnType<typeof createTriangle>) {
  const { json, files } = await separateFiles();
  const model = await loadGltf(new Blob([JSON.stringify(json)]), { files });
  const grove = createGrove({
    pixels: 2,
    background: [1, 0, 1],
    camera: { position: [0, 0, 5], orthoHeight: 2 },
  });
  grove.plant({ species: await grove.species('mesh', model) });
  return grove.render();
}

test('a texture is upright, and only a mask goes by its alpha', async () => {
  const card = createCard();
  expect(await pictureOf(card)).toEqual(['rg', 'bw']);
  card.material.setAlphaMode('MASK');
  expect(await pictureOf(card)).toEqual(['rg', 'bm']);
});

test('a texture transform turns, moves and wraps the texture', async () => {
  const card = createCard();
  const transform = card.document.createExtension(KHRTextureTransform).createTransform();
  const info = card.material.getBaseColorTextureInfo()!.setExtension('KHR_texture_transform', transform);
  transform.setOffset([0.5, 0]);
  expect(await pictureOf(card)).toEqual(['gr', 'wb']);
  info.setWrapS(33071);
  expect(await pictureOf(card)).toEqual(['gg', 'ww']);
  // The coordinates turn counter-clockwise, and so the image clockwise.
  transform.setOffset([0, 1]).setRotation(Math.PI / 2);
  expect(await pictureOf(card)).toEqual(['br', 'wg']);
});

test('an image that is damaged is named', async () => {
  const card = createCard();
  card.texture.setImage(card.texture.getImage()!.slice(0, 30));
  await expect(pictureOf(card)).rejects.toThrow(/"bark.png".*is damaged/);
});

test('a browser without WebGL is named, and the file is not blamed', async () => {
  const { json, files } = await createCard().separateFiles();
  const getContext = vi.spyOn(OffscreenCanvas.prototype, 'getContext').mockReturnValue(null);
  onTestFinished(() => getContext.mockRestore());
  await expect(loadGltf(new Blob([JSON.stringify(json)]), { files })).rejects.toThrow(
    /^The glTF: Its images .* WebGL/,
  );
});
