// Runs a lab's WebAssembly module. The page's worker and the build's comparison both use these two
// functions, which therefore refer to nothing outside themselves.
/* exported unpackLabModule, runLabModule */

/**
 * @param {string} packed The module, gzipped, in base64: a page opened from a file cannot fetch.
 * @returns {Promise<WebAssembly.Module>}
 */
async function unpackLabModule(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(stream).arrayBuffer());
}

/**
 * Each run has a new instance, so nothing carries over, not even from a run that broke.
 * @param {WebAssembly.Module} module
 * @param {string} input
 * @param {(line: string) => boolean} [onStream] Takes each line that the lab streams. False ends the run.
 * @returns {LabRun}
 */
function runLabModule(module, input, onStream) {
  const [streamDescriptor, badDescriptor, notSupported, mostOutput] = [3, 8, 52, 64 << 20];
  const [exit, cut] = [Symbol("exit"), Symbol("cut")];
  const streams = [1, 2, streamDescriptor].map(() => ({ text: "", size: 0, decoder: new TextDecoder() }));
  let unread = new TextEncoder().encode(input);
  let status = 0;
  /** @type {WebAssembly.Memory} */
  let memory;

  /**
   * Hands each buffer of a WASI list to `move`, and stores how many bytes were moved.
   * @param {number[]} call The list's address, its length, and the address for the total.
   * @param {(buffer: Uint8Array) => number} move
   */
  function transfer([list, count, result], move) {
    const view = new DataView(memory.buffer);
    let total = 0;
    for (let at = list; at < list + 8 * count; at += 8) {
      const [start, size] = [view.getUint32(at, true), view.getUint32(at + 4, true)];
      total += move(new Uint8Array(memory.buffer, start, size));
    }
    view.setUint32(result, total, true);
    return 0;
  }

  /** @type {Record<string, (...call: number[]) => number>} */
  const system = {
    fd_read: (_, ...call) =>
      transfer(call, (buffer) => {
        const part = unread.subarray(0, buffer.length);
        buffer.set(part);
        unread = unread.subarray(part.length);
        return part.length;
      }),
    fd_write: (descriptor, ...call) =>
      transfer(call, (buffer) => {
        const stream = streams[Math.min(descriptor, streamDescriptor) - 1];
        const text = stream.decoder.decode(buffer, { stream: true });
        if ((stream.size += text.length) > mostOutput) throw new Error("too much output");
        if (descriptor !== streamDescriptor) stream.text += text;
        else if (!onStream?.(text)) throw cut;
        return buffer.length;
      }),
    environ_sizes_get: (...results) => {
      for (const result of results) new DataView(memory.buffer).setUint32(result, 0, true);
      return 0;
    },
    environ_get: () => 0,
    fd_prestat_get: () => badDescriptor,
    proc_exit: (code) => {
      status = code;
      throw exit;
    },
  };
  // A lab has no files, clock or random numbers.
  const wasi = new Proxy(system, { get: (_, name) => system[String(name)] ?? (() => notSupported) });

  let trap = "";
  try {
    const { exports } = new WebAssembly.Instance(module, { wasi_snapshot_preview1: wasi });
    memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** @type {() => void} */ (exports._start)();
  } catch (error) {
    if (error === cut) return { output: "", failure: "" };
    if (error !== exit) trap = `trapped: ${error instanceof Error ? error.message : error}`;
  }
  const output = streams[0].text;
  if (!trap && status === 0 && output.includes("\0")) return { output, failure: "" };
  const lastWords = streams[1].text.trim().split("\n").pop();
  const reasons = [trap, lastWords].filter(Boolean);
  return { output: "", failure: reasons.join(": ") || `exited early with status ${status}` };
}
