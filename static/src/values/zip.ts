// Reads a zip file, and checks each member against its CRC, which fflate does not.

import { unzipSync } from "fflate";

const END_OF_DIRECTORY = 0x06054b50;
const DIRECTORY_ENTRY = 0x02014b50;

const CRC_OF_BYTE = Int32Array.from({ length: 256 }, (_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  return crc;
});

function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = (crc >>> 8) ^ CRC_OF_BYTE[(crc ^ bytes[i]) & 255];
  return ~crc;
}

/** The CRC that the central directory gives each member, in its order. */
function statedCrcs(zip: Uint8Array): number[] {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  let end = zip.length - 22;
  while (view.getUint32(end, true) !== END_OF_DIRECTORY) end--;
  const crcs = [];
  for (let at = view.getUint32(end + 16, true); view.getUint32(at, true) === DIRECTORY_ENTRY; ) {
    crcs.push(view.getInt32(at + 16, true));
    const [name, extra, comment] = [28, 30, 32].map((field) => view.getUint16(at + field, true));
    at += 46 + name + extra + comment;
  }
  return crcs;
}

/** The members by name, in the file's order. Throws where the file is damaged. */
export function readZip(zip: Uint8Array): Map<string, Uint8Array> {
  const names: string[] = [];
  const members = unzipSync(zip, { filter: ({ name }) => names.push(name) > 0 });
  const crcs = statedCrcs(zip);
  const damaged = names.find((name, k) => crc32(members[name]) !== crcs[k]);
  if (damaged) throw new Error(`${damaged} fails its checksum`);
  return new Map(names.map((name) => [name, members[name]]));
}
