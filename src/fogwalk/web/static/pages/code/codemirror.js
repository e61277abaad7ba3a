/** Loading CodeMirror from the one file that web/site/codemirror.py makes of its packages. */

import { editorFile } from "fogwalk/python/downloads.js";

/** @type {Promise<Record<string, any> | null> | undefined} */
let loading;

/** Each package's module, by its name. It is null on a site that was made without CodeMirror. */
export function codemirror() {
  loading ??= load().catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

async function load() {
  const file = await editorFile();
  if (!file) return null;
  const unpacked = new Blob([file]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {Record<string, any>} */
  const modules = {};
  for (const { name, code } of await new Response(unpacked).json()) {
    // The packages import each other by name, and a browser needs an address.
    const linked = String(code).replace(/^((?:import|export) .* from )["'](.+)["']/gm, (_, start, other) => {
      return `${start}"${addresses[other]}"`;
    });
    addresses[name] = URL.createObjectURL(new Blob([linked], { type: "text/javascript" }));
    modules[name] = await import(addresses[name]);
  }
  return modules;
}
