/** Goes by a file's first characters, since servers also call files of unknown types HTML. */
export function refuseWebPage(text: string): void {
  // Comments may come first, as may XHTML's declaration.
  if (
    !/^\s*(<(!--|\?xml)[^>]*>\s*)*<(!doctype html|html|head|body|script|meta|title)\b/i.test(
      text.slice(0, 1024),
    )
  )
    return;
  throw new TypeError('It is a web page, which some servers send for a missing file. Check the path.');
}
