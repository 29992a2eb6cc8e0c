// The catalogue for a first map, in the format of src/galaxy/catalogue/packed.rs: the stars near Sol, and
// those that the eye can see from it.

const RECORD = { bytes: 28, x: 3, z: 11, magnitude: 15, texts: [21, 24], flags: 27 };
const BLANK_FLAG = 1 << 3;
const NEAR_LY = 80;
const SECTOR_LY = 50;
const FAINTEST = 6.5;
const LY_PER_PARSEC = 3.2616;

/** @param {Buffer} record */
function isKept(record) {
  const awayLy = Math.hypot(...[0, 4, 8].map((axis) => record.readFloatLE(RECORD.x + axis)));
  const dimming = 5 * Math.log10(awayLy / LY_PER_PARSEC / 10);
  return awayLy < NEAR_LY || record.readFloatLE(RECORD.magnitude) + dimming < FAINTEST;
}

/** @param {Buffer} section */
function threeByteNumbers(section) {
  return Array.from({ length: section.length / 3 }, (_, at) => section.readUIntLE(3 * at, 3));
}

/** @param {number[]} numbers */
function asThreeBytes(numbers) {
  return Buffer.from(numbers.flatMap((number) => [number, number >> 8, number >> 16]));
}

/** @param {Buffer} whole */
export function abridge(whole) {
  let end = 18;
  const [stars, columns, byNumber, , , text] = threeByteNumbers(whole.subarray(0, end)).map(
    (length) => {
      end += length;
      return Buffer.from(whole.subarray(end - length, end));
    },
  );
  /** @type {Set<number>} */
  const kept = new Set();
  /** Each line's new offset, by its old one.
   * @type {Map<number, number>} */
  const offsets = new Map();
  /** @type {Buffer[]} */
  const lines = [];
  let textBytes = 0;

  for (let row = 0; row * RECORD.bytes < stars.length; row++) {
    const record = stars.subarray(row * RECORD.bytes, (row + 1) * RECORD.bytes);
    if (!isKept(record)) {
      // A blank keeps only its sector, by standing in its middle, as Sol does in its own.
      const middleLy = SECTOR_LY * Math.floor(record.readFloatLE(RECORD.z) / SECTOR_LY + 0.5);
      record.fill(0).writeFloatLE(middleLy, RECORD.z);
      record[RECORD.flags] = BLANK_FLAG;
      continue;
    }
    kept.add(row);
    for (const field of RECORD.texts) {
      const old = record.readUIntLE(field, 3);
      if (!offsets.has(old)) {
        const line = text.subarray(old, text.indexOf("\n", old) + 1);
        offsets.set(old, textBytes);
        lines.push(line);
        textBytes += line.length;
      }
      record.writeUIntLE(offsets.get(old) ?? 0, field, 3);
    }
  }
  const numbered = asThreeBytes(threeByteNumbers(byNumber).filter((row) => kept.has(row)));
  const none = Buffer.alloc(0);
  const sections = [stars, columns, numbered, none, none, Buffer.concat(lines)];
  return Buffer.concat([asThreeBytes(sections.map(({ length }) => length)), ...sections]);
}
