// Models as .glb files.
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';

// The exporter reads a Blob in the browser's way.
globalThis.FileReader ??= class {
  async readAsArrayBuffer(blob) {
    this.result = await blob.arrayBuffer();
    this.onloadend();
  }
};

export const glbOf = async (model) => Buffer.from(await new GLTFExporter().parseAsync(model, { binary: true }));
