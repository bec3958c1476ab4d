type ColumnType<Column> = {
  new (buffer: ArrayBuffer, offset: number, length: number): Column;
  BYTES_PER_ELEMENT: number;
};
export type MakeColumn = <Column extends { [eid: number]: number }>(
  Type: ColumnType<Column>,
  value?: number,
) => Column;

/**
 * Makes columns that each start three cache lines further into their buffer. Large buffers are aligned alike,
 * so one entity's twenty fields would otherwise fight over one set of the cache, at twice the cost.
 * The default goes in row 0 alone: `registerStore` spreads it as ids come into use, and memory that is never written is free.
 */
export function staggeredColumns(capacity: number): MakeColumn {
  let made = 0;
  return (Type, value = 0) => {
    const offset = (made++ * 192) % 4096;
    const column = new Type(new ArrayBuffer(offset + capacity * Type.BYTES_PER_ELEMENT), offset, capacity);
    column[0] = value;
    return column;
  };
}

/** A column of text, marked so that bitecs's serializers write it as that. `registerStore` lengthens it. */
export const textColumn = (value: string): string[] =>
  Object.assign([value], { [Symbol.for('bitecs-str')]: true });

/** A column of entity ids, marked so that bitecs's deserializers translate them. */
export const entityColumn = (capacity: number): Uint32Array =>
  Object.assign(new Uint32Array(capacity), { [Symbol.for('bitecs-ref')]: true });
