import { closeSync, openSync, writeSync } from 'node:fs';

/** A writer for the parts of GGUF version 3, llama.cpp's file format, that a plain Llama model needs. */
export interface Tensor {
  name: string;
  /** Slowest-varying first, as in safetensors. */
  shape: number[];
  type: 'F32' | 'BF16';
  read(): Buffer;
}

const ALIGNMENT = 32;
const TENSOR_TYPES = { F32: { code: 0, bytes: 4 }, BF16: { code: 30, bytes: 2 } };
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, bool: 7, string: 8, array: 9 };

const uint32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (text: string): Buffer => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);
const padded = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
const list = (type: number, items: Buffer[]): Buffer =>
  Buffer.concat([uint32(VALUE_TYPES.array), uint32(type), uint64(items.length), ...items]);

/** Metadata values, each behind its type tag. */
export const tagged = {
  count: (value: number): Buffer => Buffer.concat([uint32(VALUE_TYPES.uint32), uint32(value)]),
  real: (value: number): Buffer =>
    Buffer.concat([uint32(VALUE_TYPES.float32), Buffer.from(Float32Array.of(value).buffer)]),
  flag: (value: boolean): Buffer => Buffer.concat([uint32(VALUE_TYPES.bool), Buffer.of(Number(value))]),
  text: (value: string): Buffer => Buffer.concat([uint32(VALUE_TYPES.string), string(value)]),
  texts: (values: string[]): Buffer => list(VALUE_TYPES.string, values.map(string)),
  integers: (values: number[]): Buffer => list(VALUE_TYPES.int32, values.map(uint32)),
};

export function writeGguf(path: string, metadata: Record<string, Buffer>, tensors: Tensor[]): void {
  const entries = Object.entries(metadata);
  const header = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) header.push(string(key), value);
  let offset = 0;
  for (const { name, shape, type } of tensors) {
    const { code, bytes } = TENSOR_TYPES[type];
    header.push(string(name), uint32(shape.length), ...shape.toReversed().map(uint64), uint32(code), uint64(offset));
    offset += padded(shape.reduce((size, length) => size * length, bytes));
  }
  const file = openSync(path, 'w');
  const append = (data: Buffer): void => {
    const block = Buffer.concat([data], padded(data.length));
    for (let written = 0; written < block.length; ) written += writeSync(file, block, written);
  };
  try {
    append(Buffer.concat(header));
    for (const tensor of tensors) append(tensor.read());
  } finally {
    closeSync(file);
  }
}
