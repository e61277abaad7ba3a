// The only script of a sandboxed frame. It starts a worker, which inherits the frame's limits.
/** @type {Worker | undefined} */
let worker;
onmessage = ({ source, data, ports }) => {
  if (source !== parent) return;
  worker?.terminate();
  if (!data) return;
  worker = new Worker(URL.createObjectURL(new Blob([data.script], { type: "text/javascript" })));
  worker.postMessage(data.files, [...ports]);
};
