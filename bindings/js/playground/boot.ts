// Loads the rest behind a progress bar. It is small, so that the bar shows at once.
import { init } from 'spinneret';
import { causeOf, cover, element } from './page.js';

async function boot(): Promise<void> {
  const canvas = element('view', HTMLCanvasElement);
  const context = canvas.getContext('webgl2', { antialias: true });
  if (!context)
    throw new Error(
      'it needs WebGL 2, which this browser has turned off or does not have. Turn on hardware acceleration, or try another browser',
    );
  const progress = element('progress', HTMLProgressElement);
  // Each counts by about how much there is to download.
  const counted = async <Result>(share: number, work: Promise<Result>): Promise<Result> => {
    const result = await work;
    progress.value += share;
    return result;
  };
  const [{ start }] = await Promise.all([
    counted(0.2, import('./main.js')),
    counted(0.55, import('@dimforge/rapier3d-compat')).then((rapier) => counted(0.1, rapier.init())),
    counted(0.15, init()),
  ]);
  start(canvas, context);
}

boot().catch((error: unknown) => cover(`The playground cannot start: ${causeOf(error)}.`, { playable: false }));
