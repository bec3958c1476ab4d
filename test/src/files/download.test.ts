import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { download } from '../../../src/files/download.ts';

async function serve(answer: (response: ServerResponse) => unknown) {
  const server = createServer((_, response) => answer(response)).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/art/hero.atlas`;
}

test('a file arrives whole, even from a server that calls it HTML', async () => {
  const url = await serve((response) => response.setHeader('content-type', 'text/html').end('hero.png'));
  const counts: number[][] = [];
  const { blob } = await download(url, { onBytes: (...bytes) => counts.push(bytes) });
  expect([await blob.text(), counts[0], counts.at(-1)]).toEqual(['hero.png', [0, 8], [8, 8]]);
});

test.each<[string, (response: ServerResponse) => unknown]>([
  ['The server answered 404', (response) => response.writeHead(404).end()],
  ['It could not be fetched', (response) => response.destroy()],
  [
    'The connection broke',
    (response) =>
      response.writeHead(200, { 'content-length': 99 }).write('hero', () => response.socket?.end()),
  ],
  ['It is a web page', (response) => response.end('<!DOCTYPE html><p>Hello')],
  ['It is a web page', (response) => response.end('\ufeff\n<!-- Sign in -->\n<html lang="en">')],
])('the error names the file, and says "%s"', async (cause, answer) => {
  const url = await serve(answer);
  await expect(download(url)).rejects.toThrow(`${url}: ${cause}`);
});
