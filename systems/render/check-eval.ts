/** regl compiles every command from text, which a page can forbid. */
export function checkEval(): void {
  try {
    // oxlint-disable-next-line no-implied-eval -- it tries what regl will do
    Function('');
  } catch (cause) {
    throw new Error(
      "This page's Content Security Policy stops regl from compiling its commands. Add 'unsafe-eval' to its script-src.",
      { cause },
    );
  }
}
