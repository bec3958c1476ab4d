/** Artists number the frames of an animation: "walk_01.png", "walk/1@2x.png", "walk (1)", "walk0001". */

/** What may stand between a name and its number, as a character class. */
export const SEPARATOR = String.raw`[\s_\-./:#(]`;

const FILE_ENDING = /(@[\d.]{1,4}x)?(\.(png|jpe?g|gif|webp|avif|bmp|tga|tiff?|psd|svg|swf|ase|aseprite)?)?$/i;
// The look-behinds keep a long run from being tried at each of its characters.
const LAST_DIGITS = /(?<!\d)\d+(?=\)?$)/;
const LAST_SEPARATORS = new RegExp(`(?<!${SEPARATOR})${SEPARATOR}+$`);

export interface NameParts {
  /** "walk_01" */
  title: string;
  /** "walk" */
  stem: string;
  /** "01", or nothing. */
  digits: string;
}

export function splitName(name: string): NameParts {
  const title = name.replace(FILE_ENDING, '');
  const found = LAST_DIGITS.exec(title);
  if (!found) return { title, stem: title, digits: '' };
  return { title, stem: title.slice(0, found.index).replace(LAST_SEPARATORS, ''), digits: found[0] };
}

/** For an error. */
export function sampleOf(names: string[]): string {
  const more = names.length > 5 ? ` and ${names.length - 5} more` : '';
  return (
    names
      .slice(0, 5)
      .map((name) => `"${name}"`)
      .join(', ') + more || 'none'
  );
}
