// Keeps the set of everything that the page has started and not finished: timers, frames, messages, promises.
// A task's name says where it comes from, so that what is learned about one holds for the next of that name.

const now = performance.now.bind(performance);
const later = setTimeout.bind(window);
const cancelLater = clearTimeout.bind(window);
const nextFrame = (request => () => new Promise(request))(requestAnimationFrame.bind(window));
const listen = Function.call.bind(EventTarget.prototype.addEventListener);

const pending = new Set();
let onFinish = () => {};
let wake = () => {};
let drew = false; // the page relies on layout or images
let sightIsWatched = false;

function begin(kind, name, details) {
  const task = { kind, name, since: now(), ...details };
  pending.add(task);
  return task;
}

function finish(task) {
  if (pending.delete(task)) onFinish(task);
  wake();
}

function wrap(owner, name, replace) {
  if (owner?.[name]) owner[name] = replace(owner[name]);
}

// Lets every task that is already queued run. Unlike a timer, a message is never delayed.
const nextTask = (() => {
  const { port1, port2 } = new MessageChannel();
  const post = port2.postMessage.bind(port2), waiting = [];
  port1.onmessage = () => waiting.shift()();
  return () => new Promise(resolve => { waiting.push(resolve); post(0); });
})();

function hashOf(text) {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (hash * 31 + text.charCodeAt(at)) | 0;
  return hash;
}

// Every `await sleep()` has the same sourceless callback, and is told apart by who calls it.
// Addresses and line numbers are left out, because they differ from page to page.
const sources = new WeakMap();
function sourceOf(callback) {
  if (!sources.has(callback)) {
    const source = Function.prototype.toString.call(callback).slice(0, 400);
    const callers = () => String(new Error().stack).split('\n').slice(4, 8).join().replace(/[^\s(]+:\d+:/g, '');
    sources.set(callback, hashOf(source.endsWith('[native code] }') ? callers() : source));
  }
  return sources.get(callback);
}

function trackScheduler(kind, start, cancels, tasks = new Map()) {
  wrap(window, start, schedule => (callback, ...rest) => {
    if (typeof callback === 'string') callback = (code => () => (0, eval)(code))(callback);
    if (typeof callback !== 'function') return schedule(callback, ...rest);
    const delay = kind === 'frame' ? 0 : Number(rest[0]) || 0, source = `${kind} ${sourceOf(callback)}`;
    const task = begin(kind, `${source} ${delay}`, { source, delay, tick: () => run(...rest.slice(1)) });
    function run(...values) {
      if (kind === 'interval') onFinish(task); else tasks.delete(id);
      try {
        return callback.apply(window, values);
      } finally {
        if (kind === 'interval') wake(); else finish(task);
      }
    }
    const id = schedule(run, ...rest);
    tasks.set(id, task);
    return id;
  });
  for (const name of cancels) {
    wrap(window, name, cancel => id => {
      if (pending.delete(tasks.get(Number(id)))) wake();
      tasks.delete(Number(id));
      return cancel(id);
    });
  }
  return tasks;
}

trackScheduler('interval', 'setInterval', [], trackScheduler('timer', 'setTimeout', ['clearTimeout', 'clearInterval']));
trackScheduler('frame', 'requestAnimationFrame', ['cancelAnimationFrame']);
trackScheduler('frame', 'requestIdleCallback', ['cancelIdleCallback']);

// React and its like schedule their work with messages.
wrap(MessagePort.prototype, 'postMessage', post => function (...values) {
  const task = begin('message', 'message');
  try { return post.apply(this, values); } finally { nextTask().then(() => finish(task)); }
});

for (const [owner, names] of [
  [Response.prototype, ['json', 'text', 'arrayBuffer', 'blob', 'bytes', 'formData']],
  [Blob.prototype, ['text', 'arrayBuffer']],
  [ReadableStreamDefaultReader.prototype, ['read']],
  [window.SubtleCrypto?.prototype, ['decrypt', 'digest', 'importKey', 'sign', 'deriveKey']],
  [window.Scheduler?.prototype, ['postTask', 'yield']],
  [HTMLImageElement.prototype, ['decode']],
]) {
  for (const name of names) {
    wrap(owner, name, original => function (...values) {
      const promise = original.apply(this, values), task = begin('promise', `promise ${name}`);
      drew ||= name === 'decode';
      return promise.finally(() => finish(task));
    });
  }
}

// A worker or socket that has just been started or asked something probably owes an answer.
for (const [name, ask] of [['Worker', 'postMessage'], ['WebSocket', 'send'], ['EventSource']]) {
  const expectAnswer = channel => {
    const task = begin('answer', name);
    for (const event of ['message', 'error', 'close']) listen(channel, event, () => finish(task), { once: true });
    return channel;
  };
  wrap(window[name].prototype, ask, send => function (...values) { return send.apply(expectAnswer(this), values); });
  wrap(window, name, Channel => new Proxy(Channel, { construct: (...made) => expectAnswer(Reflect.construct(...made)) }));
}

for (const name of ['IntersectionObserver', 'ResizeObserver']) {
  wrap(window[name].prototype, 'observe', observe => function (...values) {
    const task = begin('frame', name); // its first report comes after the next frame
    nextFrame().then(nextTask).then(nextTask).then(() => finish(task));
    drew = true;
    sightIsWatched ||= name === 'IntersectionObserver';
    return observe.apply(this, values);
  });
}
