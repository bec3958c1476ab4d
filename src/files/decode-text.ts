import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** UTF-8, or the UTF-16 that a byte-order mark names. Bytes that are neither become U+FFFD. */
export const decodeText = (bytes: ArrayBuffer | ArrayBufferView): string => legacyHookDecode(bytes);
