// Compiles the modules of Python's library that the site starts with, using Pyodide's own Python.
// Usage: node compile_library.mjs FOLDER. It reads Pyodide from that folder, and writes compiled.zip there.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ lockFileContents: { info: { abi_version: "2026_0" }, packages: {} } });
pyodide.runPython(`
import bdb, difflib, hashlib, importlib.metadata, importlib.util, marshal, pkgutil, secrets, sys, tomllib, zipfile

files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
library = next(path for path in sys.path if path.endswith(".zip"))
header = importlib.util.MAGIC_NUMBER + bytes([1]) + bytes(11)  # says that there is no source to check against
with zipfile.ZipFile(library) as old, zipfile.ZipFile("/compiled.zip", "w") as new:
    for name in old.namelist():
        if f"{library}/{name}" in files:
            code = compile(old.read(name), f"{library}/{name}", "exec", optimize=0 if "pyodide" in name else 2)
            new.writestr(zipfile.ZipInfo(name + "c"), header + marshal.dumps(code))
        else:
            new.writestr(zipfile.ZipInfo(name), old.read(name))
`);
writeFileSync(join(folder, "compiled.zip"), pyodide.FS.readFile("/compiled.zip"));
