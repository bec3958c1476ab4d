type ColumnType<Column> = {
  new (buffer: ArrayBuffer, offset: number, length: number): Column;
  BYTES_PER_ELEMENT: number;
};
export type MakeColumn = <Column extends { fill(value: number): Column }>(
  Type: ColumnType<Column>,
  value?: number,
) => Column;

/**
 * Makes columns that each start three cache lines further into their buffer. Large buffers are aligned alike,
 * so one entity's twenty fields would otherwise fight over one set of the cache, at twice the cost.
 */
export function staggeredColumns(capacity: number): MakeColumn {
  let made = 0;
  return (Type, value = 0) => {
    const offset = (made++ * 192) % 4096;
    const column = new Type(new ArrayBuffer(offset + capacity * Type.BYTES_PER_ELEMENT), offset, capacity);
    return value === 0 ? column : column.fill(value);
  };
}

export const filledColumn = (capacity: number, value: number): Float32Array =>
  new Float32Array(capacity).fill(value);

/** A column of entity ids, marked so that bitecs's deserializers translate them. */
export const entityColumn = (capacity: number): Uint32Array =>
  Object.assign(new Uint32Array(capacity), { [Symbol.for('bitecs-ref')]: true });
