// The C library, compiled as this module loads. Without an await here, any bundler format will do.
import type { Functions } from "./generated/header.js";
import { wasmBase64 } from "./generated/wasm.js";

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  malloc(bytes: number): number;
  free(address: number): void;
  _initialize(): void;
}

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

const instance = new WebAssembly.Instance(new WebAssembly.Module(decode(wasmBase64)));

export const c = instance.exports as unknown as Exports;
c._initialize();
