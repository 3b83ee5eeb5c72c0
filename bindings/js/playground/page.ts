// The page's elements. Everything goes into them as text.

export function element<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}.`);
  return found;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...content: (string | Node)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  made.append(...content);
  return made;
}

export const causeOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

let timer = 0;

export function say(text: string, { bad = false, seconds = 9 } = {}): void {
  const message = element('message', HTMLElement);
  message.textContent = text;
  message.hidden = false;
  message.classList.toggle('bad', bad);
  window.clearTimeout(timer);
  timer = window.setTimeout(() => (message.hidden = true), 1000 * seconds);
}

/** The card in the middle of the page. */
export function cover(text: string | undefined, { playable = true } = {}): void {
  element('cover', HTMLElement).hidden = text === undefined;
  element('state', HTMLElement).textContent = text ?? '';
  element('progress', HTMLElement).hidden = true;
  element('play', HTMLElement).hidden = !playable;
  element('panel', HTMLElement).hidden = text === undefined || !playable;
}
