import { defineConfig } from 'vite';

// With relative addresses the site works from any folder of any server. Rapier alone is over 4 MB.
export default defineConfig({ base: './', build: { chunkSizeWarningLimit: 6000 } });
