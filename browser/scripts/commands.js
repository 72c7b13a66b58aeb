// What the tab can ask of the page. Each command ends with the settled page, or pauses on a failed request.

let step, outcome, working, link, catchesLinks = false;

const awaitChange = () => step.need || (step.advanced ? 0 : LOOP_PATIENCE);

const ACTIONS = {
  async open({ fields }) {
    await step.settle(fields.length ? () => (fields.every(findField) ? 0 : EMPTY_PATIENCE) : undefined);
    if (!step.items.length && !fields.length) step.failures.push(...brokenScripts);
  },

  async again() {
    await step.settle();
    return step.advanced ? {} : outcome;
  },

  async frame({ items }) {
    const hasAddress = () => elements(items).some(frame => frame.src || frame.srcdoc || frame.contentDocument?.body?.firstChild);
    if (!pending.has(parsing) && hasLoaded(elements(items)[0])) return;
    await step.settle(() => (hasAddress() ? 0 : EMPTY_PATIENCE));
    const frame = elements(items)[0];
    if (!frame?.contentWindow) throw new Mistake(`the page has no frame ${items}`);
    frame.loading = 'eager';
    while (frame.isConnected && (/^(https?|blob|data):/.test(frame.src) || frame.srcdoc) && !hasLoaded(frame)) await nextEvent(250);
  },

  scroll: ({ box }) => scrollOn(step, box),

  async click({ selector }) {
    const usable = () => elements(selector).find(control => isShown(control) && !isDisabled(control));
    if (!usable()) await step.settle(); // the page may have been busy since its last snapshot
    const control = usable(), all = elements(selector);
    if (!control) return { end: `the next control is ${all.some(isShown) ? 'disabled' : all.length ? 'hidden' : 'absent'}` };
    control.closest('a[target]')?.removeAttribute('target');
    catchesLinks = window === top;
    press(control);
    await step.settle(() => (link ? 0 : awaitChange()));
    catchesLinks = false;
    return link ? { link } : step.advanced ? {} : { end: 'the next control changed nothing' };
  },

  async fill({ values, submit }) {
    let field;
    for (const [name, value] of Object.entries(values)) {
      field = setField(name, value);
      await step.settle(() => 0); // one field may load the choices of the next
    }
    submitForm(field, submit);
    await step.settle(() => (step.changed && !step.lacksItems ? 0 : LOOP_PATIENCE));
  },
};

async function perform(command) {
  const { action, items } = command, isFirst = action === 'open' || action === 'frame';
  if (!isFirst && action !== 'again') dispatchEvent(new Event('shisui-draw'));
  if (action !== 'again') {
    // Marked only now, so that a snapshot which is taken twice loses nothing.
    for (const [item, html] of step?.shown ?? []) delivered.set(item, html);
    step = new Step(items, { fromNothing: isFirst });
    step.onlyNew = action === 'scroll' || action === 'click';
    link = undefined;
  }
  commanded.resolve();
  outcome = await ACTIONS[action](command);
  const failure = step.failures.find(({ name, status }) => (
    step.changed && !step.lacksItems ? known.feeding.has(name) && status !== 404 : status !== 404 || !step.items.length));
  // A request that failed while the items came anyway is not theirs.
  if (!failure) for (const { name } of step.failures) if (name && !known.feeding.has(name)) learn('background', name);
  const html = action === 'frame' ? '' : serialise(items, step.onlyNew);
  step.shown = select(items).map(item => [original(item), describe(item).html]);
  return { ...outcome, html, failure, url: document.URL.startsWith('about:') ? document.baseURI : location.href, items: step.items.length, moved: !!step.moved, drew, learned };
}

const held = [];
let onHeld = () => {};

onFailure = (task, status, retryAfter) => {
  const feeds = known.feeding.has(task.name), { name, url } = task;
  if (isBackground(task) && !feeds) return false;
  const isPassing = !status || status >= 500 || status === 408 || status === 429;
  const giveUp = () => { step.failures.push({ name, url, status }); return false; };
  if (!isPassing || !(feeds || isOwn(url))) return giveUp();
  return new Promise(resolve => {
    held.push({ report: { url, status, retryAfter, attempt: ++task.attempt }, resume: retry => resolve(retry || giveUp()) });
    onHeld();
  });
};

function run(command) {
  watchDocument();
  if (command.action === 'resume') {
    held.shift().resume(command.retry);
    step.quietSince = now();
  } else {
    for (const kind in known) for (const name of command.known[kind]) known[kind].add(name);
    working = perform(command).catch(error => { if (error instanceof Mistake) return { mistake: error.message }; throw error; });
  }
  const paused = new Promise(resolve => { onHeld = () => held.length && resolve({ held: held[0].report }); });
  onHeld();
  return Promise.race([paused, working]);
}

const frameLoads = new WeakSet();
const isBlank = frame => frame.contentDocument?.URL === 'about:blank';
const hasLoaded = frame => frameLoads.has(frame) || (frame && !isBlank(frame) && document.readyState === 'complete');

// A frame keeps its window, and so this script, when its first document takes the place of the blank one.
let watched, parsing;
function watchDocument() {
  if (watched === document) return;
  watched = document;
  listen(document, 'load', ({ target }) => {
    if (target.contentWindow && !isBlank(target)) { frameLoads.add(target); wake(); }
  }, true);
  // On a page with no script of its own, this one may first run when the page has long been loaded.
  if (document.readyState !== 'loading') return startObserving();
  parsing = begin('document', 'document');
  const parsed = () => { if (pending.has(parsing)) { startObserving(); finish(parsing); } };
  listen(document, 'DOMContentLoaded', parsed);
  listen(document, 'readystatechange', () => document.readyState === 'complete' && parsed());
}
watchDocument();

// A link that leads to another document is handed to the engine, which can pace, retry and resume it.
if (window.navigation) {
  listen(navigation, 'navigate', event => {
    const { url, sameDocument } = event.destination;
    if (sameDocument || document.URL === 'about:blank' || url.startsWith('javascript:')) return;
    if (catchesLinks && event.cancelable && !event.formData && url !== location.href) {
      link = url;
      return event.preventDefault();
    }
    const task = begin('document', 'document');
    listen(event.signal, 'abort', () => finish(task));
    listen(navigation, 'navigatesuccess', () => finish(task), { once: true });
  });
}

// Nobody is there to answer a dialog or look at a pop-up.
Object.assign(window, { alert() {}, confirm: () => true, prompt: (_, value) => value ?? '', print() {}, open: () => null });
if (window === top) history.scrollRestoration = 'manual';
for (const [name, value] of Object.entries(savedStorage[location.origin] ?? {})) localStorage[name] ??= value;
Object.defineProperty(window, '__shisui', { value: { run, firstItem: () => elements(step.selector)[0] } });
