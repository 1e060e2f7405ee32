// A worker for code that we did not write. The browser itself keeps it from the network, and from
// all that the site stores: it starts in a frame that has no origin, and inherits the frame's policy.
import { WORKER } from "../live/engine.js";

// No source names a host, so nothing can be fetched. Pyodide needs eval to link its libraries.
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:";

// The frame only passes messages on. The reader's code runs in the worker, which has no document
// to navigate, and can't reach the frame's.
const FRAME = `<!doctype html><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<script>
onmessage = ({ source, data, ports: [page] }) => {
  if (source !== parent) return;
  const worker = new Worker("data:text/javascript," + encodeURIComponent(data), { type: "module" });
  worker.onmessage = ({ data, ports }) => page.postMessage(data, [...ports]);
  worker.onerror = () => page.postMessage({ failure: "The engine stopped unexpectedly." });
  page.onmessage = ({ data }) => worker.postMessage(data);
};
</script>`;

/** @returns {import("../live/engine.js").WorkerLike} */
export function sandboxedWorker() {
  const frame = document.createElement("iframe");
  frame.sandbox.add("allow-scripts");
  Object.assign(frame, { hidden: true, srcdoc: FRAME });
  const loaded = new Promise((resolve) => (frame.onload = resolve));
  document.body.append(frame);

  const { port1, port2 } = new MessageChannel();
  /** @type {any} */
  const worker = {
    postMessage: (/** @type {object} */ job) => port1.postMessage(job),
    terminate: () => frame.remove(),
  };
  port1.onmessage = ({ data, ports }) => worker.onmessage?.({ data, ports: ports.map(unblobbed) });
  Promise.all([workerScript(), loaded]).then(
    ([script]) => frame.contentWindow?.postMessage(script, "*", [port2]),
    () => worker.onerror?.(),
  );
  return worker;
}

/** In WebKit, a worker with no origin can't read a Blob, so it is sent a pack's bytes.
 * @param {MessagePort} port */
function unblobbed(port) {
  /** @param {{blob?: Blob}} message */
  async function postMessage(message) {
    const bytes = await message.blob?.arrayBuffer();
    port.postMessage({ ...message, blob: bytes }, bytes ? [bytes] : []);
  }
  return { postMessage };
}

async function workerScript() {
  const response = await fetch(WORKER);
  if (!response.ok) throw new Error(response.statusText);
  return response.text();
}
