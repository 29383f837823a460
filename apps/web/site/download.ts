/** The size of the wasm, which the build knows. A server that compresses it cannot say. */
declare const WASM_BYTES: number;

/** Compiles the wasm as it comes, whatever type the server gives it. */
export async function download(onProgress: (bytes: number, total: number) => void): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("./farpoint.wasm", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`cannot load the engine: the server answers ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, onward) {
      onProgress((bytes += chunk.length), WASM_BYTES);
      onward.enqueue(chunk);
    },
  });
  const counted = new Response(response.body.pipeThrough(counter), { headers: { "content-type": "application/wasm" } });
  return WebAssembly.compileStreaming(counted);
}
