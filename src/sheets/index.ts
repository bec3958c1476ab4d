export { addSheet, type SheetData } from './add-sheet.ts';
export { type LoadSheetOptions, loadSheet } from './load-sheet.ts';
export type { Grid } from './read-grid.ts';
export type { Sheet, SheetAnimation } from './sheet.ts';
export type { SheetOptions } from './sheet-options.ts';
