const lineIn = (complaint: string): number => Number(/\bline (?:number )?(\d+)/i.exec(complaint)?.[1]);

/** For a stray word, V8 gives the text around it and no line. */
function lineOfQuote(complaint: string, text: string): number {
  const quote = /, (?:\.{3})?"(.*)"/s.exec(complaint)?.[1];
  return quote ? text.slice(0, text.indexOf(quote) + quote.length / 2).split('\n').length : NaN;
}

/** Parsers quote the file's raw bytes in their messages, so only the place is passed on. */
function syntaxError(format: string, line: number): TypeError {
  return new TypeError(
    `It is not valid ${format}${line ? `, at line ${line}` : ''}. It may be cut short, or edited by hand. Export it again.`,
  );
}

export function rootOf(xml: Document): Element {
  const fault = xml.querySelector('parsererror');
  if (fault) throw syntaxError('XML', lineIn(fault.textContent));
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
    const { message } = cause as Error;
    throw Object.assign(syntaxError('JSON', lineOfQuote(message, text) || lineIn(message)), { cause });
  }
}
