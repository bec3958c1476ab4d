/** Fills the square with this corner, and returns what empties it. */
type LoadChunk = (x: number, z: number, size: number) => () => void;

/** Returns what keeps the squares within `reach` of a spot loaded, and no others. Lengths are whole metres. */
export function createStream(size: number, reach: number, load: LoadChunk): (x: number, z: number) => void {
  const radius = Math.ceil(reach / size) + 0.5;
  let loaded = new Map<string, () => void>();
  let middle = '';

  return (x, z) => {
    const [column, row] = [Math.floor(x / size), Math.floor(z / size)];
    if (middle === `${column} ${row}`) return;
    middle = `${column} ${row}`;
    const stale = loaded;
    loaded = new Map();
    for (let across = -Math.floor(radius); across < radius; across++) {
      for (let down = -Math.floor(radius); down < radius; down++) {
        if (Math.hypot(across, down) > radius) continue;
        const key = `${column + across} ${row + down}`;
        loaded.set(key, stale.get(key) ?? load((column + across) * size, (row + down) * size, size));
        stale.delete(key);
      }
    }
    for (const unload of stale.values()) unload();
  };
}
