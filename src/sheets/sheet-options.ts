import { checkFlag, checkOptionNames } from '../../components/ecs/checks.ts';
import { hashText } from '../../components/resources/keyed-ids.ts';
import { checkImageOptions, type ImageOptions } from '../images/frame-image.ts';
import { refuse } from './fields.ts';
import { checkGrid, type Grid } from './read-grid.ts';

/** `pivot`, `filter` and `resolution` apply to every frame, in place of what the file says. */
export interface SheetOptions extends Pick<ImageOptions, 'pivot' | 'filter' | 'resolution'> {
  /** Frame ids follow from this and the frames' names. The default is the path of the URL, as it was given. */
  key?: string;
  /** Cuts a plain image into frames. */
  grid?: Grid;
  /** Says that the images' colours are multiplied by their alpha already, or not, in place of what the file says. */
  premultiplied?: boolean;
}

export function checkSheetOptions(
  call: string,
  url: unknown,
  options: SheetOptions,
  more: string[] = [],
): void {
  if (!(url instanceof URL || (url && typeof url === 'string')))
    refuse('url', url, "the sheet's path or URL");
  checkOptionNames(call, options, ['key', 'grid', 'pivot', 'filter', 'resolution', 'premultiplied', ...more]);
  checkFlag('premultiplied', options.premultiplied);
  checkImageOptions(options);
  if (options.grid !== undefined) checkGrid(options.grid);
}

/** Leaves out the host, the query and the page's own address, which all change when a game is published. */
export function defaultKey(url: string | URL): string {
  const { protocol, pathname } = new URL(url, 'https://host.invalid/');
  return protocol === 'data:' ? `data:${hashText(pathname)}` : pathname;
}
