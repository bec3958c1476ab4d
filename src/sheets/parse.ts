/** Parsers quote the file in their messages, so only the place is passed on. */
function syntaxError(format: string, complaint: string): TypeError {
  const [, line] = /\bline (?:number )?(\d+)/i.exec(complaint) ?? [];
  return new TypeError(
    `It is not valid ${format}${line ? `, at line ${line}` : ''}. It may be cut short, or edited by hand. Export it again.`,
  );
}

export function rootOf(xml: Document): Element {
  const fault = xml.querySelector('parsererror');
  if (fault) throw syntaxError('XML', fault.textContent);
  return xml.documentElement;
}

export function parseXml(text: string): Element {
  if (typeof DOMParser === 'undefined') {
    throw new TypeError(
      'XML needs a DOMParser, which only a page has. Load it there, or export JSON and PNG.',
    );
  }
  return rootOf(new DOMParser().parseFromString(text.trim(), 'text/xml'));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw Object.assign(syntaxError('JSON', (cause as Error).message), { cause });
  }
}
